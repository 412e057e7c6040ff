//! The vocabulary: pieces, boards, squares and questions.

mod army;
mod board;
mod cell;
mod domination;
mod form;
mod graph;
pub(crate) mod lattice;
mod moves;
mod piece;
mod rules;
mod size;

use std::sync::Arc;

pub use army::Army;
pub use board::{Board, Square};
pub use cell::{Cell, Fixed};
pub use domination::Domination;
pub use form::{Form, Outline, Shape};
pub use graph::Graph;
pub(crate) use lattice::Lattice;
pub use moves::Move;
pub use piece::Piece;
pub use rules::{Per, Quota};
pub(crate) use rules::{Rules, Scope};
pub use size::Size;

use crate::limits;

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
pub struct Problem(Arc<Parts>);

/// Shared, since every answer holds its problem, and a batch moves millions of them.
#[derive(Debug, PartialEq, Eq)]
struct Parts {
    board: Board,
    piece: Piece,
    armies: Option<Arc<Armies>>,
}

/// What goes on a board in place of pieces that are all alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Armies {
    Copies(Army),
    /// With so many colours.
    Peaceable(usize),
}

impl Problem {
    /// The problem of putting pieces like `piece` on `board`.
    pub fn new(board: Board, piece: Piece) -> Self {
        Self::with_armies(board, piece, None)
    }

    fn with_armies(board: Board, piece: Piece, armies: Option<Armies>) -> Self {
        Self(Arc::new(Parts {
            piece: piece.laid(board.lattice()),
            board,
            armies: armies.map(Arc::new),
        }))
    }

    /// The problem of putting copies of `army` on `board`. Its [`max`](crate::max) is the most copies
    /// that fit with no two pieces in conflict.
    pub fn of_army(board: Board, army: Army) -> Self {
        let army = army.laid(board.lattice());
        let first = army.kinds().next().map(|(piece, _)| piece.clone()).unwrap_or_default();
        Self::with_armies(board, first, Some(Armies::Copies(army)))
    }

    /// The problem of armies of `piece` in so many `colours`, of which none attacks another colour.
    /// Its [`max`](crate::max) is the most pieces that each colour can have.
    ///
    /// ```
    /// use wazir::{Board, Budget, Problem};
    ///
    /// let queens = Problem::peaceable(Board::new(5, 5), "queen".parse()?, 2);
    /// assert_eq!(wazir::max(&queens, &Budget::default())?.to_string(), "4");
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn peaceable(board: Board, piece: Piece, colours: usize) -> Self {
        Self::with_armies(board, piece, Some(Armies::Peaceable(colours)))
    }

    /// The army whose copies go on the board, if there is one.
    pub fn army(&self) -> Option<&Army> {
        match self.0.armies.as_deref()? {
            Armies::Copies(army) => Some(army),
            Armies::Peaceable(_) => None,
        }
    }

    /// The number of colours, if its armies are peaceable.
    pub fn colours(&self) -> Option<usize> {
        match self.0.armies.as_deref()? {
            Armies::Copies(_) => None,
            Armies::Peaceable(colours) => Some(*colours),
        }
    }

    /// The kinds that a placement tells apart: its one piece, those of its army, or one piece for
    /// each colour.
    pub fn kinds(&self) -> Vec<&Piece> {
        self.teams().into_iter().map(|(piece, _)| piece).collect()
    }

    /// Each of the [`Self::kinds`], with its pieces in one copy.
    pub(crate) fn teams(&self) -> Vec<(&Piece, u32)> {
        match self.army() {
            Some(army) => {
                army.kinds().map(|(piece, n)| (piece, n.try_into().unwrap_or(u32::MAX))).collect()
            }
            None => vec![(&self.0.piece, 1); self.colours().unwrap_or(1).min(limits::COLOURS)],
        }
    }

    /// Which of the [`Self::kinds`] a mark is in somebody's own placement. An army is written in letters.
    pub(crate) fn kind_of(&self, cell: Cell) -> Option<usize> {
        match (cell, self.army()) {
            (Cell::Placed, _) => Some(0),
            (Cell::Fixed(kind), Some(army)) => {
                army.kinds().position(|own| *own.0 == self.0.board.fixed_piece(kind))
            }
            _ => None,
        }
    }

    pub(crate) fn has_armies(&self) -> bool {
        self.0.armies.is_some()
    }

    /// Whether more is asked than attacks and guards.
    pub(crate) fn has_rules(&self) -> bool {
        self.has_armies() || self.0.board.is_weighted() || self.0.board.rules().has_limits()
    }

    /// The same pieces on another board of the same cells.
    pub(crate) fn on(&self, board: Board) -> Self {
        Self(Arc::new(Parts { board, piece: self.0.piece.clone(), armies: self.0.armies.clone() }))
    }

    /// The board, with its holes, walls and pieces.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The kind of the new and the placed pieces; of an army, its first kind.
    pub fn piece(&self) -> &Piece {
        &self.0.piece
    }

    /// Fails unless the piece has moves on the board.
    pub(crate) fn check(&self) -> crate::Result<()> {
        if !self.has_armies() {
            return self.0.board.admit([&self.0.piece]);
        }
        let (rules, most) = (self.0.board.rules(), limits::COLOURS);
        let has_floor =
            !rules.clues.is_empty() || rules.quotas.iter().flatten().any(|q| q.least > 0);
        let colours = format!("peaceable armies have 2 to {most} colours");
        let faults = [
            (self.colours().is_some_and(|colours| !(2..=most).contains(&colours)), &*colours),
            (self.teams().is_empty(), "an army needs some pieces"),
            (
                self.0.board.count(Cell::Placed) > 0,
                "an army can't share a board with placed pieces (@)",
            ),
            (self.0.board.is_weighted(), "armies are measured by their size, and not by weights"),
            (
                has_floor,
                "the size of armies is open, so they take only quotas that are at most so many",
            ),
        ];
        match faults.into_iter().find(|fault| fault.0) {
            Some((_, cause)) => Err(crate::Error::input(cause)),
            None => self.0.board.admit(self.kinds()),
        }
    }

    /// As [`Self::check`], for a `question` that is about to be asked.
    pub(crate) fn check_for(&self, question: &Question) -> crate::Result<()> {
        if self.has_armies() && !question.seeks_most() {
            return Err(crate::Error::input(
                "armies are only asked to keep the peace, and not to guard",
            ));
        }
        self.check()
    }
}
