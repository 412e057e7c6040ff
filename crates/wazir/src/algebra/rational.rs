//! Sequences that obey a linear recurrence, as generating functions.

use std::collections::VecDeque;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::far_term::product;
use super::modular::{Massey, Prime, lift};
use crate::{Budget, Error, Result};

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

fn times(a: &[BigInt], b: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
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
        let longest = terms.iter().map(BigInt::bits).max().unwrap_or(0);
        let mut primes = 0..terms.len() as u64 * (longest / 60 + 2) + 4;
        let modulo = |prime: Prime| match primes.next() {
            Some(_) => Massey::of(prime, terms.iter().map(|term| prime.reduce(term)), budget),
            None => Err(Error::limit("no recurrence with whole coefficients fits the terms")),
        };
        lift(modulo, |denominator| {
            let numerator = trimmed(product(terms, denominator, 0..terms.len(), budget)?);
            let holds = numerator.len() < denominator.len();
            Ok(holds.then(|| Self::new(numerator, denominator.to_vec())))
        })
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
    pub fn terms(&self) -> impl Iterator<Item = BigInt> {
        let mut latest: VecDeque<BigInt> = VecDeque::new();
        (0..).map(move |index| {
            let earlier: BigInt =
                latest.iter().zip(&self.denominator[1..]).map(|(a, c)| a * c).sum();
            let term = self.numerator.get(index).cloned().unwrap_or_default() - earlier;
            latest.truncate(self.denominator.len() - 1);
            latest.push_front(term.clone());
            term
        })
    }

    /// The sum of two sequences.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut sum = times(&self.numerator, &other.denominator, budget)?;
        let more = times(&other.numerator, &self.denominator, budget)?;
        sum.resize(sum.len().max(more.len()), BigInt::zero());
        sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        Ok(Self::new(sum, times(&self.denominator, &other.denominator, budget)?))
    }

    /// The same sequence with no common factor above and below.
    pub fn in_lowest_terms(self, budget: &Budget) -> Result<Self> {
        let modulo = |prime: Prime| {
            let reduced = |all: &[BigInt]| Vec::from_iter(all.iter().map(|c| prime.reduce(c)));
            let (numerator, recurrence) =
                (reduced(&self.numerator), reduced(&self.denominator[1..]));
            let mut terms: Vec<u64> = Vec::new();
            for index in 0..2 * self.length() {
                let earlier =
                    prime.dot(recurrence.iter().copied().zip(terms.iter().rev().copied()));
                terms.push(prime.minus(numerator.get(index).copied().unwrap_or(0), earlier));
            }
            Massey::of(prime, terms, budget)
        };
        lift(modulo, |denominator| {
            if denominator.len() > self.length() {
                return Ok(Some(self.clone()));
            }
            // If the new denominator is right, the old one divides this product.
            let crossed = times(&self.numerator, denominator, budget)?;
            let quotient = Self::new(crossed.clone(), self.denominator.clone());
            let numerator: Vec<BigInt> = quotient.terms().take(denominator.len() - 1).collect();
            let is_equal = times(&numerator, &self.denominator, budget)? == crossed;
            Ok(is_equal.then(|| Self::new(numerator, denominator.to_vec())))
        })
    }

    /// The sequence of a(`scale`·n + `offset`).
    pub fn section(&self, scale: usize, offset: usize, budget: &Budget) -> Result<Self> {
        let terms = self.terms().map(|term| budget.check().map(|()| term));
        let mut taken = Vec::new();
        for (index, term) in terms.enumerate().take(offset + 2 * scale * self.length()) {
            let term = term?;
            if index >= offset && (index - offset).is_multiple_of(scale) {
                budget.require(term.bits() / 2 * taken.len() as u64, || "the terms".into())?;
                taken.push(term);
            }
        }
        Self::of_terms(&taken, budget)
    }
}
