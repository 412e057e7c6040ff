//! The most copies of an army, and the largest peaceable armies. The gain is their number.

use super::{Found, Ruled};
use crate::cdcl::{Solver, covering_cliques};
use crate::model::{Group, Model};
use crate::optimise::peaceable::{self, Peaceable};
use crate::optimum::Method;
use crate::query::Query;
use crate::{Budget, Problem, Result};

impl Ruled<'_> {
    /// A solver for the placements with any numbers of each kind.
    pub(super) fn unbound_solver(&self, records: bool, budget: &Budget) -> Result<Solver> {
        Solver::new(&Model { quotas: Vec::new(), ..self.model.clone() }, records, budget)
    }

    fn of_kind(&self, kind: u8) -> impl Iterator<Item = u32> {
        (0..self.model.len() as u32).filter(move |&v| self.model.vertices[v as usize].kind == kind)
    }

    /// Asks for the pieces of so many `copies`, or more.
    pub(super) fn require_copies(&self, copies: i64, solver: &mut Solver) {
        for (&quota, kind) in self.model.quotas.iter().zip(0..) {
            solver.require(
                self.of_kind(kind).map(|v| (v, 1)),
                copies * i64::from(quota),
                Some(kind),
            );
        }
    }

    /// As many whole copies as the `chosen` vertices hold, and their vertices.
    fn trimmed(&self, chosen: &[u32]) -> (i64, Vec<u32>) {
        let own = |kind| {
            chosen.iter().copied().filter(move |&v| self.model.vertices[v as usize].kind == kind)
        };
        let quotas = self.model.quotas.iter().map(|&quota| quota as usize).zip(0..);
        let copies =
            quotas.clone().map(|(quota, kind)| own(kind).count() / quota).min().unwrap_or(0);
        (copies as i64, quotas.flat_map(|(quota, kind)| own(kind).take(copies * quota)).collect())
    }
}

pub(super) fn most(ruled: &Ruled, budget: &Budget) -> Result<Found> {
    let size: i64 = ruled.model.quotas.iter().map(|&quota| i64::from(quota)).sum();
    let (best, ceiling) = (Some((0, Vec::new())), ruled.grid.area() as i64 / size);
    let mut found = Found { best, ceiling, method: Method::ClauseLearning, stopped: None };
    match by_lines(ruled, &mut found, budget).and_then(|is_done| match is_done {
        true => Ok(()),
        false => by_learning(ruled, &mut found, budget),
    }) {
        Err(stop) if stop.is_stop() => Ok(Found { stopped: Some(stop), ..found }),
        outcome => outcome.map(|()| found),
    }
}

fn by_learning(ruled: &Ruled, found: &mut Found, budget: &Budget) -> Result<()> {
    let mut solver = ruled.unbound_solver(false, budget)?;
    loop {
        ruled.require_copies(found.best.as_ref().map_or(0, |best| best.0) + 1, &mut solver);
        let Some(chosen) = solver.solve(&[], budget)? else { return Ok(()) };
        found.best = Some(ruled.trimmed(&chosen));
    }
}

/// False unless the armies are peaceable riders on a small board.
fn by_lines(ruled: &Ruled, found: &mut Found, budget: &Budget) -> Result<bool> {
    let (problem, model) = (ruled.problem, &ruled.model);
    let applies = |&colours: &usize| {
        problem.piece().rides()
            && model.limits.is_empty()
            && model.len() <= colours * peaceable::LARGEST
    };
    let Some(colours) = problem.colours().filter(applies) else { return Ok(false) };
    let one =
        Query::new(Problem::new(problem.board().clone(), problem.piece().clone())).model(budget)?;
    let (cliques, group) =
        (covering_cliques(&one, budget)?, Group::new(&one, &ruled.grid.tiling, budget)?);
    let cliques = one.lines.iter().chain(cliques.iter()).map(|set| set.iter().copied()).collect();
    let mut search = Peaceable::new(one.len(), &cliques, &group, colours, budget);
    let outcome = search.search();
    let (most, armies) = search.best;
    let own =
        armies.iter().zip(0..).flat_map(|(army, colour)| army.iter().map(move |v| (v, colour)));
    let chosen = own.map(|(v, colour)| colour * one.len() as u32 + v).collect();
    (found.best, found.method) = (Some((most.into(), chosen)), Method::SharedLines);
    outcome.map(|()| true)
}
