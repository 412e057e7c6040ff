//! The vocabulary: pieces, boards, squares and questions.

mod army;
mod board;
mod cell;
mod domination;
mod form;
mod graph;
pub(crate) mod lattice;
mod piece;
mod size;

pub use army::Army;
pub use board::{Board, Square};
pub use cell::{Cell, Fixed};
pub use domination::Domination;
pub use form::{Form, Outline, Shape};
pub use graph::Graph;
pub(crate) use lattice::Lattice;
pub use piece::{Move, Piece};
pub use size::Size;

/// An optimum that can be asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The most pieces with no two in conflict.
    Max,
    /// The fewest pieces that guard the board.
    Dominate(Domination),
}

/// Each of these names every question, so that a new one can't pass for an old one.
impl Question {
    pub(crate) fn forbids_conflicts(&self) -> bool {
        match self {
            Self::Max => true,
            Self::Dominate(variant) => variant.independent,
        }
    }

    /// What must be guarded, if anything.
    pub(crate) fn domination(&self) -> Option<&Domination> {
        match self {
            Self::Max => None,
            Self::Dominate(variant) => Some(variant),
        }
    }

    /// Whether more pieces are better.
    pub(crate) fn seeks_most(&self) -> bool {
        match self {
            Self::Max => true,
            Self::Dominate(_) => false,
        }
    }
}

/// A board and the kind of piece to put on it.
///
/// ```
/// use wazir::{Board, Problem, Shape};
///
/// let problem = Problem::new(Board::new(9, 9).with_shape(Shape::Torus), "knight".parse()?);
/// assert_eq!(problem.piece().moves().len(), 8);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    piece: Piece,
}

impl Problem {
    /// The problem of putting pieces like `piece` on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self { piece: piece.laid(board.lattice()), board }
    }

    /// The board, with its holes, walls and pieces.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The kind of the new and the placed pieces.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// Fails unless the piece has moves on the board.
    pub(crate) fn check(&self) -> crate::Result<()> {
        self.board.admit([&self.piece])
    }
}
