//! How many states a sweep will meet, judged without running it.
//!
//! At the widest cut the states come from the decided vertices that touch the frontier. Those are
//! swept alone, sideways along the cut, until the states pass a cap; the growth seen so far is then
//! carried on to the rest of the cut. The result is good to a small factor for leapers, and errs on
//! the high side for riders.

use libm::{exp, exp2, log};

use super::frontier::{Fact, spans, widths};
use super::shard::Successors;
use super::{Machine, WIDEST, width};
use crate::model::{Model, NONE};
use crate::{Budget, Result};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Forecast {
    /// Slots in the widest state.
    pub width: usize,
    /// States in the largest layer.
    pub peak: f64,
    /// States in all layers.
    pub total: f64,
}

impl Forecast {
    /// For the vertices in their order, and placements of at most `pieces` pieces. The work is in
    /// proportion to the size of the model plus `cap`, and a larger cap is more accurate.
    pub fn new(model: &Model, pieces: usize, cap: usize, budget: &Budget) -> Result<Self> {
        let widths = widths(model);
        let widest = widths.iter().copied().max().unwrap_or(0);
        let mut peak = exp2(widest.into());
        if widest as usize > WIDEST && model.bytes() > 1 << 22 {
            // No sweep is that wide, so a closer look would only delay the refusal.
            peak = peak.sqrt();
        } else if widest > 6 {
            let army: usize = model.quotas.iter().map(|&quota| quota as usize).sum();
            let pieces = if model.quotas.is_empty() { pieces } else { army };
            let cuts: Vec<usize> = (0..model.len()).filter(|&v| widths[v] == widest).collect();
            let (mut most_sources, mut most_states) = (0, 1.0f64);
            // A rider's frontier is widest long before it is fullest.
            for cut in [cuts[cuts.len() / 2], model.len() / 2, model.len() * 7 / 10] {
                let sources = sources(model, cut);
                if sources.len() > most_sources + most_sources / 5 {
                    let states = 1.5 * states_at(model, cut, &sources, cap, budget)?;
                    let bound = subsets(sources.len(), pieces).min(exp2(widths[cut].into()));
                    (most_sources, most_states) =
                        (sources.len(), most_states.max(states.min(bound)));
                }
            }
            peak = most_states;
        }
        let peak = peak.min(1e300);
        let growth = log(peak) / f64::from(widest.max(1));
        let total: f64 = widths.iter().map(|&width| exp(growth * f64::from(width))).sum();
        let counters: f64 = model.quotas.iter().map(|&quota| f64::from(quota) + 1.0).product();
        Ok(Self { width: width(model), peak: peak * counters, total: total * counters })
    }
}

/// The sets of at most `most` among `items`.
fn subsets(items: usize, most: usize) -> f64 {
    let binomials = (0..most.min(items)).scan(1.0, |binomial, taken| {
        *binomial *= (items - taken) as f64 / (taken + 1) as f64;
        Some(*binomial)
    });
    1.0 + binomials.sum::<f64>()
}

/// The vertices before `cut` that bear on a later one, in the order of the first such.
fn sources(model: &Model, cut: usize) -> Vec<u32> {
    let mut bears_on = vec![NONE; cut];
    for span in spans(model).filter(|s| (s.first as usize) < cut && cut <= s.last as usize) {
        let members = span.fact.members(model);
        let (before, after) = members.split_at(members.partition_point(|&v| (v as usize) < cut));
        let reader = if let Fact::Blocked(vertex) = span.fact { vertex } else { after[0] };
        for &v in before {
            bears_on[v as usize] = bears_on[v as usize].min(reader);
        }
    }
    let mut sources: Vec<u32> = (0..cut as u32).filter(|&v| bears_on[v as usize] != NONE).collect();
    sources.sort_by_key(|&v| bears_on[v as usize]);
    sources
}

fn states_at(
    model: &Model,
    cut: usize,
    sources: &[u32],
    cap: usize,
    budget: &Budget,
) -> Result<f64> {
    let order: Vec<u32> = sources.iter().copied().chain(cut as u32..model.len() as u32).collect();
    let mut kept = vec![false; model.len()];
    order.iter().for_each(|&v| kept[v as usize] = true);
    // A set that has lost members could not be met as it is in the whole model.
    let is_whole = |set: &[u32]| set.iter().all(|&v| kept[v as usize]);
    let whole = model.targets.iter().filter(|guards| is_whole(guards));
    let mut window = model.clone().with_targets(whole.map(|set| set.iter().copied()).collect());
    window.limits.iter_mut().filter(|limit| !is_whole(&limit.members)).for_each(|l| l.least = 0);
    window.quotas.clear();
    let window = window.reordered(&order, budget)?;

    let machine = Machine::<4>::prefix(&window);
    let (mut states, mut next, mut logs) = (vec![machine.start], Successors::default(), vec![0.0]);
    for step in machine.steps.iter().take(sources.len()) {
        next.find(&states, step, |_| true, budget)?;
        next.states().clone_into(&mut states);
        logs.push(log(states.len().max(1) as f64));
        if states.len() > cap {
            break;
        }
    }
    let seen = logs.len() - 1;
    if seen == sources.len() || seen < 4 {
        return Ok(exp(logs[seen]) * exp2((sources.len() - seen) as f64));
    }
    // The line of least squares through the later points, as the growth comes in fits.
    let middle = (seen / 3 + seen) as f64 / 2.0;
    let points = || (seen / 3..=seen).map(|i| (i as f64 - middle, logs[i]));
    let mean = points().map(|(_, y)| y).sum::<f64>() / points().count() as f64;
    let slope =
        points().map(|(x, y)| x * y).sum::<f64>() / points().map(|(x, _)| x * x).sum::<f64>();
    Ok(exp((mean + slope * (sources.len() as f64 - middle)).max(logs[seen])))
}
