//! Counts and optima on a long strip that has a few marks.
//!
//! Between two marks every row does the same to the states of a sweep. So the strip is swept with
//! its gaps shortened, and a power of the transfer matrix stands for the rows that each gap lost:
//!
//! ```text
//!     . . .   . . . . . .   . . x . .   . . . . . .   . . .
//!     . . .   . . . . . .   . . . . .   . . . . . .   . . .
//!             row, s times              row, t times
//! ```

mod best;
mod chain;
mod power;
#[cfg(test)]
mod tests;

use chain::Chain;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Strip;
use super::price::Price;
use crate::geometry::{Shrunk, Symmetry};
use crate::job::Job;
use crate::query::{Query, Task};
use crate::sweep::{Counts, Keep, Ring};
use crate::{Budget, Cell, ErrorKind, Result, Square};

/// A shorter strip is swept whole.
const SHORTEST: u32 = 1000;

#[derive(Clone)]
pub(crate) struct MarkedStrip {
    query: Query,
    /// The same without its marks.
    plain: Strip,
    shrunk: Shrunk,
}

/// The best number of new pieces on a strip, and all placements that have so many.
pub(crate) struct Best {
    pub pieces: BigUint,
    chain: Chain,
}

impl MarkedStrip {
    pub fn new(query: &Query) -> Option<Self> {
        let size = query.board.size();
        query.board.few_marks().filter(|_| !query.has_targets())?;
        let (plain, width) = (query.resized(size.clone()), size.shorter_side().to_u64()?);
        Self::of(query, Strip::new(&plain, Symmetry::IDENTITY, size.rows >= size.cols, width).ok()?)
    }

    fn of(query: &Query, plain: Strip) -> Option<Self> {
        let (axes, step) = ([plain.is_upright, !plain.is_upright], plain.step() as u32);
        let shrunk = Shrunk::by_periods(&query.board, axes, 2 * clearance(&plain) + step, step)?;
        Some(Self { query: query.clone(), plain, shrunk })
    }

    /// The axis along which it is long.
    fn axis(&self) -> usize {
        usize::from(!self.plain.is_upright)
    }

    fn length(&self) -> &BigUint {
        let size = self.query.board.size();
        (&size.rows).max(&size.cols)
    }

    /// Whether shrinking leaves only a small part of it.
    pub fn is_long(&self) -> bool {
        *self.length() >= SHORTEST.max(4 * self.shrunk.sides[self.axis()]).into()
    }

    /// `None` where even a forecast is beyond the limits.
    fn price(
        &self,
        task: &Task,
        length: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<Option<Price>> {
        // A tiny prime is no quicker than a modulus that has factors.
        let is_tiny = |modulus: &BigUint| *modulus < power::SMALLEST_PRIME.into();
        let mut task = task.clone();
        task.ring.modulus.iter_mut().filter(|own| is_tiny(own)).for_each(|own| *own *= 4u8);
        let Price { seconds, bytes, .. } = match self.plain.price(&task, length, budget) {
            Err(error) if error.kind() == ErrorKind::Limit => return budget.check().map(|()| None),
            price => price?,
        };
        // Each stretch costs about what a plain strip does. Marks spoil its symmetry.
        let stretches = f64::from(self.shrunk.sides[self.axis()]) / self.plain.shortest() as f64;
        let (seconds, bytes) = (2.0 * stretches * seconds, bytes * (1.0 + stretches / 4.0));
        Ok(Some(Price { seconds, bytes, is_unrivalled: false }))
    }

    /// About the seconds of [`Self::best`].
    pub fn seconds_for_best(&self, budget: &Budget) -> Result<f64> {
        let task = Task { ring: Ring::exact(Keep::Most), only: None };
        let price = self.price(&task, None, budget)?.filter(|price| price.bytes.is_finite());
        Ok(price.map_or(f64::INFINITY, |price| price.seconds / 8.0))
    }

    /// The most pieces or the fewest. `None` if there is no placement.
    pub fn best(&self, is_most: bool, budget: &Budget) -> Result<Option<Best>> {
        let chain = Chain::new(self, &Ring::exact(Keep::Total), budget)?;
        best::among(chain, if is_most { 1 } else { -1 }, budget)
    }

    /// The same task, without the numbers of pieces that the long lines rule out. A wall adds a line.
    fn capped(&self, task: &Task) -> Task {
        let most = self.plain.most_pieces().saturating_add(self.query.board.count(Cell::Wall));
        let keep = match task.ring.keep {
            Keep::UpTo(limit) => Keep::UpTo(limit.min(most)),
            keep => keep,
        };
        Task { ring: Ring { keep, ..task.ring.clone() }, ..*task }
    }

    fn count(&self, ring: &Ring, budget: &Budget) -> Result<Counts> {
        let modulus = ring.modulus.as_ref();
        match ring.keep {
            Keep::Total => {
                let total = power::total(&Chain::new(self, ring, budget)?, modulus, budget)?;
                Ok(ring.single(0, total))
            }
            Keep::UpTo(most) => {
                Ok(ring.collect(power::by_size(&Chain::new(self, ring, budget)?, most, budget)?))
            }
            Keep::Most | Keep::Fewest => {
                let Some(best) = self.best(ring.keep == Keep::Most, budget)? else {
                    return Ok(Counts::default());
                };
                // The best placements exist, even if their number is a multiple of the modulus.
                let total = power::total(&best.chain, modulus, budget)?;
                let total = modulus.filter(|_| total.is_zero()).cloned().unwrap_or(total);
                Ok(Counts { size: best.pieces, terms: vec![total] })
            }
        }
    }
}

/// The rows between a mark and a row that repeats. A placed piece closes squares within its reach.
fn clearance(plain: &Strip) -> u32 {
    (plain.margin() + plain.reach) as u32
}

impl Best {
    /// The new pieces of one placement, in no order. Every square of the strip must have a name.
    pub fn placement(&self, budget: &Budget) -> Result<Vec<Square>> {
        self.chain.any_placement(budget)
    }
}

pub(crate) fn offer(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let is_left_to_others = budget.is_for_parts() && query.board.listed_sides().is_ok();
    let strip = (fold == Symmetry::IDENTITY && !is_left_to_others)
        .then(|| MarkedStrip::new(query))
        .flatten();
    let Some(strip) = strip.filter(MarkedStrip::is_long) else { return Ok(None) };
    let task = strip.capped(task);
    let Some(price) = strip.price(&task, Some(strip.length()), budget)? else { return Ok(None) };
    // Numbers by size are not packed into words here.
    let slowness = if let Keep::UpTo(_) = task.ring.keep { 10.0 } else { 1.0 };
    Ok(Some(Job::whole(slowness * price.seconds, price.bytes, move |attempt| {
        let second = attempt.again.then(|| MarkedStrip::of(&strip.query, strip.plain.second()));
        second.flatten().as_ref().unwrap_or(&strip).count(&task.ring, attempt.budget)
    })))
}
