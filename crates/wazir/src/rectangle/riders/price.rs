//! What counting by flats would cost: roughly beforehand, and closely once they are listed.

use libm::pow;

use super::conflict::Offsets;
use super::{Flats, Riders, SPARE};

const POINT_SECONDS: f64 = 2e-8;

impl Riders {
    /// The seconds and the bytes for board `n`, or with an endless `n` for the whole family.
    pub fn price(&self, n: f64) -> (f64, f64) {
        let (mut lines, mut step, mut leap) = (0.0, 1.0f64, 0.0f64);
        for &(offsets, _) in &self.conflicts {
            let length = |[a, b]: [i64; 2]| a.abs().max(b.abs()) as f64;
            match offsets {
                Offsets::Line { direction, stride } => {
                    (lines, step) = (lines + 1.0, step.max(length(direction) * stride as f64));
                }
                Offsets::Point(point) => leap = leap.max(length(point)),
            }
        }
        let (k, sets) = (self.pieces as f64, self.conflicts.len() as f64);
        let links = (k - 1.0).max(0.0);
        // Trees of links, whatever the numbers of their pieces; and far more flats close cycles.
        let trees = |sets: f64| pow(sets, links) * pow(1.6, links) / self.group.len() as f64;
        let flats = 1.0 + trees(sets) * pow(1.0 + lines / 8.0, links * (k - 2.0).max(0.0) / 2.0);
        let [rows, cols] = self.sides;
        let offset = rows.offset.max(cols.offset) as f64 / rows.scale.max(cols.scale).max(1) as f64;
        let slopes = (rows.scale.max(1) * cols.scale.max(1)) as f64;
        let terms =
            2.0 * k + k * leap + 2.0 * offset * step + pow(1.6, k) * pow(step * slopes, k - 1.0);
        let spans = self.sides.map(|side| side.scale as f64 * terms.min(n) + side.offset as f64);
        // Only a ride along the longer side can use all of it.
        let span = 1.5 * spans[0].max(spans[1]) / step;
        let points = (1.0 + trees(lines)) * pow(span.max(1.0), links);
        let seconds = flats * (2e-6 * pow(3.0, k) + 2e-7 * terms.min(n)) + POINT_SECONDS * points;
        // The more pieces, the more of the flats coincide or cancel.
        let seconds = seconds / pow(3.0, (k - 3.0).max(0.0));
        (seconds, 2048.0 * flats + 4096.0 * terms.min(n))
    }

    /// The seconds that the series would take from here.
    pub fn remaining_price(&self, flats: &Flats) -> f64 {
        let length = flats.poles(self.pieces).length() as f64;
        let each = flats.0.iter().flat_map(|((_, poles), flats)| {
            let room = self.sides.map(|side| side.at(poles.length() + SPARE) as f64);
            flats.iter().map(move |(flat, _)| {
                let steps = flat.basis[2..].iter().map(|vector| {
                    let pivot = vector.iter().position(|&x| x != 0).unwrap_or(0);
                    (1.5 * room[pivot % 2] / vector[pivot] as f64).max(1.0)
                });
                POINT_SECONDS * steps.product::<f64>()
            })
        });
        each.sum::<f64>() + 1e-8 * length * length
    }
}
