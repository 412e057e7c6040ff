//! Numbers of placements by size, and the arithmetic that joins them.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::algebra::long_product;
use crate::{Budget, Result};

/// Which sizes of placement are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    /// None: one number for all.
    Total,
    /// Each size up to this one.
    UpTo(usize),
    /// The largest size alone.
    Most,
    /// The smallest size alone.
    Fewest,
}

/// `terms[i]` placements of `size + i` pieces. The last term is never 0.
///
/// `size` is 0 except for [`Keep::Most`] and [`Keep::Fewest`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Counts {
    pub size: BigUint,
    pub terms: Vec<BigUint>,
}

impl Counts {
    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn term(&self, index: usize) -> BigUint {
        self.terms.get(index).cloned().unwrap_or_default()
    }
}

/// How counts are kept. Under a modulus a count lies in `1..=modulus` unless it is truly 0, so
/// that sizes with no placement can still be told from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ring {
    pub keep: Keep,
    pub modulus: Option<BigUint>,
}

impl Ring {
    pub fn exact(keep: Keep) -> Self {
        Self { keep, modulus: None }
    }

    /// The largest size that matters.
    pub fn limit(&self) -> usize {
        if let Keep::UpTo(limit) = self.keep { limit } else { usize::MAX }
    }

    pub fn reduce(&self, count: BigUint) -> BigUint {
        match &self.modulus {
            Some(modulus) if &count > modulus => (count - 1u32) % modulus + 1u32,
            _ => count,
        }
    }

    /// `count` placements of `size` pieces.
    pub fn single(&self, size: usize, count: BigUint) -> Counts {
        if count.is_zero() || size > self.limit() {
            return Counts::default();
        }
        let (size, zeros) = match self.keep {
            Keep::Total => (0, 0),
            Keep::UpTo(_) => (0, size),
            Keep::Most | Keep::Fewest => (size, 0),
        };
        let mut terms = vec![BigUint::ZERO; zeros];
        terms.push(self.reduce(count));
        Counts { size: size.into(), terms }
    }

    /// The empty placement alone.
    pub fn one(&self) -> Counts {
        self.single(0, BigUint::one())
    }

    /// From the numbers of placements of 0, 1, 2, … pieces.
    pub fn collect(&self, mut by_size: Vec<BigUint>) -> Counts {
        let is_some = |count: &BigUint| !count.is_zero();
        let only = match self.keep {
            Keep::Total => return self.single(0, by_size.into_iter().sum()),
            Keep::Most => by_size.iter().rposition(is_some),
            Keep::Fewest => by_size.iter().position(is_some),
            Keep::UpTo(limit) => {
                by_size.truncate(limit.saturating_add(1));
                by_size.truncate(by_size.iter().rposition(is_some).map_or(0, |last| last + 1));
                let terms = by_size.into_iter().map(|count| self.reduce(count)).collect();
                return Counts { size: BigUint::ZERO, terms };
            }
        };
        only.map_or_else(Counts::default, |size| self.single(size, by_size.swap_remove(size)))
    }

    /// Adds the placements of `more` to those of `sum`.
    pub fn add(&self, sum: &mut Counts, more: Counts) {
        if more.is_zero() {
            return;
        }
        if sum.is_zero() || sum.size != more.size {
            if sum.is_zero() || (more.size > sum.size) == (self.keep == Keep::Most) {
                *sum = more;
            }
            return;
        }
        sum.terms.resize(sum.terms.len().max(more.terms.len()), BigUint::ZERO);
        for (term, more) in sum.terms.iter_mut().zip(more.terms) {
            *term = self.reduce(more + &*term);
        }
    }

    /// The placements that join one of `a` to one of `b`.
    pub fn multiply(&self, a: &Counts, b: &Counts, budget: &Budget) -> Result<Counts> {
        if a.is_zero() || b.is_zero() {
            return Ok(Counts::default());
        }
        let length = (a.terms.len() + b.terms.len() - 2).min(self.limit()) + 1;
        let widest = |counts: &Counts| counts.terms.iter().map(BigUint::bits).max().unwrap_or(0);
        let bytes = (length as u64).saturating_mul(32 + (widest(a) + widest(b)) / 8);
        let is_large = bytes > 1 << 12;
        if is_large {
            budget.require(bytes.saturating_mul(4), || "the answer".into())?;
        }
        let mut terms = vec![BigUint::ZERO; length];
        for (i, x) in a.terms.iter().enumerate().filter(|(_, x)| !x.is_zero()) {
            for (term, y) in terms.iter_mut().skip(i).zip(&b.terms) {
                *term += if is_large { long_product(x, y, budget)? } else { x * y };
            }
        }
        terms.truncate(terms.iter().rposition(|term| !term.is_zero()).map_or(0, |last| last + 1));
        let terms = terms.into_iter().map(|term| self.reduce(term)).collect();
        Ok(Counts { size: &a.size + &b.size, terms })
    }

    pub fn power(&self, base: &Counts, exponent: &BigUint, budget: &Budget) -> Result<Counts> {
        (0..exponent.bits()).rev().try_fold(self.one(), |power, bit| {
            let square = self.multiply(&power, &power, budget)?;
            if exponent.bit(bit) { self.multiply(&square, base, budget) } else { Ok(square) }
        })
    }

    /// Multiplies in pairs, so that long numbers meet only at the end.
    pub fn product(&self, mut factors: Vec<Counts>, budget: &Budget) -> Result<Counts> {
        while factors.len() > 1 {
            let pairs = factors.chunks(2).map(|pair| match pair {
                [a, b] => self.multiply(a, b, budget),
                _ => Ok(pair[0].clone()),
            });
            factors = pairs.collect::<Result<_>>()?;
        }
        Ok(factors.pop().unwrap_or_else(|| self.one()))
    }
}
