//! The last step of a count: from Burnside's sum, by size, to the numbers asked for.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::query::{Query, Task};
use crate::sweep::{Counts, Keep, Ring};
use crate::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::count) struct Reading {
    pub sizes: Sizes,
    pub modulus: Option<BigUint>,
}

/// Which numbers of new pieces are asked about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::count) enum Sizes {
    #[default]
    All,
    Most,
    Fewest,
    Exactly(usize),
    /// The answer starts with a 0 for each placed piece.
    Each {
        placed: usize,
    },
}

impl Reading {
    pub fn new(query: &Query, task: &Task) -> Self {
        let sizes = match (task.ring.keep, task.only) {
            (_, Some(size)) => Sizes::Exactly(size),
            (Keep::Total, _) => Sizes::All,
            (Keep::Most, _) => Sizes::Most,
            (Keep::Fewest, _) => Sizes::Fewest,
            (Keep::UpTo(_), _) => Sizes::Each { placed: query.placed() },
        };
        Self { sizes, modulus: query.modulus.clone() }
    }

    pub fn is_each(&self) -> bool {
        matches!(self.sizes, Sizes::Each { .. })
    }

    pub fn is_extreme(&self) -> bool {
        matches!(self.sizes, Sizes::Most | Sizes::Fewest)
    }

    /// The arithmetic of a sum over so many symmetries.
    pub fn ring(&self, symmetries: u32) -> Ring {
        let keep = match self.sizes {
            Sizes::All => Keep::Total,
            Sizes::Most => Keep::Most,
            Sizes::Fewest => Keep::Fewest,
            Sizes::Exactly(size) => Keep::UpTo(size),
            Sizes::Each { .. } => Keep::UpTo(usize::MAX),
        };
        Ring { keep, modulus: self.modulus.as_ref().map(|modulus| modulus * symmetries) }
    }

    pub fn values(&self, sum: Counts, symmetries: u32) -> Result<Vec<BigUint>> {
        let sums = match self.sizes {
            _ if sum.is_zero() => return Ok(vec![BigUint::ZERO]),
            Sizes::Exactly(size) => vec![sum.term(size)],
            Sizes::Each { placed } => [vec![BigUint::ZERO; placed], sum.terms].concat(),
            _ => sum.terms,
        };
        let values = sums.into_iter().map(|sum| match sum.div_rem(&symmetries.into()) {
            (_, left) if !left.is_zero() => Err(Error::fault("Burnside's sum left a remainder")),
            (mean, _) => Ok(self.modulus.iter().fold(mean, |mean, modulus| mean % modulus)),
        });
        values.collect()
    }
}
