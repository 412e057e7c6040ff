//! A few pieces on a large board, by inclusion and exclusion over clusters.
//!
//! Let Z(x) count placements by size. Then x Z′/Z is a sum over the connected sets of vertices, in
//! which a set of s vertices adds a series that starts at x^s and depends only on its conflicts
//! (Mayer's expansion). So k pieces need only the clusters of up to k. On a plain board each is
//! met once, and multiplied by the number of places where it fits.

pub(crate) mod armies;
pub(crate) mod census;
mod lattice;
mod listed;
pub(crate) mod marked;
mod series;

use std::sync::Arc;

use census::Space;
pub(crate) use lattice::Lattice;
use listed::Listed;
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};
pub(crate) use series::{MOST_PIECES, Series};

use crate::geometry::Symmetry;
use crate::job::{Attempt, Job};
use crate::model::{Model, Rule};
use crate::query::{Query, Region, Task};
use crate::sweep::Keep;
use crate::{Budget, ErrorKind, Result, Size};

fn pieces(task: &Task) -> Option<usize> {
    match task.ring.keep {
        Keep::UpTo(pieces) => Some(pieces).filter(|&pieces| pieces <= MOST_PIECES),
        Keep::Fewest => Some(0),
        Keep::Total | Keep::Most => None,
    }
}

/// The placements of up to so many `pieces`. The other arguments are those of [`Series::of`].
fn count(
    space: &impl Space,
    pieces: usize,
    repeated: bool,
    coefficients: &[BigInt; 4],
    attempt: &Attempt,
) -> Result<Vec<BigUint>> {
    let census = census::take(space, pieces, attempt)?;
    Series::of(&census, pieces, repeated, coefficients, attempt.budget)?.counts()
}

pub(crate) fn on_region(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let pieces = pieces(&region.task).filter(|_| region.has_only(&[Rule::Edges, Rule::Lines]));
    let (Some(pieces), region) = (pieces, Arc::clone(region)) else { return Ok(None) };
    let (seconds, bytes) = census::cost(&Listed::new([&region.model], false), pieces, budget)?;
    Ok(Some(Job::whole(seconds, bytes + region.model.bytes() as f64, move |attempt| {
        let space = Listed::new([&region.model], attempt.again);
        let counts = count(&space, pieces, false, &[1, 0, 0, 0].map(BigInt::from), attempt)?;
        Ok(region.task.ring.collect(counts))
    })))
}

pub(crate) fn on_board(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let (Some(piece), Some(pieces)) = (query.plain_piece(), pieces(task)) else { return Ok(None) };
    let Some(lattice) = Lattice::new(&query.board, piece, pieces) else { return Ok(None) };
    if symmetry != Symmetry::IDENTITY {
        let settled = 2 * (pieces as u64 + 1) * lattice.reach() + 2;
        return match (Folded { query: query.clone(), symmetry, settled }).job(task, pieces, budget)
        {
            Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
            job => job,
        };
    }
    let ((seconds, bytes), ring) = (census::cost(&lattice, pieces, budget)?, task.ring.clone());
    Ok(Some(Job::whole(seconds, bytes, move |attempt| {
        let lattice = if attempt.again { &lattice.unanchored() } else { &lattice };
        let counts =
            count(lattice, pieces, !lattice.is_anchored(), &lattice.coefficients(), attempt)?;
        Ok(ring.collect(counts))
    })))
}

/// The placements that a symmetry fixes. Once no cluster reaches from an edge to an axis, two more
/// rows add the same clusters each time. So the series is linear in each side, or quadratic in the
/// side of a square, and a few small boards give it for all.
struct Folded {
    query: Query,
    symmetry: Symmetry,
    /// From this side on.
    settled: u64,
}

impl Folded {
    /// Short sides, and by what each is multiplied to extrapolate to `side` (Lagrange's formula).
    fn sides(&self, side: &BigUint, margin: u64) -> Vec<(u64, BigInt)> {
        if let Some(side) = side.to_u64().filter(|&side| side <= self.settled + margin + 6) {
            return vec![(side, 1.into())];
        }
        let first = self.settled + margin + u64::from(side.bit(0));
        let s = &BigInt::from((side - first) / 2u32);
        let times = match self.symmetry.transposes {
            true => vec![(s - 1) * (s - 2) / 2, s * (2 - s), s * (s - 1) / 2],
            false => vec![1 - s, s.clone()],
        };
        (first..).step_by(2).zip(times).collect()
    }

    /// Up to four small boards, with their multipliers. A `margin` makes them larger.
    fn boards(&self, margin: u64) -> Vec<(Size, BigInt)> {
        let Size { rows, cols } = self.query.board.size();
        let (rows, cols) = (self.sides(rows, margin), self.sides(cols, margin));
        if self.symmetry.transposes {
            return rows.into_iter().map(|(side, times)| (Size::new(side, side), times)).collect();
        }
        let across = |(rows, a): (u64, BigInt)| {
            cols.iter().map(move |(cols, b)| (Size::new(rows, *cols), &a * b))
        };
        rows.into_iter().flat_map(across).collect()
    }

    fn model(&self, size: Size, budget: &Budget) -> Result<Model> {
        let small = self.query.resized(size);
        self.symmetry.quotient(small.model(budget)?, small.board.rectangle()?, budget)
    }

    fn job(self, task: &Task, pieces: usize, budget: &Budget) -> Result<Option<Job>> {
        let [(smallest, _), _, ..] = &self.boards(0)[..] else { return Ok(None) };
        let (first, ring) = (self.model(smallest.clone(), budget)?, task.ring.clone());
        let (seconds, bytes) = census::cost(&Listed::new([&first], false), pieces, budget)?;
        let seconds = 4.0 * (seconds + 1e-6 * first.len() as f64);
        Ok(Some(Job::whole(seconds, bytes + 8.0 * first.bytes() as f64, move |attempt| {
            let (mut models, mut coefficients) = (Vec::new(), [(); 4].map(|()| BigInt::zero()));
            for (size, times) in self.boards(if attempt.again { 4 } else { 0 }) {
                coefficients[models.len()] = times;
                models.push(self.model(size, attempt.budget)?);
            }
            let counts =
                count(&Listed::new(&models, attempt.again), pieces, false, &coefficients, attempt)?;
            Ok(ring.collect(counts))
        })))
    }
}
