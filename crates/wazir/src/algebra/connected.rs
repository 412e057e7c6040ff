//! Counts of placements, from sums over the groups of numbered pieces that hang together.

use num_bigint::{BigInt, BigUint};
use num_integer::{Integer, binomial};
use num_traits::Zero;

use crate::{Error, Result};

/// The counts of 0, 1, 2, … pieces, from the signed sums over the connected terms of 1, 2, … pieces.
pub(crate) fn from_connected(connected: &[BigInt]) -> Result<Vec<BigUint>> {
    let (mut numbered, mut counts, mut orders) = (vec![BigInt::from(1)], vec![1u32.into()], 1);
    for size in 1..=connected.len() {
        // The last piece is in a group of some size, with any of the others.
        let with = |group: usize| {
            &connected[group - 1] * &numbered[size - group] * binomial(size - 1, group - 1)
        };
        numbered.push((1..=size).map(with).sum());
        orders *= size;
        let (count, rest) = numbered[size].div_rem(&orders.into());
        let count = count.to_biguint().filter(|_| rest.is_zero());
        counts.push(count.ok_or_else(|| Error::fault("inclusion and exclusion gave no count"))?);
    }
    Ok(counts)
}
