//! How a count is spread over 64-bit words, with room left to add without looking.

use num_bigint::BigUint;

use crate::algebra::modular::Prime;

/// Products of two digits must add up within 128 bits; see [`dot`](super::kernel::dot).
const LONGEST: u32 = 56;

/// What overflows a digit must fit 32 bits.
const SHORTEST: u32 = 32;

/// A number is digits of `bits` bits, each perhaps a little over, or one such under a modulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Digits {
    pub bits: u32,
    pub modulus: Option<u64>,
    /// One advance adds up at most this many numbers for one result.
    pub growth: u64,
}

impl Digits {
    /// The longest digits with room for `growth`, where the overflow of a digit comes back
    /// multiplied by `factor` at most.
    fn longest(growth: u64, factor: u32) -> Option<u32> {
        (SHORTEST..=LONGEST).rev().find(|bits| {
            let largest = (1u128 << bits) + (u128::from(factor) << (64 - bits));
            largest < 2 << bits && largest * u128::from(growth) < 1 << 64
        })
    }

    /// Exact numbers, of as many digits as they need.
    pub fn exact(growth: u64) -> Option<Self> {
        Some(Self { bits: Self::longest(growth, 1)?, modulus: None, growth })
    }

    /// Remainders of a user's modulus, if it is small enough.
    pub fn modulo(growth: u64, modulus: &BigUint) -> Option<Self> {
        let modulus = u32::try_from(modulus).ok()?;
        let bits = Self::longest(growth, modulus)?;
        Some(Self { bits, modulus: Some(modulus.into()), growth })
    }

    /// Remainders of the primes just below a power of two, of which there are thousands.
    pub fn primes(growth: u64) -> impl Iterator<Item = Self> {
        const REACH: u32 = 1 << 24;
        Self::longest(growth, REACH).into_iter().flat_map(move |bits| {
            let candidates = (1..REACH).step_by(2).map(move |less| (1 << bits) - u64::from(less));
            let primes = candidates.filter(|&candidate| Prime::new(candidate).is_some());
            primes.map(move |prime| Self { bits, modulus: Some(prime), growth })
        })
    }

    /// Under a modulus, what 2^`bits` is worth.
    pub fn factor(&self) -> Option<u32> {
        self.modulus.map(|modulus| ((1 << self.bits) % modulus) as u32)
    }

    /// How many digits a number of `length` bits needs after so many advances.
    pub fn needed(&self, length: u64, advances: usize) -> usize {
        let grown = length + advances as u64 * u64::from(self.growth.next_power_of_two().ilog2());
        match self.modulus {
            _ if length == 0 => 0,
            Some(_) => 1,
            None => grown.div_ceil(self.bits.into()) as usize,
        }
    }
}
