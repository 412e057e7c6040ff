//! A far term of a recurrence as a combination of its first terms, which may be vectors.
//!
//! That takes a run of coefficients of 1/Q(x). Those of Q(−x) / (Q(x) Q(−x)) follow from a run of
//! the same length at half the index, since the denominator is in x² (Bostan and Mori, 2021).

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

use super::product::{longest, product};
use crate::{Budget, Result};

/// The c with a(`index`) = Σ c\[j\] a(j), for every sequence in which Σ q\[i\] a(n − i) is 0
/// wherever all those terms exist. q\[0\] is 1. With a `modulus`, their remainders.
pub(crate) fn combination(
    q: &[BigInt],
    index: &BigUint,
    modulus: Option<&BigUint>,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let (order, modulus) = (q.len() - 1, modulus.map(|modulus| BigInt::from(modulus.clone())));
    if order == 0 {
        return Ok(Vec::new());
    }
    let reduced = |all: Vec<BigInt>| match &modulus {
        Some(modulus) => all.iter().map(|c| c.mod_floor(modulus)).collect(),
        None => all,
    };
    let q = reduced(q.to_vec());
    let (mut halvings, mut denominator, mut rest) = (Vec::new(), q.clone(), index.clone());
    while !rest.is_zero() {
        let left = rest.to_usize().unwrap_or(usize::MAX);
        if modulus.is_none() {
            // Past the size of a binomial coefficient, a coefficient shows a root's growth.
            let growth = longest(&denominator).saturating_sub(order as u64 + 1) / order as u64;
            let bytes = (left as u64).saturating_mul(growth).saturating_mul(order as u64);
            budget.require(bytes, || "the exact answer".into())?;
        }
        let signs = [1, -1].into_iter().cycle();
        let mirrored = Vec::from_iter(denominator.iter().zip(signs).map(|(c, sign)| c * sign));
        // Coefficients past what is left of the index can't matter.
        let even = (0..=left.min(2 * denominator.len() - 2)).step_by(2);
        denominator = reduced(product(&denominator, &mirrored, even, budget)?);
        halvings.push((mirrored, rest.is_odd()));
        rest >>= 1;
    }
    let mut run = vec![BigInt::ZERO; order];
    run[order - 1] = 1.into();
    for (mirrored, is_odd) in halvings.into_iter().rev() {
        let mut spread = vec![BigInt::ZERO; 2 * order];
        let places = spread.iter_mut().skip(usize::from(!is_odd)).step_by(2);
        places.zip(run).for_each(|(place, c)| *place = c);
        run = reduced(product(&spread, &mirrored, order..2 * order, budget)?);
    }
    product(&run, &q, (0..order).rev(), budget).map(reduced)
}
