//! A sweep that takes its component for wide, so that even small ones are pruned.

use super::*;
use crate::model::Indexed;
use crate::optimise::Hints;

fn wide(sense: Sense, model: &Indexed, hints: &Hints, budget: &Budget) -> Route {
    let mut route = Route::new(sense, model, hints, budget).unwrap().unwrap();
    route.forecast.peak = f64::MAX;
    route
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    let route = Some(Some(wide(round.sense, round.model, round.hints, budget)));
    Ok(Some(Box::new(Sweep { route, ..Sweep::default() })))
}

pub(in crate::optimise) fn prove(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let Claim { sense, model, hints, .. } = claim;
    // Each target at the share of its busiest guard.
    let reach = |&v: &u32| model.covers[v as usize].len() as u32;
    let share = |guards: &[u32]| crate::lp::UNIT / guards.iter().map(reach).max().unwrap();
    let multipliers = Vec::from_iter(model.targets.iter().map(share));
    wide(sense, model, hints, budget).prove(claim, &multipliers, proof, budget)
}
