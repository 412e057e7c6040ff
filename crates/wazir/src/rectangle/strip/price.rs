//! What the recurrence of a strip would cost, from a forecast of its states.

use libm::{pow, sqrt};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Strip;
use super::transfer::{STATE_BYTES, WIDEST};
use crate::query::Task;
use crate::sweep::{Forecast, Keep};
use crate::{Budget, Result};

pub(crate) struct Price {
    pub seconds: f64,
    pub bytes: f64,
    /// Whether no sweep of the whole length could be as quick, so that its squares need no listing.
    pub is_unrivalled: bool,
}

impl Strip {
    /// For one law, and for its term at `length` if there is one.
    pub fn price(&self, task: &Task, length: Option<&BigUint>, budget: &Budget) -> Result<Price> {
        let (task, sample) = (self.capped(task), self.sample(self.shortest(), budget)?);
        let forecast = Forecast::new(&sample.model, task.ring.limit(), 1 << 12, budget)?;
        // The forecast overlooks that pieces on diagonals shut each other out of the long lines.
        let excess =
            if self.capacity.is_some() && self.reach > 2 { pow(forecast.peak, 0.25) } else { 1.0 };
        let (states, total) = ((forecast.peak / excess).max(2.0), forecast.total / excess);
        let width = self.width as f64;
        let arcs = states * sample.row.len().max(1) as f64;
        let (terms, order) = match task.ring.keep {
            Keep::UpTo(most) => (most as f64 + 1.0, most as f64 + 1.0),
            Keep::Most | Keep::Fewest => (1.0, 2.0 * sqrt(states)),
            // Round a ring, each first row starts the same matrix anew.
            Keep::Total if self.is_ring() => (1.0, sqrt(states)),
            // Long lines and the counters of an army only ever fill up.
            Keep::Total if self.capacity.is_some() || self.query.kinds().len() > 1 => {
                (1.0, (self.reach as f64 * width).min(states))
            }
            // Mirror images share a future.
            Keep::Total => (1.0, states / 4.0),
        };
        let words = 1.0 + order / 60.0;
        let solving = match task.ring.keep {
            Keep::UpTo(_) => {
                let (rows, words) = (terms * (self.reach as f64 + 1.0), 1.0 + terms / 5.0);
                rows * terms * words * (2e-9 * arcs + 3e-8)
            }
            Keep::Total if self.prime(&task).is_some() && length.is_some() => {
                states * (2e-9 * arcs + 5e-9 * order)
            }
            Keep::Total => order * words * (6e-9 * arcs + 3e-8 * (states + order)),
            Keep::Most | Keep::Fewest => arcs * (3e-6 + 3e-8 * order * words),
        };
        let building = total * (1e-7 + 5e-8 * terms.min(width * self.reach as f64));
        let (far, answer_words) =
            length.map_or((0.0, 0.0), |length| self.far_term(&task, order, length));
        let held = states * (STATE_BYTES as f64 + 24.0 * terms * words) + 4.0 * total;
        let bytes =
            if forecast.width > WIDEST { f64::INFINITY } else { held + 128.0 * answer_words };
        let seconds = building + solving + far + 2e-5;
        // Separate regions are swept apart, and may have next to no states.
        let is_whole = sample.model.components_among(|_| true, budget)?.len() == 1;
        let row = if is_whole { arcs } else { width };
        let rows = length.and_then(BigUint::to_f64).unwrap_or(0.0) / self.step() as f64;
        Ok(Price { seconds, bytes, is_unrivalled: seconds < 1e-10 * rows * row * answer_words })
    }

    /// The seconds of the term at `length`, and its words.
    fn far_term(&self, task: &Task, order: f64, length: &BigUint) -> (f64, f64) {
        let (digits, modulus) = (length.bits() as f64, task.ring.modulus.as_ref());
        let area = self.width as f64 * length.to_f64().unwrap_or(f64::MAX).min(1e100);
        let bits = match task.ring.keep {
            Keep::Total if self.capacity.is_none() && self.query.kinds().len() == 1 => area / 2.0,
            // The best placements are often few, and the far term refuses by itself if they aren't.
            _ => order.min(area) * digits,
        };
        let words = 1.0 + modulus.map_or(bits, |modulus| bits.min(modulus.bits() as f64)) / 64.0;
        let seconds = match (task.ring.keep, modulus) {
            (Keep::UpTo(_), _) => 1e-9 * order * words * (1.0 + digits / 64.0),
            (_, Some(_)) if words < 2.0 => digits * order * (2e-9 * order + 5e-7),
            (_, Some(_)) => 6e-8 * words * order * order * digits,
            (_, None) => 3e-8 * order * pow(words, 1.6) + 1e-6 * order * order,
        };
        (seconds, words)
    }
}
