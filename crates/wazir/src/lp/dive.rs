//! From fractions towards a placement.
//!
//! Each column is favoured the more the fuller it is, which drives the values to 0 and 1 while the
//! duals keep up. The slower that bonus rises, the better.

use super::program::{Point, Program, Sense};
use crate::Budget;

const PASSES_A_STAGE: usize = 12;
/// The bonus of a full column at the end of the slow stages, and in two more that settle the rest.
const GENTLE: f32 = 0.15;
const FIRM: f32 = 0.5;

impl Program {
    /// Values that are nearly whole, and the work in passes. After more `dives` it is slower, and
    /// breaks ties otherwise. One that is stopped returns what it has.
    pub fn dive(&self, from: &Point, dives: u32, budget: &Budget) -> (Vec<f32>, usize) {
        let mut point = from.clone();
        let stages = (point.values.len().isqrt() as u32 / 4).clamp(8, 36) * (1 + dives / 4).min(4);
        let noise = |column| (scramble(column, dives) >> 16) as f32 * (0.1 / 65536.0);
        let sign = match self.sense {
            Sense::Packing => 1.0,
            Sense::Covering => -1.0,
        };
        let bonuses =
            (1..=stages).map(|stage| GENTLE * stage as f32 / stages as f32).chain([FIRM; 2]);
        for bonus in bonuses.take_while(|_| budget.check().is_ok()) {
            let weight = |column, value| 1.0 + sign * bonus * (value + noise(column));
            self.improve(&mut point, None, PASSES_A_STAGE, weight, budget);
        }
        (point.values, (stages as usize + 2) * PASSES_A_STAGE)
    }
}

/// An order of numbers that looks random, and is another for each `salt`.
pub(crate) fn scramble(number: u32, salt: u32) -> u32 {
    (number ^ salt.wrapping_mul(0x85EB_CA6B)).wrapping_mul(0x9E37_79B1)
}
