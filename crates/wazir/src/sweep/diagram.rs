//! Every layer of a sweep, as the arcs between their states. Memory: 8 bytes a state.

use super::Machine;
use super::shard::Successors;
use crate::model::{Model, NONE};
use crate::{Budget, Result};

/// Layer `i` holds the states that can be reached once the first `i` vertices are decided.
///
/// Layer 0 is the one state 0. A placement is a path from there to [`Self::goal`] in the last
/// layer. With only conflicts every path gets there; with other rules some die on the way.
/// States are numbered as they are first met, so the same model gives the same diagram.
#[derive(Debug)]
pub(crate) struct Diagram {
    /// Where each layer begins in `arcs`, and where the last one would end.
    starts: Vec<usize>,
    arcs: Vec<[u32; 2]>,
    /// The state of the last layer in which placements end, if there are any.
    pub goal: Option<u32>,
}

impl Diagram {
    /// The widest frontier, as [`width`](super::width) measures it.
    pub const SLOTS: usize = 128;
    /// The memory of a state, with room for its vector to grow.
    pub const BYTES_PER_STATE: u64 = 24;

    /// Sweeps the vertices in their order. `None` if the frontier is too wide, or the states don't
    /// fit in memory. Fails only when the time is up or the work is cancelled.
    pub fn build(model: &Model, budget: &Budget) -> Result<Option<Self>> {
        let room = budget.memory().checked_sub(Machine::<2>::bytes(model));
        let Some(room) = room.filter(|_| super::width(model) <= Self::SLOTS) else {
            return Ok(None);
        };
        let Some(machine) = Machine::<2>::new(model) else { return Ok(None) };
        let (mut starts, mut states, mut arcs) = (vec![0, 1], vec![machine.start], Vec::new());
        let mut next = Successors::default();
        for step in &machine.steps {
            let (start, end) = (arcs.len(), arcs.len() + states.len());
            let working =
                Successors::<2>::bytes(states.len()) + 2 * size_of_val(&states[..]) as u64;
            if working + Self::BYTES_PER_STATE * end as u64 > room || states.len() >> 30 > 0 {
                return Ok(None);
            }
            next.find(&states, step, |_| true, budget)?;
            arcs.resize(end, [NONE; 2]);
            for (choice, moves) in next.moves().into_iter().enumerate() {
                moves.iter().for_each(|&[from, to]| arcs[start + from as usize][choice] = to);
            }
            next.states().clone_into(&mut states);
            starts.push(end + states.len());
        }
        let goal = states.iter().position(|state| state.is_empty());
        let goal = goal.filter(|_| !model.is_hopeless()).map(|goal| goal as u32);
        Ok(Some(Self { starts, arcs, goal }))
    }

    /// The number of vertices, which is the index of the last layer.
    pub fn depth(&self) -> usize {
        self.starts.len() - 2
    }

    /// The number of states in all layers.
    pub fn total(&self) -> usize {
        self.starts[self.depth() + 1]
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
}
