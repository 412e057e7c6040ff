//! The sides of a board, which may have thousands of digits.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// Rows and columns. Parses from `8` or `3x7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: BigUint,
    /// The number of columns.
    pub cols: BigUint,
}

impl Size {
    /// A size that fits machine words.
    pub fn new(rows: u64, cols: u64) -> Self {
        Self { rows: rows.into(), cols: cols.into() }
    }

    /// The number of squares.
    pub fn area(&self) -> BigUint {
        &self.rows * &self.cols
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_zero() || self.cols.is_zero()
    }

    /// Rows and columns, where a [`Square`](crate::Square) can name them all.
    pub(crate) fn sides(&self) -> Option<(u32, u32)> {
        Some((self.rows.to_u32()?, self.cols.to_u32()?))
    }

    pub(crate) fn shorter_side(&self) -> &BigUint {
        (&self.rows).min(&self.cols)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
