//! Arithmetic on long counts that several methods share.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::sweep::long_product;
use crate::{Budget, Error, Result};

/// The number that is 1 modulo `modulus`, and 0 modulo the other factors of `product`. Remainders
/// that are multiplied by it add up to the number that has them all.
pub(crate) fn lift(modulus: &BigUint, product: &BigUint) -> Result<BigUint> {
    let others = product / modulus;
    let inverse = (&others % modulus).modinv(modulus);
    Ok(others * inverse.ok_or_else(|| Error::fault("two moduli share a factor"))?)
}

/// The quotient and the remainder. A huge one is found by halves, so that the budget is seen.
pub(crate) fn long_quotient(
    a: &BigUint,
    b: &BigUint,
    budget: &Budget,
) -> Result<(BigUint, BigUint)> {
    budget.check()?;
    let length = a.bits().saturating_sub(b.bits());
    if length < 1 << 19 {
        return Ok(a.div_rem(b));
    }
    if let Some(cut @ 1..) = b.bits().checked_sub(length + 64) {
        // The leading bits give the quotient, or one more.
        let quotient = long_quotient(&(a >> cut), &(b >> cut), budget)?.0;
        let product = long_product(&quotient, b, budget)?;
        return Ok(if &product > a {
            (quotient - 1u32, a + b - product)
        } else {
            (quotient, a - product)
        });
    }
    let half = length / 2;
    let (high, left) = long_quotient(&(a >> half), b, budget)?;
    let (low, left) = long_quotient(&((left << half) + a - (a >> half << half)), b, budget)?;
    Ok(((high << half) + low, left))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_quotient_is_exact_at_both_ends_of_its_remainders() {
        let (quotient, divisor) =
            (BigUint::from(3u32).pow(340_000), BigUint::from(5u32).pow(240_000));
        for left in [BigUint::ZERO, &divisor - 1u32] {
            let found =
                long_quotient(&(&quotient * &divisor + &left), &divisor, &Budget::default());
            assert!(found.unwrap() == (quotient.clone(), left));
        }
    }
}
