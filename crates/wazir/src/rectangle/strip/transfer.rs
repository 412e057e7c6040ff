//! The states of a sweep in the middle of a strip, and how one more row leads among them.

use std::ops::Range;

use hashbrown::HashMap;

use super::layers::Layer;
use super::sample::Sample;
use crate::model::Model;
use crate::sweep::{Bits, Counts, Machine, Ring};
use crate::{Budget, Error, Result};

type State = Bits<2>;

/// The most slots in a state.
pub(super) const WIDEST: usize = 128;
/// A state in its table, with its counts.
pub(super) const STATE_BYTES: u64 = 400;

/// With t rows put into the middle of a sample, the count is head · rowᵗ · tail.
pub(super) struct Transfer {
    pub head: Vec<Counts>,
    pub row: Vec<Layer>,
    pub tail: Vec<Counts>,
}

/// States numbered from 1, each with the fewest pieces that lead to it.
#[derive(Default)]
pub(super) struct States {
    all: Vec<(State, usize)>,
    numbers: HashMap<State, u32>,
}

impl States {
    /// For each number, whether a placement may end in that state.
    pub fn ends(&self) -> Vec<bool> {
        [false].into_iter().chain(self.all.iter().map(|(state, _)| state.is_empty())).collect()
    }

    fn number(&mut self, state: State, pieces: usize) -> u32 {
        let number = *self.numbers.entry(state).or_insert_with(|| {
            self.all.push((state, pieces));
            self.all.len() as u32
        });
        let fewest = &mut self.all[number as usize - 1].1;
        *fewest = pieces.min(*fewest);
        number
    }
}

pub(super) struct Builder<'a> {
    machine: Machine<2>,
    ring: &'a Ring,
    pub budget: Budget,
}

impl Transfer {
    pub fn new(Sample { model, row }: &Sample, ring: &Ring, budget: &Budget) -> Result<Self> {
        if model.is_hopeless() {
            let nothing = vec![Counts::default()];
            return Ok(Self { head: nothing.clone(), row: Vec::new(), tail: nothing });
        }
        let builder = Builder::new(model, ring, budget)?;
        let (mut states, mut head) = builder.head(row.start)?;
        let layers = builder.closed_row(row, &mut states)?;
        head.resize(states.all.len() + 1, Counts::default());
        Ok(Self { head, row: layers, tail: builder.tail(row.start..model.len(), &states)? })
    }
}

impl<'a> Builder<'a> {
    pub fn new(model: &Model, ring: &'a Ring, budget: &Budget) -> Result<Self> {
        let machine = Machine::new(model)
            .ok_or_else(|| Error::limit("the strip is too wide for a transfer matrix"))?;
        Ok(Self { machine, ring, budget: budget.clone() })
    }

    /// The one state before the first step.
    pub fn start(&self) -> States {
        let mut states = States::default();
        states.number(self.machine.start, 0);
        states
    }

    /// The layers of some steps from these states, and the states that they lead to.
    pub fn layers(&self, steps: Range<usize>, from: &States) -> Result<(Vec<Layer>, States)> {
        let (mut layers, mut bytes) = (Vec::new(), 0);
        let mut reached = States { all: from.all.clone(), ..States::default() };
        for step in &self.machine.steps[steps] {
            self.budget.check()?;
            bytes += 8 * reached.all.len() as u64;
            let tables = STATE_BYTES * reached.all.len() as u64;
            self.budget.require(bytes + tables, || "the transfer matrix".into())?;
            let (weight, mut next) = (step.weight as usize, States::default());
            let mut arcs = vec![[0, 0]];
            for &(state, pieces) in &reached.all {
                let both = [(step.skip(state), pieces), (step.place(state), pieces + weight)];
                arcs.push(both.map(|((state, is_allowed), pieces)| {
                    if is_allowed && pieces <= self.ring.limit() {
                        next.number(state, pieces)
                    } else {
                        0
                    }
                }));
            }
            layers.push(Layer { weight, arcs });
            reached = next;
        }
        Ok((layers, reached))
    }

    /// The states after so many steps, with the ways to reach each.
    fn head(&self, steps: usize) -> Result<(States, Vec<Counts>)> {
        let (mut states, mut ways) = (self.start(), vec![Counts::default(), self.ring.one()]);
        for step in 0..steps {
            let (layers, next) = self.layers(step..step + 1, &states)?;
            let mut more = vec![Counts::default(); next.all.len() + 1];
            for (&[skip, place], ways) in layers[0].arcs.iter().zip(ways) {
                if place > 0 {
                    let placed = self.with_piece(&ways, layers[0].weight)?;
                    self.ring.add(&mut more[place as usize], placed);
                }
                if skip > 0 {
                    self.ring.add(&mut more[skip as usize], ways);
                }
            }
            (states, ways) = (next, more);
        }
        Ok((states, ways))
    }

    /// The layers of the row, once `states` holds all that any number of rows leads to.
    pub fn closed_row(&self, row: &Range<usize>, states: &mut States) -> Result<Vec<Layer>> {
        // Sorted, the facts after the row answer one by one to those before it.
        let (before, after) = (self.machine.facts(row.start), self.machine.facts(row.end));
        if before.len() != after.len() {
            return Err(Error::fault("the rows of a strip differ"));
        }
        let rewound = |state: State| {
            let mut rewound = state;
            after.iter().for_each(|&(_, slot)| rewound.remove(slot));
            let held = before.iter().zip(&after).filter(|(_, (_, slot))| state.contains(*slot));
            held.for_each(|(&(_, slot), _)| rewound.insert(slot));
            rewound
        };
        loop {
            let ((mut layers, reached), known) =
                (self.layers(row.clone(), states)?, states.all.clone());
            let mut numbers = vec![0];
            numbers.extend(
                reached.all.iter().map(|&(state, pieces)| states.number(rewound(state), pieces)),
            );
            if states.all == known {
                // A row without a vertex leaves every state, and so its number, as it is.
                let arcs =
                    layers.last_mut().into_iter().flat_map(|last| last.arcs.as_flattened_mut());
                arcs.for_each(|next| *next = numbers[*next as usize]);
                return Ok(layers);
            }
        }
    }

    /// For each state, the ways to take the last steps.
    fn tail(&self, steps: Range<usize>, states: &States) -> Result<Vec<Counts>> {
        let (layers, last) = self.layers(steps, states)?;
        let mut ways =
            Vec::from_iter(last.ends().into_iter().map(|ends| self.ring.single(0, ends.into())));
        for Layer { weight, arcs } in layers.into_iter().rev() {
            self.budget.check()?;
            let earlier = arcs.into_iter().map(|[skip, place]| {
                let mut sum = self.with_piece(&ways[place as usize], weight)?;
                self.ring.add(&mut sum, ways[skip as usize].clone());
                Ok(sum)
            });
            ways = earlier.collect::<Result<_>>()?;
        }
        Ok(ways)
    }

    fn with_piece(&self, ways: &Counts, weight: usize) -> Result<Counts> {
        if ways.is_zero() {
            return Ok(Counts::default());
        }
        self.ring.multiply(ways, &self.ring.single(weight, 1u32.into()), &self.budget)
    }
}
