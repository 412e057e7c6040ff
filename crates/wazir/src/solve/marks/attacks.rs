//! Whether two squares conflict, from their numbers alone.

use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Marked;
use crate::optimum::Classic;
use crate::{Board, Cell, Error, Move, Piece, Problem, Result, Shape, Square};

/// Whether [`Attacks`] knows the rules of this problem.
pub(super) fn are_known(marked: &Marked) -> bool {
    let is_clear = marked.problem.board().shape() == Shape::Plane || marked.count(Cell::Wall) == 0;
    let is_rider = matches!(marked.classic(), Some(Classic::Bishop | Classic::Queen));
    !marked.problem.piece().rides() || marked.reach().is_some() || is_rider && is_clear
}

pub(super) fn check_placed(marked: &Marked) -> Result<()> {
    let (attacks, placed) =
        (Attacks::new(marked.problem), Vec::from_iter(marked.squares(Cell::Placed)));
    for (index, &to) in placed.iter().enumerate().filter(|_| marked.question.forbids_conflicts()) {
        if let Some(from) = placed[..index].iter().find(|&&from| attacks.conflict(from, to)) {
            return Err(Error::input(format!(
                "the placed piece on {from} and the placed piece on {to} conflict"
            )));
        }
    }
    Ok(())
}

type Point = [i64; 2];

pub(super) struct Attacks {
    piece: Piece,
    /// In order.
    walls: Vec<Point>,
    /// The length of each axis that closes up, and otherwise 0.
    rings: Point,
    /// Diagonals whose numbers differ by a multiple of this are one line.
    diagonals: i64,
}

fn point(square: Square) -> Point {
    square.lines().map(i64::from)
}

impl Attacks {
    pub fn new(problem: &Problem) -> Self {
        let board: &Board = problem.board();
        let (sides, wraps) = ([&board.size().rows, &board.size().cols], board.wraps());
        let [rows, cols] = [0, 1].map(|axis| sides[axis] * u8::from(wraps[axis]));
        // No two squares with names are so far apart.
        let capped = |side: &crate::BigUint| side.to_i64().unwrap_or(i64::MAX).min(1 << 40);
        let walls = board.marked().filter(|mark| mark.1 == Cell::Wall).map(|mark| point(mark.0));
        Self {
            piece: problem.piece().two_way(),
            walls: walls.collect(),
            rings: [capped(&rows), capped(&cols)],
            diagonals: capped(&rows.gcd(&cols)),
        }
    }

    /// The squares differ.
    pub fn conflict(&self, from: Square, to: Square) -> bool {
        self.piece.moves().iter().any(|&m| self.reaches(point(from), m, point(to)))
    }

    fn reaches(&self, from: Point, m: Move, to: Point) -> bool {
        let by = [m.down, m.right].map(i64::from);
        let after = |steps: i64| {
            [0, 1].map(|axis| {
                let line = from[axis] + steps * by[axis];
                line.checked_rem_euclid(self.rings[axis]).unwrap_or(line)
            })
        };
        if let Some(steps) = m.steps {
            let mut ray = (1..=steps.into()).map(after);
            return ray.find(|at| *at == to || self.walls.binary_search(at).is_ok()) == Some(to);
        }
        // A classic rider moves by one line at most on each axis.
        if self.diagonals > 0 {
            let aside = (to[0] - from[0]) * by[1] - (to[1] - from[1]) * by[0];
            return aside == 0 || !by.contains(&0) && aside % self.diagonals == 0;
        }
        let steps_to = |at: Point| {
            let steps = (at[0] - from[0]).abs().max((at[1] - from[1]).abs());
            (after(steps) == at).then_some(steps)
        };
        let is_clear =
            |steps| self.walls.iter().all(|&wall| steps_to(wall).is_none_or(|s| s > steps));
        steps_to(to).is_some_and(is_clear)
    }
}
