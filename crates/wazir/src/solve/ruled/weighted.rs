//! The placement of the greatest gain: by a flow where there are two colours, by a sweep where the
//! board is narrow, and else by clause learning.

use super::{Found, Ruled};
use crate::cdcl::Solver;
use crate::model::{Embedding, Model, Rule};
use crate::optimise::Flow;
use crate::optimum::Method;
use crate::sweep::{Heaviest, Route};
use crate::{Budget, Result};

/// The nanoseconds of a sweep for each state.
const WORK_PER_STATE: f64 = 40.0;
/// The work that the search gets before a sweep is priced.
const FIRST_TRY: u64 = 2_000_000;

/// `None` unless the model is a graph of two colours, and no gain is negative.
pub(crate) fn flow(model: &Model, gains: &[i64], budget: &Budget) -> Result<Option<Flow>> {
    match model.has_only(&[Rule::Edges]) && gains.iter().all(|&gain| gain >= 0) {
        true => Flow::greatest(&model.edges, gains, budget),
        false => Ok(None),
    }
}

/// Gives `search` more and more work, until it ends or a sweep is the cheaper. Returns what the sweep
/// found, if that ran.
pub(crate) fn search_or_sweep(
    (model, embedding): (&Model, &dyn Embedding),
    gains: &[i64],
    mut search: impl FnMut(u64) -> Result<()>,
    budget: &Budget,
) -> Result<Option<Option<Heaviest>>> {
    let mut ends = |quota| match search(quota) {
        Err(error) if error.is_stop() && quota < u64::MAX => budget.check().map(|()| false),
        outcome => outcome.map(|()| true),
    };
    if ends(FIRST_TRY)? {
        return Ok(None);
    }
    if let Some(route) = Route::new(model, embedding, budget)? {
        if ends((WORK_PER_STATE / 2.0 * route.states) as u64)? {
            return Ok(None);
        } else if let Some(heaviest) = route.heaviest(model, gains, budget)? {
            return Ok(Some(heaviest));
        }
    }
    ends(u64::MAX).map(|_| None)
}

pub(super) fn best(ruled: &Ruled, budget: &Budget) -> Result<Found> {
    let (model, gains) = (&ruled.model, ruled.gains());
    let ceiling = gains.iter().map(|gain| gain.max(&0)).sum();
    let mut found = Found { best: None, ceiling, method: Method::ClauseLearning, stopped: None };
    let mut solve = || -> Result<()> {
        if let Some(chosen) = flow(model, &gains, budget)?.map(|flow| flow.chosen()) {
            let gain = chosen.iter().map(|&v| gains[v as usize]).sum();
            (found.best, found.method) = (Some((gain, chosen)), Method::Flow);
            return Ok(());
        }
        let mut solver = Solver::new(model, false, budget)?;
        solver.aim(&gains);
        let search = |quota| {
            solver.quota = quota;
            let outcome = solver.optimise(&gains, &mut found.best, budget);
            found.ceiling = solver.ceiling;
            outcome
        };
        if let Some(swept) = search_or_sweep((model, &ruled.grid.tiling), &gains, search, budget)? {
            (found.best, found.method) =
                (swept.map(|best| (best.gain, best.chosen)), Method::Sweep);
        }
        Ok(())
    };
    match solve() {
        Err(stop) if stop.is_stop() && (found.best.is_some() || budget.check().is_err()) => {
            Ok(Found { stopped: Some(stop), ..found })
        }
        outcome => outcome.map(|()| found),
    }
}
