//! The offsets at which two pieces conflict, as a signed sum of lines and points.
//!
//! A queen's are her four lines, less three times the origin, which all of them hold.

use std::collections::BTreeMap;

use num_integer::Integer;

use crate::Piece;

/// Rides with a cap are taken square by square, up to so many.
const MOST_POINTS: usize = 1 << 12;

/// A set of offsets, in rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Offsets {
    /// The multiples of `stride` times a direction, whose two numbers are coprime.
    Line {
        direction: [i64; 2],
        stride: i64,
    },
    Point([i64; 2]),
}

/// Sets with coefficients, whose sum is 1 on an offset of conflict and 0 elsewhere.
/// `None` if they are too many.
pub(super) fn conflicts(piece: &Piece) -> Option<Vec<(Offsets, i64)>> {
    let mut lines: BTreeMap<([i64; 2], i64), i64> = BTreeMap::new();
    let mut points = vec![[0, 0]];
    for m in piece.two_way().moves() {
        let (down, right) = (i64::from(m.down), i64::from(m.right));
        match m.steps {
            Some(steps) => {
                points.extend((1..=steps.into()).map(|step: i64| [down * step, right * step]))
            }
            None if (down, right) < (0, 0) => {}
            None => {
                let stride = down.gcd(&right);
                let direction = [down / stride, right / stride];
                // Two rides in one direction share the multiples of both strides.
                for ((_, other), times) in
                    lines.clone().into_iter().filter(|((d, _), _)| *d == direction)
                {
                    let both = (other / other.gcd(&stride)).checked_mul(stride)?;
                    *lines.entry((direction, both)).or_default() -= times;
                }
                *lines.entry((direction, stride)).or_default() += 1;
            }
        }
        if points.len() + lines.len() > MOST_POINTS {
            return None;
        }
    }
    points.sort_unstable();
    points.dedup();
    let on_lines = |[down, right]: [i64; 2]| -> i64 {
        let holds = |&([a, b], stride): &([i64; 2], i64)| {
            down * b == right * a && down.gcd(&right) % stride == 0
        };
        lines.iter().filter(|(line, _)| holds(line)).map(|(_, times)| times).sum()
    };
    let points = points.into_iter().map(|point| (Offsets::Point(point), 1 - on_lines(point)));
    let lines = lines
        .iter()
        .map(|(&(direction, stride), &times)| (Offsets::Line { direction, stride }, times));
    Some(lines.chain(points).filter(|&(_, times)| times != 0).collect())
}
