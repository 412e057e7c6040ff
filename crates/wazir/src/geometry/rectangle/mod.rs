//! The rectangle of squares, flat or with its edges joined.

mod rows;
mod symmetry;

pub(crate) use symmetry::Symmetry;

use super::{GridOf, Point, Tiling};
use crate::{Budget, Move, Piece, Result, Shape, Square};

/// The sides of a board that is small enough to list. No edges are joined upside down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    pub rows: usize,
    pub cols: usize,
    pub shape: Shape,
}

pub(crate) type Grid<'a> = GridOf<'a, Rectangle>;

impl Rectangle {
    /// The number of a square that is on the board.
    pub fn index(&self, square: Square) -> usize {
        self.cell((square.row as usize - 1, square.col as usize - 1))
    }
}

/// A point is a row and a column, from 0.
impl Tiling for Rectangle {
    fn array(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    #[inline]
    fn point(&self, cell: usize) -> Point {
        (cell / self.cols, cell % self.cols)
    }

    #[inline]
    fn cell(&self, (row, col): Point) -> usize {
        row * self.cols + col
    }

    #[inline]
    fn step(&self, (row, col): Point, m: Move) -> Option<Point> {
        let along = |at: usize, by: i32, side: usize, wraps: bool| {
            let to = at as i64 + i64::from(by);
            if (0..side as i64).contains(&to) {
                return Some(to as usize);
            }
            wraps.then(|| to.rem_euclid(side as i64) as usize)
        };
        Some((
            along(row, m.down, self.rows, self.shape.wraps_rows())?,
            along(col, m.right, self.cols, self.shape.wraps_cols())?,
        ))
    }

    fn room(&self, m: Move) -> u64 {
        let fitting = |by: i32, side: usize, wraps: bool| match by == 0 || wraps {
            true => u64::MAX,
            false => side.saturating_sub(1) as u64 / u64::from(by.unsigned_abs()),
        };
        fitting(m.down, self.rows, self.shape.wraps_rows())
            .min(fitting(m.right, self.cols, self.shape.wraps_cols()))
            .min(self.area() as u64)
    }

    #[inline]
    fn next(&self, (row, col): Point) -> Point {
        if col + 1 == self.cols { (row + 1, 0) } else { (row, col + 1) }
    }

    fn stride(&self, m: Move) -> Option<u32> {
        let stride = i64::from(m.down) * self.cols as i64 + i64::from(m.right);
        let is_flat = !self.shape.wraps_rows() && !self.shape.wraps_cols();
        u32::try_from(stride).ok().filter(|&stride| is_flat && stride > 0)
    }

    fn rules_out(&self, m: Move, occupied: &[bool]) -> bool {
        m.is_leap() && (0..self.rows).all(|row| self.is_clear_from_row(row, m, occupied))
    }

    fn has_lines(&self, _m: Move) -> bool {
        true
    }

    fn keeps(&self, symmetry: usize, piece: &Piece) -> bool {
        Symmetry::numbered(symmetry % self.turns()).keeps(piece)
    }

    fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()> {
        budget.require_per_square(self.rows, self.cols, bytes)
    }
}
