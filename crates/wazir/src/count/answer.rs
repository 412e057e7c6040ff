//! What counting gives back.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;

use super::methods::Method;
use crate::budget::Bytes;
use crate::job::long_quotient;
use crate::sweep::long_product;
use crate::{Budget, Error, Result};

fn joined(methods: &BTreeSet<Method>) -> String {
    methods.iter().map(Method::to_string).collect::<Vec<_>>().join(" and ")
}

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
        budget.each(self.values.len(), |index| {
            if self.values[index].bits() < SHORT {
                return Ok(self.values[index].to_string());
            }
            let mut powers = vec![BigUint::from(10u32).pow(DIGITS as u32)];
            while 2 * powers[powers.len() - 1].bits() <= self.values[index].bits() {
                let last = &powers[powers.len() - 1];
                powers.push(long_product(last, last, budget)?);
            }
            decimal(&self.values[index], &powers, budget)
        })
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

/// A number of fewer bits is written out in a moment.
const SHORT: u64 = 1 << 19;
const DIGITS: usize = 16;

/// Splits at the last of `powers`, which are 10^[`DIGITS`] and its repeated squares.
fn decimal(number: &BigUint, powers: &[BigUint], budget: &Budget) -> Result<String> {
    let Some((power, lower)) = powers.split_last().filter(|_| number.bits() >= SHORT) else {
        return Ok(number.to_string());
    };
    if number < power {
        return decimal(number, lower, budget);
    }
    let (high, low) = long_quotient(number, power, budget)?;
    let (high, low) =
        budget.join(|| decimal(&high, lower, budget), || decimal(&low, lower, budget));
    let low = low?;
    Ok(high? + &"0".repeat((DIGITS << lower.len()) - low.len()) + &low)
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

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let again = self.second.iter().map(|method| match method {
            _ if !self.first.contains(method) => method.to_string(),
            Method::Bound => "the same bound".into(),
            Method::Formula => format!("{method} in another form"),
            Method::Sweep => format!("{method} in another order with other arithmetic"),
            _ => format!("{method} in another order"),
        });
        let again = again.collect::<Vec<_>>().join(" and ");
        write!(f, "counted by {}, and again by {again}", joined(&self.first))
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

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bytes, seconds) = (Need(self.bytes), Seconds(self.seconds));
        write!(f, "{}: {bytes}, and {seconds}", joined(&self.methods))?;
        if self.covers_one_stage {
            f.write_str(" for one stage of the search; later stages may take far longer")?;
        }
        Ok(())
    }
}

/// A rough amount of memory, as messages show it.
pub(crate) struct Need(pub f64);

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes if bytes < 1e21 => write!(f, "about {}", Bytes(bytes.ceil())),
            _ => f.write_str("more memory than any machine has"),
        }
    }
}

/// A rough time, as messages show it.
pub(crate) struct Seconds(pub f64);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0)];
        let mut units = units.into_iter().chain([("minutes", 60.0), ("seconds", 1.0)]);
        match units.find(|(_, length)| self.0 >= 2.0 * length) {
            None if self.0 < 1.0 => f.write_str("under a second"),
            None => f.write_str("about a second"),
            Some((unit, length)) if self.0 / length < 1e4 => {
                write!(f, "about {:.0} {unit}", self.0 / length)
            }
            Some(_) => f.write_str("more than 10000 years"),
        }
    }
}
