//! The most pieces on plain rectangles, cylinders and tori.

mod legality;
mod partitions;
mod placements;
mod queens;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

pub(super) use partitions::{argument, proof};
pub(super) use placements::construct;
pub(crate) use placements::holds;

use crate::optimum::Classic::{self, Bishop, Ferz, King, Knight, Queen, Rook, Wazir};
use crate::optimum::MaxTheorem;
use crate::optimum::Surface::{Cylinder, Plane, Torus};
use crate::{Problem, Size};

/// A row and a column from 0, in the theorem's view of the board.
type Spot = (u64, u64);

/// Pieces with the same conflicts share a theorem, whatever they are called. The board has squares.
pub(crate) fn find(problem: &Problem) -> Option<MaxTheorem> {
    let (board, Size { rows, cols }) = (problem.board(), problem.board().size());
    let mut kind = Classic::of(&problem.piece().two_way()).filter(|_| board.is_plain())?;
    let (mut shape, mut transposed) = (crate::optimum::Surface::of(board.shape())?, false);
    if matches!(kind, Wazir | Ferz | King) && shape != Plane {
        // Across a joined side of 1 a diagonal step is a straight one; joining a side of 2 is idle.
        if kind == Ferz && (cols.is_one() || (shape == Torus && rows.is_one())) {
            kind = Wazir;
        }
        (shape, transposed) = match (shape == Torus && capped(rows) >= 3, capped(cols) >= 3) {
            (true, true) => (Torus, false),
            (false, false) => (Plane, false),
            (rows_wrap, _) => (Cylinder, rows_wrap),
        };
    }
    // The diagonals round a square cylinder are those of the torus.
    if (kind, shape) == (Queen, Cylinder) && rows == cols {
        shape = Torus;
    }
    let is_wide = capped(rows.min(cols)) >= 3;
    let holds = match shape {
        Plane => true,
        Cylinder if kind == Knight => cols.is_even() && is_wide,
        Cylinder => kind != Queen,
        Torus if kind == Knight => rows.is_even() && cols.is_even() && is_wide,
        Torus => kind != Queen || rows == cols,
    };
    transposed |= match (kind, shape) {
        (Wazir | Ferz | King, Torus) => cols * half_down(rows) < rows * half_down(cols),
        (Ferz, Plane) => cols * half_up(rows) < rows * half_up(cols),
        (Knight | Bishop | Queen, Plane) | (Rook, Plane | Cylinder | Torus) => rows > cols,
        (Wazir | King, Plane) | (Knight | Bishop | Queen, Torus) | (_, Cylinder) => false,
    };
    holds.then_some(MaxTheorem { piece: kind, shape, transposed })
}

pub(super) fn value(theorem: &MaxTheorem, size: &Size) -> BigUint {
    let (m, n) = theorem.turn((&size.rows, &size.cols));
    match (theorem.piece, theorem.shape) {
        (Knight | Bishop, Plane) if m.is_one() => n.clone(),
        (Knight, Plane) if capped(m) == 2 => (n >> 2u8) * 4u8 + 2 * capped(&(n % 4u8)).min(2),
        (Wazir, Plane) | (Knight, Plane | Cylinder | Torus) => (m * n + 1u8) >> 1u8,
        (Wazir, Cylinder | Torus) => m * half_down(n),
        (Ferz, Torus) => n * half_down(m),
        (Ferz, Plane | Cylinder) => n * half_up(m),
        (King, Plane) => half_up(m) * half_up(n),
        (King, Cylinder) => half_up(m) * half_down(n),
        (King, Torus) => (m * half_down(n)) >> 1u8,
        (Bishop, Plane) => m + n - 1u8 - u8::from(m == n || (m.is_even() && n.is_even())),
        (Bishop, Cylinder) => n.clone(),
        (Bishop, Torus) => m.gcd(n),
        (Queen, Torus) => n - queens::shortfall_on_torus(capped(&(n % 12u8))),
        (Queen, Plane | Cylinder) => m - u8::from(m == n && matches!(capped(m), 2 | 3)),
        (Rook, Plane | Cylinder | Torus) => m.clone(),
    }
}

/// A side for comparing with small numbers.
fn capped(side: &BigUint) -> u32 {
    side.to_u32().unwrap_or(u32::MAX)
}

fn half_down(side: &BigUint) -> BigUint {
    side >> 1u8
}

fn half_up(side: &BigUint) -> BigUint {
    (side + 1u8) >> 1u8
}
