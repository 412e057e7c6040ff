//! The placements that reach the theorems' values, built without listing the board.

use num_integer::Integer;

use super::{Spot, legality, queens};
use crate::optimum::Classic::{Bishop, Ferz, King, Knight, Queen, Rook, Wazir};
use crate::optimum::{MaxTheorem, Surface};
use crate::rectangle::theorems::listed;
use crate::{Budget, Problem, Result, Square};

pub(in crate::rectangle) fn construct(
    theorem: &MaxTheorem,
    problem: &Problem,
    budget: &Budget,
) -> Result<Vec<Square>> {
    let (rows, cols) = problem.board().size().sides().unwrap_or_default();
    let (m, n) = theorem.turn((u64::from(rows), u64::from(cols)));
    let square = |(row, col): Spot| Square::new(row as u32 + 1, col as u32 + 1);
    let squares = listed(spots(theorem, m, n).map(|spot| square(theorem.turn(spot))), budget)?;
    legality::confirm(theorem, problem, &squares, budget)?;
    Ok(squares)
}

/// Whether [`construct`] puts a piece on a row and a column, from 0. Known for bishops and queens on a
/// plane and for wazirs on a torus, where the `sides` are 4 or more.
pub(crate) fn holds(theorem: &MaxTheorem, sides: [u64; 2], spot: [u64; 2]) -> Option<bool> {
    let ((m, n), (row, col)) = (theorem.turn(sides.into()), theorem.turn(spot.into()));
    let known_on = if theorem.piece == Wazir { Surface::Torus } else { Surface::Plane };
    if theorem.shape != known_on || m.min(n) < 4 || m.max(n) >= 1 << 62 {
        return None;
    }
    match theorem.piece {
        Queen => Some(queens::column(row, m) == col),
        Bishop if m == n => Some(row == 0 || row == m - 1 && (1..n - 1).contains(&col)),
        Bishop => {
            let clear = m / 2 + 1;
            let is_middle =
                ((m - 1) / 2..clear).contains(&row) && (clear..n - clear).contains(&col);
            Some(col == 0 || col == n - 1 || is_middle && (m.is_odd() || (col - clear).is_even()))
        }
        Wazir => {
            let along = (col + n - zigzag(row, m, n)) % n;
            Some(along.is_even() && along < n - 1)
        }
        Ferz | King | Knight | Rook => None,
    }
}

fn product(
    rows: impl Iterator<Item = u64>,
    cols: impl Iterator<Item = u64> + Clone,
) -> impl Iterator<Item = Spot> {
    rows.flat_map(move |row| cols.clone().map(move |col| (row, col)))
}

/// A column for each of `m` rows, one step from the last, that closes up on a torus with
/// `n` columns. An odd number of rows must wind once round, so `m` is then at least `n`.
pub(super) fn zigzag(row: u64, m: u64, n: u64) -> u64 {
    let winding = if m.is_odd() { n } else { 0 };
    row.checked_sub(winding).map_or(row, |after| after % 2)
}

fn spots(theorem: &MaxTheorem, m: u64, n: u64) -> Box<dyn Iterator<Item = Spot>> {
    use crate::optimum::Surface::{Cylinder, Plane, Torus};
    let evens = |below: u64| (0..below).step_by(2);
    match (theorem.piece, theorem.shape) {
        (Knight | Bishop, Plane) if m == 1 => Box::new(product(0..1, 0..n)),
        (Knight, Plane) if m == 2 => Box::new(product(0..2, (0..n).filter(|col| col % 4 < 2))),
        (Wazir, Plane) | (Knight, Plane | Cylinder | Torus) => {
            Box::new((0..m).flat_map(move |row| product(row..row + 1, (row % 2..n).step_by(2))))
        }
        (Wazir, shape @ (Cylinder | Torus)) => {
            Box::new(product(0..m, evens(n - 1)).map(move |(row, col)| {
                (row, (col + if shape == Torus { zigzag(row, m, n) } else { row % 2 }) % n)
            }))
        }
        (Ferz, shape @ (Plane | Cylinder | Torus)) => {
            Box::new(product(evens(m - u64::from(shape == Torus)), 0..n))
        }
        (King, Plane) => Box::new(product(evens(m), evens(n))),
        (King, Cylinder) => Box::new(product(evens(m), evens(n - 1))),
        (King, Torus) if m.is_even() => Box::new(product(evens(m), evens(n - 1))),
        (King, Torus) => Box::new(kings_on_odd_torus(m, n)),
        (Rook, Plane | Cylinder | Torus) => Box::new((0..m).map(|i| (i, i))),
        (Bishop, Plane) => bishops(m, n),
        (Bishop, Cylinder) => Box::new(product(0..1, 0..n)),
        (Bishop, Torus) => Box::new(product(0..1, 0..m.gcd(&n))),
        (Queen, Torus) => queens::on_torus(n),
        (Queen, Plane | Cylinder) => queens::on_plane(m, n),
    }
}

/// The kings lie evenly along a line that winds round the torus. Any ⌊n/2⌋ in a row along it are
/// two columns apart, and those further along are two rows apart.
fn kings_on_odd_torus(m: u64, n: u64) -> impl Iterator<Item = Spot> {
    let kings = m * (n / 2) / 2;
    let stride = (2 * kings).div_ceil(n);
    (0..kings).map(move |t| (t * m / kings, t * stride % kings * n / kings))
}

/// Both short sides full, and the middle row or rows where no diagonal reaches those sides.
fn bishops(m: u64, n: u64) -> Box<dyn Iterator<Item = Spot>> {
    if m == n {
        return Box::new(product(0..1, 0..n).chain(product(m - 1..m, 1..n - 1)));
    }
    let clear = m / 2 + 1;
    let middle =
        product((m - 1) / 2..m / 2 + 1, (clear..n - clear).step_by(if m.is_odd() { 1 } else { 2 }));
    Box::new(product(0..m, [0, n - 1].into_iter()).chain(middle))
}
