//! What a kind of board must say about itself. Its cells are numbered from 0 in reading order.

use crate::model::Embedding;
use crate::{Budget, Error, Move, Piece, Result, Square};

/// Where a piece is during a move: two numbers that only the tiling reads, chosen to make a step
/// quick. A cell may have several, as on a Möbius band it has one for each way up.
pub(crate) type Point = (usize, usize);

/// The cells of a board without their marks.
///
/// Only the tiling reads the two numbers of a [`Move`], too. All else relies on one rule: when a
/// piece attacks b from a, the piece with its moves negated attacks a from b.
pub(crate) trait Tiling: Embedding + Send + std::fmt::Debug {
    /// The rows and the columns of the [`Square`]s that its cells are.
    fn array(&self) -> (usize, usize);

    fn point(&self, cell: usize) -> Point;

    fn cell(&self, point: Point) -> usize;

    /// The point one step of `m` away, across joined edges, unless that is off the board.
    fn step(&self, from: Point, m: Move) -> Option<Point>;

    /// A number of steps along `m` past which no ride meets a new cell.
    fn room(&self, m: Move) -> u64;

    /// Whether the rides along `m` cut the board into lines, with each cell on one.
    fn has_lines(&self, m: Move) -> bool;

    /// The number of all its symmetries, with or without the `shifts` round joined edges.
    /// [`Embedding::symmetries`] may leave out some, where they are too many for a search.
    ///
    /// Where there are more than 12 without shifts, the first 8 must be a group. Only a cell that no piece can stand on may be [`Embedding::mapped`] to `NONE`, off the board.
    fn all_symmetries(&self, shifts: bool) -> usize {
        self.symmetries(shifts)
    }

    /// Whether a symmetry takes the moves of `piece` to themselves.
    fn keeps(&self, symmetry: usize, piece: &Piece) -> bool;

    /// What users call a cell.
    fn name(&self, cell: usize) -> String {
        self.square(cell).to_string()
    }

    /// Fails unless `bytes` for each cell fit.
    fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()> {
        let area = self.area() as u64;
        budget.require(bytes.saturating_mul(area), || format!("a board of {area} cells"))
    }

    /// The number of cells.
    fn area(&self) -> usize {
        self.array().0 * self.array().1
    }

    fn square(&self, cell: usize) -> Square {
        let (_, cols) = self.array();
        Square::new((cell / cols) as u32 + 1, (cell % cols) as u32 + 1)
    }

    /// The cell of a square. The error says that it is off the board, and calls it `what`.
    fn locate(&self, square: Square, what: &str) -> Result<usize> {
        let ((rows, cols), row, col) = (self.array(), square.row as usize, square.col as usize);
        if (1..=rows).contains(&row) && (1..=cols).contains(&col) {
            return Ok((row - 1) * cols + col - 1);
        }
        Err(Error::input(format!("{what} {square} is off the {rows}x{cols} board")))
    }

    // The rest only saves time, on boards of millions of cells.

    /// The point of the cell after that of `point`.
    fn next(&self, point: Point) -> Point {
        self.point(self.cell(point) + 1)
    }

    /// What every step of `m` adds to the number of the cell, if that is fixed and positive.
    fn stride(&self, _m: Move) -> Option<u32> {
        None
    }

    /// A quick test that no `occupied` cell attacks another by `m`.
    fn rules_out(&self, _m: Move, _occupied: &[bool]) -> bool {
        false
    }
}

/// A board on which each square stands for its orbit under one symmetry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Folded<T> {
    pub tiling: T,
    pub symmetry: usize,
}

/// A frontier meets an orbit at its first square. The folded board has no symmetry of its own.
impl<T: Tiling> Embedding for Folded<T> {
    fn directions(&self) -> usize {
        self.tiling.directions()
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let next = |&at: &u32| Some(self.tiling.mapped(self.symmetry, at));
        let others = std::iter::successors(next(&square), next).take_while(|&at| at != square);
        let rank = |at| self.tiling.rank(direction, at);
        others.map(rank).fold(rank(square), Ord::min)
    }

    fn symmetries(&self, _shifts: bool) -> usize {
        1
    }

    fn mapped(&self, _symmetry: usize, square: u32) -> u32 {
        square
    }
}
