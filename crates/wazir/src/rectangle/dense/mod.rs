//! The dense sweep: counting where conflicts reach one row, with no hash table.
//!
//! A seam cuts each row in two, so the counts for all ways to fill a row are a matrix: the left
//! side's words by the right side's. Moving one side down a row is the same list of additions in
//! every column, which takes eight columns at a time in vector registers. Then the matrix is
//! transposed, and the other side moves.
//!
//! ```text
//!     . W . . | W . . .
//!     W . W . | . W . W      the left side is a row ahead
//!     . . . W |
//! ```
//!
//! For wazirs on n×n the matrix has about 1.37 × 1.618ⁿ entries. A row takes about 0.4 n additions
//! for each of them, and one trip through memory.

mod cost;
mod digits;
mod kernel;
mod matrix;
mod meeting;
mod pass;
mod program;
mod route;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod units;
mod words;
mod writer;

use std::sync::Arc;

use cost::{Extent, answer_bits};
use rows::Stack;
use units::Remainders;

use crate::job::{Cut, Cutting, Job, Work};
use crate::model::Rule;
use crate::query::Region;
use crate::{Budget, Result};

/// With fewer entries, a close bound on the answer costs more than it saves.
const WORTH_BOUNDING: u64 = 1 << 14;

struct Dense {
    region: Arc<Region>,
    /// The row and the column of each vertex.
    places: Vec<(usize, usize)>,
    /// The number of all placements is at most 2 to this power.
    bits: u64,
    first: Remainders,
    seconds: f64,
}

/// The row and the column of each vertex, where the rows are those of the board.
fn places(Region { model, embedding, .. }: &Region) -> Option<Vec<(usize, usize)>> {
    let place = |(row, col)| usize::try_from(row).ok().zip(usize::try_from(col).ok());
    model.squares().map(|square| place(embedding.rank(0, square))).collect()
}

pub(crate) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let model = &region.model;
    let Some(upright) = region.has_only(&[Rule::Edges]).then(|| places(region)).flatten() else {
        return Ok(None);
    };
    let transposed = upright.iter().map(|&(row, col)| (col, row)).collect();
    let stacks = [upright, transposed].into_iter().filter_map(|places| {
        let stack = Stack::new(model, &places, 0)?;
        Some((Extent::new(&stack)?.entries, places, stack))
    });
    let Some((entries, places, stack)) = stacks.min_by_key(|choice| choice.0) else {
        return Ok(None);
    };
    let bits = if entries < WORTH_BOUNDING {
        model.len() as u64
    } else {
        answer_bits(model, &places, budget)?
    };
    let Some(first) = Remainders::new(stack, region, bits) else { return Ok(None) };
    // Parts plan alike for a supposed memory, but a machine with less can still use the primes.
    let (seconds, bytes) =
        (first.cost(budget.memory()).seconds, first.cost(budget.real_memory()).bytes);
    Ok(Some(Job::new(
        seconds,
        bytes,
        Dense { region: region.clone(), places, bits, first, seconds },
    )))
}

impl Work for Dense {
    /// A second count moves the seam and turns the board over, so that it has other programs.
    fn cut(&self, &Cutting { again, .. }: &Cutting) -> Result<Cut<'_>> {
        let moved =
            || Stack::new(&self.region.model, &self.places, 1).unwrap_or(self.first.stack.clone());
        let second = again.then(|| Remainders::new(moved().upside_down(), &self.region, self.bits));
        let remainders = second.flatten().unwrap_or_else(|| self.first.clone());
        Ok(Cut::Round(remainders.into_round(again, self.seconds)))
    }
}
