//! The frontier sweep, which is exact where a component is narrow, in time linear in its length.
//!
//! A packing is swept once, with every state kept. A covering is pruned by its multipliers: a piece
//! *wastes* what it falls short of guarding a unit's worth of new targets, and a placement's pieces
//! are its waste plus the total of the multipliers. So a state that has wasted more than a better
//! placement could is dropped. A pass also keeps only a beam of the states that waste least: it then
//! finds good placements, and proves what the least dropped waste allows. Beams widen until one
//! drops nothing that matters. Passes run in turn from either end, so each learns from the last how
//! much the pieces ahead of it must waste.

mod lemmas;
mod pass;
mod route;
#[cfg(test)]
pub(super) mod tests;

pub(super) use route::Route;

use self::pass::{Outcome, Passing};
use super::method::{Claim, Findings, Round, Started, Tighten};
use crate::lp::{Sense, UNIT};
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// A packing this large is planned before any other work, in case it is long and narrow.
const LONG: usize = 3000;
/// A sweep with so little work for each vertex is quicker than any other method.
const LITTLE_WORK: u64 = 7200;
/// The work of a sweep for each state that was forecast.
const WORK_PER_STATE: f64 = 12.0;
const FIRST_BEAM: usize = 4;
/// A sweep is worth a large share while, at its rate so far, so many passes would close the gap.
const FORESEEN_PASSES: u64 = 24;

#[derive(Default)]
struct Sweep {
    /// Not planned yet, or planned and perhaps too wide. `None` again once a pass outgrew the memory.
    route: Option<Option<Route>>,
    /// The route from the other end, once a second pass needs it.
    back: Option<Route>,
    pass: Option<Box<dyn Passing>>,
    /// The multipliers of the present or last pass, and the wastes that it leaves for the next.
    multipliers: Vec<u32>,
    ahead: Vec<u64>,
    passes: u32,
    credit: i64,
    /// No placement costs fewer units.
    lower: usize,
    /// Those of the last pass.
    levels: (u64, u64),
}

pub(super) fn start(_: &Round, _: &mut Findings, _: &Budget) -> Started {
    Ok(Some(Box::new(Sweep::default())))
}

/// The proof of a packing that was swept.
pub(super) fn prove(claim: Claim, proof: &mut Proof, budget: &Budget) -> Result<LemmaId> {
    let route = Route::new(claim.sense, claim.model, claim.hints, budget)?;
    let route =
        route.ok_or_else(|| Error::limit("the proof needs more memory than the limit allows"))?;
    route.prove(claim, &[], proof, budget)
}

impl Sweep {
    /// The work that it may do in this round.
    fn share(&self, route: &Route, round: &Round) -> u64 {
        match round.sense {
            // Its turn comes once the other methods have cost as much as it would.
            Sense::Packing => {
                let affordable = round.spent.max(LITTLE_WORK * round.model.len() as u64);
                let is_due = route.forecast.total * WORK_PER_STATE <= affordable as f64;
                u64::from(is_due) * if self.pass.is_none() { 10 * affordable } else { round.quota }
            }
            Sense::Covering if route.is_narrow() => 8 * round.quota,
            Sense::Covering if round.is_led => round.quota / 8,
            Sense::Covering if self.is_gaining(round.upper) => 4 * round.quota,
            Sense::Covering => round.quota / 2,
        }
    }

    /// Each wider beam lifts the bound by about as much as the last, once it holds more than ties.
    fn is_gaining(&self, upper: usize) -> bool {
        let (start, reached) = self.levels;
        let gap = ((upper as u64 - 1) * u64::from(UNIT)).saturating_sub(start);
        let passes = u64::from(self.passes.saturating_sub(2));
        reached.saturating_sub(start) >= gap / FORESEEN_PASSES * passes
    }
}

impl Tighten for Sweep {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (sense, size) = (round.sense, round.model.len());
        // Most components are settled in less time than it takes to find an order for them.
        let (is_due, budget) = match sense {
            Sense::Packing => (
                !(route::TINY + 1..LONG).contains(&size) || round.spent > 12_000_000,
                budget.clone(),
            ),
            Sense::Covering => (round.spent > 1_000_000, budget.less(budget.memory() / 3 * 2)),
        };
        if is_due && self.route.is_none() {
            self.route = Some(Route::new(sense, round.model, round.hints, &budget)?);
        }
        let Some(Some(route)) = &self.route else { return Ok(()) };
        self.credit += self.share(route, round) as i64;
        // From pieces to units of cost, and back.
        let flipped = |number: usize| if sense == Sense::Packing { size - number } else { number };
        let mut upper = flipped(if sense == Sense::Packing { round.lower } else { round.upper });
        while let Some(Some(route)) =
            self.route.as_mut().filter(|_| self.credit > 0 && self.lower < upper)
        {
            let pass = self.pass.take().or_else(|| {
                let latest = round.relaxation.filter(|_| sense == Sense::Covering);
                let latest =
                    latest.map_or(vec![0; round.model.targets.len()], |r| r.multipliers.of.clone());
                // Wastes under other multipliers say nothing.
                if self.multipliers != latest {
                    (self.multipliers, self.ahead) = (latest, Vec::new());
                }
                let beam = route
                    .first_beam()
                    .unwrap_or(FIRST_BEAM)
                    .saturating_mul(3usize.saturating_pow(self.passes));
                route.pass(
                    &self.multipliers,
                    std::mem::take(&mut self.ahead),
                    beam.min(usize::MAX / 2),
                )
            });
            let Some(mut pass) = pass.filter(|pass| pass.bytes() <= budget.memory()) else {
                self.route = Some(None);
                break;
            };
            let outcome = pass.advance(&route.model, upper, &mut self.credit, &budget)?;
            let Some(Outcome { lower, levels, pieces, mut wastes }) = outcome else {
                self.pass = Some(pass);
                continue;
            };
            (self.lower, self.passes) = (self.lower.max(lower), self.passes + 1);
            (self.levels, found.bound) = (levels, Some(flipped(self.lower)));
            if let Some(pieces) = pieces.filter(|pieces| flipped(pieces.len()) < upper) {
                upper = flipped(pieces.len());
                found.placements.push(pieces.iter().map(|&v| route.order[v as usize]).collect());
            }
            if self.lower < upper && self.back.is_none() {
                self.back = route.reversed(&budget)?;
            }
            if let Some(back) = &mut self.back {
                std::mem::swap(route, back);
                wastes.reverse();
                self.ahead = wastes;
            }
        }
        Ok(())
    }
}
