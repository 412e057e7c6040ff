//! A few pieces on a large board, by inclusion and exclusion over clusters.
//!
//! Let Z(x) count placements by size. Then x Z′/Z is a sum over the connected sets of vertices, in
//! which a set of s vertices adds a series that starts at x^s and depends only on its conflicts
//! (Mayer's expansion). So k pieces need only the clusters of up to k. On a plain board each is
//! met once, and multiplied by the number of places where it fits.

mod census;
mod lattice;
mod series;

use std::sync::Arc;

use census::{Point, Space};
use lattice::Lattice;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use series::Series;

use super::model::{Neighbours, Symmetry};
use super::plan::Job;
use super::query::Task;
use super::{Method, Query};
use crate::sweep::{Keep, Model};
use crate::{Board, Budget, ErrorKind, Result, Size};

const MOST_PIECES: usize = 12;

fn pieces(task: &Task) -> Option<usize> {
    match task.ring.keep {
        Keep::UpTo(pieces) => Some(pieces).filter(|&pieces| pieces <= MOST_PIECES),
        Keep::Fewest => Some(0),
        Keep::Total | Keep::Most => None,
    }
}

/// A model's vertices as points.
struct Listed<'a> {
    model: &'a Model,
    neighbours: Neighbours<'a>,
    backwards: bool,
}

impl<'a> Listed<'a> {
    fn new(model: &'a Model, backwards: bool) -> Self {
        Self { model, neighbours: Neighbours::new(model), backwards }
    }
}

impl Space for Listed<'_> {
    fn roots(&self) -> usize {
        self.model.len()
    }

    fn around(&self, root: Point, point: Point, out: &mut Vec<Point>) {
        let later = self.neighbours.of(point.0 as u32).map(|v| (v as i32, 0));
        out.extend(later.filter(|&v| if self.backwards { v < root } else { v > root }));
    }

    fn weight(&self, point: Point) -> u32 {
        self.model.vertices[point.0 as usize].weight
    }
}

fn model_series(model: &Model, pieces: usize, again: bool, budget: &Budget) -> Result<Series> {
    let census = census::take(&Listed::new(model, again), pieces, budget)?;
    Series::of(&census, pieces, false, |sums| sums[0].into(), budget)
}

pub(super) fn on_model(model: &Arc<Model>, task: &Task, budget: &Budget) -> Result<Option<Job>> {
    let applies = model.targets.len() + model.quotas.len() == 0;
    let Some(pieces) = pieces(task).filter(|_| applies) else { return Ok(None) };
    let (seconds, bytes) = census::price(&Listed::new(model, false), pieces, budget)?;
    let (model, ring) = (Arc::clone(model), task.ring.clone());
    Ok(Some(Job::new(Method::Clusters, seconds, bytes + model.bytes() as f64, move |attempt| {
        Ok(ring.collect(model_series(&model, pieces, attempt.again, attempt.budget)?.counts()?))
    })))
}

pub(super) fn on_plain_board(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let (Some(piece), Some(pieces)) = (query.plain_piece(), pieces(task)) else {
        return Ok(None);
    };
    let Some(lattice) = Lattice::new(&query.board, piece, pieces) else { return Ok(None) };
    if fold != Symmetry::IDENTITY {
        return match folded(query, fold, task, pieces, lattice.reach(), budget) {
            Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
            offer => offer,
        };
    }
    let ((seconds, bytes), ring) = (census::price(&lattice, pieces, budget)?, task.ring.clone());
    Ok(Some(Job::new(Method::Clusters, seconds, bytes, move |attempt| {
        let lattice = if attempt.again { &lattice.unanchored() } else { &lattice };
        let census = census::take(lattice, pieces, attempt.budget)?;
        let places = |sums: &_| lattice.places(sums);
        let series = Series::of(&census, pieces, !lattice.is_anchored(), places, attempt.budget)?;
        Ok(ring.collect(series.counts()?))
    })))
}

/// The placements that a symmetry fixes. Once no cluster reaches from an edge to an axis, two more
/// rows add the same clusters each time. So the series is linear in each side, or quadratic in the
/// side of a square, and a few small boards give it for all.
fn folded(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    pieces: usize,
    reach: u64,
    budget: &Budget,
) -> Result<Option<Job>> {
    let settled = 2 * (pieces as u64 + 1) * reach + 2;
    // The first side to try, and how many steps of 2 lead from there to the real one.
    let shrink = move |side: &BigUint, margin: u64| match side.to_u64() {
        Some(side) if side <= settled + margin + 6 => (side, BigInt::ZERO),
        _ => {
            let first = settled + margin + u64::from(side.bit(0));
            (first, BigInt::from((side - first) / 2u32))
        }
    };
    let (query, Size { rows, cols }) = (query.clone(), query.board.size().clone());
    let ((first_rows, row_steps), (first_cols, col_steps)) = (shrink(&rows, 0), shrink(&cols, 0));
    if row_steps == BigInt::ZERO && col_steps == BigInt::ZERO {
        return Ok(None);
    }
    let model = move |rows, cols, budget: &Budget| {
        let board = Board::new(rows, cols).with_shape(query.board.shape());
        let small = Query { board, ..query.clone() };
        fold.quotient(small.model(budget)?, small.frame()?, budget)
    };
    let first = model(first_rows, first_cols, budget)?;
    let (seconds, bytes) = census::price(&Listed::new(&first, false), pieces, budget)?;
    let seconds = 4.0 * (seconds + 1e-6 * first.len() as f64);
    let ring = task.ring.clone();
    Ok(Some(Job::new(
        Method::Clusters,
        seconds,
        bytes + 8.0 * first.bytes() as f64,
        move |attempt| {
            let (budget, margin) = (attempt.budget, if attempt.again { 4 } else { 0 });
            let ((rows, row_steps), (cols, col_steps)) =
                (shrink(&rows, margin), shrink(&cols, margin));
            let at = |i: u64, j: u64| {
                model_series(
                    &model(rows + 2 * i, cols + 2 * j, budget)?,
                    pieces,
                    attempt.again,
                    budget,
                )
            };
            let series = if fold.transposes {
                Series::extrapolate(2, &row_steps, |i| at(i, i))
            } else {
                Series::extrapolate(1, &row_steps, |i| {
                    Series::extrapolate(1, &col_steps, |j| at(i, j))
                })
            };
            Ok(ring.collect(series?.counts()?))
        },
    )))
}
