//! The number of ways through a chain, from its end to its start.
//!
//! A run that comes t times takes a vector v to Mᵗ · v. If q(M) · v = 0 for a polynomial q, that is a
//! combination of the first few Mʲ · v. Primes propose q, and Horner's rule confirms it.

use num_bigint::{BigInt, BigUint};
use num_integer::{Integer, binomial};
use num_traits::{ToPrimitive, Zero};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::chain::{Chain, Run};
use crate::algebra::modular::{Lift, Massey, Prime};
use crate::algebra::{combination, long_product};
use crate::rectangle::strip::layers::{Layer, memory, pull, pull_exactly};
use crate::{Budget, Error, Result};

/// Terms that must agree with a proposal before it is tested.
const SPARE: usize = 4;
/// Modulo a smaller prime, a random head is too likely to miss a part of the vector.
pub(super) const SMALLEST_PRIME: u64 = 64;
/// A run that comes no more often is simply taken so many times.
const FEW_TIMES: u32 = 8;

/// All ways, or their remainder.
pub(super) fn total(chain: &Chain, modulus: Option<&BigUint>, budget: &Budget) -> Result<BigUint> {
    let word = modulus.and_then(BigUint::to_u64).filter(|&word| word >= SMALLEST_PRIME);
    let (prime, divisor) = (word.and_then(Prime::new), modulus.cloned().map(BigInt::from));
    let reduced = |all: Vec<BigInt>| match &divisor {
        Some(divisor) => all.iter().map(|ways| ways.mod_floor(divisor)).collect(),
        None => all,
    };
    let mut ways = Vec::from_iter(chain.ends.iter().map(|&ends| BigInt::from(ends)));
    for run @ Run { layers, times, .. } in chain.runs.iter().rev() {
        if let Some(times) = times.to_u32().filter(|&times| times <= FEW_TIMES) {
            for some in (0..times).flat_map(|_| layers.rchunks(256)) {
                ways = reduced(pull_exactly(some, &ways, budget)?);
            }
        } else if let Some(prime) = prime {
            ways = modulo_prime(run, &ways, prime, budget)?;
        } else {
            let q = annihilator(layers, &ways, budget)?;
            let mut sums = vec![BigInt::ZERO; ways.len()];
            for c in combination(&q, times, modulus, budget)? {
                let bytes = (c.bits() + ways.iter().map(BigInt::bits).max().unwrap_or(0)) / 2;
                budget.require(bytes * ways.len() as u64, || "the exact answer".into())?;
                for (sum, ways) in sums.iter_mut().zip(&ways) {
                    let product = long_product(c.magnitude(), ways.magnitude(), budget)?;
                    *sum += BigInt::from_biguint(c.sign() * ways.sign(), product);
                }
                ways = reduced(pull_exactly(layers, &ways, budget)?);
            }
            ways = reduced(sums);
        }
    }
    natural(reduced(ways).swap_remove(1))
}

fn natural(ways: BigInt) -> Result<BigUint> {
    ways.try_into().map_err(|_| Error::fault("a recurrence gave a negative count"))
}

/// The recurrence of a random head times Mʲ · `vector`, which most likely is that of the vectors.
fn proposal(
    layers: &[Layer],
    vector: &[BigInt],
    (prime, seed): (Prime, u64),
    budget: &Budget,
) -> Result<Massey> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(prime.get() ^ seed);
    let head = Vec::from_iter(vector.iter().map(|_| rng.random_range(0..prime.get())));
    let mut vector = Vec::from_iter(vector.iter().map(|ways| prime.reduce(ways)));
    let mut massey = Massey::new(prime);
    while massey.spare() < SPARE {
        budget.check()?;
        massey.push(prime.dot(head.iter().copied().zip(vector.iter().copied())));
        vector = pull(layers, vector, |&a, &b, _| prime.plus(a, b));
    }
    Ok(massey)
}

/// A q with q(M) · `vector` = 0, from its highest power down.
fn annihilator(layers: &[Layer], vector: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
    let confirm = |q: &[BigInt]| {
        let mut sums = vector.to_vec();
        for c in &q[1..] {
            sums = pull_exactly(layers, &sums, budget)?;
            sums.iter_mut().zip(vector).for_each(|(sum, ways)| *sum += c * ways);
        }
        Ok(sums.iter().all(Zero::is_zero).then(|| q.to_vec()))
    };
    let propose = |prime| proposal(layers, vector, (prime, 0), budget);
    Lift::default().complete(usize::MAX, propose, confirm, |_| budget.check(), budget)
}

/// Mᵗ · `vector` in single words.
fn modulo_prime(
    run: &Run,
    vector: &[BigInt],
    prime: Prime,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let residues = Vec::from_iter(vector.iter().map(|ways| prime.reduce(ways)));
    let horner = |highest_first: &[BigInt]| {
        highest_first.iter().try_fold(vec![0; vector.len()], |sums, c| {
            let (sums, c) =
                (pull(&run.layers, sums, |&a, &b, _| prime.plus(a, b)), prime.reduce(c));
            let terms = sums.into_iter().zip(&residues);
            budget.check()?;
            Ok(terms.map(|(sum, &ways)| prime.plus(sum, prime.times(c, ways))).collect())
        })
    };
    for seed in 0..64 {
        let [_, q] = proposal(&run.layers, vector, (prime, seed), budget)?.quotient();
        if horner(&q)?.iter().all(|&rest| rest == 0) {
            let mut c = combination(&q, &run.times, Some(&prime.get().into()), budget)?;
            c.reverse();
            return Ok(horner(&c)?.into_iter().map(BigInt::from).collect());
        }
    }
    Err(Error::fault("no recurrence was found for the rows of a strip"))
}

/// The ways with 0, 1, 2, … pieces, up to the `most`. As on a plain strip, these end as polynomials in
/// the number of rows, so q is known.
pub(super) fn by_size(chain: &Chain, most: usize, budget: &Budget) -> Result<Vec<BigUint>> {
    let pulled = |layers: &[Layer], ways: Vec<Vec<BigInt>>| {
        layers.rchunks(1).try_fold(ways, |ways, layer| {
            let bits: u64 = ways.iter().flatten().map(|ways| 512 + ways.bits()).sum();
            budget.require(bits / 2, || "the counts of the strip's states".into())?;
            budget.check()?;
            Ok(pull(layer, ways, |skip, place, weight| {
                let mut sums = skip.clone();
                if !place.is_empty() {
                    sums.resize(sums.len().max(place.len() + weight).min(most + 1), BigInt::ZERO);
                }
                sums.iter_mut().skip(weight).zip(place).for_each(|(sum, ways)| *sum += ways);
                sums
            }))
        })
    };
    let end = |&ends: &bool| Vec::from_iter(ends.then(|| BigInt::from(1)));
    let mut ways = Vec::from_iter(chain.ends.iter().map(end));
    for Run { layers, times, rows, .. } in chain.runs.iter().rev() {
        if *rows == 0 {
            ways = pulled(layers, ways)?;
            continue;
        }
        // From this many rows on, differences of the order most + 1 vanish.
        let start = (most + 1) * memory(layers, ways.len())?;
        let term = |i: usize| binomial(BigInt::from(most + 1), i.into()) * (1 - 2 * (i as i64 & 1));
        let q = Vec::from_iter((0..=start + most + 1).map(term));
        let mut sums = vec![Vec::<BigInt>::new(); ways.len()];
        for c in combination(&q, times, None, budget)? {
            for (sums, ways) in sums.iter_mut().zip(&ways).filter(|_| !c.is_zero()) {
                sums.resize(sums.len().max(ways.len()), BigInt::ZERO);
                sums.iter_mut().zip(ways).for_each(|(sum, ways)| *sum += &c * ways);
            }
            ways = pulled(layers, ways)?;
        }
        ways = sums;
    }
    ways.swap_remove(1).into_iter().map(natural).collect()
}
