//! Large placements: a dive from each new linear program, and annealing from the best.
//!
//! In a dive each vertex weighs more the fuller it is, which drives the values to 0 and 1 while the
//! duals keep up. The slower that bonus rises, the better.

use super::anneal::Annealer;
use super::placements::{by_falling_value, greedy, merge, scramble};
use crate::model::Model;
use crate::optimise::method::{Findings, Relaxation, Round, Started, Tighten};
use crate::{Budget, Result};

const PASSES_A_STAGE: usize = 12;
/// The bonus of a full vertex at the end of the slow stages, and in two more that settle the rest.
const GENTLE: f32 = 0.15;
const FIRM: f32 = 0.5;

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
            best = merge(graph, &best, &dive(graph, relaxation, self.dives, budget), budget);
            (self.dives, quota) = (relaxation.number, quota / 2);
        }
        let outcome = self.annealer.advance(graph, &best, round.upper, quota, budget);
        found.placements.push(self.annealer.best.clone());
        outcome
    }
}

/// Later dives are slower, and break ties otherwise. One that is stopped rounds what it has.
fn dive(graph: &Model, relaxation: &Relaxation, dives: u32, budget: &Budget) -> Vec<u32> {
    let mut point = relaxation.point.clone();
    let stages = (graph.len().isqrt() as u32 / 4).clamp(8, 36) * (1 + dives / 4).min(4);
    let noise = |column| (scramble(column, dives) >> 16) as f32 * (0.1 / 65536.0);
    let bonuses = (1..=stages).map(|stage| GENTLE * stage as f32 / stages as f32).chain([FIRM; 2]);
    for bonus in bonuses.take_while(|_| budget.check().is_ok()) {
        let weight = |column, value| 1.0 + bonus * (value + noise(column));
        relaxation.program.improve(&mut point, None, PASSES_A_STAGE, weight, budget);
    }
    greedy(graph, by_falling_value(&point.values))
}
