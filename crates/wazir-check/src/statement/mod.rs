//! The problem that a certificate is about, as its first lines state it.

mod form;
mod read;
mod rules;

pub use form::{Cells, Graph, Outline, Shape};
pub(crate) use read::{MOST_MOVES, Subject, moves, read_question, read_shape, read_version};
pub use rules::Rules;

use crate::error::{Error, Result, ensure};
use crate::limits::Meter;

/// The version of the format for a single board.
pub const VERSION: u32 = 1;
/// The version of the format for a family of boards.
pub const FAMILY_VERSION: u32 = 2;
/// The version for a single board that the first version can't state.
pub const EXTENDED_VERSION: u32 = 3;

/// Memory that the checker takes for each square, before any lemma.
pub(crate) const BYTES_PER_SQUARE: u64 = 12;
pub(crate) const MOST_SQUARES: u64 = 1 << 31;

/// A problem, in the checker's own terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// What is asked.
    pub question: Question,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
    /// Which edges are joined.
    pub shape: Shape,
    /// What the board is made of.
    pub cells: Cells,
    /// The part of it that is in play, if that has a name.
    pub outline: Option<Outline>,
    /// The moves of the piece.
    pub moves: Vec<Move>,
    /// The squares in reading order: `.` free, `x` hole, `#` wall, `@` placed, or the letter of a
    /// fixed piece.
    pub marks: Vec<u8>,
    /// The letters to which the certificate gives moves of its own, each with those moves.
    pub fixed: Vec<(u8, Vec<Move>)>,
    /// The row and column, from 1, of each square to guard. Empty means every square in play.
    pub targets: Vec<(u32, u32)>,
    /// Weights, quotas, clues and armies.
    pub rules: Rules,
}

/// What is asked about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The most pieces with no two in conflict.
    Max,
    /// The fewest pieces that guard the targets.
    Dominate {
        /// No two pieces may conflict.
        independent: bool,
        /// A piece does not guard its own square.
        total: bool,
    },
}

/// One direction of attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Move {
    /// Rows down in one step.
    pub down: i32,
    /// Columns to the right in one step.
    pub right: i32,
    /// The most steps; `None` for no cap.
    pub steps: Option<u32>,
}

impl Statement {
    /// A problem on a board whose squares are all free.
    pub(crate) fn plain(
        question: Question,
        (rows, cols): (u32, u32),
        shape: Shape,
        moves: Vec<Move>,
        meter: &Meter,
    ) -> Result<Self> {
        let area = u64::from(rows) * u64::from(cols);
        if area > MOST_SQUARES {
            return Err(Error::limit(format!("a board may have {MOST_SQUARES} squares at most")));
        }
        meter.require_memory(area * BYTES_PER_SQUARE)?;
        let marks = vec![b'.'; area as usize];
        Ok(Self {
            question,
            rows,
            cols,
            shape,
            cells: Cells::Squares,
            outline: None,
            moves,
            marks,
            fixed: Vec::new(),
            targets: Vec::new(),
            rules: Rules::default(),
        })
    }

    /// The moves that a `fixed` line gives to this mark.
    pub(crate) fn defined_moves(&self, mark: u8) -> Option<&Vec<Move>> {
        self.fixed.iter().find(|(letter, _)| *letter == mark).map(|(_, moves)| moves)
    }

    /// The place in [`Self::marks`] of a row and a column.
    pub(crate) fn index(&self, square: (u32, u32)) -> Result<u32> {
        index(square, (self.rows, self.cols))
    }
}

/// The place in reading order of a row and a column, which count from 1.
pub(crate) fn index((row, col): (u32, u32), (rows, cols): (u32, u32)) -> Result<u32> {
    let on_board = (1..=rows).contains(&row) && (1..=cols).contains(&col);
    ensure!(on_board, "square {row},{col} is off the {rows}x{cols} board");
    Ok((row - 1) * cols + col - 1)
}

impl Question {
    /// Whether no two pieces may conflict.
    pub(crate) fn forbids_conflicts(self) -> bool {
        match self {
            Self::Max => true,
            Self::Dominate { independent, .. } => independent,
        }
    }

    /// Whether squares need guards.
    pub(crate) fn has_targets(self) -> bool {
        match self {
            Self::Max => false,
            Self::Dominate { .. } => true,
        }
    }

    /// Whether a piece guards the square that it stands on.
    pub(crate) fn guards_own_square(self) -> bool {
        match self {
            Self::Max => false,
            Self::Dominate { total, .. } => !total,
        }
    }
}

impl Move {
    pub(crate) fn reversed(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }
}
