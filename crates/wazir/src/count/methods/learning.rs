//! Counting placements one by one with clause learning, for quotas and clues that leave few.

use std::sync::Arc;

use crate::cdcl::Solver;
use crate::job::{Attempt, Job};
use crate::model::Model;
use crate::query::{Region, Task};
use crate::sweep::{Counts, Keep};
use crate::{Budget, Result};

/// The work of the trial that stands for a forecast, in about nanoseconds.
const TRIAL: u64 = 50_000_000;
/// A trial that finds so many placements is taken to have countless more ahead.
const MANY: u64 = 2000;

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    if region.model.limits.is_empty() {
        return Ok(None);
    }
    let (bytes, mut found) = (16.0 * region.model.bytes() as f64, 0);
    let known = match count(region, (TRIAL, false), &mut found, budget) {
        Err(stop) if stop.is_stop() => budget.check().map(|()| None)?,
        counts => Some(counts?),
    };
    let seconds = match (&known, found) {
        (Some(_), _) => 1e-5,
        (None, ..MANY) => 3.0,
        (None, _) => 1e3,
    };
    let region = region.clone();
    Ok(Some(Job::whole(seconds, bytes, move |&Attempt { again, budget, .. }: &Attempt| {
        known
            .clone()
            .filter(|_| !again)
            .map_or_else(|| count(&region, (u64::MAX, again), &mut 0, budget), Ok)
    })))
}

/// A second count, `again`, decides the vertices in another order. A trial ends at [`MANY`].
fn count(
    region: &Region,
    (quota, again): (u64, bool),
    found: &mut u64,
    budget: &Budget,
) -> Result<Counts> {
    let Region { model, task, .. } = region;
    let Some(mut solver) = solver(model, task, quota, budget)? else {
        return Ok(Counts::default());
    };
    if again {
        solver.shuffle(1);
    }
    let mut by_size = vec![0u64; model.weight() + 1];
    let mut tally = |chosen: &[u32]| {
        by_size
            [chosen.iter().map(|&v| model.vertices[v as usize].weight as usize).sum::<usize>()] +=
            1;
        *found += 1;
        quota == u64::MAX || *found < MANY
    };
    solver.enumerate(&mut tally, budget)?;
    if quota < u64::MAX && *found == MANY {
        return Err(crate::Error::limit("the trial has found many placements"));
    }
    Ok(task.ring.collect(by_size.into_iter().map(Into::into).collect()))
}

/// A solver for just the placements that `task` is about; `None` if there are plainly none.
pub(crate) fn solver(
    model: &Model,
    task: &Task,
    quota: u64,
    budget: &Budget,
) -> Result<Option<Solver>> {
    let weights = || model.vertices.iter().map(|vertex| i64::from(vertex.weight));
    let new = || {
        let mut solver = Solver::new(model, false, budget)?;
        solver.quota = quota;
        Ok::<_, crate::Error>(solver)
    };
    let (mut solver, mut size) = (new()?, task.only.map(|only| only as i64));
    if task.is_extreme() {
        let sign = if task.ring.keep == Keep::Most { 1 } else { -1 };
        let (gains, mut best) = (Vec::from_iter(weights().map(|weight| sign * weight)), None);
        solver.aim(&gains);
        solver.optimise(&gains, &mut best, budget)?;
        let Some((gain, _)) = best else { return Ok(None) };
        (solver, size) = (new()?, Some(sign * gain));
    }
    match (size, task.ring.limit()) {
        (Some(size), _) => solver.require_exactly((0..).zip(weights()), size),
        (None, most) if most < model.weight() => {
            solver.require((0..).zip(weights().map(|w| -w)), -(most as i64), None)
        }
        (None, _) => {}
    }
    Ok(Some(solver))
}
