//! Sorting tops and bottoms by the diagonals that they contest most, so that neighbours in a list
//! have many of those in common.

use std::cmp::Reverse;

use super::bits::{Row, WIDTH, transpose};
use crate::{Budget, Result};

/// The key is chosen among this many bytes of a claim's highest diagonals.
const BYTES: usize = 3;

/// With a list shorter than this, sorting costs more than it saves.
const SHORT: usize = 1500;

#[derive(Default)]
pub struct Sorter {
    sorted: [Vec<u64>; 2],
    keys: Vec<u16>,
    buckets: Vec<u32>,
}

impl Sorter {
    #[inline(always)]
    pub fn sort<'a>(
        &'a mut self,
        lists: [&'a [u64]; 2],
        diagonals: usize,
        budget: &Budget,
    ) -> Result<[&'a [u64]; 2]> {
        let [tops, bottoms] = lists;
        if tops.len().min(bottoms.len()) < SHORT {
            return Ok(lists);
        }
        let lowest = diagonals.saturating_sub(8 * BYTES);
        let [in_tops, in_bottoms] = [sample(tops), sample(bottoms)];
        let mut chosen: Vec<usize> = (lowest..diagonals).collect();
        chosen.sort_by_cached_key(|&d| Reverse(in_tops[d].count() * in_bottoms[d].count()));
        chosen.truncate((tops.len().div_ceil(WIDTH).ilog2() as usize + 2).min(16));

        // A key is the place of the chosen bits in Gray's code, where neighbours differ in one bit.
        let mut tables = [[0u16; 256]; BYTES];
        for bit in 0..8 * BYTES {
            let place = chosen.iter().rev().position(|&diagonal| diagonal == lowest + bit);
            let flips = place.map_or(0, |place| u16::MAX >> (15 - place));
            let (without, with) = tables[bit / 8].split_at_mut(1 << (bit % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without ^ flips);
        }
        let key = |claim: &u64| {
            let bytes = (claim >> (lowest & 63)).to_le_bytes();
            tables.iter().zip(bytes).fold(0, |key, (table, byte)| key ^ table[byte as usize])
        };

        for (claims, sorted) in lists.into_iter().zip(&mut self.sorted) {
            budget.check()?;
            self.buckets.clear();
            self.buckets.resize(1 << chosen.len(), 0);
            sorted.resize(sorted.len().max(claims.len()), 0);
            self.keys.resize(self.keys.len().max(claims.len()), 0);
            let (buckets, sorted) = (&mut self.buckets[..], &mut sorted[..]);
            for (claim, kept) in claims.iter().zip(&mut self.keys) {
                *kept = key(claim);
                buckets[*kept as usize] += 1;
            }
            buckets.iter_mut().fold(0, |start, bucket| start + std::mem::replace(bucket, start));
            for (&claim, &key) in claims.iter().zip(&self.keys) {
                let next = buckets[key as usize];
                buckets[key as usize] = next + 1;
                sorted[next as usize] = claim;
            }
        }
        Ok([&self.sorted[0][..tops.len()], &self.sorted[1][..bottoms.len()]])
    }
}

/// For each bit, which of some evenly spaced claims have it.
#[inline(always)]
fn sample(claims: &[u64]) -> [Row; 64] {
    let mut planes = [Row::EMPTY; 64];
    let spaced = claims.iter().step_by(claims.len().div_ceil(WIDTH));
    planes
        .iter_mut()
        .flat_map(|plane| &mut plane.0)
        .zip(spaced)
        .for_each(|(word, claim)| *word = *claim);
    transpose(&mut planes);
    planes
}
