//! Patterns that meet the sum over the blocks, and so settle every board that they stretch to.

use super::Plane;
use super::block::{Blocks, Sides};
use super::pattern::Pattern;
use crate::error::{Result, ensure};
use crate::family::verdict::Regular;
use crate::reader::Reader;

/// The boards that one induction is about.
#[derive(Clone, Copy)]
pub(super) enum Boards {
    /// So many rows, and any number of columns.
    Strips(u32),
    Squares,
    /// So many rows or more, and no fewer columns than rows.
    Wide(u32),
}

/// One pattern for each remainder.
pub(super) struct Induction {
    boards: Boards,
    period: u32,
    patterns: Vec<Pattern>,
}

impl Induction {
    /// Reads and checks `period P`, and the patterns in the order of their remainders.
    pub fn read(
        reader: &mut Reader,
        boards: Boards,
        blocks: &Blocks,
        plane: &Plane,
    ) -> Result<Self> {
        let mut words = reader.require("period")?;
        let period: u32 = words.number()?;
        words.finish()?;
        ensure!(period > 0, "a period is 1 or more");
        let mut induction = Self { boards, period, patterns: Vec::new() };
        let cases = match boards {
            Boards::Strips(_) | Boards::Squares => u64::from(period),
            Boards::Wide(_) => u64::from(period).pow(2),
        };
        for case in 0..cases {
            let pattern = Pattern::read(reader, plane)?;
            ensure!(
                induction.is_due(&pattern, case),
                "this pattern's size or bands are not those due"
            );
            induction.confirm(&pattern, blocks, plane)?;
            induction.patterns.push(pattern);
        }
        Ok(induction)
    }

    /// Whether `pattern` has the size and the bands for the boards of `case`.
    fn is_due(&self, pattern: &Pattern, case: u64) -> bool {
        let (p, (rows, cols)) = (self.period, pattern.base());
        let fits = match self.boards {
            Boards::Strips(width) => rows == width && pattern.bands() == (0, p),
            Boards::Squares => rows == cols && pattern.bands() == (p, p),
            Boards::Wide(least) => {
                let is_within_a_band = |low: u32, high: u32| low <= high && high - low < p;
                is_within_a_band(least, rows)
                    && is_within_a_band(rows, cols)
                    && pattern.bands() == (p, p)
            }
        };
        fits && self.case((rows, cols)) == case
    }

    fn case(&self, (rows, cols): Sides) -> u64 {
        let remainder = |side: u32| u64::from(side % self.period);
        match self.boards {
            Boards::Strips(_) | Boards::Squares => remainder(cols),
            Boards::Wide(least) => {
                remainder(rows - least) * u64::from(self.period) + remainder(cols - rows)
            }
        }
    }

    /// The pattern's count and the blocks' sum are polynomials of degree 2 at most in the numbers
    /// of bands. So they agree for all numbers if they do for those that add up to 2 at most.
    fn confirm(&self, pattern: &Pattern, blocks: &Blocks, plane: &Plane) -> Result<()> {
        let most = pattern.copies_to_check(plane)?;
        for across in 0..=most {
            let turns = match self.boards {
                Boards::Strips(_) => 0..=0,
                Boards::Squares => across..=across,
                Boards::Wide(_) => 0..=across,
            };
            for down in turns {
                let sum = blocks.sum(pattern.base(), self.period, down, across - down)?;
                let count = pattern.count((down, across));
                ensure!(
                    count == sum,
                    "with {across} bands of columns the pattern has {count} squares, but the blocks add up to {sum}"
                );
                pattern.confirm((down, across), plane)?;
            }
        }
        Ok(())
    }

    /// From where on, and with what period, the patterns alone give the answer along a row of boards.
    pub fn regular(&self) -> Regular {
        let start = match self.boards {
            Boards::Strips(_) | Boards::Squares => {
                let latest = self.patterns.iter().map(|pattern| pattern.base().1 + 1).max();
                latest.unwrap_or(0).saturating_sub(self.period)
            }
            Boards::Wide(least) => least,
        };
        (start, self.period)
    }

    /// The answer on one of its boards. One that is smaller than its pattern is a block.
    pub fn answer(&self, (rows, cols): Sides, blocks: &Blocks) -> Result<Option<u64>> {
        let pattern = &self.patterns[self.case((rows, cols)) as usize];
        let (high, wide) = pattern.base();
        match cols.checked_sub(wide) {
            None => blocks.answer((rows, cols)),
            Some(more) => {
                Ok(Some(pattern.count(((rows - high) / self.period, more / self.period))))
            }
        }
    }
}
