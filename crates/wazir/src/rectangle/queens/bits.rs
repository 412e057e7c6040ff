//! A row of bits as wide as a vector register, in plain loops that the compiler vectorises.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

pub const LANES: usize = 4;
pub const WIDTH: usize = 64 * LANES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits(pub [u64; LANES]);

impl Bits {
    pub const NONE: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|lane| u64::from(lane.count_ones())).sum()
    }

    /// Adds two more bits in each position, and returns the carries.
    #[inline(always)]
    pub fn add(&mut self, a: Self, b: Self) -> Self {
        let odd = a ^ b;
        let carries = (a & b) | (odd & *self);
        *self = *self ^ odd;
        carries
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Bits {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    )*};
}
lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|lane| !self.0[lane]))
    }
}

/// In each lane, bit i of row j changes places with bit j of row i.
#[inline(always)]
pub fn transpose(rows: &mut [Bits; 64]) {
    exchange::<32>(rows);
    exchange::<16>(rows);
    exchange::<8>(rows);
    exchange::<4>(rows);
    exchange::<2>(rows);
    exchange::<1>(rows);
}

/// Swaps the two off-diagonal quarters of each square of twice `SIDE` bits.
#[inline(always)]
fn exchange<const SIDE: usize>(rows: &mut [Bits; 64]) {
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

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
