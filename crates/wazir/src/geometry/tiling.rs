//! What a kind of board must say about itself. Its cells are numbered from 0 in reading order.

use crate::model::Embedding;
use crate::{Budget, Move, Result, Square};

/// The cells of a board without their marks.
pub(crate) trait Tiling: Copy + Sync {
    /// Where a piece is during a move, in the form that makes a step quick.
    type Point: Copy;

    /// The point of every cell, in order.
    fn points(&self) -> impl Iterator<Item = Self::Point>;

    fn point(&self, cell: usize) -> Self::Point;

    fn cell(&self, point: Self::Point) -> usize;

    /// The point one step of `m` away, across joined edges, unless that is off the board.
    fn step(&self, from: Self::Point, m: Move) -> Option<Self::Point>;

    /// A number of steps along `m` past which no ride meets a new cell.
    fn room(&self, m: Move) -> u64;

    /// What every step of `m` adds to the number of the cell, if that is fixed and positive.
    fn stride(&self, m: Move) -> Option<u32>;

    /// A quick test that no `occupied` cell attacks another by `m`. It may always answer no.
    fn rules_out(&self, m: Move, occupied: &[bool]) -> bool;

    /// The name that users know a cell by.
    fn square(&self, cell: usize) -> Square;

    /// The cell of a square. The error says that it is off the board, and calls it `what`.
    fn locate(&self, square: Square, what: &str) -> Result<usize>;

    /// Where a cell is drawn: how far down, and how far across.
    fn position(&self, cell: u32) -> (i64, i64);

    /// As [`Embedding::symmetries`].
    fn symmetries(&self, shifts: bool) -> usize;

    /// As [`Embedding::mapped`].
    fn mapped(&self, symmetry: usize, cell: u32) -> u32;

    /// Fails unless `bytes` for each cell fit, and then names a board that would.
    fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()>;
}

/// A frontier crosses the picture downwards, sideways, or along either diagonal. Joined edges need
/// no care, as they only add conflicts.
impl<T: Tiling> Embedding for T {
    fn directions(&self) -> usize {
        4
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let (down, across) = self.position(square);
        [(down, across), (across, down), (down + across, down), (down - across, down)][direction]
    }

    fn symmetries(&self, shifts: bool) -> usize {
        Tiling::symmetries(self, shifts)
    }

    fn mapped(&self, symmetry: usize, square: u32) -> u32 {
        Tiling::mapped(self, symmetry, square)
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
        let next = |&at: &u32| Some(Tiling::mapped(&self.tiling, self.symmetry, at));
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
