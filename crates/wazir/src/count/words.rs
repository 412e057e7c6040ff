//! Estimates and verifications in words.

use std::collections::BTreeSet;
use std::fmt;

use super::answer::{Estimate, Remainder, Verification};
use super::methods::Method;
use crate::budget::Bytes;

fn joined(methods: &BTreeSet<Method>) -> String {
    methods.iter().map(Method::to_string).collect::<Vec<_>>().join(" and ")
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
        write!(f, "counted by {}, and again by {again}", joined(&self.first))?;
        self.remainder.map_or(Ok(()), |found| write!(f, "; a separate sweep confirms {found}"))
    }
}

impl fmt::Display for Remainder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.point {
            None => write!(f, "the remainder modulo {}", self.modulus),
            Some(x) => write!(f, "the polynomial's value at {x} modulo {}", self.modulus),
        }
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
