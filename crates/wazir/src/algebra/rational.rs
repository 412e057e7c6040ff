//! Sequences that obey a linear recurrence, as generating functions.

use std::collections::VecDeque;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::modular::{Lift, Massey, Prime};
use super::product::{longest, product};
use crate::{Budget, Result};

/// Σ a(n)·xⁿ as a quotient. Coefficients run from x⁰ up, and the denominator starts with 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rational {
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
}

fn trimmed(mut polynomial: Vec<BigInt>) -> Vec<BigInt> {
    polynomial.truncate(polynomial.iter().rposition(|c| !c.is_zero()).map_or(0, |last| last + 1));
    polynomial
}

pub(super) fn times(a: &[BigInt], b: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
    product(a, b, 0..a.len() + b.len(), budget).map(trimmed)
}

impl Rational {
    pub fn new(numerator: Vec<BigInt>, denominator: Vec<BigInt>) -> Self {
        Self { numerator: trimmed(numerator), denominator: trimmed(denominator) }
    }

    /// The sequence that is 0 after these terms.
    pub fn finite(terms: Vec<BigInt>) -> Self {
        Self::new(terms, vec![BigInt::one()])
    }

    /// The shortest recurrence that all of `terms` obey, with whole coefficients.
    ///
    /// It is the sequence's own if that has one of half their number or less.
    pub fn of_terms(terms: &[BigInt], budget: &Budget) -> Result<Self> {
        // By Cramer's rule and Hadamard's bound, no whole coefficient needs more primes than this.
        let primes = terms.len() * (longest(terms) as usize / 60 + 2) + 4;
        let modulo =
            |prime: Prime| Massey::of(prime, terms.iter().map(|term| prime.reduce(term)), budget);
        let confirm = |denominator: &[BigInt]| {
            let numerator = trimmed(product(terms, denominator, 0..terms.len(), budget)?);
            let holds = numerator.len() < denominator.len();
            Ok(holds.then(|| Self::new(numerator, denominator.to_vec())))
        };
        Lift::default().complete(primes, modulo, confirm, |_| Ok(()), budget)
    }

    /// Without a last 0, so it is empty if every term is 0.
    pub fn numerator(&self) -> &[BigInt] {
        &self.numerator
    }

    pub fn denominator(&self) -> &[BigInt] {
        &self.denominator
    }

    /// The first index from which the recurrence gives every term.
    pub fn length(&self) -> usize {
        self.numerator.len().max(self.denominator.len() - 1)
    }

    /// a(0), a(1), … without end.
    pub fn terms(&self) -> Expansion {
        self.terms_modulo(None)
    }

    pub fn terms_modulo(&self, modulus: Option<BigInt>) -> Expansion {
        Expansion { series: self.clone(), modulus, latest: VecDeque::new(), index: 0 }
    }

    /// The same sequence with no common factor above and below.
    pub fn in_lowest_terms(self, budget: &Budget) -> Result<Self> {
        let modulo = |prime: Prime| {
            let reduced = |all: &[BigInt]| Vec::from_iter(all.iter().map(|c| prime.reduce(c)));
            let (numerator, recurrence) =
                (reduced(&self.numerator), reduced(&self.denominator[1..]));
            let mut terms: Vec<u64> = Vec::new();
            for index in 0..2 * self.length() {
                budget.check()?;
                let earlier =
                    prime.dot(recurrence.iter().copied().zip(terms.iter().rev().copied()));
                terms.push(prime.minus(numerator.get(index).copied().unwrap_or(0), earlier));
            }
            Massey::of(prime, terms, budget)
        };
        // A common factor would shorten the recurrence modulo every prime.
        if modulo(Prime::MERSENNE)?.length() == self.length() {
            return Ok(self);
        }
        let confirm = |denominator: &[BigInt]| {
            // If the new denominator is right, the old one divides this product.
            let crossed = times(&self.numerator, denominator, budget)?;
            let quotient = Self::new(crossed.clone(), self.denominator.clone());
            let numerator: Vec<BigInt> = quotient.terms().take(denominator.len() - 1).collect();
            let is_equal = times(&numerator, &self.denominator, budget)? == crossed;
            Ok(is_equal.then(|| Self::new(numerator, denominator.to_vec())))
        };
        Lift::default().complete(usize::MAX, modulo, confirm, |_| Ok(()), budget)
    }
}

/// The terms of a series in turn.
pub(crate) struct Expansion {
    series: Rational,
    modulus: Option<BigInt>,
    latest: VecDeque<BigInt>,
    /// Of the next term.
    pub index: usize,
}

impl Iterator for Expansion {
    type Item = BigInt;

    fn next(&mut self) -> Option<BigInt> {
        let Rational { numerator, denominator } = &self.series;
        let earlier: BigInt = self.latest.iter().zip(&denominator[1..]).map(|(a, c)| a * c).sum();
        let term = numerator.get(self.index).cloned().unwrap_or_default() - earlier;
        let term = self.modulus.iter().fold(term, |term, modulus| term.mod_floor(modulus));
        self.latest.truncate(denominator.len() - 1);
        self.latest.push_front(term.clone());
        self.index += 1;
        Some(term)
    }
}
