//! The shortest recurrence modulo a prime (Berlekamp and Massey), and its lift to the integers.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::{Budget, Error, Result};

/// A prime below 2^62, so that sixteen products fit 128 bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prime(u64);

impl Prime {
    pub const MERSENNE: Self = Self((1 << 61) - 1);

    /// By Miller and Rabin's test, with bases that decide every number of 64 bits.
    pub fn new(number: u64) -> Option<Self> {
        let this = (2..1 << 62).contains(&number).then_some(Self(number))?;
        let twos = (number - 1).trailing_zeros();
        let passes = |base: u64| {
            let first = this.power(base, (number - 1) >> twos);
            let squares = std::iter::successors(Some(first), |&x| Some(this.times(x, x)));
            base == number || first == 1 || squares.take(twos as usize).any(|x| x == number - 1)
        };
        let bases = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
        bases.into_iter().take_while(|&base| base <= number).all(passes).then_some(this)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    pub fn reduce(self, number: &BigInt) -> u64 {
        let digits = number.iter_u64_digits().rev().map(u128::from);
        let rest = digits.fold(0, |rest, digit| (rest << 64 | digit) % u128::from(self.0)) as u64;
        if number.is_negative() { self.minus(0, rest) } else { rest }
    }

    pub fn times(self, a: u64, b: u64) -> u64 {
        (u128::from(a) * u128::from(b) % u128::from(self.0)) as u64
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        let sum = a.wrapping_add(b);
        sum.min(sum.wrapping_sub(self.0))
    }

    pub fn minus(self, a: u64, b: u64) -> u64 {
        if a >= b { a - b } else { a + self.0 - b }
    }

    /// The sum of the products of some pairs of residues.
    #[inline]
    pub fn dot(self, pairs: impl Iterator<Item = (u64, u64)>) -> u64 {
        let prime = u128::from(self.0);
        let sum = pairs.fold(0u128, |sum, (a, b)| {
            (if sum >> 127 == 0 { sum } else { sum % prime }) + u128::from(a) * u128::from(b)
        });
        (sum % prime) as u64
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros()).rev().fold(1, |power, bit| {
            let square = self.times(power, power);
            if exponent >> bit & 1 == 1 { self.times(square, base) } else { square }
        })
    }

    fn inverse(self, residue: u64) -> u64 {
        self.power(residue, self.0 - 2)
    }
}

/// The shortest recurrence of the terms so far.
pub(crate) struct Massey {
    prime: Prime,
    terms: Vec<u64>,
    current: Vec<u64>,
    /// The recurrence before the last that was longer, the inverse of its error, and the terms since.
    previous: Vec<u64>,
    inverse: u64,
    shift: usize,
}

impl Massey {
    pub fn new(prime: Prime) -> Self {
        Self { prime, terms: Vec::new(), current: vec![1], previous: vec![1], inverse: 1, shift: 0 }
    }

    /// The recurrence of all of `terms`.
    pub fn of(prime: Prime, terms: impl IntoIterator<Item = u64>, budget: &Budget) -> Result<Self> {
        let mut massey = Self::new(prime);
        for term in terms {
            budget.check()?;
            massey.push(term);
        }
        Ok(massey)
    }

    pub fn push(&mut self, term: u64) {
        let prime = self.prime;
        self.terms.push(term);
        self.shift += 1;
        let error = prime.dot(self.current.iter().copied().zip(self.terms.iter().rev().copied()));
        if error == 0 {
            return;
        }
        let (factor, mut next) = (prime.times(error, self.inverse), self.current.clone());
        next.resize(next.len().max(self.previous.len() + self.shift), 0);
        for (c, &old) in next[self.shift..].iter_mut().zip(&self.previous) {
            *c = prime.minus(*c, prime.times(factor, old));
        }
        let old = std::mem::replace(&mut self.current, next);
        if self.current.len() > old.len() {
            (self.previous, self.inverse, self.shift) = (old, prime.inverse(error), 0);
        }
    }

    pub fn terms(&self) -> &[u64] {
        &self.terms
    }

    /// The first terms that the recurrence needs.
    pub fn length(&self) -> usize {
        self.current.len() - 1
    }

    /// The terms that it has given after those.
    pub fn held(&self) -> usize {
        self.terms.len() - self.length()
    }

    /// The terms that have agreed with the recurrence, past those that determine it.
    pub fn spare(&self) -> usize {
        self.held().saturating_sub(self.length())
    }

    /// The numerator and the denominator of the terms' generating function.
    pub fn quotient(&self) -> [Vec<BigInt>; 2] {
        let product = |power: usize| {
            let earlier = self.terms[..=power].iter().rev().copied();
            self.prime.dot(self.current.iter().copied().zip(earlier)).into()
        };
        let denominator = self.current.iter().map(|&c| c.into()).collect();
        [(0..self.current.len() - 1).map(product).collect(), denominator]
    }
}

/// The recurrences modulo the first few primes, joined by the Chinese remainder theorem.
#[derive(Default)]
pub(crate) struct Lift {
    pub primes: usize,
    pub modulus: BigInt,
    pub coefficients: Vec<BigInt>,
}

impl Lift {
    /// Joins what `modulo` finds for one prime after another, until `confirm` accepts the result.
    /// A prime may make a recurrence shorter and never longer, so that is the shortest.
    pub fn complete<T>(
        mut self,
        most_primes: usize,
        modulo: impl Fn(Prime) -> Result<Massey> + Sync,
        mut confirm: impl FnMut(&[BigInt]) -> Result<Option<T>>,
        pause: impl Fn(&Self) -> Result<()>,
        budget: &Budget,
    ) -> Result<T> {
        let mut primes = (0..1 << 62).rev().filter_map(Prime::new).skip(self.primes);
        loop {
            // Until the modulus is large enough, the residues look random and are about as long.
            if self.primes > 0
                && self.coefficients.iter().all(|c| c.bits() + 16 < self.modulus.bits())
                && let Some(confirmed) = confirm(&self.coefficients)?
            {
                return Ok(confirmed);
            }
            if self.primes >= most_primes {
                return Err(Error::limit("no recurrence with whole coefficients fits the terms"));
            }
            // Most recurrences need one prime, so the threads join in by degrees.
            let some = Vec::from_iter(primes.by_ref().take(self.primes.clamp(1, budget.threads())));
            let mut found = budget.map(some, &modulo).into_iter();
            let joined = found.try_for_each(|massey| massey.map(|massey| self.join(massey)));
            pause(&self).and(joined)?;
        }
    }

    fn join(&mut self, Massey { prime, current: found, .. }: Massey) {
        self.primes += 1;
        if found.len() < self.coefficients.len() {
            return;
        }
        if found.len() > self.coefficients.len() {
            (self.coefficients, self.modulus) = (vec![BigInt::zero(); found.len()], BigInt::one());
        }
        let inverse = prime.inverse(prime.reduce(&self.modulus));
        for (coefficient, residue) in self.coefficients.iter_mut().zip(found) {
            let digit = prime.times(prime.minus(residue, prime.reduce(coefficient)), inverse);
            let nearest = digit as i64 - if digit > prime.0 / 2 { prime.0 as i64 } else { 0 };
            *coefficient += &self.modulus * nearest;
        }
        self.modulus *= prime.0;
    }
}
