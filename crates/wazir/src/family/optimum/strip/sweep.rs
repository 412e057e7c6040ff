//! The optimum on every length, from cheapest walks that have begun to repeat.
//!
//! Let W(n) give for each state the least cost of n more columns. One more column is the same
//! monotone map each time, and it commutes with adding a constant. So once W(s + p) ≥ W(s) + c,
//! W(n + p) ≥ W(n) + c for every n ≥ s. A walk that returns to a state at that very rate has a
//! block that can be repeated, and so meets the bound for ever.

use hashbrown::HashMap;

use super::attacks::{Place, Strip};
use super::automaton::Automata;
use super::costs::{NEVER, Walk};
use super::pattern::{Pattern, Periodic, Repetition};
use super::survey::Survey;
use super::{Solution, price};
use crate::optimum::StripBound;
use crate::{Budget, Error, Result};

const LATEST_START: usize = 1024;

/// `quota` is in units of about a nanosecond.
pub(super) fn solve(strip: &Strip, quota: u64, budget: &Budget) -> Result<Solution> {
    let automata = price::automata_in_reach(strip, quota, budget)?;
    let (states, split) = (automata.states(), automata.split);
    let mut surveys = Vec::from_iter(automata.parts.iter().map(|part| Survey::new(strip, part)));
    // On a shorter ring a move may lead back to its own square, and so attack nothing.
    let shortest = if strip.is_ring { strip.reach + 1 } else { 1 };
    let mut start = (shortest as usize).next_power_of_two().max(4);
    while start <= LATEST_START
        && 2 * start * (strip.width as usize) < NEVER as usize
        && price::of_columns(strip, &automata, 2 * start as u64) <= quota
    {
        budget.require(states * (16 + start as u64 / 4), || "the sweep along this strip".into())?;
        surveys.iter_mut().try_for_each(|survey| survey.extend(start, budget))?;
        if let Some(bound) = periodic_bound(strip, &automata, &surveys, start) {
            let (period, gain) = (bound.period, bound.gain);
            let (bound, walks) =
                (bound.simplified(shortest), joint_walks(&surveys, start, budget)?);
            let patterns = walks.iter().enumerate().skip(bound.start as usize);
            let patterns = patterns
                .flat_map(|(length, walks)| blocks(walks.as_deref(), length as u32, split, &bound));
            if let Some(repetition) = Repetition::covering(&bound, patterns.collect()) {
                let placements = walks.iter().map(|walks| walks.as_deref().map(pieces));
                let known =
                    placements.take(repetition.start as usize).skip(shortest as usize).collect();
                let (start, parts) = (start as u32, automata.parts.len());
                let bound = StripBound::Sweep { start, period, gain, split, parts, states };
                return Ok(Solution { bound, repetition, known });
            }
        }
        start *= 2;
    }
    Err(Error::limit(format!(
        "the sweep does not repeat within {start} columns; a narrower strip may"
    )))
}

/// The bound with the shortest period that the optima so far agree with.
fn periodic_bound(
    strip: &Strip,
    automata: &Automata,
    surveys: &[Survey],
    start: usize,
) -> Option<Periodic> {
    let pieces = |cost: u64, columns: usize| match strip.rules().guards {
        true => cost,
        false => (u64::from(strip.width) * columns as u64).saturating_sub(cost),
    };
    let optimum = |length: usize| {
        let costs = surveys.iter().map(|survey| survey.cheapest[length].0);
        let total: Option<u64> = costs.map(|cost| (cost < NEVER).then_some(cost as u64)).sum();
        total.map(|cost| pieces(cost, length))
    };
    let values = Vec::from_iter((0..=2 * start).map(optimum));
    (1..=start).filter(|period| period.is_multiple_of(automata.split as usize)).find_map(|period| {
        let gains = surveys.iter().map(|survey| survey.gains[period]).filter(|&gain| gain < NEVER);
        let gain = pieces(gains.map(|gain| u64::try_from(gain).ok()).sum::<Option<u64>>()?, period);
        let grows =
            |length: usize| values[length + period] == values[length].map(|value| value + gain);
        (start..=2 * start - period).all(grows).then(|| {
            let values = values[..start + period].to_vec();
            Periodic { start: start as u32, period: period as u32, gain, values }
        })
    })
}

/// By length, a cheapest walk through each part.
fn joint_walks(
    surveys: &[Survey],
    start: usize,
    budget: &Budget,
) -> Result<Vec<Option<Vec<Walk>>>> {
    let mut joint = vec![Some(Vec::new()); 2 * start + 1];
    for survey in surveys {
        for (joint, walk) in joint.iter_mut().zip(survey.walks(budget)?) {
            *joint = joint.take().zip(walk).map(|(mut walks, walk)| {
                walks.push(walk);
                walks
            });
        }
    }
    Ok(joint)
}

fn pieces(walks: &[Walk]) -> Vec<Place> {
    walks.iter().flat_map(|walk| walk.pieces.iter().copied()).collect()
}

/// For each span, a block after which all walks are back in the same states, at the bound's rate.
fn blocks(walks: Option<&[Walk]>, length: u32, split: u32, bound: &Periodic) -> Vec<Pattern> {
    let Some(walks) = walks else { return Vec::new() };
    let (pieces, mut last_seen, mut patterns) =
        (pieces(walks), HashMap::new(), Vec::<Pattern>::new());
    for end in 0..=length {
        let states = Vec::from_iter(walks.iter().map(|walk| walk.states[end as usize]));
        let Some(begin) = last_seen.insert((end % split, states), end) else { continue };
        if patterns.iter().all(|pattern| pattern.span() != end - begin) {
            let pattern = Pattern { length, pieces: pieces.clone(), block: begin..end };
            if pattern.gain() * u64::from(bound.period) == bound.gain * u64::from(pattern.span()) {
                patterns.push(pattern);
            }
        }
    }
    patterns
}
