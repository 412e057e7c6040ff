//! Polynomials in m and n with rational coefficients.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Pow, Zero};

/// A variable. As a number, it indexes a pair of exponents or of arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Letter {
    M,
    N,
}

impl Letter {
    pub const BOTH: [Self; 2] = [Self::M, Self::N];

    pub fn name(self) -> &'static str {
        ["m", "n"][self as usize]
    }

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// Whole coefficients over one positive denominator, in lowest terms, so that `==` is equality.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Polynomial {
    /// By the exponents of m and n. No coefficient is 0.
    terms: BTreeMap<[u32; 2], BigInt>,
    denominator: BigInt,
}

impl Polynomial {
    /// The sum of `terms`, over a positive `denominator`.
    pub fn new(terms: impl IntoIterator<Item = ([u32; 2], BigInt)>, denominator: BigInt) -> Self {
        let mut sums: BTreeMap<[u32; 2], BigInt> = BTreeMap::new();
        for (powers, coefficient) in terms {
            *sums.entry(powers).or_default() += coefficient;
        }
        sums.retain(|_, coefficient| !coefficient.is_zero());
        let common = sums.values().fold(denominator.clone(), |common, c| common.gcd(c));
        sums.values_mut().for_each(|coefficient| *coefficient /= &common);
        Self { terms: sums, denominator: denominator / common }
    }

    /// The exponents and the coefficient of each term of the numerator.
    pub fn terms(&self) -> impl DoubleEndedIterator<Item = ([u32; 2], BigInt)> {
        self.terms.iter().map(|(&powers, coefficient)| (powers, coefficient.clone()))
    }

    pub fn denominator(&self) -> &BigInt {
        &self.denominator
    }

    pub fn degree(&self, letter: Letter) -> u32 {
        self.terms.keys().map(|powers| powers[letter as usize]).max().unwrap_or(0)
    }

    /// The value, if it is a whole number.
    pub fn at(&self, [m, n]: &[BigInt; 2]) -> Option<BigInt> {
        let terms = self.terms.iter().map(|(&[i, j], c)| c * Pow::pow(m, i) * Pow::pow(n, j));
        let (value, remainder) = terms.sum::<BigInt>().div_rem(&self.denominator);
        remainder.is_zero().then_some(value)
    }

    /// The polynomial in n that is left when m is given.
    pub fn with_m(&self, m: u64) -> Self {
        let terms = self.terms().map(|([i, j], c)| ([0, j], c * BigInt::from(m).pow(i)));
        Self::new(terms, self.denominator.clone())
    }

    /// With m and n exchanged.
    pub fn transposed(&self) -> Self {
        Self::new(self.terms().map(|([i, j], c)| ([j, i], c)), self.denominator.clone())
    }

    /// Times `numerator / denominator`.
    pub fn scaled(&self, numerator: u64, denominator: u64) -> Self {
        let terms = self.terms().map(|(powers, c)| (powers, c * numerator));
        Self::new(terms, &self.denominator * denominator)
    }

    /// The constant term of the numerator.
    pub fn constant(&self) -> BigInt {
        self.terms.get(&[0, 0]).cloned().unwrap_or_default()
    }

    /// The quotient by `scale`·`letter` + `shift`, if nothing remains. The two must be coprime.
    pub fn divided(&self, letter: Letter, scale: i64, shift: i64) -> Option<Self> {
        let (mut rest, mut quotient) = (self.terms.clone(), Vec::new());
        while let Some((mut powers, coefficient)) = rest.pop_last() {
            if coefficient.is_zero() {
                continue;
            }
            powers[letter as usize] = powers[letter as usize].checked_sub(1)?;
            // By Gauss's lemma, a quotient would have whole coefficients.
            let (term, remainder) = coefficient.div_rem(&scale.into());
            if !remainder.is_zero() {
                return None;
            }
            *rest.entry(powers).or_default() -= &term * shift;
            quotient.push((powers, term));
        }
        Some(Self::new(quotient, self.denominator.clone()))
    }
}
