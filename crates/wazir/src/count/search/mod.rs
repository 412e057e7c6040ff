//! Backtracking on bit masks, for riders, armies and small covers.
//!
//! One *stage* finds the placements of a given number of pieces. Its openings are independent jobs.
//! Memory: a bit for each pair of vertices.

mod cover;
mod lanes;
mod openings;
mod peace;
mod prices;
mod probe;
#[cfg(test)]
mod tests;
mod tree;
mod units;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) use lanes::cliques;
use num_bigint::BigUint;
use num_traits::Zero;
use openings::{deepened, openings};
pub(super) use tree::{Found, Tree, walk};

use super::Method;
use super::model::Symmetry;
use super::plan::{HOPELESS, Job, Setting};
use super::query::Task;
use crate::sweep::{Counts, Keep, Model};
use crate::{Budget, Result};

/// Beyond this the bit masks cost more than they give.
pub(super) const MOST_VERTICES: usize = 1 << 16;

pub(super) struct Search {
    pub tree: Box<dyn Tree>,
    symmetries: Vec<Vec<u32>>,
    /// No placement has more pieces.
    most: usize,
    heaviest: usize,
    /// Whether a stage finds the placements of fewer pieces too.
    has_targets: bool,
    is_army: bool,
}

impl Search {
    pub fn new(model: &Model, setting: &Setting, budget: &Budget) -> Result<Self> {
        let cliques = cliques(model, setting, budget)?;
        let weight = |v: &u32| model.vertices[*v as usize].weight as usize;
        let most = cliques.iter().filter_map(|clique| clique.iter().map(weight).max()).sum();
        let has_targets = model.targets.len() > 0;
        let tree = match has_targets {
            true => Box::new(cover::Cover::new(model, budget)?),
            false => peace::tree(model, &cliques, budget)?,
        };
        let turns = setting.group.iter().filter(|&&g| g != Symmetry::IDENTITY);
        let symmetries: Vec<_> =
            turns.filter_map(|g| g.permutation(model, setting.frame)).collect();
        let is_army = !model.quotas.is_empty();
        // The tree's first bit must be of the first kind that it places.
        let lacks_a_kind = (0..model.quotas.len())
            .any(|k| model.vertices.iter().all(|v| usize::from(v.kind) != k));
        Ok(Self {
            symmetries: if lacks_a_kind {
                Vec::new()
            } else {
                openings::on_bits(&*tree, model, &symmetries)
            },
            tree,
            most,
            heaviest: model.vertices.iter().map(|vertex| vertex.weight as _).max().unwrap_or(1),
            has_targets,
            is_army,
        })
    }

    pub fn bytes(model: &Model) -> f64 {
        let vertices = model.len() as f64;
        vertices * (1.5 * vertices + 2.0 * model.targets.len() as f64) / 8.0 + model.bytes() as f64
    }

    /// The numbers of pieces that `task` may be about, the likeliest first. An army has one stage.
    pub fn sizes(&self, task: &Task) -> Vec<usize> {
        let sizes = 0..=self.most.min(task.ring.limit());
        match (task.only, task.ring.keep) {
            _ if self.is_army => vec![0],
            (Some(size), _) => Vec::from_iter((size <= self.most).then_some(size)),
            (_, Keep::Most) => sizes.rev().collect(),
            _ => sizes.collect(),
        }
    }

    fn stages(&self, task: &Task) -> Vec<usize> {
        let sizes = self.sizes(task);
        let is_one = self.has_targets && task.ring.keep != Keep::Fewest;
        if is_one { Vec::from_iter(sizes.into_iter().max()) } else { sizes }
    }

    fn seconds(&self, pieces: usize, enough: f64, budget: &Budget) -> Result<f64> {
        let mut found = Found::default();
        let openings = openings(&*self.tree, &self.symmetries, pieces, &mut found, budget)?;
        Ok(1e-9 * found.work as f64
            + probe::seconds(&*self.tree, self.has_targets, openings, enough, budget)?)
    }

    /// The placements of 0 to `pieces` pieces that one stage finds; `None` if it takes more than
    /// `most_work`.
    fn stage(
        &self,
        pieces: usize,
        by_symmetry: bool,
        most_work: u64,
        budget: &Budget,
    ) -> Result<Option<Vec<BigUint>>> {
        let (tree, mut found) = (&*self.tree, Found::default());
        let symmetries = if by_symmetry { &self.symmetries[..] } else { &[] };
        let openings = openings(tree, symmetries, pieces, &mut found, budget)?;
        let openings = deepened(tree, openings, 2048, &mut found, budget)?;
        // A stride that is prime to their number mixes large and small, so progress is even.
        let stride = if openings.len().is_multiple_of(1009) { 1 } else { 1009 };
        let opening = |job: usize| &openings[job * stride % openings.len()];
        let spent = AtomicU64::new(0);
        let below = budget.each(openings.len(), |job| {
            let left = most_work.saturating_sub(spent.load(Relaxed));
            let found = tree.count(&opening(job).node, left, budget)?;
            spent.fetch_add(found.work, Relaxed);
            Ok(found)
        })?;
        // An opening that was cut short has always taken the total past the limit.
        if spent.into_inner() > most_work {
            return Ok(None);
        }
        below.iter().enumerate().for_each(|(job, more)| found.add(more, opening(job).times.into()));
        Ok(Some(found.by_size(pieces)))
    }

    /// For the most or fewest pieces, this is the price of the first stage that is not quick.
    pub fn price(&self, task: &Task, enough: f64, budget: &Budget) -> Result<f64> {
        let (stages, mut total, mut last) = (self.stages(task), 0.0, 0.0);
        // On a large board one late stage is quicker to price than all the early ones.
        if stages.len() > 24 && !is_extreme(task) {
            let seconds = self.seconds(12, enough, budget)?;
            if seconds > enough {
                return Ok(seconds);
            }
        }
        for pieces in stages {
            let seconds = self.seconds(pieces, enough, budget)?;
            total += seconds;
            if is_extreme(task) {
                if seconds > 0.002 || total > 0.05 {
                    return Ok(total + seconds);
                }
                if self
                    .stage(pieces, true, u64::MAX, budget)?
                    .iter()
                    .flatten()
                    .any(|count| !count.is_zero())
                {
                    break;
                }
            } else if total > enough || pieces > 8 && seconds.max(last) < 1e-4 * total {
                break;
            }
            last = seconds;
        }
        Ok(total)
    }

    fn run(
        &self,
        task: &Task,
        again: bool,
        patience: f64,
        expected: f64,
        budget: &Budget,
    ) -> Result<Option<Counts>> {
        let (stages, mut sum, mut empty) = (self.stages(task), Counts::default(), 0);
        for (index, &pieces) in stages.iter().enumerate() {
            if is_extreme(task) && self.seconds(pieces, patience, budget)? > patience {
                return Ok(None);
            }
            let share = |done: usize| {
                if is_extreme(task) {
                    (done - index) as f64
                } else {
                    done as f64 / stages.len() as f64
                }
            };
            let stage = budget.stage(share(index), share(index + 1));
            // With targets, dead ends show late: the probe may still miss a rare live branch. So
            // such a search gives way when it is well past its own price and half the next method's.
            let may_be_underpriced = self.has_targets && !is_extreme(task) && patience < HOPELESS;
            let seconds = (patience / 2.0).max(3.0 * expected) + 0.02;
            let most_work = if may_be_underpriced { (1e9 * seconds) as u64 } else { u64::MAX };
            let Some(by_size) = self.stage(pieces, !again, most_work, &stage)? else {
                return Ok(None);
            };
            let counts = task.ring.collect(by_size);
            empty = if counts.is_zero() { empty + 1 } else { 0 };
            task.ring.add(&mut sum, counts);
            // Without targets, taking a vertex from a placement leaves a placement.
            if if is_extreme(task) { empty == 0 } else { empty >= self.heaviest } {
                break;
            }
        }
        Ok(Some(sum))
    }
}

pub(super) fn is_extreme(task: &Task) -> bool {
    matches!(task.ring.keep, Keep::Most | Keep::Fewest)
}

/// A quick guess from below, which spares building the masks for a search that can never end.
fn least_seconds(model: &Model, task: &Task) -> f64 {
    let mut closes: Vec<usize> = model.edges.iter().map(|around| around.len() + 1).collect();
    for line in model.lines.iter() {
        line.iter().for_each(|&v| closes[v as usize] += line.len());
    }
    // So many pieces go on in any order, each with half the vertices still open to it.
    let roomy = model.len() / (2 * closes.into_iter().max().unwrap_or(1));
    let is_tight = task.only.is_some_and(|pieces| pieces > roomy || model.targets.len() > 0);
    if is_extreme(task)
        || is_tight
        || !model.quotas.is_empty()
        || model.targets.len() > 0 && model.len() < 2000
    {
        return 0.0;
    }
    // The last two are counted and not placed.
    let heaviest = model.vertices.iter().map(|vertex| vertex.weight as _).max().unwrap_or(1);
    let placed = roomy.min(task.ring.limit() / heaviest).saturating_sub(2);
    (1..=placed).map(|piece| model.len() as f64 / (2 * piece) as f64).product::<f64>() * 1e-9
}

/// `None` if the model is too large, or the search would take longer than `to_beat` seconds.
pub(super) fn offer(
    model: &Model,
    setting: &Setting,
    task: &Task,
    to_beat: f64,
    budget: &Budget,
) -> Result<Option<Job>> {
    let bytes = Search::bytes(model);
    if model.len() > MOST_VERTICES || bytes > budget.memory() as f64 || 1e-9 * bytes > to_beat {
        return Ok(None);
    }
    if least_seconds(model, task) > to_beat.max(budget.hopeless()) {
        return Ok(None);
    }
    let (search, task) = (Arc::new(Search::new(model, setting, budget)?), task.clone());
    let hopeless = budget.hopeless();
    let enough = if to_beat < hopeless { to_beat } else { 1e3 * hopeless };
    let seconds = search.price(&task, enough, &budget.clone().with_progress(|_| ()))?;
    let (own_search, own_task) = (Arc::clone(&search), task.clone());
    let run = move |attempt: &super::plan::Attempt| {
        own_search.run(&own_task, attempt.again, attempt.patience, seconds, attempt.budget)
    };
    let job = Job { method: Method::Search, seconds, bytes, run: Box::new(run), cut: None };
    let job = job.with_cut(move |cutting| units::cut(&search, &task, cutting));
    Ok((seconds <= to_beat || to_beat >= hopeless).then_some(job))
}
