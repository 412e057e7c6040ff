//! Counting by the frontier sweep, which applies to every region.

mod cost;
mod units;

use std::sync::Arc;

pub(in crate::count) use cost::{arrange, words};
use units::Sweep;

use super::cliques::cliques;
use crate::job::Job;
use crate::model::{Model, Rule};
use crate::query::Region;
use crate::sweep::{Keep, Ring, WIDEST};
use crate::{Budget, Result};

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let (Region { task, embedding, .. }, tight) = (&**region, tightened(region, budget)?);
    let pieces = task.only.filter(|_| tight.is_some());
    let ring = Ring { keep: pieces.map_or(task.ring.keep, |_| Keep::Total), ..task.ring.clone() };
    let model = tight.as_ref().unwrap_or(&region.model);
    let (model, forecast) = arrange(model, &**embedding, ring.limit(), budget)?;
    let (key, value) = (forecast.width.div_ceil(64).next_power_of_two(), words(&model, &ring));
    let seconds = forecast.total * cost::state_seconds(key, value) + 3e-7 * model.len() as f64;
    let bytes = 2.0 * 8.0 * forecast.peak * (key as f64 + value) + 4.0 * model.bytes() as f64;
    let bytes = if forecast.width > WIDEST { f64::INFINITY } else { bytes };
    let sweep =
        Sweep { model, embedding: embedding.clone(), ring, pieces: pieces.unwrap_or(0), key };
    Ok(Some(Job::new(seconds, bytes, sweep)))
}

/// With as many cliques as pieces each must hold one, as each row must for n rooks. The model with
/// those as targets has fewer states, and all its placements are of the size wanted.
fn tightened(
    Region { model, task, embedding, .. }: &Region,
    budget: &Budget,
) -> Result<Option<Model>> {
    let is_plain = model.has_only(&[Rule::Edges, Rule::Lines, Rule::Targets, Rule::Quotas]);
    if task.only.is_none() || !is_plain || model.lines.len() == 0 || model.len() >= 1 << 12 {
        return Ok(None);
    }
    let cliques = cliques(model, &**embedding, budget)?;
    if Some(cliques.len()) != task.only {
        return Ok(None);
    }
    let targets = model.targets.iter().chain(cliques.iter()).map(|list| list.iter().copied());
    let tight = model.clone().with_targets(targets.collect());
    tight.reordered(&Vec::from_iter(0..model.len() as u32), budget).map(Some)
}
