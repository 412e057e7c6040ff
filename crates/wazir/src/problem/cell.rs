//! What stands on one square before any new piece is put down.

use super::lattice::Atom;
use super::{Move, Piece};

/// The state of one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// A new piece may stand here.
    Free,
    /// Can't be stood on; attacks pass over it.
    Hole,
    /// Can't be stood on, and stops a rider that would land on it.
    Wall,
    /// Holds a piece of the problem's kind, which counts and is in every placement.
    Placed,
    /// Holds a piece that never counts, and stops riders as a wall does.
    Fixed(Fixed),
}

impl Cell {
    /// The mark of this cell in a board file.
    pub fn mark(self) -> char {
        match self {
            Self::Free => '.',
            Self::Hole => 'x',
            Self::Wall => '#',
            Self::Placed => '@',
            Self::Fixed(fixed) => fixed.letter(),
        }
    }

    pub(crate) fn stops_riders(self) -> bool {
        matches!(self, Self::Wall | Self::Fixed(_))
    }
}

/// The kinds of fixed piece: those that have a usual letter, and the letters to which a board may
/// give moves of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Fixed {
    King,
    Queen,
    Rook,
    Bishop,
    Knight,
    /// A pawn that faces up the board.
    Pawn,
    /// A pawn that faces down the board.
    DownPawn,
    Wazir,
    Ferz,
    Dabbaba,
    Alfil,
    Threeleaper,
    Camel,
    Zebra,
    Tripper,
    // Each letter is a variant, so that a cell stays one byte.
    CapitalA, CapitalB, CapitalC, CapitalD, CapitalE, CapitalF, CapitalG, CapitalH, CapitalI,
    CapitalJ, CapitalK, CapitalL, CapitalM, CapitalN, CapitalO, CapitalP, CapitalQ, CapitalR,
    CapitalS, CapitalT, CapitalU, CapitalV, CapitalW, CapitalX, CapitalY, CapitalZ, SmallA, SmallB,
    SmallC, SmallD, SmallE, SmallF, SmallG, SmallH, SmallI, SmallJ, SmallK, SmallL, SmallM, SmallN,
    SmallO, SmallP, SmallQ, SmallR, SmallS, SmallT, SmallU, SmallV, SmallW, SmallY, SmallZ,
}

impl Fixed {
    #[rustfmt::skip]
    pub(crate) const ALL: [Self; 15] = [
        Self::King, Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Pawn,
        Self::DownPawn, Self::Wazir, Self::Ferz, Self::Dabbaba, Self::Alfil, Self::Threeleaper,
        Self::Camel, Self::Zebra, Self::Tripper,
    ];
    #[rustfmt::skip]
    pub(crate) const DEFINABLE: [Self; 51] = {
        use Fixed::*;
        [
            CapitalA, CapitalB, CapitalC, CapitalD, CapitalE, CapitalF, CapitalG, CapitalH,
            CapitalI, CapitalJ, CapitalK, CapitalL, CapitalM, CapitalN, CapitalO, CapitalP,
            CapitalQ, CapitalR, CapitalS, CapitalT, CapitalU, CapitalV, CapitalW, CapitalX,
            CapitalY, CapitalZ, SmallA, SmallB, SmallC, SmallD, SmallE, SmallF, SmallG, SmallH,
            SmallI, SmallJ, SmallK, SmallL, SmallM, SmallN, SmallO, SmallP, SmallQ, SmallR, SmallS,
            SmallT, SmallU, SmallV, SmallW, SmallY, SmallZ,
        ]
    };
    /// The number of kinds.
    pub(crate) const COUNT: usize = Self::ALL.len() + Self::DEFINABLE.len();
    const LETTERS: &[u8; Self::COUNT] =
        b"KQRBNPpWFDAHCZGABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwyz";

    pub(crate) fn letter(self) -> char {
        Self::LETTERS[self as usize].into()
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let letter = match letter {
            'L' => 'C',
            'J' => 'Z',
            other => other,
        };
        Self::ALL.into_iter().find(|fixed| fixed.letter() == letter)
    }

    /// The kind that stands for `letter` on a board that defines it.
    pub(crate) fn definable(letter: char) -> Option<Self> {
        Self::DEFINABLE.into_iter().find(|fixed| fixed.letter() == letter)
    }

    /// The moves with which it attacks. A letter that boards define has none by itself: ask
    /// [`Board::fixed_piece`](crate::Board::fixed_piece).
    pub fn piece(self) -> Piece {
        let leaps = |a, b| Move::all_ways(a, b, Some(1));
        let rides = |a, b| Move::all_ways(a, b, None);
        let pawn = |down| [-1, 1].map(|right| Move { down, right, steps: Some(1) }).into();
        let touching = match self {
            Self::King => vec![Atom::new([], Some(1))],
            Self::Queen => vec![Atom::new([], None)],
            _ => Vec::new(),
        };
        Piece::of(match self {
            Self::King => [leaps(0, 1), leaps(1, 1)].concat(),
            Self::Queen => [rides(0, 1), rides(1, 1)].concat(),
            Self::Rook => rides(0, 1),
            Self::Bishop => rides(1, 1),
            Self::Knight => leaps(1, 2),
            Self::Pawn => pawn(-1),
            Self::DownPawn => pawn(1),
            Self::Wazir => leaps(0, 1),
            Self::Ferz => leaps(1, 1),
            Self::Dabbaba => leaps(0, 2),
            Self::Alfil => leaps(2, 2),
            Self::Threeleaper => leaps(0, 3),
            Self::Camel => leaps(1, 3),
            Self::Zebra => leaps(2, 3),
            Self::Tripper => leaps(3, 3),
            _ => Vec::new(),
        })
        .with_spatial(touching)
    }
}
