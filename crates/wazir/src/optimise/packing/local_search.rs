//! Large placements: a dive from each new linear program, and annealing from the best.

use super::anneal::Annealer;
use super::placements::{by_falling_value, greedy, merge};
use crate::optimise::method::{Findings, Round, Started, Tighten};
use crate::{Budget, Result};

struct LocalSearch {
    annealer: Annealer,
    dives: u32,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, _: &Budget) -> Started {
    Ok(Some(Box::new(LocalSearch { annealer: Annealer::new(round.model), dives: 0 })))
}

impl Tighten for LocalSearch {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (graph, mut quota) = (round.model, round.quota);
        let mut best = round.best.unwrap_or_default().to_vec();
        if let Some(relaxation) = round.relaxation.filter(|new| new.number > self.dives) {
            let (values, _) = relaxation.program.dive(&relaxation.point, self.dives, budget);
            best = merge(graph, &best, &greedy(graph, by_falling_value(&values)), budget);
            (self.dives, quota) = (relaxation.number, quota / 2);
        }
        let outcome = self.annealer.advance(graph, &best, round.upper, quota, budget);
        found.placements.push(self.annealer.best.clone());
        outcome
    }
}
