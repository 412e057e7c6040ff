//! A large rectangle with a few marks, less most of the lines that have none.
//!
//! ```text
//!     . x . . . . . . . . . @ . .        . x . . . @ . .
//!     . . . . . . . . . . . . . .   ─▶   . . . . . . . .
//!         └─────a gap─────┘
//! ```
//!
//! Axis 0 has the rows, and axis 1 the columns. Lines count from 0.

use std::collections::BTreeSet;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::{Board, Cell, Error, Square};

/// The most squares that are left.
const LARGEST: u64 = 1 << 21;

/// Lines without a mark, of which some were taken out.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    /// Those that are left.
    pub lines: Range<u32>,
    pub removed: BigUint,
}

#[derive(Clone, Debug)]
pub(crate) struct Shrunk {
    pub board: Board,
    pub sides: [u32; 2],
    pub gaps: [Vec<Gap>; 2],
}

impl Square {
    /// Its line on each axis.
    pub(crate) fn lines(self) -> [u32; 2] {
        [self.row - 1, self.col - 1]
    }

    pub(crate) fn on_lines([row, col]: [u32; 2]) -> Self {
        Self::new(row + 1, col + 1)
    }
}

impl Board {
    /// The lines on each axis that have a mark, in order.
    fn marked_lines(&self) -> [Vec<u32>; 2] {
        let lines = |axis: usize| self.marked().map(move |mark| mark.0.lines()[axis]);
        [0, 1].map(|axis| Vec::from_iter(BTreeSet::from_iter(lines(axis))))
    }

    /// On each axis, the number of lines before, between and after those that have a mark.
    pub(crate) fn gap_lengths(&self) -> [Vec<BigUint>; 2] {
        let (marked, sides) = (self.marked_lines(), [&self.size().rows, &self.size().cols]);
        [0, 1].map(|axis| {
            let lines = || marked[axis].iter().map(|&line| BigUint::from(line));
            let starts = [BigUint::ZERO].into_iter().chain(lines().map(|line| line + 1u8));
            lines()
                .chain([sides[axis].clone()])
                .zip(starts)
                .map(|(end, start)| end - start)
                .collect()
        })
    }

    /// Whether the lines on each axis close up.
    pub(crate) fn wraps(&self) -> [bool; 2] {
        [self.shape().wraps_rows(), self.shape().wraps_cols()]
    }
}

impl Shrunk {
    /// Each gap on the `axes` loses as many whole periods as leave it the `least` lines.
    pub fn by_periods(board: &Board, axes: [bool; 2], least: u32, period: u32) -> Option<Self> {
        let mut kept = board.gap_lengths();
        let lengths = kept.iter_mut().zip(axes).filter(|axis| axis.1).flat_map(|axis| axis.0);
        for length in lengths.filter(|length| **length > least.into()) {
            *length = (&*length - least) % period + least;
        }
        Self::new(board, kept)
    }

    /// `board` has [`Board::few_marks`], and so many lines of each of its gaps are `kept`. `None` if
    /// that is still large.
    pub fn new(board: &Board, kept: [Vec<BigUint>; 2]) -> Option<Self> {
        let (marked, lengths) = (board.marked_lines(), board.gap_lengths());
        let (mut gaps, mut moved, mut sides) = ([vec![], vec![]], [vec![], vec![]], [0; 2]);
        for axis in 0..2 {
            let mut start = 0u32;
            for (length, kept) in lengths[axis].iter().zip(&kept[axis]) {
                let end = start.checked_add(kept.to_u32()?)?;
                let gap = Gap { lines: start..end, removed: length - kept };
                gaps[axis].extend((!gap.removed.is_zero()).then_some(gap));
                moved[axis].push(end);
                (sides[axis], start) = (end, end.checked_add(1)?);
            }
        }
        let [rows, cols] = sides.map(|side| side as usize);
        (u64::from(sides[0]) * u64::from(sides[1]) <= LARGEST).then_some(())?;
        let mut cells = vec![Cell::Free; rows * cols];
        for (square, cell) in board.marked() {
            let [row, col] = [0, 1].map(|axis| {
                moved[axis][marked[axis].partition_point(|&line| line < square.lines()[axis])]
            });
            cells[row as usize * cols + col as usize] = cell;
        }
        let board = Board::from_cells(rows, cols, cells).with_shape(board.shape());
        Some(Self { board, sides, gaps })
    }

    /// An error about a shrunk board, in words that hold for the large one, whose squares have
    /// other names. Only placed pieces can contradict a question.
    pub fn reworded(error: Error) -> Error {
        error.reworded(|_| "two of the placed pieces conflict".into())
    }
}
