//! A count's remainder modulo one prime, by sweeps that share no code with those that count.
//!
//! A second count that repeats a sweep would repeat a fault in its kernel too. A remainder is one
//! word where the count has many, so far plainer code can afford it. The sweeps here start from the
//! same models as the counting methods. The sum over symmetries and the product over regions are
//! written a second time.

mod hashed;
mod ranked;
mod tally;
#[cfg(test)]
mod tests;

use hashed::Hashed;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use ranked::Ranked;
use tally::{MODULUS_BOUND, Sizes, Tally};

use super::answer::{Count, Remainder, Verification};
use super::methods::{Method, allowance};
use crate::model::Model;
use crate::query::{Query, Region, Task};
use crate::sweep::Keep;
use crate::{Budget, Error, ErrorKind, Result};

/// No counting method picks a prime as large as this one.
const PRIME: u64 = (1 << 62) - 57;

/// The sweep with a hash table is given up after this many times the allowance. Where its forecast
/// is far too low, that of the count mostly was too, and so is the allowance.
const PATIENCE: f64 = 5.0;

impl Verification {
    /// Where the second count only repeated a sweep, also finds the remainder of `count` with code
    /// that shares no kernel with it. That is left out if it would take more than about ten times
    /// as long as the count, or does not fit the memory or half of the time that is left.
    ///
    /// Fails with [`ErrorKind::Check`] if `count` has another remainder.
    ///
    /// ```
    /// use wazir::{Board, Budget, Problem, count::Query};
    ///
    /// let query = Query::new(Problem::new(Board::new(9, 9), "knight".parse()?));
    /// let budget = Budget::default();
    /// let count = query.count(&budget)?;
    /// let how = query.verify(&count, &budget)?.with_remainder(&query, &count, &budget)?;
    /// assert_eq!(how.remainder().map(|remainder| remainder.value()), Some(50929053498909));
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn with_remainder(self, query: &Query, count: &Count, budget: &Budget) -> Result<Self> {
        self.with_remainder_within(f64::INFINITY, query, count, budget)
    }

    /// The same, if that is forecast to take one core `seconds` at most.
    pub(crate) fn with_remainder_within(
        self,
        seconds: f64,
        query: &Query,
        count: &Count,
        budget: &Budget,
    ) -> Result<Self> {
        let mut repeated = self.first.intersection(&self.second);
        if !repeated.any(|method| matches!(method, Method::Sweep | Method::Dense)) {
            return Ok(self);
        }
        let budget = &budget.with_half_the_time();
        let found = query.estimate(budget).and_then(|estimate| {
            let allowed = allowance(estimate.seconds() * budget.threads() as f64);
            find(query, seconds.min(allowed), budget)
        });
        match found {
            Ok(Some(remainder)) if remainder.is_of(count) => {
                Ok(Self { remainder: Some(remainder), ..self })
            }
            Ok(Some(remainder)) => Err(Error::fault(format_args!(
                "the count is {count}, but a separate sweep finds {} for {remainder}",
                remainder.value
            ))),
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            // The count and its repeat stand, and the note will claim no more than those.
            Ok(None) | Err(_) => Ok(self),
        }
    }
}

enum Sweep {
    Ranked(Ranked),
    Hashed(Hashed),
}

/// A region, and the number that are like it.
struct Factor {
    model: Model,
    copies: usize,
    sweep: Sweep,
}

/// The remainder of the count of `query`, unless that is forecast to take more than `seconds`.
fn find(query: &Query, seconds: f64, budget: &Budget) -> Result<Option<Remainder>> {
    let query = query.simplified()?;
    let (classes, Some(task)) = (query.classes(budget)?, query.task(None)?) else {
        return Ok(None);
    };
    let symmetries: u64 = classes.iter().map(|&(_, size)| u64::from(size)).sum();
    let Some(tally) = tally_for(&query, &task, symmetries) else { return Ok(None) };
    // All are planned before any runs, so that nothing is spent on a remainder that is out of reach.
    let (mut terms, mut left, mut room) = (Vec::new(), seconds, budget.clone());
    for (symmetry, size) in classes {
        let mut factors = Vec::new();
        for (region, copies) in query.regions(symmetry, &task, &room)? {
            left -= f64::from(2 * copies.ilog2() + 3) * tally.seconds_to_multiply();
            room = room.less(4 * region.model.bytes() + 128 * region.model.len() as u64);
            let Some((sweep, seconds)) = plan(&region, tally, left, &room)? else {
                return Ok(None);
            };
            left -= seconds;
            factors.push(Factor { model: region.model, copies, sweep });
        }
        terms.push((size, factors));
    }

    let (mut sum, mut patience) = (tally.zero(), PATIENCE * seconds);
    let (stages, mut stage) = (terms.iter().map(|(_, factors)| factors.len()).sum(), 0);
    for (size, factors) in terms {
        let mut product = tally.constant(size.into());
        for Factor { model, copies, sweep } in factors {
            let budget = &room.nth_stage(stage, stages);
            let entry = match sweep {
                Sweep::Ranked(sweep) => sweep.run(&model, tally, budget)?,
                Sweep::Hashed(sweep) => sweep.run(&model, tally, &mut patience, budget)?,
            };
            product = tally.product(&product, &tally.power(&entry, copies));
            stage += 1;
        }
        tally.add(&mut sum, &product, 0);
    }
    mean(&query, &sum, symmetries, tally).map(Some)
}

/// `None` if the user's modulus is too large for a word.
fn tally_for(query: &Query, task: &Task, symmetries: u64) -> Option<Tally> {
    let sizes = match (task.ring.keep, task.only) {
        (_, Some(size)) => Sizes::UpTo(size),
        (Keep::Total, None) => Sizes::Any,
        (Keep::UpTo(_), None) => Sizes::AtPoint,
        (Keep::Most, None) => Sizes::Most,
        (Keep::Fewest, None) => Sizes::Fewest,
    };
    // A user's modulus may share a factor with the number of symmetries, which must divide the sum.
    let modulus = query.modulus.as_ref().map_or(Some(PRIME), |m| (m * symmetries).to_u64())?;
    (modulus < MODULUS_BOUND).then_some(Tally { sizes, modulus })
}

/// The quicker of the two sweeps, and its seconds.
fn plan(
    region: &Region,
    tally: Tally,
    seconds: f64,
    budget: &Budget,
) -> Result<Option<(Sweep, f64)>> {
    let (model, embedding) = (&region.model, &*region.embedding);
    let ranked = Ranked::plan(model, embedding, tally, seconds, budget)?;
    let to_beat = ranked.as_ref().map_or(seconds, |ranked| ranked.seconds);
    Ok(match Hashed::plan(model, embedding, tally, to_beat, budget)? {
        Some(hashed @ Hashed { seconds, .. }) => Some((Sweep::Hashed(hashed), seconds)),
        None => ranked.map(|ranked| (Sweep::Ranked(ranked), to_beat)),
    })
}

/// From Burnside's `sum` to the remainder of the count.
fn mean(query: &Query, sum: &[u64], symmetries: u64, tally: Tally) -> Result<Remainder> {
    let point = (tally.sizes == Sizes::AtPoint).then(|| tally.point());
    // Placed pieces are in no model, but the index of a count by size has them.
    let mut whole = tally.zero();
    tally.add(&mut whole, sum, point.map_or(0, |_| query.placed()));
    let sum = whole[whole.len() - 1];
    let (modulus, value) = if query.modulus.is_some() {
        (tally.modulus / symmetries, sum.is_multiple_of(symmetries).then(|| sum / symmetries))
    } else {
        let inverse = BigUint::from(symmetries).modinv(&PRIME.into());
        (PRIME, inverse.and_then(|inverse| (inverse * sum % PRIME).to_u64()))
    };
    let value = value.ok_or_else(|| Error::fault("the symmetries do not divide the remainder"))?;
    Ok(Remainder { modulus, point: point.map(|point| point % modulus), value })
}
