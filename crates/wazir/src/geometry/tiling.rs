//! What a kind of board must say about itself. Its cells are numbered from 0 in reading order.

use crate::model::Embedding;
use crate::{Budget, Fixed, Move, Piece, Result, Square};

/// Where a piece is during a move: two numbers that only the tiling reads, chosen to make a step
/// quick. A cell may have several, as on a Möbius band it has one for each way up.
pub(crate) type Point = (usize, usize);

/// The cells of a board without their marks.
///
/// Only the tiling reads the two numbers of a [`Move`], too. All else relies on one rule: when a
/// piece attacks b from a, the piece with its moves negated attacks a from b.
pub(crate) trait Tiling: Embedding {
    /// The number of cells.
    fn area(&self) -> usize;

    fn point(&self, cell: usize) -> Point;

    fn cell(&self, point: Point) -> usize;

    /// The point one step of `m` away, across joined edges, unless that is off the board.
    fn step(&self, from: Point, m: Move) -> Option<Point>;

    /// A number of steps along `m` past which no ride meets a new cell.
    fn room(&self, m: Move) -> u64;

    /// Whether the rides along `m` cut the board into lines, with each cell on one.
    fn has_lines(&self, m: Move) -> bool;

    /// The moves of a fixed piece on this board.
    fn fixed_piece(&self, kind: Fixed) -> Piece;

    /// The name that users know a cell by.
    fn square(&self, cell: usize) -> Square;

    /// The cell of a square. The error says that it is off the board, and calls it `what`.
    fn locate(&self, square: Square, what: &str) -> Result<usize>;

    /// Fails unless `bytes` for each cell fit, and then names a board that would.
    fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()>;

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
    pub(super) tiling: T,
    pub(super) symmetry: usize,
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
