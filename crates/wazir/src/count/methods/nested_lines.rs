//! Two families of lines, where each line of one crosses all that a shorter one does.
//!
//! That is a Ferrers board in disguise, as each colour of a square board is to bishops. Take the
//! lines from the shortest: after k pieces, a line of h crossings has exactly h − k left. Time:
//! one small product for each line and number of pieces.

use std::sync::Arc;

use num_bigint::BigUint;

use super::crossings::Crossings;
use crate::job::Job;
use crate::model::Rule;
use crate::query::Region;
use crate::sweep::Keep;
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
    let (heights, each) = heights(&Crossings::of(model)?)?;
    let (ring, weight) = (task.ring.clone(), weight as usize);
    let most = heights.len().min(*heights.last()?).min(ring.limit() / weight);
    let limbs = 1.0 + most as f64 * libm::log2(model.len() as f64) / 128.0;
    // Each number of pieces is then multiplied by each of the other colour.
    let product =
        if task.ring.keep == Keep::UpTo(usize::MAX) { 3e-10 * limbs * limbs } else { 0.0 };
    let seconds = (heights.len() * most) as f64 * (5e-8 + 1e-9 * limbs + product);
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
pub(super) fn heights(Crossings { rows, .. }: &Crossings) -> Option<(Vec<usize>, usize)> {
    let each = rows[0].iter().filter(|crossing| crossing.0 == rows[0][0].0).count();
    let height = |row: &Vec<(usize, u32)>| {
        let is_nested = row.iter().enumerate().all(|(i, crossing)| crossing.0 == i / each);
        (is_nested && row.len().is_multiple_of(each)).then_some(row.len() / each)
    };
    let mut heights: Vec<usize> = rows.iter().map(height).collect::<Option<_>>()?;
    heights.sort_unstable();
    Some((heights, each))
}
