//! The generating function of head · Mᵗ · tail, proved.
//!
//! Modulo primes, Berlekamp and Massey's method proposes the least polynomial q with q(M) · tail = 0.
//! Horner's rule then works out q(M) · tail in integers. If that is 0, the recurrence q holds for
//! ever, and the heads of the vectors on the way are the coefficients of the numerator.
//! Time: order × arcs for each prime, and about a prime for every 60 of the order.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Loop;
use super::layers::{Layer, pull, pull_exactly};
use super::transfer::Transfer;
use crate::algebra::Rational;
use crate::algebra::modular::{Lift, Massey, Prime};
use crate::rectangle::saving::Saving;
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
    pub fn series(&self, saving: &Saving, budget: &Budget) -> Result<Rational> {
        if let Some(state) = saving.resume(Loop::Confirming as usize)
            && let Some(series) = self.confirmed(state, saving, budget)?
        {
            return series.in_lowest_terms(budget);
        }
        let propose = |prime: Prime| {
            // A random head sees all of the vector.
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(prime.get());
            let head = Vec::from_iter(self.tail.iter().map(|_| rng.random_range(0..prime.get())));
            let (mut massey, mut vector) = (Massey::new(prime), residues(&self.tail, prime));
            while massey.spare() < SPARE {
                budget.check()?;
                vector = self.round(prime, &head, vector, &mut massey);
            }
            Ok(massey)
        };
        let confirm = |q: &[BigInt]| {
            self.confirmed([q.to_vec(), self.tail.clone(), Vec::new()], saving, budget)
        };
        let pause = |Lift { primes, modulus, coefficients }: &Lift| {
            let lists = || [vec![(*primes).into(), modulus.clone()], coefficients.clone()];
            saving.pause(Loop::Primes as usize, lists)
        };
        let saved = saving.resume(Loop::Primes as usize).and_then(|[first, coefficients]| {
            let [primes, modulus] = <[BigInt; 2]>::try_from(first).ok()?;
            Some(Lift { primes: primes.to_usize()?, modulus, coefficients })
        });
        let series =
            saved.unwrap_or_default().complete(usize::MAX, propose, confirm, pause, budget);
        series?.in_lowest_terms(budget)
    }

    /// A series with the same terms modulo `prime`, for a cycle of one phase.
    ///
    /// A recurrence that holds as many times running as there are states holds for ever.
    pub fn series_modulo(
        &self,
        prime: Prime,
        saving: &Saving,
        budget: &Budget,
    ) -> Result<Rational> {
        let head = residues(&self.phases[0].head, prime);
        let saved = saving.resume(Loop::Terms as usize);
        let [terms, mut vector] = saved
            .unwrap_or_else(|| [Vec::new(), self.tail.clone()])
            .map(|all| residues(&all, prime));
        let mut massey = Massey::of(prime, terms, budget)?;
        while massey.held() < head.len() {
            budget.report(Progress::Share(massey.held() as f64 / head.len() as f64));
            vector = self.round(prime, &head, vector, &mut massey);
            saving.pause(Loop::Terms as usize, || {
                [massey.terms(), &vector].map(|all| all.iter().map(|&x| x.into()).collect())
            })?;
        }
        let [numerator, denominator] = massey.quotient();
        Ok(Rational::new(numerator, denominator))
    }

    /// Gives the term of `vector` to `massey`, and takes the vector through all phases.
    fn round(&self, prime: Prime, head: &[u64], vector: Vec<u64>, massey: &mut Massey) -> Vec<u64> {
        massey.push(prime.dot(head.iter().copied().zip(vector.iter().copied())));
        let through =
            |vector, phase: &Phase| pull(&phase.row, vector, |&a, &b, _| prime.plus(a, b));
        self.phases.iter().fold(vector, through)
    }

    /// Goes on with Horner's rule, which has given so much of the numerator, and led to the vector.
    fn confirmed(
        &self,
        [q, mut vector, mut numerator]: [Vec<BigInt>; 3],
        saving: &Saving,
        budget: &Budget,
    ) -> Result<Option<Rational>> {
        let (phases, rows) = (self.phases.len(), self.phases.len() * (q.len() - 1));
        for row in numerator.len()..rows {
            budget.report(Progress::Share(row as f64 / rows as f64));
            let advanced = self.phases[row % phases].advance(&mut vector, budget).map(|term| {
                numerator.push(term);
                if (row + 1) % phases == 0 {
                    let pairs = vector.iter_mut().zip(&self.tail);
                    pairs.for_each(|(value, tail)| *value += &q[(row + 1) / phases] * tail);
                }
            });
            let lists = || [&q, &vector, &numerator].map(Vec::clone);
            saving.pause(Loop::Confirming as usize, lists).and(advanced)?;
        }
        let mut denominator = vec![BigInt::ZERO; q.len() * phases];
        denominator.iter_mut().step_by(phases).zip(q).for_each(|(c, q)| *c = q);
        Ok(vector.iter().all(Zero::is_zero).then(|| Rational::new(numerator, denominator)))
    }
}

fn residues(numbers: &[BigInt], prime: Prime) -> Vec<u64> {
    numbers.iter().map(|number| prime.reduce(number)).collect()
}
