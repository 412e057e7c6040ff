//! New sequences from those that obey a recurrence. Only those said to be are in lowest terms.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::Rational;
use super::rational::times;
use crate::{Budget, Result};

fn sum(mut a: Vec<BigInt>, b: impl IntoIterator<Item = BigInt>) -> Vec<BigInt> {
    for (power, coefficient) in b.into_iter().enumerate() {
        match a.get_mut(power) {
            Some(own) => *own += coefficient,
            None => a.push(coefficient),
        }
    }
    a
}

impl Rational {
    /// The sequence that has `first` before these terms. It stays in lowest terms.
    pub fn after(&self, first: &[BigInt], budget: &Budget) -> Result<Self> {
        let later = first.iter().map(|_| BigInt::ZERO).chain(self.numerator().iter().cloned());
        let numerator = sum(times(first, self.denominator(), budget)?, later);
        Ok(Self::new(numerator, self.denominator().to_vec()))
    }

    /// The sum, term by term.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        if self.denominator() == other.denominator() {
            let numerator = sum(self.numerator().to_vec(), other.numerator().to_vec());
            return Ok(Self::new(numerator, self.denominator().to_vec()));
        }
        let crossed = |a: &Self, b: &Self| times(a.numerator(), b.denominator(), budget);
        let denominator = times(self.denominator(), other.denominator(), budget)?;
        Ok(Self::new(sum(crossed(self, other)?, crossed(other, self)?), denominator))
    }

    /// Each term times `factor`.
    pub fn times(&self, factor: u32) -> Self {
        Self::new(
            self.numerator().iter().map(|c| c * factor).collect(),
            self.denominator().to_vec(),
        )
    }

    /// Each term over `divisor`, if all those are whole numbers.
    pub fn over(&self, divisor: usize) -> Option<Self> {
        let quotients = self.numerator().iter().map(|coefficient| {
            let (quotient, remainder) = coefficient.div_rem(&divisor.into());
            remainder.is_zero().then_some(quotient)
        });
        Some(Self::new(quotients.collect::<Option<_>>()?, self.denominator().to_vec()))
    }

    /// The sequence with a(n) at `scale`·n + `offset`, and 0 elsewhere.
    pub fn spread(&self, scale: usize, offset: usize) -> Self {
        let spread = |coefficients: &[BigInt], offset: usize| {
            let mut all = vec![BigInt::ZERO; offset + scale * coefficients.len()];
            let places = all.iter_mut().skip(offset).step_by(scale);
            places.zip(coefficients).for_each(|(place, c)| place.clone_from(c));
            all
        };
        Self::new(spread(self.numerator(), offset), spread(self.denominator(), 0))
    }

    /// The sequence of a(`scale`·n + `offset`), in lowest terms.
    pub fn section(&self, scale: usize, offset: usize, budget: &Budget) -> Result<Self> {
        let pick =
            |n: usize, term| (n >= offset && (n - offset).is_multiple_of(scale)).then_some(term);
        self.picked(offset + 2 * scale * self.length(), pick, budget)
    }

    /// About the seconds of a [`Self::section`], from the growth of the first terms.
    pub fn section_price(&self, scale: usize) -> f64 {
        let bits = self.numerator().iter().chain(self.denominator()).map(BigInt::bits).max();
        let (length, words) =
            (self.length() as f64, scale as f64 * bits.unwrap_or(0) as f64 / 16.0);
        length * length * (2e-7 * scale as f64 + 1e-9 * words * words)
    }

    /// With 0 for each term that is not kept, in lowest terms. From `start` on, `is_kept` has `period`.
    pub fn masked(
        &self,
        [start, period]: [usize; 2],
        is_kept: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        // The product with a sequence of this period has so many times the roots.
        let varies = (1..period).any(|n| is_kept(start + n) != is_kept(start));
        let length = start + self.length() * if varies { period } else { 1 };
        self.picked(
            2 * length,
            |n, term| Some(if is_kept(n) { term } else { BigInt::ZERO }),
            budget,
        )
    }

    /// The recurrence of what `pick` makes of the terms before `end`.
    fn picked(
        &self,
        end: usize,
        pick: impl Fn(usize, BigInt) -> Option<BigInt>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut taken = Vec::new();
        for (n, term) in self.terms().enumerate().take(end) {
            budget.check()?;
            budget.require(term.bits() / 2 * taken.len() as u64, || "the terms".into())?;
            taken.extend(pick(n, term));
        }
        Self::of_terms(&taken, budget)
    }
}
