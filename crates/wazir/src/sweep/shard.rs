//! The inner loops: one step on a set of states that is small enough to stay in cache.
//!
//! A step makes three passes (list the moves, merge equal states, add the values), because each
//! can then run without a branch that depends on the data.

use super::step::Step;
use super::{Adder, Bits};
use crate::model::NONE;
use crate::{Budget, Result};

/// Items between two looks at the budget.
const BATCH: usize = 1 << 16;

/// The states that one step leads to, and the moves that lead there.
#[derive(Default)]
pub(crate) struct Successors<const N: usize> {
    /// The first `distinct` are the result.
    states: Vec<Bits<N>>,
    distinct: usize,
    /// From an old state to a new one: `skips` that leave the vertex empty, then `places`.
    moves: Vec<[u32; 2]>,
    skips: usize,
    places: usize,
    table: Vec<u32>,
}

impl<const N: usize> Successors<N> {
    /// The memory for a step from this many states.
    pub fn bytes(states: usize) -> u64 {
        2 * states as u64 * (8 * N as u64 + 8 + 24)
    }

    pub fn states(&self) -> &[Bits<N>] {
        &self.states[..self.distinct]
    }

    /// The moves that leave the vertex empty, and those that choose it.
    pub fn moves(&self) -> [&[[u32; 2]]; 2] {
        [&self.moves[..self.skips], &self.moves[self.skips..][..self.places]]
    }

    /// Takes `step` from each of `from`, choosing the vertex only where `may_place` agrees.
    #[inline]
    pub fn find(
        &mut self,
        from: &[Bits<N>],
        step: &Step<N>,
        may_place: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        if step.counters.is_empty() {
            let masks = step.masks;
            self.list(from, |state| masks.skip(state), |state| masks.place(state), may_place);
        } else {
            self.list(from, |state| step.skip(state), |state| step.place(state), may_place);
        }
        self.merge(budget)
    }

    #[inline(always)]
    fn list(
        &mut self,
        from: &[Bits<N>],
        skip: impl Fn(Bits<N>) -> (Bits<N>, bool),
        place: impl Fn(Bits<N>) -> (Bits<N>, bool),
        may_place: impl Fn(usize) -> bool,
    ) {
        if self.states.len() < 2 * from.len() {
            self.states.resize(2 * from.len(), Bits::EMPTY);
            self.moves.resize(2 * from.len(), [0; 2]);
        }
        let (states, moves) = (&mut self.states[..], &mut self.moves[..]);
        let mut listed = 0usize;
        for (index, &state) in from.iter().enumerate() {
            let (next, allowed) = skip(state);
            (states[listed], moves[listed][0]) = (next, index as u32);
            listed = listed.wrapping_add(allowed.into());
        }
        self.skips = listed;
        for (index, &state) in from.iter().enumerate() {
            let (next, allowed) = place(state);
            (states[listed], moves[listed][0]) = (next, index as u32);
            listed = listed.wrapping_add((allowed & may_place(index)).into());
        }
        self.places = listed - self.skips;
    }

    #[inline]
    fn merge(&mut self, budget: &Budget) -> Result<()> {
        let (states, moves) = (&mut self.states[..], &mut self.moves[..]);
        let listed = self.skips + self.places;
        let size = (3 * listed).next_power_of_two().max(2);
        self.table.clear();
        self.table.resize(size, NONE);
        let (table, shift) = (&mut self.table[..], 64 - size.trailing_zeros());
        let mut distinct = 0u32;
        for start in (0..listed).step_by(BATCH) {
            budget.check()?;
            for index in start..listed.min(start + BATCH) {
                // The state is written as if it were new, so an empty cell finds it too.
                let state = states[index];
                states[distinct as usize] = state;
                let mut cell = (state.scramble(0x9E37_79B9_7F4A_7C15) >> shift) as usize;
                let mut found = table[cell].min(distinct);
                while states[found as usize] != state {
                    cell = cell.wrapping_add(1) & size.wrapping_sub(1);
                    found = table[cell].min(distinct);
                }
                (table[cell], moves[index][1]) = (found, found);
                distinct = distinct.wrapping_add((found == distinct).into());
            }
        }
        self.distinct = distinct as usize;
        Ok(())
    }
}

/// Distinct states, each with a value of a fixed number of words.
#[derive(Default)]
pub(super) struct Shard<const N: usize> {
    pub states: Vec<Bits<N>>,
    pub values: Vec<u64>,
}

impl<const N: usize> Shard<N> {
    pub fn bytes(&self) -> u64 {
        8 * (N * self.states.capacity() + self.values.capacity()) as u64
    }
}

/// A shard at work, with the buffers that its steps reuse.
#[derive(Default)]
pub(super) struct ActiveShard<const N: usize> {
    pub shard: Shard<N>,
    next: Successors<N>,
    spare: Vec<u64>,
}

impl<const N: usize> ActiveShard<N> {
    /// The most memory that the next step takes, with values of `stride` words.
    pub fn bytes(&self, stride: usize) -> u64 {
        let states = self.shard.states.len();
        Successors::<N>::bytes(states) + 8 * states as u64 * (2 * N + 3 * stride) as u64
    }

    pub fn advance(&mut self, step: &Step<N>, adder: &impl Adder, budget: &Budget) -> Result<()> {
        let (stride, weight) = (adder.stride(), step.weight as usize);
        let Shard { states, values } = &mut self.shard;
        let at = |index: usize| index.wrapping_mul(stride);
        let has_room = |index: usize| adder.has_room(&values[at(index)..][..stride], weight);
        self.next.find(states, step, has_room, budget)?;
        self.spare.clear();
        self.spare.resize(self.next.states().len() * stride, 0);
        let sums = &mut self.spare[..];
        for (moves, weight) in self.next.moves().into_iter().zip([0, weight]) {
            for batch in moves.chunks(BATCH) {
                for &[from, to] in batch {
                    let value = &values[at(from as usize)..][..stride];
                    adder.add(&mut sums[at(to as usize)..][..stride], value, weight);
                }
                if batch.len() == BATCH {
                    budget.check()?;
                }
            }
        }
        std::mem::swap(values, &mut self.spare);
        states.clear();
        states.extend_from_slice(self.next.states());
        Ok(())
    }
}
