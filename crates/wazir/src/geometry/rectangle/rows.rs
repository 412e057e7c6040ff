//! Whole rows at a time, for the passes that must be quick on hundreds of millions of squares.

use std::borrow::Cow;
use std::ops::Range;

use super::{Grid, Rectangle};
use crate::geometry::Tiling;
use crate::{Move, Shape};

impl Grid<'_> {
    /// Some neighbouring rows as a grid of their own, whose top and bottom are not joined.
    pub fn band(&self, rows: Range<usize>) -> Grid<'_> {
        let shape = if self.shape.wraps_cols() { Shape::Cylinder } else { Shape::Plane };
        let cells = Cow::Borrowed(&self.cells[rows.start * self.cols..rows.end * self.cols]);
        Grid {
            tiling: Rectangle { rows: rows.len(), cols: self.cols, shape },
            cells,
            defined: self.defined.clone(),
            lattice: self.lattice,
        }
    }
}

impl Rectangle {
    /// One step of `m` from a whole row, as stretches of squares that stay side by side: each with
    /// the square on which its first lands. Steps that leave the board or stay put are left out.
    #[inline]
    pub fn leaps_from_row(
        &self,
        row: usize,
        m: Move,
    ) -> impl Iterator<Item = (Range<usize>, usize)> {
        let (cols, start) = (self.cols, row * self.cols);
        // The first column whose step is on the far side of an edge from that of column 0.
        let split = (-i64::from(m.right)).rem_euclid(cols.max(1) as i64) as usize;
        [0..split, split..cols].into_iter().filter(|part| !part.is_empty()).filter_map(
            move |part| {
                let to = self.cell(self.step((row, part.start), m)?);
                let from = start + part.start..start + part.end;
                (from.start != to).then_some((from, to))
            },
        )
    }

    /// Whether no piece in `row` attacks another by one step of `m`.
    pub(super) fn is_clear_from_row(&self, row: usize, m: Move, occupied: &[bool]) -> bool {
        self.leaps_from_row(row, m).all(|(from, to)| {
            let pairs = occupied[from].iter().zip(&occupied[to..]);
            !pairs.fold(false, |found, (a, b)| found | (a & b))
        })
    }
}
