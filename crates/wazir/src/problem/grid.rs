//! A board square by square, and the rules of attack on it.
//!
//! Squares are indices in reading order, from 0.

use std::borrow::Cow;
use std::ops::Range;

use super::{Cell, Fixed, Move, Piece, Shape, Square, sparse};
use crate::{Budget, Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Grid<'a> {
    pub rows: usize,
    pub cols: usize,
    pub shape: Shape,
    pub cells: Cow<'a, [Cell]>,
}

impl Grid<'_> {
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// The same grid, no longer borrowing its board.
    pub fn into_owned(self) -> Grid<'static> {
        let Self { rows, cols, shape, cells } = self;
        Grid { rows, cols, shape, cells: cells.into_owned().into() }
    }

    pub fn square(&self, index: usize) -> Square {
        Square::new((index / self.cols) as u32 + 1, (index % self.cols) as u32 + 1)
    }

    /// The index of a square that is on the board.
    pub fn index(&self, square: Square) -> usize {
        (square.row as usize - 1) * self.cols + square.col as usize - 1
    }

    /// Some neighbouring rows as a grid of their own, whose top and bottom are not joined.
    pub fn band(&self, rows: Range<usize>) -> Grid<'_> {
        let shape = if self.shape.wraps_cols() { Shape::Cylinder } else { Shape::Plane };
        let cells = Cow::Borrowed(&self.cells[rows.start * self.cols..rows.end * self.cols]);
        Grid { rows: rows.len(), cols: self.cols, shape, cells }
    }

    /// The squares that hold placed pieces.
    pub fn placed(&self) -> impl Iterator<Item = usize> {
        sparse(&self.cells, |cell| matches!(cell, Cell::Placed))
    }

    /// The squares that hold fixed pieces, with their kinds.
    pub fn fixed(&self) -> impl Iterator<Item = (usize, Fixed)> {
        self.cells.iter().enumerate().filter_map(|(index, cell)| match cell {
            Cell::Fixed(kind) => Some((index, *kind)),
            _ => None,
        })
    }

    /// The row and column one step of `m` away, unless that is off the board.
    #[inline]
    pub fn step(&self, (row, col): (usize, usize), m: Move) -> Option<(usize, usize)> {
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

    /// The squares that `m` attacks from `from`, nearest first. Holes are among them, and so is
    /// the wall or fixed piece that ends the ray.
    #[inline]
    pub fn ray(&self, from: usize, m: Move) -> impl Iterator<Item = usize> {
        let mut at = (from / self.cols, from % self.cols);
        let mut left = m.steps.unwrap_or(u32::MAX);
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            at = self.step(at, m)?;
            let index = at.0 * self.cols + at.1;
            if self.cells[index].stops_riders() {
                left = 0;
            }
            (index != from).then_some(index)
        })
    }

    /// The squares that `piece` attacks from `from`. One may come more than once.
    #[inline]
    pub fn attacks(&self, piece: &Piece, from: usize) -> impl Iterator<Item = usize> {
        piece.moves().iter().flat_map(move |&m| self.ray(from, m))
    }

    /// For each square, whether a new `piece` may stand there: it is free, and in conflict with no
    /// placed or fixed piece. Fails if a placed piece is in such a conflict itself.
    pub fn open_squares(&self, piece: &Piece, budget: &Budget) -> Result<Vec<bool>> {
        let mut open: Vec<bool> =
            self.cells.iter().map(|cell| matches!(cell, Cell::Free)).collect();
        let (two_way, reversed) = (piece.two_way(), piece.reversed());
        let mut against_fixed: [Option<Piece>; Fixed::ALL.len()] = Default::default();
        let pieces = sparse(&self.cells, |cell| matches!(cell, Cell::Placed | Cell::Fixed(_)));
        for (seen, from) in pieces.enumerate() {
            let cell = self.cells[from];
            let conflicts = match cell {
                Cell::Fixed(kind) => against_fixed[kind as usize].get_or_insert_with(|| {
                    Piece::of([kind.piece().moves(), reversed.moves()].concat())
                }),
                _ => &two_way,
            };
            if seen % 64 == 63 {
                budget.check()?;
            }
            for to in self.attacks(conflicts, from) {
                if self.cells[to] == Cell::Placed {
                    let kind = if cell == Cell::Placed { "placed" } else { "fixed" };
                    return Err(Error::input(format!(
                        "the {kind} piece on {} and the placed piece on {} conflict",
                        self.square(from),
                        self.square(to)
                    )));
                }
                open[to] = false;
            }
        }
        Ok(open)
    }

    /// Two `occupied` squares of which the first attacks the second, if there are any.
    pub fn find_conflict(&self, piece: &Piece, occupied: &[bool]) -> Option<(usize, usize)> {
        let suspects = piece.moves().iter().filter(|&&m| !self.rules_out(m, occupied));
        suspects.copied().find_map(|m| {
            let mut pieces = sparse(occupied, |&piece| piece);
            pieces.find_map(|from| Some((from, self.ray(from, m).find(|&to| occupied[to])?)))
        })
    }

    /// A quick test, a row at a time, that no piece attacks another by the leap `m`.
    fn rules_out(&self, m: Move, occupied: &[bool]) -> bool {
        let is_clear = |(from, to): (Range<usize>, usize)| {
            let pairs = occupied[from].iter().zip(&occupied[to..]);
            !pairs.fold(false, |found, (a, b)| found | (a & b))
        };
        m.is_leap() && (0..self.rows).all(|row| self.leaps_from_row(row, m).all(is_clear))
    }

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
                let (to_row, to_col) = self.step((row, part.start), m)?;
                let (from, to) = (start + part.start..start + part.end, to_row * cols + to_col);
                (from.start != to).then_some((from, to))
            },
        )
    }
}
