//! The counts at a cut: a matrix with the words of one side down and those of the other across.
//!
//! It has a *plane* for each digit of each term, and is stored in blocks that pass from one owner
//! to the next, so a pass needs little more memory than the matrix itself.

use std::io::{self, Read, Write};
use std::sync::Mutex;

use super::kernel::{BAND, Block, LANES, Line};
use super::program::Place;
use crate::job::locked;
use crate::sweep::{read_words, write_words};

pub(super) const BLOCK_BYTES: u64 = size_of::<Block>() as u64;

/// Blocks that are out of use. What they hold means nothing.
#[derive(Default)]
pub(super) struct Pool(Mutex<Vec<Box<Block>>>);

impl Pool {
    pub fn take(&self, number: usize) -> Vec<Option<Box<Block>>> {
        let mut blocks = Vec::with_capacity(number);
        let mut spare = locked(&self.0);
        let kept = spare.len().saturating_sub(number);
        blocks.extend(spare.drain(kept..).map(Some));
        drop(spare);
        blocks.resize_with(number, || Some(Box::new([[Line::default(); BAND]; BAND / LANES])));
        blocks
    }

    pub fn give(&self, blocks: Vec<Option<Box<Block>>>) {
        locked(&self.0).extend(blocks.into_iter().flatten());
    }
}

/// The blocks of one band of rows: for each place, one for each plane.
pub(super) struct BlockRow {
    /// In ascending order of band.
    pub places: Vec<Place>,
    pub blocks: Vec<Option<Box<Block>>>,
}

impl BlockRow {
    /// Where the planes of a place are.
    pub fn find(&self, place: Place) -> Option<std::ops::Range<usize>> {
        let first = self.places.partition_point(|other| other.band < place.band);
        let index = first + self.places[first..].iter().position(|&other| other == place)?;
        let planes = self.blocks.len() / self.places.len();
        Some(index * planes..(index + 1) * planes)
    }
}

/// What a matrix holds of the placements of one size, or of all.
#[derive(Clone, Debug)]
pub(super) struct Term {
    /// Its digits, the lowest first.
    pub planes: std::ops::Range<usize>,
    /// No entry has more bits.
    pub length: u64,
}

pub(super) struct Matrix {
    /// The rows are the words of the side that moves next.
    pub block_rows: Vec<Mutex<BlockRow>>,
    pub terms: Vec<Term>,
}

impl Matrix {
    /// One placement, of no pieces, on an empty row.
    pub fn start(pool: &Pool) -> Self {
        let mut blocks = pool.take(1);
        for block in blocks.iter_mut().flatten() {
            block[0][0] = Line::default();
            block[0][0].0[0] = 1;
        }
        let block_row = BlockRow { places: vec![Place { band: 0, layer: 0 }], blocks };
        Self { block_rows: vec![block_row.into()], terms: vec![Term { planes: 0..1, length: 1 }] }
    }

    pub fn planes(&self) -> usize {
        self.terms.last().map_or(0, |term| term.planes.end)
    }

    pub fn bytes(&self) -> u64 {
        self.block_rows
            .iter()
            .map(|block_row| locked(block_row).blocks.len() as u64 * BLOCK_BYTES)
            .sum()
    }

    pub fn release(self, pool: &Pool) {
        self.block_rows
            .iter()
            .for_each(|block_row| pool.give(std::mem::take(&mut locked(block_row).blocks)));
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write_words(out, [self.terms.len() as u64, self.block_rows.len() as u64])?;
        write_words(out, self.terms.iter().flat_map(|t| [t.planes.len() as u64, t.length]))?;
        let mut bytes = vec![[0; 8]; BAND * BAND];
        for block_row in &self.block_rows {
            let block_row = locked(block_row);
            let places = block_row.places.iter().flat_map(|place| [place.band as u64, place.layer]);
            write_words(out, [block_row.places.len() as u64].into_iter().chain(places))?;
            for block in block_row.blocks.iter().flatten() {
                let entries = block.as_flattened().iter().flat_map(|line| line.0);
                bytes.iter_mut().zip(entries).for_each(|(bytes, x)| *bytes = x.to_le_bytes());
                out.write_all(bytes.as_flattened())?;
            }
        }
        Ok(())
    }

    /// Reads what [`Self::write`] wrote, unless that is more than `room` bytes.
    pub fn read(from: &mut dyn Read, mut room: u64, pool: &Pool) -> io::Result<Self> {
        let [terms, block_rows] = read_words(from)?;
        let mut matrix = Self { block_rows: Vec::new(), terms: Vec::new() };
        for _ in 0..terms {
            let (first, [digits, length]) = (matrix.planes(), read_words(from)?);
            let planes = first..first.saturating_add(digits as usize);
            matrix.terms.push(Term { planes, length });
        }
        let mut bytes = vec![[0; 8]; BAND * BAND];
        for _ in 0..block_rows {
            let mut places = Vec::new();
            for _ in 0..read_words::<1>(from)?[0] {
                let [band, layer] = read_words(from)?;
                places.push(Place { band: band as usize, layer });
            }
            let number = places.len().saturating_mul(matrix.planes());
            let needed = BLOCK_BYTES.saturating_mul(number as u64);
            room = room.checked_sub(needed).ok_or(io::ErrorKind::OutOfMemory)?;
            let mut blocks = pool.take(number);
            for block in blocks.iter_mut().flatten() {
                from.read_exact(bytes.as_flattened_mut())?;
                let entries = block.as_flattened_mut().iter_mut().flat_map(|line| &mut line.0);
                entries.zip(&bytes).for_each(|(x, &bytes)| *x = u64::from_le_bytes(bytes));
            }
            matrix.block_rows.push(BlockRow { places, blocks }.into());
        }
        Ok(matrix)
    }
}
