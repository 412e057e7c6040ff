//! Two families of lines that cross nearly everywhere, as rooks have on a board with a few holes.
//!
//! By inclusion and exclusion (Kaplansky and Riordan), put j rooks on gaps, and the others anywhere on
//! the lines that those leave. The gaps are few and far apart, so their own count is a narrow sweep.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::crossings::Crossings;
use super::nested_lines::heights;
use crate::job::Job;
use crate::model::Rule;
use crate::query::Region;
use crate::{Budget, Error, Result};

/// The most columns that the sweep of the gaps must remember at one time.
const WIDEST: usize = 16;

pub(super) fn offer(region: &Arc<Region>, _: f64, _: &Budget) -> Result<Option<Job>> {
    Ok(job(region))
}

fn job(Region { model, task, .. }: &Region) -> Option<Job> {
    let board = (model.has_only(&[Rule::Lines])).then(|| Crossings::of(model))??;
    let count = board.gaps().filter(|&gaps| gaps <= model.len() && heights(&board).is_none())?;
    let (rows, cols, ring) = (board.rows.len(), board.cols, task.ring.clone());
    let gaps = |row| Vec::from_iter((0..cols).filter(|&col| board.vertex(row, col).is_none()));
    let gaps = in_order((0..rows).map(gaps).filter(|gaps| !gaps.is_empty()).collect(), cols);
    let (last, most) = (last_rows(&gaps, cols), rows.min(cols).min(ring.limit()));
    let mut live = std::collections::BTreeSet::new();
    let widths = gaps.iter().enumerate().map(|(row, own)| {
        live.extend(own);
        live.retain(|&col: &usize| last[col] > row);
        live.len()
    });
    let states =
        f64::from(1u32 << Some(widths.max().unwrap_or(0)).filter(|&width| width <= WIDEST)?);
    let (terms, limbs) = (
        (gaps.len().min(most) + 1) as f64,
        1.0 + most as f64 * libm::log2(model.len() as f64) / 64.0,
    );
    let seconds =
        1e-7 * terms * (states * count as f64 + most as f64 * (1.0 + limbs * terms.sqrt() / 20.0));
    Some(Job::whole(seconds, 200.0 * terms * states + 16.0 * limbs * most as f64, move |attempt| {
        let mut gaps = gaps.clone();
        if attempt.again {
            gaps.reverse();
        }
        let mut sums = vec![BigInt::ZERO; most + 1];
        for (taken, ways) in on_gaps(&gaps, cols, most, attempt.budget)?.into_iter().enumerate() {
            attempt.budget.check()?;
            let mut term = BigInt::from(ways) * if taken % 2 == 0 { 1 } else { -1 };
            for (size, sum) in sums.iter_mut().enumerate().skip(taken) {
                *sum += &term;
                term = term * (rows - size) * (cols - size) / (size - taken + 1);
            }
        }
        let counts = sums.iter().map(BigInt::to_biguint).collect::<Option<_>>();
        Ok(ring.collect(counts.ok_or_else(|| Error::fault("the gaps gave a negative count"))?))
    }))
}

/// Each row comes soon after those with which it shares a column.
fn in_order(mut rows: Vec<Vec<usize>>, cols: usize) -> Vec<Vec<usize>> {
    let (mut met, mut ordered) = (vec![usize::MAX; cols], Vec::with_capacity(rows.len()));
    while let Some(next) =
        (0..rows.len()).min_by_key(|&row| rows[row].iter().map(|&col| met[col]).min())
    {
        rows[next].iter().for_each(|&col| met[col] = met[col].min(ordered.len()));
        ordered.push(rows.remove(next));
    }
    ordered
}

fn last_rows(rows: &[Vec<usize>], cols: usize) -> Vec<usize> {
    let mut last = vec![0; cols];
    rows.iter().enumerate().for_each(|(row, own)| own.iter().for_each(|&col| last[col] = row));
    last
}

/// The ways to put 0, 1, 2, … rooks on the gaps, up to the `most`.
fn on_gaps(rows: &[Vec<usize>], cols: usize, most: usize, budget: &Budget) -> Result<Vec<BigUint>> {
    let (last, mut states) =
        (last_rows(rows, cols), BTreeMap::from([(Vec::new(), vec![BigUint::from(1u8)])]));
    for (row, own) in rows.iter().enumerate() {
        for (taken, ways) in std::mem::take(&mut states) {
            budget.check()?;
            for choice in
                own.iter().copied().filter(|col| !taken.contains(col)).map(Some).chain([None])
            {
                let mut next = Vec::from_iter(
                    taken.iter().copied().chain(choice).filter(|&col| last[col] > row),
                );
                next.sort_unstable();
                let (sums, more) = (states.entry(next).or_default(), usize::from(choice.is_some()));
                sums.resize(sums.len().max(ways.len() + more).min(most + 1), BigUint::ZERO);
                sums.iter_mut().skip(more).zip(&ways).for_each(|(sum, ways)| *sum += ways);
            }
        }
    }
    Ok(states.into_values().next().unwrap_or_default())
}
