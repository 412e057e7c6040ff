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
        let how = Verification { first: self.methods.clone(), second: again.methods.clone() };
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
}

impl Verification {
    /// Whether the second count shares no method with the first.
    pub fn used_other_methods(&self) -> bool {
        self.first.is_disjoint(&self.second)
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
