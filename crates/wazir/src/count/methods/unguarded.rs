//! Guards that may conflict, by inclusion and exclusion over the targets that are left unguarded.
//!
//! To leave some targets unguarded is to keep off all their guards, and the other vertices are free.
//! So only the union of those guards matters, and it has one signed number. Where guards stand on
//! long lines, many sets of targets have the same union, and most of the numbers cancel. Where nearly
//! every vertex is to be chosen, only small unions count.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::trial::{self, Growth};
use crate::job::Job;
use crate::model::{Model, Rule};
use crate::query::{HEAVIEST, Region};
use crate::sweep::Counts;
use crate::{Budget, Error, Progress, Result};

/// The vertices that a target before and a target after may share.
const SLOTS: usize = 256;
const MOST_TARGETS: usize = 1 << 16;
/// For one union and one target.
const SECONDS: f64 = 1e-7;
const UNION_BYTES: u64 = 300;

type Set = [u64; SLOTS / 64];
/// A number for each weight from 1.
type Tally = [u32; HEAVIEST as usize];
/// The slots of a union's vertices that later targets have, and the tally of all its vertices; with its
/// signed number, which is not 0.
type Unions = HashMap<(Set, Tally), i128>;

/// A target.
struct Step {
    /// The slots of its guards of each weight.
    guards: [Set; HEAVIEST as usize],
    /// Those that no later target has.
    ends: Set,
}

pub(super) fn offer(region: &Arc<Region>, to_beat: f64, budget: &Budget) -> Result<Option<Job>> {
    let (Region { model, task, .. }, targets) = (&**region, region.model.targets.len());
    let applies = (1..=MOST_TARGETS).contains(&targets) && region.has_only(&[Rule::Targets]);
    if !applies || budget.is_for_parts() {
        return Ok(None);
    }
    let (empty, guards) =
        (model.weight().saturating_sub(task.only.unwrap_or(0)), model.targets.total() / targets);
    let growth = match model.len() {
        vertices if vertices <= SLOTS && guards * guards >= vertices => Growth::Exponential,
        _ if empty <= 6 * guards => Growth::Polynomial,
        _ => return Ok(None),
    };
    let Some(first) = steps(model, false) else { return Ok(None) };
    let (mut unions, enough) =
        (start(), (to_beat / SECONDS / 8.0).min((budget.memory() / UNION_BYTES) as f64));
    let (total, peak) = trial::states(targets, growth, enough, budget, |step| {
        exclude(&mut unions, &first[step], empty, budget).map(|()| unions.len())
    })?;
    let (region, seconds) = (region.clone(), 1e-4 + SECONDS * total);
    let job = Job::whole(seconds, peak * UNION_BYTES as f64, move |attempt| {
        let second = attempt.again.then(|| steps(&region.model, true)).flatten();
        let (mut unions, budget) = (start(), attempt.budget);
        for (done, step) in second.as_ref().unwrap_or(&first).iter().enumerate() {
            budget.report(Progress::Share((done as f64 / targets as f64).powi(2)));
            budget.require(UNION_BYTES * unions.len() as u64, || "the unguarded sets".into())?;
            exclude(&mut unions, step, empty, budget)?;
        }
        count(&region, unions, empty, budget)
    });
    Ok((seconds <= to_beat).then_some(job))
}

fn start() -> Unions {
    Unions::from([(Default::default(), 1)])
}

/// The targets. In a small region, next always comes the one that shares the most with those before it.
fn in_order(model: &Model, is_reversed: bool) -> Vec<usize> {
    let mut left = Vec::from_iter(0..model.targets.len());
    if is_reversed {
        left.reverse();
    }
    if model.len() > SLOTS || left.len() > 4 * SLOTS {
        return left;
    }
    let (guarded, mut shared) = (model.targets.transposed(model.len()), vec![0; left.len()]);
    let mut order = Vec::new();
    while let Some(next) = (0..left.len()).max_by_key(|&index| shared[left[index]]) {
        let near = model.targets[left[next]].iter().flat_map(|&v| &guarded[v as usize]);
        near.for_each(|&target| shared[target as usize] += 1);
        order.push(left.remove(next));
    }
    order
}

/// `None` if the slots are too few.
fn steps(model: &Model, is_reversed: bool) -> Option<Vec<Step>> {
    let (mut slots, mut free) = (vec![None; model.len()], Vec::from_iter(0..SLOTS));
    let mut waiting =
        Vec::from_iter(model.targets.transposed(model.len()).iter().map(<[u32]>::len));
    let step = |target: usize| {
        let (mut step, mut ended) =
            (Step { guards: Default::default(), ends: Set::default() }, Vec::new());
        for v in model.targets[target].iter().map(|&v| v as usize) {
            let slot = slots[v].or_else(|| free.pop())?;
            (slots[v], waiting[v]) = (Some(slot), waiting[v] - 1);
            step.guards[model.vertices[v].weight as usize - 1][slot / 64] |= 1 << (slot % 64);
            if waiting[v] == 0 {
                step.ends[slot / 64] |= 1 << (slot % 64);
                ended.push(slot);
            }
        }
        free.extend(ended);
        Some(step)
    };
    in_order(model, is_reversed).into_iter().map(step).collect()
}

fn weight(tally: &Tally) -> usize {
    (1..).zip(tally).map(|(weight, &vertices)| weight * vertices as usize).sum()
}

/// Takes away the placements that leave a target unguarded, and so much weight `empty` at most.
fn exclude(unions: &mut Unions, step: &Step, empty: usize, budget: &Budget) -> Result<()> {
    let before = std::mem::replace(unions, Unions::with_capacity(unions.len()));
    let mut add = |set: Set, tally: Tally, times: Option<i128>| {
        let set = std::array::from_fn(|word| set[word] & !step.ends[word]);
        let sum = unions.entry((set, tally)).or_default();
        let new = times.and_then(|times| sum.checked_add(times));
        new.map(|new| *sum = new).ok_or_else(|| Error::limit("the terms are too large"))
    };
    for (seen, ((set, tally), times)) in before.into_iter().enumerate() {
        if seen % 4096 == 0 {
            budget.check()?;
        }
        let (mut larger, mut more) = (set, tally);
        for (guards, more) in step.guards.iter().zip(&mut more) {
            for (word, guards) in larger.iter_mut().zip(guards).filter(|pair| *pair.1 != 0) {
                *more += (guards & !*word).count_ones();
                *word |= guards;
            }
        }
        add(set, tally, Some(times))?;
        if weight(&more) <= empty {
            add(larger, more, times.checked_neg())?;
        }
    }
    unions.retain(|_, times| *times != 0);
    Ok(())
}

/// In powers of y for the weight that is left empty, a free vertex of weight w is a factor 1 + yʷ.
fn count(region: &Region, unions: Unions, empty: usize, budget: &Budget) -> Result<Counts> {
    let (Region { model, task, .. }, mut all) = (region, Tally::default());
    model.vertices.iter().for_each(|vertex| all[vertex.weight as usize - 1] += 1);
    let mut sums = vec![BigInt::ZERO; empty + 1];
    for ((_, tally), times) in unions {
        budget.check()?;
        let mut terms = vec![BigInt::from(times)];
        for (each, free) in
            (1..).zip(all.iter().zip(tally).map(|(all, taken)| (all - taken) as usize))
        {
            let mut product = vec![BigInt::ZERO; (terms.len() + each * free).min(empty + 1)];
            for (first, mut term) in terms.into_iter().enumerate() {
                for (left, sum) in
                    product.iter_mut().skip(first).step_by(each).take(free + 1).enumerate()
                {
                    *sum += &term;
                    term = term * (free - left) / (left + 1);
                }
            }
            terms = product;
        }
        sums.iter_mut().skip(weight(&tally)).zip(terms).for_each(|(sum, term)| *sum += term);
    }
    sums.resize(model.weight() + 1, BigInt::ZERO);
    let counts = sums.iter().rev().map(BigInt::to_biguint).collect::<Option<_>>();
    Ok(task.ring.collect(counts.ok_or_else(|| Error::fault("the unions gave a negative count"))?))
}
