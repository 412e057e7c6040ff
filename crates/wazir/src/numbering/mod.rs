//! The checkerboard numbering of E-olymp 8550 and Codeforces 1027B.

mod table;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::{Error, Result, Size};

/// Numbers the squares whose row and column have an even sum in reading order, then the others.
///
/// The first colour gets 1 to ⌈rows·cols/2⌉, and is a fullest placement of wazirs.
///
/// ```
/// use wazir::{Numbering, Size};
///
/// let numbering = Numbering::new(Size::new(2, 3));
/// let mut table = Vec::new();
/// numbering.write(&mut table)?;
/// assert_eq!(table, b" 1  4  2 \n 5  3  6 \n");
/// assert_eq!(numbering.at(&2u8.into(), &1u8.into())?, 5u8.into());
/// assert_eq!(numbering.find(&5u8.into())?, (2u8.into(), 1u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Numbering {
    size: Size,
    area: BigUint,
    /// The last number of the first colour.
    half: BigUint,
}

impl Numbering {
    /// The numbering of a board of this size.
    pub fn new(size: Size) -> Self {
        let area = size.area();
        Self { size, half: (&area + 1u8) >> 1, area }
    }

    pub(crate) fn size(&self) -> &Size {
        &self.size
    }

    /// The number on the square in `row` and `col`, both counted from 1.
    pub fn at(&self, row: &BigUint, col: &BigUint) -> Result<BigUint> {
        let Size { rows, cols } = &self.size;
        if row.is_zero() || col.is_zero() || row > rows || col > cols {
            return Err(Error::input(format!("square {row},{col} is off the {} board", self.size)));
        }
        // In reading order, squares 2k−1 and 2k are the k-th of each colour.
        let rank = ((row - 1u8) * cols + col + 1u8) >> 1;
        Ok(if row.is_odd() == col.is_odd() { rank } else { rank + &self.half })
    }

    /// The row and column, counted from 1, of the square that has `number`.
    pub fn find(&self, number: &BigUint) -> Result<(BigUint, BigUint)> {
        if number.is_zero() || *number > self.area {
            let (size, area) = (&self.size, &self.area);
            return Err(Error::input(format!(
                "no square has {number}: the {size} board is numbered 1 to {area}"
            )));
        }
        let is_second = *number > self.half;
        let rank = if is_second { number - &self.half } else { number.clone() };
        let mut place = (rank - 1u8) << 1u8;
        let (mut row, mut col) = place.div_rem(&self.size.cols);
        if (row.is_odd() != col.is_odd()) != is_second {
            place += 1u8;
            (row, col) = place.div_rem(&self.size.cols);
        }
        Ok((row + 1u8, col + 1u8))
    }

    /// Writes the board, a row a line, in constant memory. Each number is right-aligned to the
    /// width of the largest, at least 2, and followed by one space.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        table::write(self, true, &mut out)
    }

    /// As [`Self::write`], with a dot for each square of the second colour.
    pub fn write_first_colour(&self, mut out: impl Write) -> io::Result<()> {
        table::write(self, false, &mut out)
    }
}
