//! A row of bits as wide as a vector register, in plain loops that the compiler vectorises.

use std::array::from_fn;

pub(crate) use crate::sweep::Bits;

pub const LANES: usize = 4;
pub const WIDTH: usize = 64 * LANES;

pub type Row = Bits<LANES>;

/// Adds two more bits to each position of `sum`, and returns the carries.
#[inline(always)]
pub fn add(sum: &mut Row, a: Row, b: Row) -> Row {
    let odd = a ^ b;
    let carries = (a & b) | (odd & *sum);
    *sum = *sum ^ odd;
    carries
}

/// In each lane, bit i of row j changes places with bit j of row i.
#[inline(always)]
pub fn transpose(rows: &mut [Row; 64]) {
    exchange::<32>(rows);
    exchange::<16>(rows);
    exchange::<8>(rows);
    exchange::<4>(rows);
    exchange::<2>(rows);
    exchange::<1>(rows);
}

/// Swaps the two off-diagonal quarters of each square of twice `SIDE` bits.
#[inline(always)]
fn exchange<const SIDE: usize>(rows: &mut [Row; 64]) {
    let low = u64::MAX / ((1 << SIDE) + 1);
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (a, b) in upper.iter_mut().zip(lower) {
            let differ = Bits(from_fn(|lane| (a.0[lane] >> SIDE ^ b.0[lane]) & low));
            *a = *a ^ Bits(from_fn(|lane| differ.0[lane] << SIDE));
            *b = *b ^ differ;
        }
    }
}

/// A word with its lowest `count` bits set, or all 64.
#[inline(always)]
pub fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}
