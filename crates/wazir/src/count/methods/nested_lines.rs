//! Two families of lines, where each line of one crosses all that a shorter one does.
//!
//! That is a Ferrers board in disguise, as each colour of a square board is to bishops. Take the
//! lines from the shortest: after k pieces, a line of h crossings has exactly h − k left. Time:
//! one small product for each line and number of pieces.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::job::Job;
use crate::model::{Lists, Model, Rule};
use crate::query::Region;
use crate::{Budget, Result};

pub(super) fn offer(region: &Arc<Region>, _: f64, _: &Budget) -> Result<Option<Job>> {
    Ok(job(region))
}

fn job(region @ Region { model, task, .. }: &Region) -> Option<Job> {
    let weight = model.vertices.first()?.weight;
    if !region.has_only(&[Rule::Lines])
        || model.vertices.iter().any(|vertex| vertex.weight != weight)
    {
        return None;
    }
    let (heights, each) = heights(model)?;
    let (ring, weight) = (task.ring.clone(), weight as usize);
    let most = heights.len().min(*heights.last()?).min(ring.limit() / weight);
    let limbs = 1.0 + most as f64 * libm::log2(model.len() as f64) / 128.0;
    let seconds = (heights.len() * most) as f64 * (5e-8 + 1e-9 * limbs);
    Some(Job::whole(seconds, 16.0 * limbs * (most + 1) as f64, move |attempt| {
        let crossing = |line| heights.len() - heights.partition_point(|&height| height <= line);
        let other_family: Vec<usize> =
            (0..heights[heights.len() - 1]).rev().map(crossing).collect();
        let empty = || [vec![1u32.into()], vec![BigUint::ZERO; most * weight]].concat();
        let (done, mut ways) = attempt.saved().unwrap_or_else(|| (0, empty()));
        let lines = if attempt.again { &other_family } else { &heights };
        for (line, &height) in lines.iter().enumerate().skip(done) {
            attempt.pause(line, || ways.clone())?;
            for k in (0..most.min(height)).rev() {
                let more = &ways[k * weight] * ((height - k) * each);
                ways[(k + 1) * weight] = ring.reduce(more + &ways[(k + 1) * weight]);
            }
        }
        Ok(ring.collect(ways))
    }))
}

/// How many lines each of one family crosses, in order, and the vertices at every crossing.
fn heights(model: &Model) -> Option<(Vec<usize>, usize)> {
    // A vertex on fewer than two lines is alone on the missing ones.
    let (mut lines, mut ends) = (model.lines.len() as u32, Lists::default());
    for through in model.lines.transposed(model.len()).iter() {
        let missing = 2u32.checked_sub(through.len() as u32)?;
        ends.push(through.iter().copied().chain(lines..lines + missing));
        lines += missing;
    }
    let members = ends.transposed(lines as usize);
    let crossed = |line: usize| {
        let other = |&v: &u32| (ends[v as usize][0] ^ ends[v as usize][1]) as usize ^ line;
        members[line].iter().map(other).collect::<Vec<usize>>()
    };
    let crossed: Vec<Vec<usize>> = (0..lines as usize).map(crossed).collect();
    let (mut family, mut waiting) = (vec![None; crossed.len()], vec![(0, true)]);
    family[0] = Some(true);
    while let Some((line, side)) = waiting.pop() {
        for &other in &crossed[line] {
            match family[other].replace(!side) {
                None => waiting.push((other, !side)),
                Some(known) if known == side => return None,
                Some(_) => {}
            }
        }
    }
    let family: Vec<bool> = family.into_iter().collect::<Option<_>>()?;
    let mut longest_first: Vec<usize> = (0..crossed.len()).filter(|&line| !family[line]).collect();
    longest_first.sort_by_key(|&line| std::cmp::Reverse(crossed[line].len()));
    let mut rank = vec![0; crossed.len()];
    longest_first.iter().enumerate().for_each(|(place, &line)| rank[line] = place);
    let each = crossed[0].iter().filter(|&&other| other == crossed[0][0]).count();
    let height = |line: usize| {
        let mut ranks: Vec<usize> = crossed[line].iter().map(|&other| rank[other]).collect();
        ranks.sort_unstable();
        let is_nested = ranks.iter().enumerate().all(|(i, &rank)| rank == i / each);
        (is_nested && ranks.len().is_multiple_of(each)).then_some(ranks.len() / each)
    };
    let mut heights: Vec<usize> =
        (0..crossed.len()).filter(|&line| family[line]).map(height).collect::<Option<_>>()?;
    heights.sort_unstable();
    Some((heights, each))
}
