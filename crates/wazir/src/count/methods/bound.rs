//! What the most pieces that fit say about a count: none for any more.

use std::sync::Arc;

use crate::job::Job;
use crate::query::{Force, Query, Region};
use crate::{Budget, Optimum, Problem, Question, Result, solve};

/// About the nanoseconds that the search for the maximum may take. Unlike a time limit, a quota
/// stops it at the same point on every machine.
const QUOTA: u64 = 300_000_000;

/// The offer for a region with a target that nothing can guard.
pub(super) fn offer(region: &Arc<Region>, _: f64, _: &Budget) -> Result<Option<Job>> {
    Ok(region.model.is_hopeless().then(Job::nothing))
}

impl Query {
    /// What a short search finds out about the most pieces, where none may conflict.
    pub(in crate::count) fn most_that_fit(&self, budget: &Budget) -> Result<Option<Optimum>> {
        let Force::Alike(piece) = &self.force else { return Ok(None) };
        if self.domination.as_ref().is_some_and(|variant| !variant.independent) {
            return Ok(None);
        }
        let alone = budget.clone().with_memory(budget.real_memory()).with_threads(1);
        let problem = Problem::new(
            self.board.clone().with_rules(|rules| *rules = Default::default()),
            piece.clone(),
        );
        let most = solve::optimum(&problem, &Question::Max, QUOTA, &alone.with_progress(|_| ()));
        budget.check().map(|()| most.ok())
    }

    /// Whether more pieces are asked for than are proved to fit.
    pub(in crate::count) fn asks_too_many(&self, budget: &Budget) -> Result<bool> {
        let Some(asked) = self.given_pieces() else { return Ok(false) };
        let most = self.most_that_fit(budget)?;
        Ok(most.as_ref().and_then(Optimum::bounds).is_some_and(|(_, upper)| asked > upper))
    }
}
