//! A piece is the set of its attacking moves; its name plays no part.

use std::sync::Arc;

use crate::{Error, Result, limits};

/// One direction of attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Rows down the board in one step; forward is negative.
    pub down: i32,
    /// Columns to the right in one step.
    pub right: i32,
    /// The most steps: 1 for a leap, `None` for a rider without a cap.
    pub steps: Option<u32>,
}

impl Move {
    /// The rotations and reflections of a vector, each once.
    pub(crate) fn all_ways(a: i32, b: i32, steps: Option<u32>) -> Vec<Self> {
        let ways = [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
        let mut moves: Vec<_> = ways.map(|(down, right)| Self { down, right, steps }).into();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub(crate) fn reversed(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }

    pub(crate) fn is_leap(self) -> bool {
        self.steps == Some(1)
    }
}

/// A kind of piece. Parses from a name, Betza notation or vectors.
///
/// ```
/// use wazir::Piece;
///
/// assert_eq!("wazir".parse::<Piece>()?, "(0,1)".parse()?);
/// assert_eq!("amazon".parse::<Piece>()?, "RBN".parse()?);
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    moves: Arc<[Move]>,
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

    /// The moves, sorted, one for each vector.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether any move takes more than one step, so that walls matter.
    pub fn rides(&self) -> bool {
        self.moves.iter().any(|m| !m.is_leap())
    }

    /// From moves that are known to be valid.
    pub(crate) fn of(mut moves: Vec<Move>) -> Self {
        moves.sort_unstable_by_key(|m| (m.down, m.right, !m.steps.unwrap_or(u32::MAX)));
        moves.dedup_by_key(|m| (m.down, m.right));
        Self { moves: moves.into() }
    }

    /// The piece that attacks the squares from which this one attacks it.
    pub(crate) fn reversed(&self) -> Self {
        Self::of(self.moves.iter().map(|m| m.reversed()).collect())
    }

    /// The piece that attacks the squares on which an `other` would conflict with this one.
    pub(crate) fn against(&self, other: &Self) -> Self {
        Self::of(
            self.moves.iter().copied().chain(other.moves.iter().map(|m| m.reversed())).collect(),
        )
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

impl Default for Piece {
    fn default() -> Self {
        Self::wazir()
    }
}
