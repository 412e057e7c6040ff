//! What counting gives back.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;

use super::methods::Method;
use crate::job::{SHORT, long_decimal};
use crate::{Budget, Error, Result};

/// An exact count. It displays as its values, split by spaces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub(super) values: Vec<BigUint>,
    pub(super) methods: BTreeSet<Method>,
}

impl Count {
    pub(crate) fn of(value: BigUint, method: Method) -> Self {
        Self { values: vec![value], methods: [method].into() }
    }

    /// The one count; or for [`Pieces::Each`](super::Pieces::Each) those of 0, 1, 2, … pieces, up
    /// to the most that any placement has. Never empty.
    pub fn values(&self) -> &[BigUint] {
        &self.values
    }

    /// The methods that gave it.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.methods.iter().copied()
    }

    /// The values in decimal. Writing out millions of digits takes time, so unlike `to_string` this
    /// uses the budget's threads, and stops when its time is up.
    pub fn decimal(&self, budget: &Budget) -> Result<Vec<String>> {
        if self.values.iter().map(BigUint::bits).sum::<u64>() < SHORT {
            return Ok(self.values.iter().map(BigUint::to_string).collect());
        }
        budget.each(self.values.len(), |index| long_decimal(&self.values[index], budget))
    }

    /// Fails unless `again`, a second count, has the same values.
    pub(super) fn confirmed_by(&self, again: &Self) -> Result<Verification> {
        let (first, second) = (self.methods.clone(), again.methods.clone());
        let how = Verification { first, second, remainder: None };
        if again.values == self.values {
            return Ok(how);
        }
        Err(Error::fault(format_args!("two counts differ, {self} and {again} ({how})")))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut values = self.values.iter();
        values.next().map_or(Ok(()), |first| write!(f, "{first}"))?;
        values.try_for_each(|value| write!(f, " {value}"))
    }
}

/// How a count was confirmed. It displays as a phrase that says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verification {
    pub(super) first: BTreeSet<Method>,
    pub(super) second: BTreeSet<Method>,
    pub(super) remainder: Option<Remainder>,
}

impl Verification {
    /// Whether the second count shares no method with the first.
    pub fn used_other_methods(&self) -> bool {
        self.first.is_disjoint(&self.second)
    }

    /// The methods of the second count, which gave the whole of every value again.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.second.iter().copied()
    }

    /// The remainder that a separate sweep confirmed, if [`Self::with_remainder`] ran one.
    pub fn remainder(&self) -> Option<Remainder> {
        self.remainder
    }
}

/// What a separate sweep found of a count. It displays as a phrase that says what that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remainder {
    pub(super) modulus: u64,
    pub(super) point: Option<u64>,
    pub(super) value: u64,
}

impl Remainder {
    /// The prime 2⁶² − 57, or the query's own modulus if it has one.
    pub fn modulus(&self) -> u64 {
        self.modulus
    }

    /// For [`Pieces::Each`](super::Pieces::Each), a number x. The remainder is then that of the sum
    /// over k of xᵏ times the count of k pieces.
    pub fn point(&self) -> Option<u64> {
        self.point
    }

    /// The remainder itself.
    pub fn value(&self) -> u64 {
        self.value
    }

    pub(super) fn is_of(&self, count: &Count) -> bool {
        let step = |sum: BigUint, value| (sum * self.point.unwrap_or(1) + value) % self.modulus;
        count.values.iter().rev().fold(BigUint::ZERO, step) == self.value.into()
    }
}

/// What a count would take. The figures are rough: a factor of three either way is common.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(super) methods: BTreeSet<Method>,
    pub(super) bytes: f64,
    pub(super) seconds: f64,
    pub(super) covers_one_stage: bool,
}

impl Estimate {
    /// The methods that would run.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.methods.iter().copied()
    }

    /// The memory at its peak. It may be more than the budget has.
    pub fn bytes(&self) -> f64 {
        self.bytes
    }

    /// The time on the budget's threads.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether the time is only that of one stage. A search for the most or the fewest pieces tries
    /// one number after another, and can't know how many longer stages will follow.
    pub fn covers_one_stage(&self) -> bool {
        self.covers_one_stage
    }

    pub(super) fn over(self, threads: usize) -> Self {
        Self { seconds: self.seconds / threads as f64, ..self }
    }
}
