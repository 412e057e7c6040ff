//! What counting gives back.

use std::collections::BTreeSet;
use std::fmt;

use num_bigint::BigUint;

use crate::budget::Bytes;
use crate::job::Method;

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
    /// The one count; or for [`Pieces::Each`](super::Pieces::Each) those of 0, 1, 2, … pieces, up
    /// to the most that any placement has. Never empty.
    pub fn values(&self) -> &[BigUint] {
        &self.values
    }

    /// The methods that gave it.
    pub fn methods(&self) -> impl Iterator<Item = Method> {
        self.methods.iter().copied()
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
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bytes, seconds) = (Need(self.bytes), Seconds(self.seconds));
        write!(f, "{}: {bytes}, and {seconds}", joined(&self.methods))
    }
}

/// A rough amount of memory, as messages show it.
pub(super) struct Need(pub f64);

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            bytes if bytes < 1e21 => write!(f, "about {}", Bytes(bytes.ceil())),
            _ => f.write_str("more memory than any machine has"),
        }
    }
}

/// A rough time, as messages show it.
pub(super) struct Seconds(pub f64);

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
