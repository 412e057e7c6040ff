//! What a search would cost, and its rounds: one for each stage.

use std::sync::Arc;

use super::setup::Search;
use super::stage::{Grouping, Stage};
use crate::job::{Cut, Cutting, HOPELESS, Job, Work};
use crate::model::Rule;
use crate::query::Region;
use crate::{Budget, Result};

/// Beyond this the bit masks cost more than they give.
const MOST_VERTICES: usize = 1 << 16;

/// Riders and armies make a sweep slow even to forecast, so for them a quick search needs no rival.
pub(in crate::count) fn offer_if_quick(
    region: &Arc<Region>,
    _: f64,
    budget: &Budget,
) -> Result<Option<Job>> {
    let Region { model, task, .. } = &**region;
    if model.lines.len() + model.quotas.len() == 0 || task.is_extreme() || model.len() > 1024 {
        return Ok(None);
    }
    Ok(offer(region, 0.02, budget)?.map(|job| Job { is_unrivalled: true, ..job }))
}

/// `None` if the model is too large, or the search would take longer than `to_beat` seconds.
pub(in crate::count) fn offer(
    region: &Arc<Region>,
    to_beat: f64,
    budget: &Budget,
) -> Result<Option<Job>> {
    let (model, hopeless) = (&region.model, budget.hopeless());
    let bits = model.len() as f64 * (1.5 * model.len() as f64 + 2.0 * model.targets.len() as f64);
    let bytes = bits / 8.0 + model.bytes() as f64;
    if !region.has_only(&[Rule::Edges, Rule::Lines, Rule::Targets, Rule::Quotas])
        || model.len() > MOST_VERTICES
        || bytes > budget.memory() as f64
        || 1e-9 * bytes > to_beat
        || least_seconds(region) > to_beat.max(hopeless)
    {
        return Ok(None);
    }
    let search = Search::new(region, budget)?;
    let enough = if to_beat < hopeless { to_beat } else { 1e3 * hopeless };
    let (seconds, covers_one_stage) =
        forecast(&search, enough, &budget.clone().with_progress(|_| ()))?;
    let job = Job::new(seconds, bytes, Rounds { stages: search.stages(), search, seconds });
    Ok((seconds <= to_beat || to_beat >= hopeless).then_some(Job { covers_one_stage, ..job }))
}

/// A quick guess from below, which spares building the masks for a search that can never end.
fn least_seconds(Region { model, task, .. }: &Region) -> f64 {
    let mut closes: Vec<usize> = model.edges.iter().map(|around| around.len() + 1).collect();
    for line in model.lines.iter() {
        line.iter().for_each(|&v| closes[v as usize] += line.len());
    }
    // So many pieces go on in any order, each with half the vertices still open to it.
    let roomy = model.len() / (2 * closes.into_iter().max().unwrap_or(1));
    let is_tight = task.only.is_some_and(|pieces| pieces > roomy || model.targets.len() > 0);
    let is_small_cover = model.targets.len() > 0 && model.len() < 2000;
    if task.is_extreme() || is_tight || !model.quotas.is_empty() || is_small_cover {
        return 0.0;
    }
    // The last two are counted and not placed.
    let heaviest = model.vertices.iter().map(|vertex| vertex.weight as usize).max().unwrap_or(1);
    let placed = roomy.min(task.ring.limit() / heaviest).saturating_sub(2);
    (1..=placed).map(|piece| model.len() as f64 / (2 * piece) as f64).product::<f64>() * 1e-9
}

/// The seconds of all stages, until they pass `enough`; and whether later stages are left out. For
/// the most or fewest pieces, they are from the first stage on that is not quick.
pub(in crate::count) fn forecast(
    search: &Search,
    enough: f64,
    budget: &Budget,
) -> Result<(f64, bool)> {
    let (stages, mut total, mut last) = (search.stages(), 0.0, 0.0);
    // On a large board one late stage is quicker to judge than all the early ones.
    if stages.len() > 24 && !search.task.is_extreme() {
        let seconds = search.seconds(12, enough, budget)?;
        if seconds > enough {
            return Ok((seconds, false));
        }
    }
    for &pieces in &stages {
        let seconds = search.seconds(pieces, enough, budget)?;
        total += seconds;
        if search.task.is_extreme() {
            if seconds > 0.002 || total > 0.05 {
                return Ok((total + seconds, stages.last() != Some(&pieces)));
            }
            if Stage::finds_any(search, pieces, 16, budget)? {
                break;
            }
        } else if total > enough || pieces > 8 && seconds.max(last) < 1e-4 * total {
            break;
        }
        last = seconds;
    }
    Ok((total, false))
}

struct Rounds {
    search: Search,
    stages: Vec<usize>,
    /// The forecast for all.
    seconds: f64,
}

impl Work for Rounds {
    fn rounds(&self) -> usize {
        self.stages.len()
    }

    fn cut(&self, cutting: &Cutting) -> Result<Cut<'_>> {
        let (search, pieces) = (&self.search, self.stages[cutting.round]);
        // The openings depend on the memory only where it is scarce, and never take over 32 MiB.
        let memory = if cutting.is_stored { u64::MAX } else { cutting.budget.memory() };
        let budget = &cutting.budget.clone().with_memory(memory).with_progress(|_| ());
        let grouping = match cutting.resumed.and_then(Grouping::in_scheme) {
            Some(grouping) => grouping,
            None if self.is_over(cutting) => return Ok(Cut::Done),
            None => {
                let patience =
                    if search.task.is_extreme() { cutting.patience } else { f64::INFINITY };
                let seconds = search.seconds(pieces, patience, budget)?;
                if self.has_ended_elsewhere(seconds, cutting, budget)? {
                    return Ok(Cut::Done);
                } else if seconds > patience {
                    return Ok(Cut::GivenUp);
                }
                Grouping::new(seconds, cutting.parts)
            }
        };
        let stage =
            Stage::new(search, pieces, self.stages.len() > 1, grouping, cutting.again, budget)?;
        let progress =
            if search.task.is_extreme() { (0, 1) } else { (cutting.round, self.stages.len()) };
        Ok(Cut::Round(stage.into_round(self.most_work(cutting), progress)))
    }
}

impl Rounds {
    /// Whether the placements found so far show that the next stage is not needed.
    fn is_over(&self, cutting: &Cutting) -> bool {
        // Taking a vertex from a placement leaves a placement, but one part may hold neither.
        let is_past = |largest| self.stages[cutting.round] > largest + self.search.heaviest;
        cutting.largest.is_some_and(|largest| {
            self.search.task.is_extreme() || cutting.parts == 1 && is_past(largest)
        })
    }

    /// Another part may have found the most or fewest pieces, and stopped. This one looks for them
    /// where that is cheaper than a stage of so many `seconds`, and always before it gives up, since
    /// all must do so or none.
    fn has_ended_elsewhere(
        &self,
        seconds: f64,
        cutting: &Cutting,
        budget: &Budget,
    ) -> Result<bool> {
        let (search, gives_up) = (&self.search, seconds > cutting.patience);
        let earlier =
            self.stages[..cutting.round].iter().rev().take(if gives_up { usize::MAX } else { 1 });
        for &pieces in earlier.filter(|_| search.task.is_extreme() && cutting.parts > 1) {
            let is_worth_it = gives_up
                || search.seconds(pieces, f64::INFINITY, budget)? * cutting.parts as f64 <= seconds;
            if is_worth_it && Stage::finds_any(search, pieces, 256, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// With targets, dead ends show late, and the forecast may miss a rare live branch. So such a
    /// search gives way when it is well past its own forecast and half the next method's.
    fn most_work(&self, &Cutting { parts, patience, .. }: &Cutting) -> u64 {
        let may_be_too_low = self.search.has_targets && !self.search.task.is_extreme();
        let seconds = (patience / 2.0).max(3.0 * self.seconds) + 0.02;
        if may_be_too_low && parts == 1 && patience < HOPELESS {
            (1e9 * seconds) as u64
        } else {
            u64::MAX
        }
    }
}
