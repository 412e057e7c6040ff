//! A sequence is a quasi-polynomial exactly when the poles of its generating function are roots of
//! unity. This goes both ways between the two forms.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Rational, Regularity};
use crate::{Error, Result};

/// With a longer period, the recurrence is the simpler form.
const LONGEST_PERIOD: usize = 2520;

/// What is known of a quasi-polynomial, in more detail than its [`Regularity`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Poles {
    /// Earlier terms may be exceptions.
    pub start: usize,
    /// For each order of a root of unity, the highest power of its cyclotomic polynomial that the
    /// denominator may need. That is one more than the highest power of n with such a period.
    pub orders: BTreeMap<usize, usize>,
}

/// The product of 1 − x^p over the first powers, divided by that over the second.
struct Cyclotomic([Vec<usize>; 2]);

impl Cyclotomic {
    fn new(order: usize) -> Self {
        let (mut above, mut below, mut rest) = (vec![order], Vec::new(), order);
        while let Some(prime) = (2..=rest).find(|&prime| rest.is_multiple_of(prime)) {
            let less = |powers: &[usize]| Vec::from_iter(powers.iter().map(|power| power / prime));
            let (more_below, more_above) = (less(&above), less(&below));
            above.extend(more_above);
            below.extend(more_below);
            while rest.is_multiple_of(prime) {
                rest /= prime;
            }
        }
        Self([above, below])
    }

    fn degree(&self) -> usize {
        self.0[0].iter().sum::<usize>() - self.0[1].iter().sum::<usize>()
    }

    /// Multiplies the first terms of a series by it, or divides them.
    fn apply(&self, series: &mut [BigInt], divides: bool) {
        for &power in &self.0[usize::from(divides)] {
            for index in (power..series.len()).rev() {
                let (earlier, later) = series.split_at_mut(index);
                later[0] -= &earlier[index - power];
            }
        }
        for &power in &self.0[usize::from(!divides)] {
            for index in power..series.len() {
                let (earlier, later) = series.split_at_mut(index);
                later[0] += &earlier[index - power];
            }
        }
    }

    /// The quotient of a polynomial by it, if nothing remains.
    fn quotient(&self, polynomial: &[BigInt]) -> Option<Vec<BigInt>> {
        let (length, mut quotient) =
            (polynomial.len().checked_sub(self.degree())?, polynomial.to_vec());
        self.apply(&mut quotient, true);
        let is_exact = quotient.drain(length..).all(|c| c.is_zero());
        is_exact.then_some(quotient)
    }
}

impl Poles {
    fn factors(&self) -> impl Iterator<Item = Cyclotomic> {
        self.orders
            .iter()
            .flat_map(|(&order, &times)| (0..times).map(move |_| Cyclotomic::new(order)))
    }

    /// So many first terms fix the sequence.
    pub fn length(&self) -> usize {
        self.start + self.factors().map(|factor| factor.degree()).sum::<usize>()
    }

    /// Makes it fit the sum with another sequence.
    pub fn include(&mut self, other: &Self) {
        self.start = self.start.max(other.start);
        for (&order, &times) in &other.orders {
            self.orders.entry(order).and_modify(|own| *own = times.max(*own)).or_insert(times);
        }
    }

    /// For the product with another sequence, term by term.
    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self { start: self.start.max(other.start), ..Self::default() };
        for ((a, own), (b, others)) in
            self.orders.iter().flat_map(|a| other.orders.iter().map(move |b| (a, b)))
        {
            // Of three roots whose product is 1, any two have the same common order.
            let (shared, common) = a.gcd_lcm(b);
            let orders = (1..=shared).filter(|part| shared % part == 0).map(|part| common / part);
            let orders = orders.filter(|c| c.lcm(a) == common && c.lcm(b) == common);
            product.include(&Self {
                start: 0,
                orders: orders.map(|c| (c, own + others - 1)).collect(),
            });
        }
        product
    }

    /// The numerator, from enough first terms. Fails unless any further ones agree.
    fn numerator(&self, mut terms: Vec<BigInt>) -> Result<Vec<BigInt>> {
        self.factors().for_each(|factor| factor.apply(&mut terms, false));
        let agree = terms.drain(self.length()..).all(|c| c.is_zero());
        agree
            .then_some(terms)
            .ok_or_else(|| Error::fault("some terms are not as regular as was proved"))
    }

    /// The first `length` terms, from enough first ones.
    pub fn continued(&self, terms: Vec<BigInt>, length: usize) -> Result<Vec<BigInt>> {
        let mut terms = self.numerator(terms)?;
        terms.resize(length, BigInt::zero());
        self.factors().for_each(|factor| factor.apply(&mut terms, true));
        Ok(terms)
    }

    /// The generating function in lowest terms, from enough first terms.
    pub fn series(&self, terms: Vec<BigInt>) -> Result<Rational> {
        let (mut numerator, mut denominator) = (self.numerator(terms)?, vec![BigInt::one()]);
        for (&order, &times) in &self.orders {
            let (factor, mut left) = (Cyclotomic::new(order), times);
            while left > 0
                && let Some(quotient) = factor.quotient(&numerator)
            {
                (numerator, left) = (quotient, left - 1);
            }
            denominator.resize(denominator.len() + left * factor.degree(), BigInt::zero());
            (0..left).for_each(|_| factor.apply(&mut denominator, false));
        }
        Ok(Rational::new(numerator, denominator))
    }
}

impl Regularity {
    pub fn poles(self) -> Poles {
        let orders = (1..=self.period).filter(|&order| self.period.is_multiple_of(order));
        Poles {
            start: self.start as usize,
            orders: orders.map(|order| (order as usize, self.degree + 1)).collect(),
        }
    }
}

impl Rational {
    /// How the terms are a quasi-polynomial, if they are one of a modest period.
    pub fn regularity(&self) -> Option<Regularity> {
        let mut rest = self.denominator().to_vec();
        if rest.iter().zip(rest.iter().rev()).any(|(a, b)| a.abs() != b.abs()) {
            return None;
        }
        let (mut period, mut degree, mut order) = (1, 0, 0);
        while rest.len() > 1 {
            order += 1;
            let (factor, mut times) = (Cyclotomic::new(order), 0);
            while let Some(quotient) = factor.quotient(&rest) {
                (rest, period, degree) = (quotient, order.lcm(&period), degree.max(times));
                times += 1;
            }
            // Up to the longest period, no order is five times the degree of its polynomial.
            if period > LONGEST_PERIOD
                || rest.len() > 1 && order >= LONGEST_PERIOD.min(5 * rest.len())
            {
                return None;
            }
        }
        let start = (self.numerator().len() + 1).saturating_sub(self.denominator().len());
        Some(Regularity { start: start as u64, period: period as u64, degree })
    }
}
