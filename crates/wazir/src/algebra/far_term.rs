//! One far term of a recurrence, by halving its index (Bostan and Mori, 2021).
//!
//! Multiplying P(x)/Q(x) by Q(−x) above and below leaves a denominator in x², so the even or the
//! odd half of the numerator gives the even or the odd terms.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::Rational;
use crate::sweep::long_product;
use crate::{Budget, Progress, Result};

impl Rational {
    /// a(`index`), or its remainder by `modulus`.
    pub fn term(
        &self,
        index: &BigUint,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<BigInt> {
        let modulus = modulus.map(|modulus| BigInt::from(modulus.clone()));
        let reduced = |all: Vec<BigInt>| match &modulus {
            Some(modulus) => all.iter().map(|c| c.mod_floor(modulus)).collect(),
            None => all,
        };
        let mut numerator = reduced(self.numerator().to_vec());
        let mut denominator = reduced(self.denominator().to_vec());
        for bit in 0..index.bits() {
            budget.report(Progress::Share(bit as f64 / index.bits() as f64));
            let left = (index >> bit).to_usize().unwrap_or(usize::MAX);
            if modulus.is_none() {
                // Past the size of a binomial coefficient, a coefficient shows a root's growth.
                let order = denominator.len() as u64;
                let growth = longest(&denominator).saturating_sub(order) / order;
                budget
                    .require((left as u64).saturating_mul(growth), || "the exact answer".into())?;
            }
            let signs = [1, -1].into_iter().cycle();
            let mirrored: Vec<BigInt> = denominator.iter().zip(signs).map(|(c, s)| c * s).collect();
            // Coefficients past what is left of the index can't matter.
            let half = |of: &[BigInt], first: usize| {
                let end = left.saturating_add(1).min(of.len() + mirrored.len() - 1);
                product(of, &mirrored, (first..end).step_by(2), budget).map(reduced)
            };
            (numerator, denominator) =
                (half(&numerator, index.bit(bit).into())?, half(&denominator, 0)?);
        }
        Ok(numerator.into_iter().next().unwrap_or_default())
    }
}

fn longest(polynomial: &[BigInt]) -> u64 {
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
