//! Which placements are meant.

mod model;
mod pieces;
mod region;
mod symmetry;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
pub use pieces::Pieces;
pub(crate) use region::{HEAVIEST, Region};
pub(crate) use symmetry::Fold;

pub(crate) use crate::geometry::Symmetry;
pub use crate::problem::Army;
use crate::problem::Domination;
use crate::sweep::{Keep, Ring};
use crate::{Board, Cell, Error, Piece, Problem, Result, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Force {
    Alike(Piece),
    Army(Army),
}

/// A set of placements to count, list or sample. By default: all in which no two pieces conflict.
///
/// ```
/// use wazir::count::{Pieces, Query};
/// use wazir::{Board, Budget, Domination, Problem};
///
/// let queens = Problem::new(Board::new(8, 8), "queen".parse()?);
/// let covers = Query::new(queens).dominating(Domination::default());
/// let smallest = covers.with_pieces(Pieces::Fewest).count(&Budget::default())?;
/// assert_eq!(smallest.to_string(), "4860");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub(crate) board: Board,
    pub(crate) force: Force,
    pub(crate) pieces: Pieces,
    pub(crate) maximal: bool,
    pub(crate) domination: Option<Domination>,
    pub(crate) distinct: bool,
    pub(crate) shifts: bool,
    /// Whether it was made from a problem of peaceable armies, which is refused.
    pub(crate) is_peaceable: bool,
    pub(crate) modulus: Option<BigUint>,
}

/// What is wanted of the new pieces.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    pub ring: Ring,
    /// The one size that will be read, if a method can save work by knowing it.
    pub only: Option<usize>,
}

impl Task {
    /// Whether it asks for the most or the fewest pieces.
    pub fn is_extreme(&self) -> bool {
        matches!(self.ring.keep, Keep::Most | Keep::Fewest)
    }
}

impl Query {
    /// The placements of the problem's piece, or of one copy of its army, on its board.
    pub fn new(problem: Problem) -> Self {
        let force =
            problem.army().cloned().map_or(Force::Alike(problem.piece().clone()), Force::Army);
        Self {
            is_peaceable: problem.colours().is_some(),
            ..Self::of(problem.board().clone(), force)
        }
    }

    /// The placements of a whole army, in which no piece attacks another.
    pub fn army(board: Board, army: Army) -> Self {
        let army = army.laid(board.lattice());
        Self::of(board, Force::Army(army))
    }

    fn of(board: Board, force: Force) -> Self {
        let pieces = Pieces::Any;
        Self {
            board,
            force,
            pieces,
            maximal: false,
            domination: None,
            distinct: false,
            shifts: false,
            is_peaceable: false,
            modulus: None,
        }
    }

    /// Only those with this many pieces.
    pub fn with_pieces(self, pieces: Pieces) -> Self {
        match pieces {
            // The methods take the shorter side from the rows and the columns.
            Pieces::ShorterSide if !self.board.is_flat() || self.board.outline().is_some() => {
                Self { pieces: Pieces::Exactly(self.board.shortest_side()), ..self }
            }
            pieces => Self { pieces, ..self },
        }
    }

    /// Only those to which no piece can be added.
    pub fn maximal(self) -> Self {
        Self { maximal: true, ..self }
    }

    /// Those that guard the board instead. Their pieces may conflict unless `variant` forbids it.
    pub fn dominating(self, variant: Domination) -> Self {
        Self { domination: Some(variant), ..self }
    }

    /// One of each class under the rotations and reflections that leave the question unchanged.
    pub fn distinct(self) -> Self {
        Self { distinct: true, ..self }
    }

    /// As [`Self::distinct`], under the shifts round joined edges too.
    pub fn distinct_under_shifts(self) -> Self {
        Self { distinct: true, shifts: true, ..self }
    }

    /// Counts modulo `modulus`, which must not be 0.
    pub fn modulo(self, modulus: BigUint) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// The board that the pieces go on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The kinds of piece, with the moves that they have on the board. A [`Placement`]'s kinds are
    /// places in this list.
    ///
    /// [`Placement`]: crate::count::Placement
    pub fn kinds(&self) -> Vec<&Piece> {
        match &self.force {
            Force::Alike(piece) => vec![piece],
            Force::Army(army) => army.kinds().map(|(piece, _)| piece).collect(),
        }
    }

    /// The same question on a board of other cells.
    pub(crate) fn moved_to(&self, board: Board) -> Self {
        let force = match self.force.clone() {
            Force::Alike(piece) => Force::Alike(piece.laid(board.lattice())),
            Force::Army(army) => Force::Army(army.laid(board.lattice())),
        };
        Self { force, ..self.on(board) }
    }

    /// The same question on another board of the same cells.
    pub(crate) fn on(&self, board: Board) -> Self {
        Self {
            board,
            force: self.force.clone(),
            pieces: self.pieces.clone(),
            domination: self.domination.clone(),
            modulus: self.modulus.clone(),
            ..*self
        }
    }

    /// The same question on a plain board of another size.
    pub(crate) fn resized(&self, size: Size) -> Self {
        self.on(self.board.resized(size))
    }

    /// The same question in the form that most methods apply to, unless it contradicts itself.
    pub(crate) fn simplified(&self) -> Result<Self> {
        if self.modulus.as_ref().is_some_and(Zero::is_zero) {
            return Err(Error::input("the modulus must be 1 or more"));
        }
        if self.maximal && self.domination.is_some() {
            return Err(Error::input("a placement can't be asked to be maximal and dominating"));
        }
        self.board.admit(self.kinds())?;
        if self.is_peaceable {
            return Err(Error::input("peaceable armies have a maximum, but no count or list"));
        } else if self.board.is_weighted() {
            return Err(Error::input(
                "weights are for the heaviest or lightest placement, and not for a count or list",
            ));
        }
        if self.distinct && self.board.graph().is_some() {
            return Err(Error::input("a graph has no rotations or reflections to make classes by"));
        }
        if self.shifts && !self.board.shape().wraps_cols() {
            return Err(Error::input("shifts go round joined edges, and this board has none"));
        }
        let mut simple = self.clone();
        if let Force::Army(army) = &self.force {
            if self.maximal || self.domination.is_some() || self.pieces != Pieces::Any {
                return Err(Error::input(
                    "an army is placed whole, so it can't be maximal, dominating or of another size",
                ));
            }
            if self.placed() > 0 {
                return Err(Error::input("an army can't share a board with placed pieces (@)"));
            }
            if army.kinds().len() <= 1 {
                let piece = army.kinds().next().map(|(piece, _)| piece.clone());
                simple.force = Force::Alike(piece.unwrap_or_default().laid(self.board.lattice()));
                simple.pieces = Pieces::Exactly(army.size());
            }
        }
        if self.board.size().is_empty() && !self.has_targets() {
            (simple.distinct, simple.shifts) = (self.distinct && self.board.is_classic(), false);
            if self.board.is_flat() && !self.board.has_rules() {
                simple.board = Board::new(0, 0);
            }
        }
        // No piece can be added to a fullest placement.
        simple.maximal &= self.pieces != Pieces::Most || self.board.has_rules();
        Ok(simple)
    }

    /// Whether it names the squares to guard.
    pub(crate) fn has_targets(&self) -> bool {
        self.domination.as_ref().is_some_and(|variant| !variant.targets.is_empty())
    }

    pub(crate) fn placed(&self) -> usize {
        self.board.count(Cell::Placed)
    }

    /// The piece, if there is one kind and no two may conflict. The placement may have to be maximal.
    pub(crate) fn piece_in_conflict(&self) -> Option<&Piece> {
        match &self.force {
            Force::Alike(piece) => self.domination.is_none().then_some(piece),
            Force::Army(_) => None,
        }
    }

    /// The piece, if all that is asked is that no two of them conflict on a plain board.
    pub(crate) fn plain_piece(&self) -> Option<&Piece> {
        self.piece_in_conflict().filter(|_| self.board.is_plain() && !self.maximal)
    }

    /// The number of pieces, if the question gives one.
    pub(crate) fn given_pieces(&self) -> Option<&BigUint> {
        match &self.pieces {
            Pieces::Exactly(pieces) => Some(pieces),
            Pieces::ShorterSide => Some(self.board.size().shorter_side()),
            Pieces::Any | Pieces::Most | Pieces::Fewest | Pieces::Each => None,
        }
    }

    /// `None` if the board has too few squares, or too many placed pieces, for the number asked.
    pub(crate) fn task(&self, modulus: Option<BigUint>) -> Result<Option<Task>> {
        let size = self.board.size();
        let task = |keep, only| Ok(Some(Task { ring: Ring { keep, modulus }, only }));
        let pieces = match (&self.force, &self.pieces) {
            (Force::Army(army), _) if army.size() > size.area() => return Ok(None),
            (_, Pieces::Any) => return task(Keep::Total, None),
            (_, Pieces::Most) => return task(Keep::Most, None),
            (_, Pieces::Fewest) => return task(Keep::Fewest, None),
            (_, Pieces::Each) => return task(Keep::UpTo(usize::MAX), None),
            (_, Pieces::Exactly(pieces)) => pieces,
            (_, Pieces::ShorterSide) => size.shorter_side(),
        };
        if pieces > &size.area() || pieces < &self.placed().into() {
            return Ok(None);
        }
        let new = (pieces - self.placed()).to_u32().map(|new| new as usize).ok_or_else(|| {
            Error::limit(format!("a given number of pieces may be {} at most", u32::MAX))
        })?;
        task(Keep::UpTo(new), Some(new))
    }

    /// As in "knights on 8x8".
    pub(crate) fn subject(&self) -> String {
        let force = match &self.force {
            Force::Alike(piece) => piece.noun(true),
            Force::Army(_) => "this army".into(),
        };
        match self.board.is_classic() {
            true => format!("{force} on {}", self.board.size()),
            false => format!("{force} on {}", self.board.bare_words()),
        }
    }
}
