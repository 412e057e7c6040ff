//! A block of 256 tops, arranged so that a bottom finds those that it fits in a few look-ups.
//!
//! The tops are transposed, so that each diagonal has a row of bits. A bottom's claim is cut into
//! fields of some seven diagonals, and for each value of each field a row holds the tops that it
//! fits: the method of the Four Russians.

use std::array::from_fn;

use super::bits::{Bits, LANES, Row, low_bits, transpose};
use super::layout::{COLUMN_BITS, Crossing};
use crate::job::ones;

/// Any 16-bit offset finds a row among this many words, so the look-ups need no check.
const WORDS: usize = (1 << 16) + LANES;

/// Wider fields need fewer look-ups, but their rows outgrow the first cache.
const FIELD_BITS: usize = 7;

/// For eight bottoms, the offsets of their rows for one field. The row at 0 holds no top.
pub type Offsets = [u16; 8];

/// Some neighbouring bits of a bottom's claim, and the first of their rows.
pub struct Field {
    shift: usize,
    width: usize,
    row: usize,
}

impl Field {
    #[inline(always)]
    pub fn offsets(&self, bottoms: [u64; 8]) -> Offsets {
        let (shift, mask, row) = (self.shift & 63, low_bits(self.width) as u16, self.row as u16);
        let values = bottoms.map(|claim| (claim >> shift) as u16);
        values.map(|value| (value & mask).wrapping_add(row) << LANES.ilog2())
    }
}

pub struct Table<'a> {
    crossing: &'a Crossing,
    /// Those of diagonals, then those of columns.
    pub fields: Vec<Field>,
    words: Vec<u64>,
}

/// A filled table.
pub struct Block<'a> {
    words: &'a [u64; WORDS],
    /// The tops that weigh 2 or more, and those that weigh 4.
    heavy: [Row; 2],
}

impl<'a> Table<'a> {
    pub fn new(crossing: &'a Crossing) -> Self {
        let diagonals = crossing.diagonals;
        let count = ((diagonals + 1) / FIELD_BITS).max(diagonals.div_ceil(FIELD_BITS + 1)).max(1);
        let bound = |field| field * diagonals / count;
        let lines = (0..count).map(|field| (bound(field), bound(field + 1) - bound(field)));
        let columns =
            (0..crossing.reach()).map(|depth| (crossing.column_shift(depth), COLUMN_BITS));
        let fields = lines.chain(columns).scan(1, |next, (shift, width)| {
            Some(Field { shift, width, row: std::mem::replace(next, *next + (1 << width)) })
        });
        Self { crossing, fields: fields.collect(), words: vec![0; WORDS + 8] }
    }

    /// From up to 256 tops.
    #[inline(always)]
    pub fn fill(&mut self, tops: &[u64]) -> Block<'_> {
        let mut planes = [Row::EMPTY; 64];
        let (whole, rest) = tops.as_chunks::<LANES>();
        planes.iter_mut().zip(whole).for_each(|(plane, claims)| plane.0 = *claims);
        if !rest.is_empty() {
            planes[whole.len()].0[..rest.len()].copy_from_slice(rest);
        }
        transpose(&mut planes);
        let all = Bits(from_fn(|lane| low_bits(whole.len() + usize::from(lane < rest.len()))));

        let aligned = self.words.as_ptr().align_offset(64).min(8);
        let words = self.words[aligned..].first_chunk_mut::<WORDS>().expect("eight are spare");
        let rows = words.as_chunks_mut().0;
        let (lines, columns) = self.fields.split_at(self.fields.len() - self.crossing.reach());
        for field in lines {
            let rows = &mut rows[field.row..];
            rows[0] = all.0;
            for (bit, &plane) in planes[field.shift..][..field.width].iter().enumerate() {
                let (without, with) = rows.split_at_mut(1 << bit);
                for (with, without) in with.iter_mut().zip(without) {
                    *with = (Bits(*without) & !plane).0;
                }
            }
        }
        for field in columns {
            rows[field.row..][..1 << COLUMN_BITS].fill(all.0);
        }
        for (depth, leaps) in self.crossing.leaps.iter().enumerate() {
            let standing = by_column(&planes[self.crossing.column_shift(depth)..], all);
            for (field, reached) in columns.iter().zip(leaps) {
                for (row, &reached) in rows[field.row..].iter_mut().zip(reached) {
                    *row = ones(reached).fold(Bits(*row), |row, column| row & !standing[column]).0;
                }
            }
        }
        let [a, b] = [0, 1].map(|bit| planes[self.crossing.diagonals + bit]);
        Block { words, heavy: [a | b, a & b] }
    }
}

/// For each column, those of `all` whose first `planes` spell its number.
#[inline(always)]
fn by_column(planes: &[Row], all: Row) -> [Row; 1 << COLUMN_BITS] {
    let mut standing = [all; 1 << COLUMN_BITS];
    for (bit, &plane) in planes[..COLUMN_BITS].iter().enumerate() {
        for low in 0..1 << bit {
            standing[low | 1 << bit] = standing[low] & plane;
            standing[low] = standing[low] & !plane;
        }
    }
    standing
}

impl Block<'_> {
    /// For each of eight bottoms, the tops that it fits.
    #[inline(always)]
    pub fn look_up(&self, octet: &[Offsets]) -> [Row; 8] {
        let row = |offset: u16| Bits(from_fn(|lane| self.words[offset as usize + lane]));
        let mut fitting = [Row::EMPTY; 8];
        for (fitting, &offset) in fitting.iter_mut().zip(&octet[0]) {
            *fitting = row(offset);
        }
        for offsets in &octet[1..] {
            for (fitting, &offset) in fitting.iter_mut().zip(offsets) {
                *fitting = *fitting & row(offset);
            }
        }
        fitting
    }

    #[inline(always)]
    pub fn weigh(&self, tops: Row) -> u64 {
        let [twos, fours] = [(tops & self.heavy[0]).count(), (tops & self.heavy[1]).count()];
        u64::from(tops.count() + twos + 2 * fours)
    }
}
