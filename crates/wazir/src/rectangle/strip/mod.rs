//! Counts on plain strips of every length, by the recurrence of their transfer matrix.
//!
//! Far from both ends, every row does the same to the states of a sweep. So a short strip is swept
//! to its middle from both ends, and any number of rows can be put in there:
//!
//! ```text
//!     . W . .   . . . . . .   W . . .
//!     . . . W   . . . . . .   . . W .
//!      head       row, t times   tail
//! ```
//!
//! The count head · rowᵗ · tail obeys a linear recurrence in t, which gives a far term in time
//! that grows with the digits of t.

mod extreme;
mod law;
mod layers;
pub(crate) mod marked;
mod pieces;
mod price;
mod recurrence;
mod sample;
mod transfer;

use law::FarTerm;
pub(crate) use law::Law;
use num_traits::ToPrimitive;
use price::Price;
pub(crate) use sample::Strip;

use crate::algebra::modular::Prime;
use crate::geometry::Symmetry;
use crate::job::{Attempt, Job};
use crate::query::{Query, Task};
use crate::rectangle::saving::Saving;
use crate::sweep::{Keep, Ring};
use crate::{Budget, ErrorKind, Result};

/// The loops whose work a checkpoint keeps. The transfer matrix is built anew.
enum Loop {
    Pieces,
    Terms,
    Primes,
    Confirming,
    Halving,
}

impl Strip {
    /// How the exact count goes on from `length` rows, a [`Self::step`] at a time.
    pub fn law(&self, length: u64, task: &Task, budget: &Budget) -> Result<Law> {
        let (sample, attempt) = (self.sample(length, budget)?, budget.into());
        Law::new(&sample, &self.capped(task), None, &Saving::new(&attempt), budget)
    }

    /// No strip holds more, however long it is.
    pub fn most_pieces(&self) -> usize {
        self.capacity.map_or(usize::MAX, |capacity| capacity as usize)
    }

    /// The same task, without the numbers of pieces that the long lines rule out.
    fn capped(&self, task: &Task) -> Task {
        let keep = match task.ring.keep {
            Keep::UpTo(most) => Keep::UpTo(most.min(self.most_pieces())),
            keep => keep,
        };
        Task { ring: Ring { keep, ..task.ring.clone() }, ..*task }
    }

    /// The modulus, if the recurrence is best found modulo that alone. Round a ring, the states
    /// are too many for the proof that this takes.
    fn prime(&self, task: &Task) -> Option<Prime> {
        Prime::new(task.ring.modulus.as_ref()?.to_u64()?).filter(|_| !self.is_ring())
    }
}

pub(crate) fn offer(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let size = &query.board.span();
    let (is_upright, length) = (size.rows >= size.cols, (&size.rows).max(&size.cols).clone());
    let is_plain = query.board.is_plain()
        && !query.has_targets()
        && !fold.transposes
        && query.board.can_stretch();
    let width = (&size.rows).min(&size.cols).to_u64().filter(|_| is_plain);
    let strip = width.and_then(|width| Strip::new(query, fold, is_upright, width).ok());
    let is_long = |strip: &Strip| length >= (2 * strip.shortest() + 16).max(2 * strip.width).into();
    let Some(strip) = strip.filter(is_long) else { return Ok(None) };
    let task = strip.capped(task);
    let Price { seconds, bytes, is_unrivalled } = match strip.price(&task, Some(&length), budget) {
        Err(error) if error.kind() == ErrorKind::Limit => return budget.check().map(|()| None),
        price => price?,
    };
    let job = Job::whole(seconds, bytes, move |attempt: &Attempt| {
        let (strip, budget) =
            (if attempt.again { &strip.second() } else { &strip }, attempt.budget);
        let (saving, later) = (&Saving::new(attempt), &budget.stage(0.5, 1.0));
        if let Some(far) = FarTerm::resume(saving) {
            return far.counts(&task.ring, saving, later);
        }
        let repeats = (&length - strip.shortest()) / strip.step();
        let short = (&length - &repeats * strip.step()).to_u64().unwrap_or(u64::MAX);
        let (sample, prime) = (strip.sample(short, budget)?, strip.prime(&task));
        let law = Law::new(&sample, &task, prime, saving, &budget.stage(0.0, 0.5))?;
        law.at(&repeats, &task, saving, later)
    });
    Ok(Some(Job { is_unrivalled, ..job }))
}
