//! Products of long numbers and of polynomials, which heed the budget.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use crate::{Budget, Result};

/// `a * b`. Huge factors are split by Karatsuba's rule, so that the budget is seen in between.
pub(crate) fn long_product(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<BigUint> {
    budget.check()?;
    let half = a.bits().max(b.bits()) / 2;
    if half < 1 << 21 || a.bits().min(b.bits()) < 1 << 12 {
        return Ok(a * b);
    }
    let split = |x: &BigUint| (x >> half, x - (x >> half << half));
    let ((a1, a0), (b1, b0)) = (split(a), split(b));
    let (high, low) =
        budget.join(|| long_product(&a1, &b1, budget), || long_product(&a0, &b0, budget));
    let (high, low) = (high?, low?);
    let middle = long_product(&(a1 + a0), &(b1 + b0), budget)? - &high - &low;
    Ok((((high << half) + middle) << half) + low)
}

/// The bits of the longest coefficient.
pub(super) fn longest(polynomial: &[BigInt]) -> u64 {
    polynomial.iter().map(BigInt::bits).max().unwrap_or(0)
}

/// The coefficients of some powers in a product of polynomials.
pub(super) fn product(
    a: &[BigInt],
    b: &[BigInt],
    powers: impl Iterator<Item = usize>,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let (powers, bits) = (Vec::from_iter(powers), longest(a) + longest(b));
    let bytes = (bits / 2).saturating_mul(powers.len() as u64 + 2);
    budget.require(bytes, || "the exact answer".into())?;
    if longest(a).max(longest(b)) < 64 {
        return word_product([a, b], bits, &powers, budget);
    }
    let coefficient = |power: usize| {
        budget.check()?;
        let mut sum = BigInt::zero();
        for i in (power + 1).saturating_sub(b.len())..a.len().min(power + 1) {
            let (x, y) = (&a[i], &b[power - i]);
            sum += match bits {
                0..4096 => x * y,
                _ => BigInt::from_biguint(
                    x.sign() * y.sign(),
                    long_product(x.magnitude(), y.magnitude(), budget)?,
                ),
            };
        }
        Ok(sum)
    };
    // Small products are quicker than waking the threads.
    if (a.len() * b.len()) as u64 * (bits / 64 + 1) < 1 << 12 {
        return powers.into_iter().map(coefficient).collect();
    }
    budget.map(powers, coefficient).into_iter().collect()
}

/// The same where each coefficient fits a word, and each product of two has `bits` at most.
fn word_product(
    factors: [&[BigInt]; 2],
    bits: u64,
    powers: &[usize],
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let [a, mut b] = factors.map(|all| Vec::from_iter(all.iter().filter_map(BigInt::to_i64)));
    b.reverse();
    let fitting = 1 << (127 - bits).min(24);
    let coefficient = |&power: &usize| {
        budget.check()?;
        let a = &a[(power + 1).saturating_sub(b.len()).min(a.len())..];
        let b = &b[b.len().saturating_sub(power + 1)..];
        let dot = |(a, b): (&[i64], &[i64])| {
            let products = a.iter().zip(b).map(|(&a, &b)| i128::from(a).wrapping_mul(b.into()));
            BigInt::from(products.fold(0, i128::wrapping_add))
        };
        Ok(a.chunks(fitting).zip(b.chunks(fitting)).map(dot).sum())
    };
    powers.iter().map(coefficient).collect()
}
