//! Cutting a sweep by what it remembers all the way, as on a torus it does the first row.
//!
//! States that differ in slots which no step changes never meet. So each slice of them is a sweep
//! of its own, with its share of the time and the memory, and the slices add up.

use std::ops::Range;

use super::shard::Shard;
use super::step::Step;
use super::{Bits, Machine, snapshot};
use crate::model::Model;

/// Slice `index`, from 0, of `slices`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slice {
    pub index: usize,
    pub slices: usize,
}

/// Slots that keep their values through most of a sweep.
pub(super) struct Lasting<const N: usize> {
    slots: Bits<N>,
    /// The slots are the same before each of these steps.
    pub steps: Range<usize>,
}

/// How many slots last, and a digest of the sweep on which the meaning of a slice depends.
pub(crate) fn lasting_slots(model: &Model) -> Option<(u32, u64)> {
    let machine = Machine::<8>::new(model)?;
    Some((Lasting::new(&machine.steps)?.slots.count(), snapshot::digest(&machine)))
}

impl<const N: usize> Lasting<N> {
    /// Those that last through the middle third, if that is longer than any run of steps.
    pub fn new(steps: &[Step<N>]) -> Option<Self> {
        let middle = steps.len() / 3..steps.len() - steps.len() / 3;
        let in_use = steps[..middle.start].iter().fold(Bits::EMPTY, |s, step| step.slots_after(s));
        let slots = steps[middle.clone()].iter().fold(in_use, |s, step| s & !step.changes());
        let changes = |step: &Step<N>| !(step.changes() & slots).is_empty();
        let start = steps[..middle.start].iter().rposition(changes)? + 1;
        (middle.len() > super::run::LONGEST_RUN).then_some(Self { slots, steps: start..middle.end })
    }

    /// Drops the states of other slices.
    pub fn keep(&self, slice: Slice, shard: &mut Shard<N>, stride: usize) {
        let mut kept = 0;
        for index in 0..shard.states.len() {
            let hash = (shard.states[index] & self.slots).scramble(0xA076_1D64_78BD_642F) >> 32;
            if (hash * slice.slices as u64) >> 32 == slice.index as u64 {
                shard.states[kept] = shard.states[index];
                shard.values.copy_within(index * stride..(index + 1) * stride, kept * stride);
                kept += 1;
            }
        }
        shard.states.truncate(kept);
        shard.values.truncate(kept * stride);
    }
}
