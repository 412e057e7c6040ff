//! The series x Z′/Z, which adds over clusters, and the way back from it to Z.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::census::{Census, Shape};
use crate::{Budget, Error, Result};

pub(crate) const MOST_PIECES: usize = 12;

/// The coefficients of x^0 to x^pieces.
pub(crate) struct Series(Vec<BigInt>);

type Small = [i128; MOST_PIECES + 1];

impl Series {
    /// The sum over a census, where the clusters of one shape occur as often as their sums times
    /// `coefficients`.
    /// If `repeated`, the census holds each cluster once for each of its members.
    pub fn of(
        census: &Census,
        pieces: usize,
        repeated: bool,
        coefficients: &[BigInt; 4],
        budget: &Budget,
    ) -> Result<Self> {
        // A multiple of every number of members.
        const SCALE: usize = 27_720;
        let shapes: Vec<_> = census.iter().collect();
        let chunks: Vec<_> = shapes.chunks(256).collect();
        let sums = budget.stage(1.0, 1.0).each(chunks.len(), |chunk| {
            let mut sum = vec![BigInt::zero(); pieces + 1];
            for &(&shape, sums) in chunks[chunk] {
                let (members, series) = share_of(shape, pieces);
                let places: BigInt =
                    coefficients.iter().zip(sums).map(|(times, sum)| times * sum).sum();
                let times = places * (SCALE / if repeated { members } else { 1 });
                sum.iter_mut().zip(series).for_each(|(sum, term)| *sum += &times * term);
            }
            Ok(sum)
        })?;
        let total = |power: usize| exactly(sums.iter().map(|sum| &sum[power]).sum(), SCALE);
        (0..=pieces).map(total).collect::<Result<_>>().map(Self)
    }

    pub fn plus(self, other: Self) -> Self {
        Self(self.0.into_iter().zip(other.0).map(|(a, b)| a + b).collect())
    }

    /// The numbers of placements by size, from Newton's identities.
    pub fn counts(&self) -> Result<Vec<BigUint>> {
        let mut counts = vec![BigInt::from(1)];
        for size in 1..self.0.len() {
            let sum = (1..=size).map(|power| &self.0[power] * &counts[size - power]).sum();
            counts.push(exactly(sum, size)?);
        }
        let unsigned = counts.iter().map(BigInt::to_biguint).collect::<Option<_>>();
        unsigned.ok_or_else(|| Error::fault("the clusters gave a negative count"))
    }
}

fn exactly(number: BigInt, divisor: usize) -> Result<BigInt> {
    let (quotient, remainder) = number.div_rem(&divisor.into());
    remainder
        .is_zero()
        .then_some(quotient)
        .ok_or_else(|| Error::fault("the clusters gave a fraction"))
}

/// A cluster's members, and what it adds beyond all that its proper subsets do.
fn share_of(shape: Shape, pieces: usize) -> (usize, Small) {
    let (mut members, mut unread) = (Vec::new(), shape.ilog2() as usize);
    while unread > 0 {
        unread -= 2 + members.len();
        let conflicts = (shape >> unread) as usize & ((1 << members.len()) - 1);
        members.push((1 + ((shape >> (unread + members.len())) as usize & 3), conflicts));
    }
    let mut placements = vec![[0i64; MOST_PIECES + 1]; 1 << members.len()];
    placements[0][0] = 1;
    let mut share = Small::default();
    for subset in 1..placements.len() {
        let last = subset.ilog2() as usize;
        let ((weight, conflicts), rest) = (members[last], subset ^ 1 << last);
        let mut z = placements[rest];
        (weight..=pieces).for_each(|size| z[size] += placements[rest & !conflicts][size - weight]);
        placements[subset] = z;
        let sign = (-1i128).pow(members.len() as u32 - subset.count_ones());
        // Twelve vertices keep every term far below 2^63: the roots of Z are beyond 1/33.
        let mut series = [0i64; MOST_PIECES + 1];
        for power in 1..=pieces {
            let earlier: i64 = (1..power).map(|i| series[i] * z[power - i]).sum();
            series[power] = power as i64 * z[power] - earlier;
            share[power] += sign * i128::from(series[power]);
        }
    }
    (members.len(), share)
}
