//! A piece is the set of its attacking moves; its name plays no part.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::Move;
use super::lattice::{Atom, Lattice, require_few};
use crate::{Error, Result, limits};

/// A kind of piece. Parses from a name, Betza notation or vectors.
///
/// ```
/// use wazir::Piece;
///
/// assert_eq!("wazir".parse::<Piece>()?, "(0,1)".parse()?);
/// assert_eq!("amazon".parse::<Piece>()?, "RBN".parse()?);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece {
    moves: Arc<[Move]>,
    /// The cells among which those moves are made.
    lattice: Lattice,
    /// What it gains in a box: a king's steps across corners, and vectors of three or more numbers.
    spatial: Option<Arc<[Atom]>>,
}

/// A king is a wazir and a ferz, though in a box it is more.
impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.moves == other.moves && self.long_vectors().eq(other.long_vectors())
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.moves.hash(state);
    }
}

impl Piece {
    /// A piece with exactly these moves. Of two along one vector, the longer stays.
    pub fn new(moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        let piece = Self::of(moves.into_iter().collect());
        for m in piece.moves() {
            if (m.down, m.right) == (0, 0) || m.steps == Some(0) {
                return Err(Error::input("a move must leave its square"));
            }
            let longest =
                m.down.unsigned_abs().max(m.right.unsigned_abs()).max(m.steps.unwrap_or(1));
            if longest > limits::LEAP {
                return Err(Error::limit(format!(
                    "a leap or a cap may be {} at most",
                    limits::LEAP
                )));
            }
        }
        match piece.moves.len() {
            0 => Err(Error::input("this piece attacks no square")),
            1..=limits::MOVES => Ok(piece),
            _ => Err(Error::limit(format!("a piece may have {} moves at most", limits::MOVES))),
        }
    }

    /// The wazir, which steps one square along a row or a column.
    pub fn wazir() -> Self {
        Self::of(Move::all_ways(0, 1, Some(1)))
    }

    /// The moves, sorted, one for each vector. The piece of a [`Problem`](crate::Problem) has those
    /// of its board: among hexagons, the wazir has six. In a box or on a graph the numbers of a move
    /// are a code, which may change.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether any move takes more than one step, so that walls matter.
    pub fn rides(&self) -> bool {
        self.moves.iter().any(|m| !m.is_leap()) || self.long_vectors().any(|v| v.steps != Some(1))
    }

    /// From moves that are known to be valid.
    pub(crate) fn of(mut moves: Vec<Move>) -> Self {
        moves.sort_unstable_by_key(|m| (m.down, m.right, !m.steps.unwrap_or(u32::MAX)));
        moves.dedup_by_key(|m| (m.down, m.right));
        Self { moves: moves.into(), lattice: Lattice::Squares, spatial: None }
    }

    /// The piece that attacks the squares from which this one attacks it.
    pub(crate) fn reversed(&self) -> Self {
        Self {
            lattice: self.lattice,
            ..Self::of(self.moves.iter().map(|m| m.reversed()).collect())
        }
    }

    /// The piece that attacks the squares on which an `other` would conflict with this one.
    pub(crate) fn against(&self, other: &Self) -> Self {
        let moves = self.moves.iter().copied().chain(other.moves.iter().map(|m| m.reversed()));
        Self { lattice: self.lattice, ..Self::of(moves.collect()) }
    }

    /// The piece that attacks exactly the squares that conflict with this one.
    pub(crate) fn two_way(&self) -> Self {
        // Reversing the moves reverses their order.
        if self.moves.iter().zip(self.moves.iter().rev()).all(|(a, b)| a.reversed() == *b) {
            return self.clone();
        }
        self.against(self)
    }
}

/// A piece on boards of other cells than squares.
impl Piece {
    /// The same piece with these `atoms`, which count only in a box.
    pub(crate) fn with_spatial(self, mut atoms: Vec<Atom>) -> Self {
        atoms.sort_unstable();
        atoms.dedup();
        Self { spatial: (!atoms.is_empty()).then(|| atoms.into()), ..self }
    }

    fn spatial(&self) -> &[Atom] {
        self.spatial.as_deref().unwrap_or_default()
    }

    /// Its vectors of three or more numbers.
    pub(crate) fn long_vectors(&self) -> impl Iterator<Item = &Atom> {
        self.spatial().iter().filter(|atom| !atom.lengths.is_empty())
    }

    /// Whether the two are equal on every board.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        self == other && self.spatial() == other.spatial()
    }

    pub(crate) fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Whether it has its moves among these cells already.
    pub(crate) fn is_laid_among(&self, lattice: Lattice) -> bool {
        self.lattice == lattice && self.long_vectors().next().is_none()
    }

    /// The piece that goes in every direction of these `atoms`, as it would be written.
    pub(crate) fn of_atoms(atoms: impl IntoIterator<Item = Atom>) -> Self {
        let (flat, spatial): (Vec<_>, _) =
            atoms.into_iter().partition(|atom| atom.flat().is_some());
        let moves = flat.iter().flat_map(|atom| Lattice::Squares.moves(atom)).flatten();
        Self::of(moves.collect()).with_spatial(spatial)
    }

    /// The piece as it would be written, before it has a board.
    pub(crate) fn written(&self) -> Self {
        match self.lattice {
            Lattice::Squares => self.clone(),
            lattice => Self::of_atoms(self.moves.iter().map(|&m| lattice.atom(m))),
        }
    }

    /// Whether `map` takes its moves to its moves.
    pub(crate) fn is_kept_by(&self, map: impl Fn((i32, i32)) -> (i32, i32)) -> bool {
        self.moves.iter().all(|&m| {
            let (down, right) = map((m.down, m.right));
            self.moves.binary_search(&Move { down, right, ..m }).is_ok()
        })
    }

    /// The piece with the moves that it has among the cells of `lattice`.
    pub(crate) fn among(&self, lattice: Lattice) -> Result<Self> {
        let dimensions = if let Lattice::Cubes(dimensions) = lattice { dimensions } else { 2 };
        if let Some(atom) = self.long_vectors().find(|atom| atom.lengths.len() > dimensions) {
            let needed = atom.lengths.len();
            return Err(Error::input(format!(
                "a vector of {needed} numbers needs a box of {needed} dimensions or more"
            )));
        }
        // A rhombus of hexagons is a sheared rectangle, on which the fast paths try its pieces.
        if self.lattice == lattice
            || (self.lattice, lattice) == (Lattice::Hexagons, Lattice::Squares)
        {
            return Ok(self.clone());
        }
        let written = self.written();
        let is_whole = written.is_kept_by(|(a, b)| (b, a)) && written.is_kept_by(|(a, b)| (-a, b));
        let fault = match lattice {
            Lattice::Squares => return written.among(lattice),
            Lattice::Graph if written != Self::wazir() => {
                "a graph takes no piece: its edges are the attacks"
            }
            Lattice::Hexagons if !is_whole => {
                "hexagons have no forward, so a piece must move alike in all directions"
            }
            Lattice::Cubes(_) if !is_whole => {
                "a box has no forward, so a piece must move alike in all directions"
            }
            Lattice::Graph | Lattice::Hexagons | Lattice::Cubes(_) => "",
        };
        if !fault.is_empty() {
            return Err(Error::input(fault));
        }
        let flat = written.moves.iter().filter(|m| (0..=m.right).contains(&m.down));
        let atoms =
            flat.map(|&m| Lattice::Squares.atom(m)).chain(written.spatial().iter().cloned());
        let mut piece = Self::of(Vec::new());
        for atom in atoms {
            piece = Self::of([piece.moves(), &lattice.moves(&atom)?].concat());
            require_few(piece.moves.len())?;
        }
        Ok(Self { lattice, ..piece })
    }

    /// As [`Self::among`], for callers that can't fail. [`Board::admit`](crate::Board) refuses the
    /// piece later, if it is left as it was.
    pub(crate) fn laid(self, lattice: Lattice) -> Self {
        if self.lattice == lattice { self } else { self.among(lattice).unwrap_or(self) }
    }
}

impl Default for Piece {
    fn default() -> Self {
        Self::wazir()
    }
}
