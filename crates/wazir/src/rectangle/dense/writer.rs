//! Writing down, once, the additions that move one side of a row down the board.
//!
//! The frontier sweep runs here on names instead of numbers: where two states merge, it notes an
//! addition. The list then serves every word of the other side that has the same class.

use super::kernel::Batch;
use super::kernel::shapes::{CELLS, LONE, SHAPES};
use super::rows::Row;
use crate::job::ones;

/// A side's cells are taken in stages of about 2 to this power states, to stay in the nearest cache.
const STAGE: u32 = 8;

/// One side's move to the next row.
#[derive(Clone, Copy)]
pub(super) struct Advance<'a> {
    pub from: &'a Row,
    pub to: &'a Row,
    /// The other side is on `to` already.
    pub catches_up: bool,
}

/// The additions of one advance, and where its results then are.
#[derive(Default)]
pub(super) struct Sums {
    pub batches: Vec<Batch>,
    pub operands: Vec<u32>,
    pub results: Vec<u32>,
}

/// A state of the sweep, and the name of its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub layer: u64,
    /// For cells that are decided, whether they are taken; for the rest, whether they are blocked.
    pub cells: u64,
    pub name: u32,
}

/// A cell to decide, and those after it that it blocks.
type Choice = (u64, u64);

pub(super) struct Writer {
    names: u32,
    /// For each shape, the operands of work that may be done in any order with the other shapes'.
    waiting: [Vec<u32>; SHAPES.len()],
    step: Sums,
}

impl Writer {
    /// The names below `names` are in use.
    pub fn new(names: u32) -> Self {
        Self { names, waiting: Default::default(), step: Sums::default() }
    }

    pub fn names(&self) -> usize {
        self.names as usize
    }

    /// Moves `states`, the words of `side`, on by a row. The other side's class is `other`.
    pub fn advance(
        &mut self,
        states: &mut Vec<State>,
        side: usize,
        other: u64,
        by: Advance,
    ) -> Sums {
        let Advance { from, to, catches_up } = by;
        let (blocked, remembered) = match catches_up {
            true => (to.beside.of(other), 0),
            false => (from.below.of(other), from.reaching_over(side)),
        };
        let open = to.open_on(side);
        for State { cells, layer, .. } in states.iter_mut() {
            (*cells, *layer) =
                ((blocked | from.below.of(*cells | *layer)) & open, *cells & remembered);
        }
        *states = self.decide(states, &[]);
        self.flush();

        let later = |cell: usize| open >> cell >> 1 << 1 << cell;
        let choices = Vec::from_iter(ones(open).map(|c| (1 << c, to.beside.of(1 << c) & later(c))));
        let stages = states.len().max(2).ilog2().div_ceil(STAGE) as usize;
        for stage in choices.chunks(choices.len().div_ceil(stages).max(1).next_multiple_of(CELLS)) {
            *states = by_groups(states, stage, |group| {
                stage.chunks(CELLS).fold(group.to_vec(), |mut group, few| {
                    let decided = by_groups(&mut group, few, |group| self.decide(group, few));
                    self.flush();
                    decided
                })
            });
        }
        self.step.results = distinct_names(states);
        std::mem::take(&mut self.step)
    }

    /// Merges equal states, and again after each choice.
    fn decide(&mut self, group: &[State], choices: &[Choice]) -> Vec<State> {
        // Until they are written, values are numbered as in a shape.
        let mut states =
            Vec::from_iter(group.iter().zip(0..).map(|(&s, name)| State { name, ..s }));
        let mut sums = Vec::new();
        merge(&mut states, group.len(), &mut sums);
        for &(cell, blocks) in choices {
            for index in 0..states.len() {
                match states[index] {
                    state if state.cells & cell != 0 => states[index].cells &= !cell,
                    state => states.push(State { cells: state.cells | cell | blocks, ..state }),
                }
            }
            merge(&mut states, group.len(), &mut sums);
        }

        let first = self.names;
        self.names += sums.len() as u32;
        let name = |value: usize| match group.get(value) {
            Some(state) => state.name,
            None => first + (value - group.len()) as u32,
        };
        let kept = distinct_names(&states).into_iter().map(|value| value as usize);
        let outputs = Vec::from_iter(kept.filter(|&value| value >= group.len()));
        let written = (group.len(), &sums[..], &outputs[..]);
        match SHAPES.iter().position(|s| (s.inputs, s.sums, s.outputs) == written) {
            Some(shape) => self.waiting[shape].extend((0..group.len()).chain(outputs).map(name)),
            None => {
                let values = sums.iter().zip(group.len()..).flat_map(|(&[a, b], sum)| [a, b, sum]);
                self.waiting[LONE].extend(values.map(name));
            }
        }
        states.iter_mut().for_each(|state| state.name = name(state.name as usize));
        states
    }

    fn flush(&mut self) {
        for (shape, waiting) in self.waiting.iter_mut().enumerate().filter(|w| !w.1.is_empty()) {
            let operations = waiting.len() / (SHAPES[shape].inputs + SHAPES[shape].outputs.len());
            self.step.batches.push(Batch { shape, operations });
            self.step.operands.append(waiting);
        }
    }
}

/// `work` on each group of states that can meet while `choices` are made.
fn by_groups(
    states: &mut [State],
    choices: &[Choice],
    work: impl FnMut(&[State]) -> Vec<State>,
) -> Vec<State> {
    let touched = choices.iter().fold(0, |all, (cell, blocks)| all | cell | blocks);
    let group = |state: &State| (state.layer, state.cells & !touched);
    states.sort_unstable_by_key(|state| (group(state), state.cells));
    states.chunk_by(|a, b| group(a) == group(b)).flat_map(work).collect()
}

fn merge(states: &mut Vec<State>, inputs: usize, sums: &mut Vec<[usize; 2]>) {
    states.sort_unstable();
    states.dedup_by(|state, kept| {
        let is_same = (state.cells, state.layer) == (kept.cells, kept.layer);
        if is_same {
            sums.push([kept.name as usize, state.name as usize]);
            kept.name = (inputs + sums.len() - 1) as u32;
        }
        is_same
    });
}

fn distinct_names(states: &[State]) -> Vec<u32> {
    let mut names = Vec::from_iter(states.iter().map(|state| state.name));
    names.sort_unstable();
    names.dedup();
    names
}
