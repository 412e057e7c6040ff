//! The most ferzes on a plane: every other square of each diagonal, from one closed square to the next.
//!
//! On the plain board that is the theorem's value. Where both sides are odd no band of dominoes
//! keeps to it, since which squares are left single depends on the longer side.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;

use super::Marked;
use super::known::Known;
use crate::optimum::{Classic, MarksBound};
use crate::{Cell, Shape};

pub(super) fn improve(marked: &Marked, known: &mut Known) {
    let board = marked.problem.board();
    let is_ferz = marked.classic() == Some(Classic::Ferz) && marked.question.seeks_most();
    if !is_ferz || board.shape() != Shape::Plane {
        return;
    }
    let [rows, cols] =
        [&board.size().rows, &board.size().cols].map(|side| BigInt::from(side.clone()));
    let mut closed = BTreeSet::new();
    for &(square, cell) in &marked.marks {
        let [row, col] = square.lines().map(i64::from);
        let moves = marked.problem.piece().two_way();
        let near = moves.moves().iter().filter(|_| cell == Cell::Placed);
        let near = near.map(|m| [row + i64::from(m.down), col + i64::from(m.right)]);
        closed.extend(near.chain([[row, col]]).map(|at| at.map(BigInt::from)));
    }
    closed.retain(|[row, col]| {
        (&BigInt::ZERO..&rows).contains(&row) && (&BigInt::ZERO..&cols).contains(&col)
    });
    let half_up = |squares: &BigInt| (squares + 1) / 2;
    let (short, long) = ((&rows).min(&cols), (&rows).max(&cols));
    // The diagonals in two corners have each length below the shorter side.
    let plain: BigInt = 2 * (short * short / 4) + (long - short + 1) * half_up(short);
    for is_mirrored in [false, true] {
        // By the first square of each diagonal, how far along it the closed ones are.
        let mut diagonals = BTreeMap::<_, Vec<BigInt>>::new();
        for [row, col] in &closed {
            let col = if is_mirrored { &cols - 1 - col } else { col.clone() };
            let along = row.min(&col).clone();
            diagonals.entry([row - &along, col - &along]).or_default().push(along);
        }
        let mut most = &plain + marked.count(Cell::Placed);
        for ([top, left], closed) in diagonals {
            let (length, mut start) = ((&rows - top).min(&cols - left), BigInt::ZERO);
            most -= half_up(&length);
            for end in closed.into_iter().chain([length]) {
                most += half_up(&(&end - start));
                start = end + 1;
            }
        }
        known.add_bound(most.into_parts().1, MarksBound::Diagonals);
    }
}
