//! Every layer of a sweep, with the arcs between them. Memory: 24 bytes a state.

#[cfg(test)]
use super::Fact;
use super::shard::Successors;
use super::{Bits, Machine};
use crate::model::{Model, NONE};
use crate::{Budget, Result};

/// Layer `i` holds the states that can be reached once the first `i` vertices are decided.
///
/// Layer 0 is the one state 0. A placement is a path from there to [`Self::goal`] in the last
/// layer. With only conflicts every path gets there; with other rules some die on the way.
/// States are numbered as they are first met, so the same model gives the same diagram.
#[derive(Debug)]
pub(crate) struct Diagram {
    machine: Machine<2>,
    /// Where each layer begins in `states` and `arcs`, and where the last one ends.
    starts: Vec<usize>,
    states: Vec<Bits<2>>,
    arcs: Vec<[u32; 2]>,
    hopeless: bool,
}

/// What the states of one layer say about the undecided part.
#[cfg(test)]
pub(crate) struct Legend<'a> {
    states: &'a [Bits<2>],
    facts: Vec<(Fact, usize)>,
}

impl Diagram {
    /// The widest frontier, as [`width`](super::width) measures it.
    pub const SLOTS: usize = 128;
    /// The memory of a state, with room for its vectors to grow.
    pub const BYTES_PER_STATE: u64 = 48;

    /// Sweeps the vertices in their order. `None` if the frontier is too wide, or there are more
    /// than `cap` states in all layers together or than fit in memory. Fails only when the time is
    /// up or the work is cancelled.
    pub fn build(model: &Model, cap: usize, budget: &Budget) -> Result<Option<Self>> {
        let Some(room) = budget.memory().checked_sub(Machine::<2>::bytes(model)) else {
            return Ok(None);
        };
        if super::width(model) > Self::SLOTS {
            return Ok(None);
        }
        let Some(machine) = Machine::<2>::new(model) else { return Ok(None) };
        let (mut starts, mut states, mut arcs) = (vec![0, 1], vec![machine.start], Vec::new());
        let mut next = Successors::default();
        for (layer, step) in machine.steps.iter().enumerate() {
            let here = &states[starts[layer]..];
            let working = Successors::<2>::bytes(here.len());
            if working + Self::BYTES_PER_STATE * states.len() as u64 > room || here.len() >> 30 > 0
            {
                return Ok(None);
            }
            next.find(here, step, |_| true, budget)?;
            if states.len() + next.states().len() > cap {
                return Ok(None);
            }
            arcs.resize(states.len(), [NONE; 2]);
            for (choice, moves) in next.moves().into_iter().enumerate() {
                for &[from, to] in moves {
                    arcs[starts[layer] + from as usize][choice] = to;
                }
            }
            states.extend_from_slice(next.states());
            starts.push(states.len());
        }
        Ok(Some(Self { machine, starts, states, arcs, hopeless: model.is_hopeless() }))
    }

    /// The number of vertices, which is the index of the last layer.
    pub fn depth(&self) -> usize {
        self.machine.steps.len()
    }

    /// The number of states in all layers.
    pub fn total(&self) -> usize {
        self.states.len()
    }

    /// The number of states in a layer.
    pub fn states(&self, layer: usize) -> usize {
        self.starts[layer + 1] - self.starts[layer]
    }

    /// For each state of `layer`, the states of the next that come of leaving vertex `layer` empty
    /// and of choosing it; [`NONE`] where that is not allowed.
    pub fn arcs(&self, layer: usize) -> &[[u32; 2]] {
        &self.arcs[self.starts[layer]..self.starts[layer + 1]]
    }

    /// The state of the last layer in which placements end, if there are any.
    pub fn goal(&self) -> Option<u32> {
        let last = &self.states[self.starts[self.depth()]..];
        let goal = last.iter().position(|state| state.is_empty());
        goal.filter(|_| !self.hopeless).map(|goal| goal as u32)
    }

    /// The meaning of the states of `layer`. Make it once a layer.
    #[cfg(test)]
    pub fn legend(&self, layer: usize) -> Legend<'_> {
        let states = &self.states[self.starts[layer]..self.starts[layer + 1]];
        Legend { states, facts: self.machine.facts(layer) }
    }
}

#[cfg(test)]
impl Legend<'_> {
    /// The undecided vertices that an edge joins to a chosen one, in order. In a model that is
    /// only a graph, two states differ exactly when these do.
    pub fn blocked(&self, state: u32) -> impl Iterator<Item = u32> {
        self.holding(state).filter_map(|fact| match fact {
            Fact::Blocked(vertex) => Some(vertex),
            _ => None,
        })
    }

    /// Of the targets that have an undecided guard, those with a chosen one, in order. The others
    /// among them are still to be guarded, and a target with no undecided guard is guarded.
    pub fn guarded(&self, state: u32) -> impl Iterator<Item = u32> {
        self.holding(state).filter_map(|fact| match fact {
            Fact::Guarded(target) => Some(target),
            _ => None,
        })
    }

    fn holding(&self, state: u32) -> impl Iterator<Item = Fact> {
        let state = self.states[state as usize];
        self.facts.iter().filter(move |&&(_, slot)| state.contains(slot)).map(|&(fact, _)| fact)
    }
}
