//! Counting the pairs of a top and a bottom that share no diagonal.
//!
//! Each block of 256 tops meets the bottoms eight at a time. An octet is passed over when it and
//! the whole block claim one diagonal, which sorting makes the common case.

use std::array::from_fn;

use multiversion::multiversion;

use super::bits::{Row, WIDTH, add, low_bits, transpose};
use super::layout::Crossing;
use super::sorter::Sorter;
use super::table::{Block, Field, Offsets, Table};
use crate::job::ones;
use crate::{Budget, Result};

pub struct Sieve<'a> {
    diagonals: usize,
    sorter: Sorter,
    table: Table<'a>,
    octets: Octets,
}

/// The bottoms, in eights.
#[derive(Default)]
struct Octets {
    count: usize,
    fields: usize,
    /// For each octet and each field.
    offsets: Vec<Offsets>,
    /// For each 256 octets and each diagonal, those whose bottoms all claim it.
    shared: Vec<[Row; 64]>,
}

impl<'a> Sieve<'a> {
    pub fn new(crossing: &'a Crossing) -> Self {
        let (sorter, octets) = Default::default();
        Self { diagonals: crossing.diagonals, sorter, table: Table::new(crossing), octets }
    }

    /// The sum of the tops' weights over all pairs that fit.
    pub fn count(&mut self, tops: &[u64], bottoms: &[u64], budget: &Budget) -> Result<u64> {
        count_with_vectors(self, tops, bottoms, budget)
    }

    /// The same, without the choice of instructions.
    #[inline(always)]
    pub fn count_portably(
        &mut self,
        tops: &[u64],
        bottoms: &[u64],
        budget: &Budget,
    ) -> Result<u64> {
        let [tops, bottoms] = self.sorter.sort([tops, bottoms], self.diagonals, budget)?;
        self.octets.pack(bottoms, &self.table.fields);
        let mut total = 0;
        for (index, tops) in tops.chunks(WIDTH).enumerate() {
            if index % 16 == 15 {
                budget.check()?;
            }
            let common = tops.iter().fold(low_bits(self.diagonals), |all, claim| all & claim);
            total += self.octets.meet(&self.table.fill(tops), common);
        }
        Ok(total)
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
fn count_with_vectors(
    sieve: &mut Sieve,
    tops: &[u64],
    bottoms: &[u64],
    budget: &Budget,
) -> Result<u64> {
    sieve.count_portably(tops, bottoms, budget)
}

impl Octets {
    #[inline(always)]
    fn pack(&mut self, bottoms: &[u64], fields: &[Field]) {
        (self.count, self.fields) = (bottoms.len().div_ceil(8), fields.len());
        self.offsets.resize(self.count * self.fields, [0; 8]);
        self.shared.clear();
        let mut octets = self.offsets.chunks_exact_mut(self.fields);
        for bottoms in bottoms.chunks(8 * WIDTH) {
            let mut shared = [Row::EMPTY; 64];
            for (index, (some, octet)) in bottoms.chunks(8).zip(&mut octets).enumerate() {
                let eight = some.try_into().unwrap_or_else(|_| from_fn(|i| some[i % some.len()]));
                for (offsets, field) in octet.iter_mut().zip(fields) {
                    *offsets = field.offsets(eight);
                }
                if some.len() < 8 {
                    octet[0][some.len()..].fill(0);
                }
                shared[index % 64].0[index / 64] = eight.iter().fold(u64::MAX, |all, c| all & c);
            }
            transpose(&mut shared);
            self.shared.push(shared);
        }
    }

    /// The weight of all pairs with a block whose tops all claim the diagonals `common`.
    #[inline(always)]
    fn meet(&self, block: &Block, common: u64) -> u64 {
        // Each top's count so far, in binary. Few tops reach eight.
        let ([mut units, mut twos, mut fours], mut eights) = ([Row::EMPTY; 3], 0);
        for (group, shared) in self.shared.iter().enumerate() {
            let clashing = ones(common).fold(Row::EMPTY, |all, diagonal| all | shared[diagonal]);
            for (lane, clashing) in clashing.0.into_iter().enumerate() {
                let first = group * WIDTH + lane * 64;
                for index in ones(!clashing & low_bits(self.count.saturating_sub(first))) {
                    let octet = &self.offsets[(first + index) * self.fields..][..self.fields];
                    let [a, b, c, d, e, f, g, h] = block.look_up(octet);
                    let (ab, cd) = (add(&mut units, a, b), add(&mut units, c, d));
                    let (ef, gh) = (add(&mut units, e, f), add(&mut units, g, h));
                    let (early, late) = (add(&mut twos, ab, cd), add(&mut twos, ef, gh));
                    let carries = add(&mut fours, early, late);
                    if !carries.is_empty() {
                        eights += block.weigh(carries);
                    }
                }
            }
        }
        block.weigh(units) + 2 * block.weigh(twos) + 4 * block.weigh(fours) + 8 * eights
    }
}
