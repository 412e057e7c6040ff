//! A model's general limits in a sweep: each is a small binary number in slots of the state.

use super::Bits;
use crate::model::Limit;

/// What one step does to the count of one limit.
#[derive(Clone, Debug)]
pub(super) struct Counter {
    /// The bits of the count, lowest first.
    pub slots: Vec<usize>,
    /// What choosing the vertex adds.
    adds: u32,
    /// After the step, a lower count could no longer reach the limit's least.
    least: u32,
    most: u32,
    ceiling: u32,
}

/// The largest count that must be told from the others. Where no placement can hold too many, all
/// counts from the least up are alike.
fn ceiling(limit: &Limit) -> u32 {
    if (limit.most as usize) < limit.members.len() { limit.most } else { limit.least }
}

/// The slots that the count of `limit` takes.
pub(super) fn slots_of(limit: &Limit) -> u32 {
    bit_length(ceiling(limit))
}

pub(super) fn bit_length(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

impl Counter {
    /// For the step of vertex `v`.
    pub fn new(limit: &Limit, v: u32, slots: Vec<usize>) -> Self {
        let Limit { members, least, most } = limit;
        let (before, up_to) =
            (members.partition_point(|&u| u < v), members.partition_point(|&u| u <= v));
        let (adds, later) = ((up_to - before) as u32, (members.len() - up_to) as u32);
        Self {
            slots,
            adds,
            least: least.saturating_sub(later),
            most: *most,
            ceiling: ceiling(limit),
        }
    }

    /// Updates the count in `state`, and says whether the limit can still be kept.
    pub fn advance<const N: usize>(&self, state: &mut Bits<N>, is_chosen: bool) -> bool {
        let bits = self.slots.iter().rev().map(|&slot| u32::from(state.contains(slot)));
        let count = bits.fold(0, |count, bit| count << 1 | bit) + self.adds * u32::from(is_chosen);
        for (bit, &slot) in self.slots.iter().enumerate() {
            match count.min(self.ceiling) >> bit & 1 {
                0 => state.remove(slot),
                _ => state.insert(slot),
            }
        }
        (self.least..=self.most).contains(&count)
    }
}
