//! The decision on one vertex, as a map from state to state.

use super::Bits;
use super::counter::Counter;
use crate::model::Weight;

#[derive(Clone, Debug)]
pub(crate) struct Step<const N: usize> {
    pub(super) masks: Masks<N>,
    /// One for each limit that holds the vertex.
    pub(super) counters: Box<[Counter]>,
    pub weight: Weight,
}

/// The part of a step that runs without a branch: all of it, unless the vertex is in a limit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Masks<const N: usize> {
    /// Any of these forbids the vertex.
    pub forbids: Bits<N>,
    /// Choosing it sets these.
    pub sets: Bits<N>,
    /// Targets whose last guard it is.
    pub due: Bits<N>,
    /// Slots whose facts end here.
    pub ends: Bits<N>,
    /// What is left of its kind's quota, in the first word, and what it takes from that.
    pub quota: u64,
    pub cost: u64,
}

impl<const N: usize> Masks<N> {
    #[inline(always)]
    pub fn skip(&self, state: Bits<N>) -> (Bits<N>, bool) {
        (state & !self.ends, (self.due & !state).is_empty())
    }

    #[inline(always)]
    pub fn place(&self, state: Bits<N>) -> (Bits<N>, bool) {
        let mut next = (state | self.sets) & !self.ends;
        next.0[0] = next.0[0].wrapping_sub(self.cost);
        (next, (state & self.forbids).is_empty() & (state.0[0] & self.quota >= self.cost))
    }
}

impl<const N: usize> Step<N> {
    /// The state after leaving the vertex empty, and whether that is allowed.
    #[inline(always)]
    pub fn skip(&self, state: Bits<N>) -> (Bits<N>, bool) {
        let (state, is_within) = self.counted(state, false);
        let (next, is_allowed) = self.masks.skip(state);
        (next, is_within & is_allowed)
    }

    /// The state after choosing the vertex, and whether that is allowed.
    #[inline(always)]
    pub fn place(&self, state: Bits<N>) -> (Bits<N>, bool) {
        let (state, is_within) = self.counted(state, true);
        let (next, is_allowed) = self.masks.place(state);
        (next, is_within & is_allowed)
    }

    #[inline(always)]
    fn counted(&self, state: Bits<N>, is_chosen: bool) -> (Bits<N>, bool) {
        if self.counters.is_empty() {
            return (state, true);
        }
        let mut state = state;
        let is_within = self.counters.iter().all(|counter| counter.advance(&mut state, is_chosen));
        (state, is_within)
    }

    /// The slots that the step may change.
    pub fn changes(&self) -> Bits<N> {
        let mut changes = self.masks.sets | self.masks.ends;
        changes.0[0] |= self.masks.quota;
        self.counters.iter().flat_map(|c| &c.slots).for_each(|&slot| changes.insert(slot));
        changes
    }

    /// The slots in use after the step, given those before it.
    pub fn slots_after(&self, before: Bits<N>) -> Bits<N> {
        (before | self.changes()) & !self.masks.ends
    }
}
