//! The heaviest paths through a diagram, where each vertex has a gain.

use super::{Diagram, best_order};
use crate::model::{Embedding, Model, NONE};
use crate::{Budget, Result};

/// No path leads there.
const UNREACHED: i64 = i64::MIN;

/// A model's order for a sweep, and about the states that it has.
pub(crate) struct Route {
    order: Vec<u32>,
    pub states: f64,
}

/// What the heaviest placements have in common.
pub(crate) struct Heaviest {
    pub gain: i64,
    /// The vertices of one of them.
    pub chosen: Vec<u32>,
    /// For each vertex, whether some of them leave it out, and whether some choose it.
    pub uses: Vec<[bool; 2]>,
}

impl Route {
    /// `None` if its diagram would not fit in memory.
    pub fn new(model: &Model, embedding: &dyn Embedding, budget: &Budget) -> Result<Option<Self>> {
        let (order, forecast) = best_order(model, embedding, budget)?;
        let fits =
            forecast.width <= Diagram::SLOTS && 64.0 * forecast.total < budget.memory() as f64;
        Ok(fits.then_some(Self { order, states: forecast.total }))
    }

    /// The outer `None` is for a diagram that did not fit after all, and the inner for no placement.
    pub fn heaviest(
        &self,
        model: &Model,
        gains: &[i64],
        budget: &Budget,
    ) -> Result<Option<Option<Heaviest>>> {
        let room = budget.clone().with_memory(budget.memory() / 3 * 2);
        let Some(diagram) = Diagram::build(&model.reordered(&self.order, budget)?, &room)? else {
            return Ok(None);
        };
        let (Some(goal), depth) = (diagram.goal, diagram.depth()) else { return Ok(Some(None)) };
        let gain = |layer: usize| [0, gains[self.order[layer] as usize]];
        let mut ahead = vec![vec![UNREACHED; diagram.states(depth)]];
        ahead[0][goal as usize] = 0;
        let through = |later: &[i64], to: u32, gain: i64| match to {
            NONE => UNREACHED,
            _ if later[to as usize] == UNREACHED => UNREACHED,
            _ => later[to as usize] + gain,
        };
        for layer in (0..depth).rev() {
            budget.check()?;
            let (later, gain) = (&ahead[ahead.len() - 1], gain(layer));
            let best =
                |arcs: &[u32; 2]| through(later, arcs[0], 0).max(through(later, arcs[1], gain[1]));
            ahead.push(diagram.arcs(layer).iter().map(best).collect());
        }
        ahead.reverse();
        let mut found =
            Heaviest { gain: ahead[0][0], chosen: Vec::new(), uses: vec![[false; 2]; depth] };
        let (mut states, mut own) = (vec![0], 0);
        for (layer, &v) in self.order.iter().enumerate() {
            let best_arcs = |state: u32| {
                let arcs = diagram.arcs(layer)[state as usize].into_iter().enumerate();
                let (here, later) = (ahead[layer][state as usize], &ahead[layer + 1]);
                arcs.filter(move |&(choice, to)| through(later, to, gain(layer)[choice]) == here)
            };
            let Some((choice, next)) = best_arcs(own).next_back() else { break };
            found.chosen.extend((choice == 1).then_some(v));
            let arcs = states.iter().flat_map(|&state| best_arcs(state));
            states =
                arcs.inspect(|arc| found.uses[v as usize][arc.0] = true).map(|arc| arc.1).collect();
            states.sort_unstable();
            states.dedup();
            own = next;
        }
        found.chosen.sort_unstable();
        Ok(Some(Some(found)))
    }
}
