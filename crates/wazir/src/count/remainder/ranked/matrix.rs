//! An entry for each left word with each right word, in square tiles so that either side can move.

use super::steps::{LANES, Steps};
use crate::count::remainder::tally::Tally;
use crate::{Budget, Error, Result};

/// The words along each edge of a tile.
const TILE: usize = 4 * LANES;

pub(super) struct Matrix {
    /// Tile by tile, and in a tile entry by entry, both in reading order. Entries that lie beyond
    /// the words of a side mean nothing.
    values: Vec<u64>,
    /// The tiles in a row of them.
    across: usize,
    tally: Tally,
}

impl Matrix {
    /// The size of a matrix with room for so many left and right words.
    pub fn bytes(words: [usize; 2], tally: Tally) -> f64 {
        let [down, across] = words.map(|words| words.next_multiple_of(TILE) as f64);
        // The hundredth is for the lists of tiles.
        1.01 * 8.0 * down * across * tally.width() as f64
    }

    /// The matrix of the empty placement, with room for so many left and right words.
    pub fn new(words: [usize; 2], tally: Tally) -> Result<Self> {
        let [down, across] = words.map(|words| words.div_ceil(TILE));
        let length = down * across * TILE * TILE * tally.width();
        let mut values = reserved(length)?;
        values.extend(tally.constant(1));
        values.resize(length, 0);
        Ok(Self { values, across, tally })
    }

    pub fn copy(&self) -> Result<Self> {
        let mut values = reserved(self.values.len())?;
        values.extend(&self.values);
        Ok(Self { values, ..*self })
    }

    pub fn entry(&self, left: usize, right: usize) -> &[u64] {
        let tile = left / TILE * self.across + right / TILE;
        let index = (tile * TILE + left % TILE) * TILE + right % TILE;
        &self.values[index * self.tally.width()..][..self.tally.width()]
    }

    /// Moves `side` by `steps`, once for each of the `words` of the other side.
    pub fn advance(
        &mut self,
        side: usize,
        steps: &Steps,
        words: &[u64],
        budget: &Budget,
    ) -> Result<()> {
        let (tally, across) = (self.tally, self.across);
        let mut bands = Vec::from_iter(words.chunks(TILE).map(|words| (words, Vec::new())));
        for (index, tile) in self.values.chunks_mut(TILE * TILE * tally.width()).enumerate() {
            let band = if side == 0 { index % across } else { index / across };
            if let Some((_, tiles)) = bands.get_mut(band) {
                tiles.push(tile);
            }
        }
        let share = bands.len().div_ceil(budget.threads());
        let done = budget.map(bands.chunks_mut(share).collect(), |bands| {
            let mut slots = vec![0; steps.slots * LANES * tally.width()];
            bands.iter_mut().try_for_each(|(words, tiles)| {
                let mut band = Band { tiles, side, width: tally.width() };
                for (first, words) in (0..).step_by(LANES).zip(words.chunks(LANES)) {
                    budget.check()?;
                    let ranks = 0..steps.before as u32;
                    band.visit(first, ranks, &mut slots, |entry, slot| *slot = *entry);
                    steps.apply(&mut slots, words, tally);
                    let after = steps.after.iter().copied();
                    band.visit(first, after, &mut slots, |entry, slot| *entry = *slot);
                }
                Ok(())
            })
        });
        done.into_iter().collect()
    }
}

fn reserved(length: usize) -> Result<Vec<u64>> {
    let mut values = Vec::new();
    let refusal = |_| Error::limit("the machine has no room for the remainder's matrix");
    values.try_reserve_exact(length).map_err(refusal)?;
    Ok(values)
}

/// The column of tiles in which the left side moves, or the row in which the right side does.
struct Band<'a, 'b> {
    tiles: &'a mut [&'b mut [u64]],
    side: usize,
    width: usize,
}

impl Band<'_, '_> {
    /// Calls `copy` on each number of the lanes from `first` on, here and in `slots`. The slot of
    /// each rank is `by_rank`.
    fn visit(
        &mut self,
        first: usize,
        by_rank: impl Iterator<Item = u32>,
        slots: &mut [u64],
        copy: impl Fn(&mut u64, &mut u64),
    ) {
        let width = self.width;
        // How far apart the entries of a tile are, for the next rank and for the next lane.
        let [next_rank, next_lane] = if self.side == 0 { [TILE, 1] } else { [1, TILE] };
        for (rank, slot) in by_rank.enumerate() {
            let start = rank % TILE * next_rank + first * next_lane;
            let tile = &mut self.tiles[rank / TILE][start * width..];
            let slot = &mut slots[slot as usize * LANES * width..][..LANES * width];
            match (width, self.side) {
                // The usual cases have constant lengths, which is much quicker.
                (1, 0) => (0..LANES).for_each(|lane| copy(&mut tile[lane], &mut slot[lane])),
                (1, _) => (0..LANES).for_each(|lane| copy(&mut tile[lane * TILE], &mut slot[lane])),
                _ => {
                    for (entry, lane) in
                        tile.chunks_mut(next_lane * width).zip(slot.chunks_mut(width))
                    {
                        entry.iter_mut().zip(lane).for_each(|(entry, slot)| copy(entry, slot));
                    }
                }
            }
        }
    }
}
