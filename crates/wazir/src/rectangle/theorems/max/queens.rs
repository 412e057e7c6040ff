//! Queens on a plain rectangle and on a square torus.

use super::Spot;
use crate::geometry::Lines;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Move, Problem, Result};

/// Up to this side a proof by cases is affordable, and VeriPB can check one.
const LARGEST_SEARCHED_SIDE: u32 = 16;

/// How many fewer than n queens fit on the n×n torus (Pólya 1918, Monsky 1989; A085801).
pub(super) fn shortfall_on_torus(n_mod_12: u32) -> u32 {
    match n_mod_12 {
        1 | 5 | 7 | 11 => 0,
        2 | 10 => 1,
        _ => 2,
    }
}

/// The proof of a shortfall on the torus; None where a search must find it.
pub(super) fn proof_on_torus(problem: &Problem, budget: &Budget) -> Result<Option<Proof>> {
    let side = problem.board().listed_sides()?.0 as u32;
    if shortfall_on_torus(side % 12) == 1 {
        return proof_by_parity(side, problem, budget).map(Some);
    }
    if side <= LARGEST_SEARCHED_SIDE {
        return Ok(None);
    }
    let mut proof = Proof::default();
    proof.conclusion = proof.residues(side - 2);
    Ok(Some(proof))
}

/// Sort the squares into four classes by the parity of row and column. Half of the rows, columns
/// and diagonals cover any three classes twice, so those hold ⌊3n/4⌋. With n/2 odd that rounds
/// down, and the four such bounds leave room for n−1.
fn proof_by_parity(side: u32, problem: &Problem, budget: &Budget) -> Result<Proof> {
    budget.require_per_square(side as usize, side as usize, 8)?;
    let (grid, mut proof) = (problem.board().grid(budget)?, Proof::default());
    let open = vec![true; grid.area()];
    // For rows, columns and diagonals, the lemmas of the even lines and of the odd ones.
    let mut lines: [[Vec<LemmaId>; 2]; 3] = Default::default();
    for (by_parity, (down, right)) in lines.iter_mut().zip([(0, 1), (1, 0), (1, 1)]) {
        let along = Move { down, right, steps: None };
        let family = Lines::until(&grid, along, &open, || budget.check().is_err());
        budget.check()?;
        for (line, &(first, _)) in family.spans.iter().enumerate() {
            let number = first / side * right as u32 + first % side * down as u32;
            by_parity[number as usize % 2].push(proof.line(&family, line));
        }
    }
    let triples = [[0, 0, 1], [0, 1, 0], [1, 0, 0], [1, 1, 1]].map(|parities: [usize; 3]| {
        let cited = lines.iter().zip(parities).flat_map(|(by_parity, parity)| &by_parity[parity]);
        (proof.sum(2, cited.map(|&line| (line, 1)), 3 * side / 4), 1)
    });
    proof.conclusion = proof.sum(3, triples, side - 1);
    Ok(proof)
}

/// A queen in each of `m` rows, with `m ≤ n`; one fewer on 2×2 and 3×3.
pub(super) fn on_plane(m: u64, n: u64) -> Box<dyn Iterator<Item = Spot>> {
    let cols: &[u64] = match (m, n) {
        (1, _) | (2, 2) => &[0],
        (2, _) | (3, 3) => &[0, 2],
        (3, _) => &[1, 3, 0],
        _ => return Box::new((0..m).map(move |row| (row, column(row, m)))),
    };
    Box::new((0..).zip(cols.iter().copied()))
}

/// Two staircases of knight's moves on the even part of the board, and a corner for an odd side.
pub(super) fn column(row: u64, side: u64) -> u64 {
    let even = side & !1;
    let half = even / 2;
    match row {
        _ if row == even => row,
        _ if even % 6 != 2 => (2 * row + u64::from(row < half)) % even,
        _ if row < half => (2 * row + half - 1) % even,
        _ => even - 1 - column(even - 1 - row, even),
    }
}

/// A row of the torus of side n, as `(a, b)` for a⌊n/12⌋ + b.
type Row = (i64, i64);

/// The rows from the first up to the second, with a queen in column slope·row + shift of each.
type Run = (Row, Row, i64);

/// The most queens on the n×n torus.
pub(super) fn on_torus(n: u64) -> Box<dyn Iterator<Item = Spot>> {
    if n <= 3 {
        return Box::new(std::iter::once((0, 0)));
    }
    let (n, (slope, runs)) = (n as i64, runs(n % 12));
    let row = move |(twelfths, more): Row| twelfths * (n / 12) + more;
    Box::new(runs.iter().flat_map(move |&(from, to, shift)| {
        let spot = move |row: i64| (row as u64, (slope * row + shift).rem_euclid(n) as u64);
        (row(from)..row(to).min(n)).map(spot)
    }))
}

/// The slope and the runs for one remainder of n.
///
/// Where 2 or 3 divides n, one straight line comes back to columns or diagonals that it has used.
/// Each shift moves it on to free ones. The shifts were found by a computer search.
#[rustfmt::skip]
fn runs(n_mod_12: u64) -> (i64, &'static [Run]) {
    match n_mod_12 {
        0 => (3, &[
            ((0, 0), (1, -1), 0), ((1, -1), (4, -1), -1), ((4, 0), (5, 0), -4),
            ((5, 1), (7, 0), -3), ((7, 0), (10, -1), -2), ((10, -1), (11, -1), 1),
            ((11, -1), (12, 0), 0),
        ]),
        2 => (3, &[((0, 0), (6, 0), 0), ((6, 0), (12, 1), 3)]),
        3 => (2, &[
            ((0, 0), (2, -2), 0), ((2, -2), (4, -2), 1), ((4, -2), (8, -1), 2),
            ((8, 0), (10, -1), 1), ((10, 0), (12, 3), 0),
        ]),
        4 => (3, &[
            ((0, 0), (1, 0), 0), ((1, 0), (2, 0), -1), ((2, 0), (3, 0), 0),
            ((3, 0), (4, 0), 1), ((4, 0), (6, 1), 2), ((6, 2), (7, 2), -1),
            ((7, 2), (8, 2), 0), ((8, 2), (9, 2), 1), ((9, 2), (10, 2), 2),
            ((10, 2), (11, 2), 1), ((11, 3), (12, 4), -1),
        ]),
        6 => (3, &[
            ((0, 0), (2, 0), 0), ((2, 0), (6, 2), 1), ((6, 2), (6, 3), 0),
            ((6, 4), (8, 4), -3), ((8, 5), (12, 6), -4),
        ]),
        8 => (3, &[
            ((0, 0), (1, 0), 0), ((1, 0), (4, 2), -1), ((4, 3), (7, 4), -3),
            ((7, 4), (9, 5), 0), ((9, 6), (12, 8), -2),
        ]),
        9 => (2, &[
            ((0, 0), (2, 0), 0), ((2, 0), (4, 0), 1), ((4, 0), (8, 3), 2),
            ((8, 4), (10, 5), 1), ((10, 6), (12, 9), 0),
        ]),
        10 => (3, &[((0, 0), (6, 4), 0), ((6, 4), (12, 9), 3)]),
        _ => (2, &[((0, 0), (12, 11), 0)]),
    }
}
