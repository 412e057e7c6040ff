//! Arithmetic on words and on long counts that several methods share.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::algebra::long_product;
use crate::{Budget, Error, Result};

/// A number of fewer bits is divided, or written out, in a moment.
pub(crate) const SHORT: u64 = 1 << 19;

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
    if length < SHORT {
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

/// `number` in decimal. A huge one is split at a power of ten, so that the budget is seen.
pub(crate) fn long_decimal(number: &BigUint, budget: &Budget) -> Result<String> {
    let mut powers = vec![BigUint::from(10u32)];
    while let Some(last) = powers.last()
        && number.bits() >= SHORT.max(2 * last.bits())
    {
        powers.push(long_product(last, last, budget)?);
    }
    by_halves(number, &powers, budget)
}

/// `powers` are 10 and its repeated squares.
fn by_halves(number: &BigUint, powers: &[BigUint], budget: &Budget) -> Result<String> {
    let Some((power, lower)) = powers.split_last().filter(|_| number.bits() >= SHORT) else {
        return budget.check().map(|()| number.to_string());
    };
    if number < power {
        return by_halves(number, lower, budget);
    }
    let (high, low) = long_quotient(number, power, budget)?;
    let (high, low) =
        budget.join(|| by_halves(&high, lower, budget), || by_halves(&low, lower, budget));
    let low = low?;
    Ok(high? + &"0".repeat((1 << lower.len()) - low.len()) + &low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_decimal_keeps_its_inner_zeros_and_can_be_stopped() {
        let number = BigUint::from(10u32).pow(170_000) * 37u32 + 5u32;
        let digits = long_decimal(&number, &Budget::default()).unwrap();
        assert!(digits == format!("37{}5", "0".repeat(169_999)));
        assert!(long_decimal(&number, &Budget::default().with_cancel(|| true)).is_err());
    }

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
