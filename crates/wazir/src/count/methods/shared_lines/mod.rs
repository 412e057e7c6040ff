//! A few pieces on two families of lines, such as bishops on any board, by Möbius inversion.
//!
//! Number the pieces. A *pattern* says which of them share a row, and which a column. The ways to put
//! down a pattern, where other pieces may share lines too, are a sum of products of the board's matrix.
//! Over all patterns, with the Möbius function of both partitions, those add up to the ways in which
//! no lines are shared. Time: lines² for each pattern, and lines³ for the few that have a cycle.

mod patterns;
mod sums;

use std::sync::Arc;

use libm::{log2, pow};
use num_bigint::{BigInt, BigUint};
use sums::Matrix;

use super::crossings::Crossings;
use crate::algebra::from_connected;
use crate::job::{Attempt, Job};
use crate::model::Rule;
use crate::query::Region;
use crate::{Budget, Result};

const MOST_PIECES: usize = 10;

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    Ok(job(region).filter(|_| !budget.is_for_parts()))
}

fn job(region @ Region { model, task, .. }: &Region) -> Option<Job> {
    let weight = model.vertices.first()?.weight;
    let is_even = model.vertices.iter().all(|vertex| vertex.weight == weight);
    let (ring, weight) = (task.ring.clone(), weight as usize);
    let pieces = Some(ring.limit() / weight).filter(|&pieces| pieces <= MOST_PIECES)?;
    let board = (is_even && region.has_only(&[Rule::Lines])).then(|| Crossings::of(model))??;
    // Each piece after the first is on the line of another, so this bounds every sum.
    let longest = model.lines.iter().map(<[u32]>::len).max().unwrap_or(1) as u128;
    longest.checked_pow(pieces.saturating_sub(1) as u32)?.checked_mul(model.len() as u128)?;
    let (seconds, bytes) = cost(board.rows.len() as f64, board.cols as f64, pieces as f64);
    // So many lines that nearly all cross are beyond a sweep, and slow to forecast.
    let is_unrivalled = pieces > 3
        && board.rows.len().min(board.cols) >= 100
        && 4 * model.len() >= board.rows.len() * board.cols;
    let job = Job::whole(seconds, bytes, move |attempt| {
        let mut by_size = vec![BigUint::ZERO; pieces * weight + 1];
        let counts = count(&board, pieces, attempt)?;
        by_size.iter_mut().step_by(weight).zip(counts).for_each(|(size, count)| *size = count);
        Ok(ring.collect(by_size))
    });
    Some(Job { is_unrivalled, ..job })
}

/// The seconds and the bytes. From 4 pieces on some patterns have a cycle, and from 8 on some have
/// cycles so tangled that they take a table of three lines.
fn cost(rows: f64, cols: f64, pieces: f64) -> (f64, f64) {
    let (area, side) = (rows * cols, rows.midpoint(cols));
    let from =
        |least: f64, growth: f64| if pieces < least { 0.0 } else { pow(growth, pieces - least) };
    let listing = 4e-7 * pow(pieces / log2(pieces + 2.0), 2.0 * pieces - 7.0).max(from(1.0, 4.0));
    let products = from(1.0, 3.3) + side * (2.0 * from(4.0, 4.5) + side * 3.0 * from(8.0, 9.0));
    (listing + 4e-9 * area * products, 100.0 * area * if pieces < 8.0 { 1.0 } else { side })
}

/// The counts of 0, 1, 2, … pieces. A second count swaps the rows and the columns.
fn count(board: &Crossings, pieces: usize, attempt: &Attempt) -> Result<Vec<BigUint>> {
    let (matrix, budget) = (Matrix::new(board, attempt.again, attempt.budget)?, attempt.budget);
    let connected = (1..=pieces).map(|size| {
        let (all, budget) =
            (patterns::connected(size, budget)?, budget.nth_stage(size - 1, pieces));
        let share = budget.clone().with_memory(budget.memory() / budget.threads() as u64);
        let terms = budget.each(all.len(), |index| {
            let (pattern, times) = &all[index];
            Ok(BigInt::from(matrix.ways(pattern, &share)?) * times)
        });
        Ok(terms?.into_iter().sum())
    });
    from_connected(&connected.collect::<Result<Vec<_>>>()?)
}
