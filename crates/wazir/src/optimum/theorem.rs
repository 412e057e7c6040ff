//! The names of the closed forms. `rectangle` works them out, and `explain` puts them in words.

use std::sync::LazyLock;

use crate::{Fixed, Piece, Shape};

/// The joined edges for which there are closed forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Plane,
    Cylinder,
    Torus,
}

impl Surface {
    pub fn of(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Plane => Some(Self::Plane),
            Shape::Cylinder => Some(Self::Cylinder),
            Shape::Torus => Some(Self::Torus),
            Shape::Moebius | Shape::Klein => None,
        }
    }
}

/// A piece that has a closed form for some optimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Classic {
    Wazir,
    Ferz,
    King,
    Knight,
    Rook,
    Bishop,
    Queen,
}

impl Classic {
    pub const ALL: [Self; 7] =
        [Self::Wazir, Self::Ferz, Self::King, Self::Knight, Self::Rook, Self::Bishop, Self::Queen];

    /// The one with these very moves, whatever it was called.
    pub fn of(piece: &Piece) -> Option<Self> {
        static PIECES: LazyLock<[Piece; 7]> =
            LazyLock::new(|| Classic::ALL.map(|classic| classic.fixed().piece()));
        PIECES.iter().position(|known| known == piece).map(|index| Self::ALL[index])
    }

    pub fn fixed(self) -> Fixed {
        match self {
            Self::Wazir => Fixed::Wazir,
            Self::Ferz => Fixed::Ferz,
            Self::King => Fixed::King,
            Self::Knight => Fixed::Knight,
            Self::Rook => Fixed::Rook,
            Self::Bishop => Fixed::Bishop,
            Self::Queen => Fixed::Queen,
        }
    }
}

/// A theorem on the most pieces, and the view of the board in which it has one form: m rows and
/// n columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MaxTheorem {
    pub piece: Classic,
    /// Joins that change no conflict are left out.
    pub shape: Surface,
    /// Whether m is the board's number of columns.
    pub transposed: bool,
}

impl MaxTheorem {
    /// Swaps a pair between the board's order and the theorem's.
    pub fn turn<T>(&self, (first, second): (T, T)) -> (T, T) {
        if self.transposed { (second, first) } else { (first, second) }
    }
}

/// The way in which a theorem cuts the board into tiles that each hold few pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tiles {
    /// Dominoes along the rows, and down the last column of an odd number.
    Dominoes,
    /// Blocks of 2×2.
    Blocks,
    /// Each row, which is a ring of odd length.
    Rings,
    /// Rings of odd length that zigzag down the torus.
    Zigzags,
    /// Pairs of rows, which are rings of odd length.
    Bands,
    /// Every two neighbouring rows of a torus, so that each square is in two bands.
    OverlappingBands,
    /// Each row, which is a rider's line.
    Rows,
}

/// A theorem on the fewest pieces that guard a plain board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DominationTheorem {
    Kings,
    /// On a cylinder or a torus whose sides are 3 or more.
    KingsRound(Surface),
    Rooks,
    Bishops,
    Wazirs,
    /// Only a lower bound.
    Queens,
}
