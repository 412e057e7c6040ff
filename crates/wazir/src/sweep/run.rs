//! Cutting a sweep into runs of steps.
//!
//! A short run changes only some slots, so states that differ in the others never meet during it.
//! Dealt by those other slots, they fall into shards that take the whole run alone and in cache.

use std::ops::Range;

use super::Bits;
use super::step::Step;

const SHARD_BYTES: usize = 96 << 10;
const MOST_SHARDS: usize = 1 << 13;
pub(super) const LONGEST_RUN: usize = 16;

/// Some steps, and how to deal the states for them.
pub(super) struct Run<const N: usize> {
    pub steps: Range<usize>,
    unchanged: Bits<N>,
    pub shards: usize,
    pub slots_after: Bits<N>,
}

impl<const N: usize> Run<N> {
    /// The run from step `start`, where about `states` states use `slots`.
    pub fn plan(
        all: &[Step<N>],
        start: usize,
        slots: Bits<N>,
        states: usize,
        stride: usize,
    ) -> Self {
        let wanted = (states * 8 * (N + stride + 4)).div_ceil(SHARD_BYTES);
        let shards = if wanted > 1 { wanted.next_multiple_of(4).min(MOST_SHARDS) } else { 1 };
        // With slots taken as equally telling, leave enough alone to fill the shards evenly.
        let telling = (8.0 * shards as f64).ln() / (states.max(2) as f64).ln();
        let needed = if shards > 1 { telling.min(0.8) * f64::from(slots.count()) } else { 0.0 };
        let mut run = Self { steps: start..start, unchanged: slots, shards, slots_after: slots };
        for step in all[start..].iter().take(LONGEST_RUN) {
            let (unchanged, after) =
                (run.unchanged & !step.changes(), step.slots_after(run.slots_after));
            let swells = after.count() > slots.count() + 4;
            if !run.steps.is_empty() && (swells || f64::from(unchanged.count()) < needed) {
                break;
            }
            run = Self { steps: start..run.steps.end + 1, unchanged, shards, slots_after: after };
        }
        run
    }

    #[inline(always)]
    pub fn shard_of(&self, state: Bits<N>) -> usize {
        let hash = (state & self.unchanged).scramble(0xD6E8_FEB8_6659_FD93);
        ((hash >> 32).wrapping_mul(self.shards as u64) >> 32) as usize
    }
}
