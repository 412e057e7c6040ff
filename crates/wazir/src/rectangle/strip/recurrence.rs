//! The generating function of head · Mᵗ · tail, proved.
//!
//! Modulo primes, Berlekamp and Massey's method proposes the least polynomial q with q(M) · tail = 0.
//! Horner's rule then works out q(M) · tail in integers. If that is 0, the recurrence q holds for
//! ever, and the heads of the vectors on the way are the coefficients of the numerator.
//! Time: order × arcs for each prime, and about a prime for every 60 of the order.

use num_bigint::BigInt;
use num_traits::Zero;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::layers::{Layer, pull, pull_exactly};
use super::transfer::Transfer;
use crate::algebra::Rational;
use crate::algebra::modular::{Massey, Prime, lift};
use crate::sweep::Counts;
use crate::{Budget, Progress, Result};

/// Terms that must agree with a proposal before it is lifted. Integers decide in any case.
const SPARE: usize = 4;

/// Each term is a head times the vector, which then goes through a row. The phases take turns.
pub(super) struct Cycle {
    pub phases: Vec<Phase>,
    pub tail: Vec<BigInt>,
}

pub(super) struct Phase {
    pub head: Vec<BigInt>,
    pub row: Vec<Layer>,
}

/// One number for each state.
pub(super) fn numbers(counts: &[Counts]) -> Vec<BigInt> {
    counts.iter().map(|counts| counts.term(0).into()).collect()
}

impl Phase {
    /// The term of `vector`, which moves on by the row.
    pub fn advance(&self, vector: &mut Vec<BigInt>, budget: &Budget) -> Result<BigInt> {
        let pairs = self.head.iter().zip(&*vector).filter(|(head, _)| !head.is_zero());
        let term = pairs.map(|(head, value)| head * value).sum();
        *vector = pull_exactly(&self.row, vector, budget)?;
        Ok(term)
    }
}

impl From<Transfer> for Cycle {
    fn from(Transfer { head, row, tail }: Transfer) -> Self {
        Self { phases: vec![Phase { head: numbers(&head), row }], tail: numbers(&tail) }
    }
}

impl Cycle {
    /// In lowest terms.
    pub fn series(&self, budget: &Budget) -> Result<Rational> {
        let propose = |prime: Prime| {
            // A random head sees all of the vector.
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(prime.get());
            let head = Vec::from_iter(self.tail.iter().map(|_| rng.random_range(0..prime.get())));
            self.first_terms(prime, &head, |massey| massey.spare() >= SPARE, budget)
        };
        lift(usize::MAX, propose, |q| self.confirmed(q, budget), budget)?.in_lowest_terms(budget)
    }

    /// A series with the same terms modulo `prime`, for a cycle of one phase.
    ///
    /// A recurrence that holds as many times running as there are states holds for ever.
    pub fn series_modulo(&self, prime: Prime, budget: &Budget) -> Result<Rational> {
        let head = Vec::from_iter(self.phases[0].head.iter().map(|ways| prime.reduce(ways)));
        let is_proved = |massey: &Massey| {
            budget.report(Progress::Share((massey.held() as f64 / head.len() as f64).min(1.0)));
            massey.held() >= head.len()
        };
        let [numerator, denominator] =
            self.first_terms(prime, &head, is_proved, budget)?.quotient();
        Ok(Rational::new(numerator, denominator))
    }

    /// The recurrence of one term for each round of the phases.
    fn first_terms(
        &self,
        prime: Prime,
        head: &[u64],
        is_enough: impl Fn(&Massey) -> bool,
        budget: &Budget,
    ) -> Result<Massey> {
        let mut vector = Vec::from_iter(self.tail.iter().map(|ways| prime.reduce(ways)));
        let mut massey = Massey::new(prime);
        while !is_enough(&massey) {
            budget.check()?;
            massey.push(prime.dot(head.iter().copied().zip(vector.iter().copied())));
            for phase in &self.phases {
                vector = pull(&phase.row, vector, |&a, &b, _| prime.plus(a, b));
            }
        }
        Ok(massey)
    }

    fn confirmed(&self, q: &[BigInt], budget: &Budget) -> Result<Option<Rational>> {
        let (mut vector, mut numerator) = (self.tail.clone(), Vec::new());
        for (done, coefficient) in q[1..].iter().enumerate() {
            budget.report(Progress::Share(done as f64 / q.len() as f64));
            for phase in &self.phases {
                numerator.push(phase.advance(&mut vector, budget)?);
            }
            vector
                .iter_mut()
                .zip(&self.tail)
                .for_each(|(value, tail)| *value += coefficient * tail);
        }
        let mut denominator = vec![BigInt::ZERO; q.len() * self.phases.len()];
        denominator.iter_mut().step_by(self.phases.len()).zip(q).for_each(|(c, q)| c.clone_from(q));
        Ok(vector.iter().all(Zero::is_zero).then(|| Rational::new(numerator, denominator)))
    }
}
