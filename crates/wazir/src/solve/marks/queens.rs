//! A queen on every line across a plane, by local search (Sosič and Gu).
//!
//! Each row takes a random column that is left and safe. The few rows that find none then swap with a
//! random other. Time and memory follow the shorter side.

use num_traits::ToPrimitive;
use rand::{Rng as _, SeedableRng};

use super::Marked;
use super::known::Known;
use crate::optimise::Rng;
use crate::optimum::Classic;
use crate::{Cell, Result, Shape, Square};

const MOST_ROWS: usize = 1 << 24;
/// The columns that a row tries at first, and the swaps that it tries then.
const TRIES: usize = 100;
const SWAPS: usize = 100_000;

/// A row and a column, where there are no more rows than columns.
type Spot = [u32; 2];

struct Diagonals {
    rows: usize,
    /// A bit for each, in both directions.
    taken: [Vec<u64>; 2],
    /// In order.
    marks: Vec<Spot>,
}

impl Diagonals {
    fn through(&self, [row, col]: Spot) -> [usize; 2] {
        [row as usize + col as usize, self.rows - row as usize + col as usize]
    }

    fn is_safe(&self, spot: Spot) -> bool {
        let is_free = |(taken, line): (&Vec<u64>, usize)| taken[line / 64] >> (line % 64) & 1 == 0;
        self.taken.iter().zip(self.through(spot)).all(is_free)
            && self.marks.binary_search(&spot).is_err()
    }

    fn set(&mut self, spot: Spot, is_taken: bool) {
        for (way, line) in self.through(spot).into_iter().enumerate() {
            // A placed queen may be far from the columns in use.
            if let Some(word) = self.taken[way].get_mut(line / 64) {
                *word = *word & !(1 << (line % 64)) | u64::from(is_taken) << (line % 64);
            }
        }
    }

    /// Takes the diagonals of `spot`, if it is safe.
    fn take(&mut self, spot: Spot) -> bool {
        self.is_safe(spot).then(|| self.set(spot, true)).is_some()
    }
}

pub(super) fn improve(marked: &Marked, known: &mut Known) -> Result<()> {
    let (board, budget) = (marked.problem.board(), marked.budget);
    let applies = marked.classic() == Some(Classic::Queen)
        && marked.question.seeks_most()
        && board.shape() == Shape::Plane;
    let (size, rows) = (board.size(), board.size().shorter_side().to_usize());
    let Some(rows) = rows.filter(|&rows| applies && rows <= MOST_ROWS) else { return Ok(()) };
    let cols = (&size.rows).max(&size.cols).to_usize().unwrap_or(usize::MAX);
    let cols = cols.min(2 * (rows + marked.marks.len()) + 8);
    budget.require(32 * rows as u64, || "a search for queens".into())?;
    let is_tall = size.rows > size.cols;
    let turned = move |[row, col]: Spot| if is_tall { [col, row] } else { [row, col] };
    let mut marks = Vec::from_iter(marked.marks.iter().map(|mark| turned(mark.0.lines())));
    marks.sort_unstable();
    let taken = [(); 2].map(|()| vec![0; (rows + cols) / 64 + 1]);
    let mut diagonals = Diagonals { rows, taken, marks };
    let placed = Vec::from_iter(marked.squares(Cell::Placed).map(|at| turned(at.lines())));
    placed.iter().for_each(|&spot| diagonals.set(spot, true));
    let unused = |axis: usize, lines: usize| {
        let mut used = Vec::from_iter(placed.iter().map(|spot| spot[axis]));
        used.sort_unstable();
        (0..lines as u32).filter(move |line| used.binary_search(line).is_err())
    };

    let (mut rng, mut left) = (Rng::seed_from_u64(1), Vec::from_iter(unused(1, cols)));
    let (mut queens, mut waiting) = (Vec::with_capacity(rows), Vec::new());
    for row in unused(0, rows) {
        if row % 4096 == 0 {
            budget.check()?;
        }
        let mut tries = (0..TRIES.min(4 * left.len())).map(|_| rng.random_range(0..left.len()));
        match tries.find(|&index| diagonals.take([row, left[index]])) {
            Some(index) => queens.push([row, left.swap_remove(index)]),
            None => waiting.push(row),
        }
    }
    for row in waiting {
        budget.check()?;
        for _ in 0..if left.is_empty() || queens.is_empty() { 0 } else { SWAPS } {
            let (index, other) =
                (rng.random_range(0..left.len()), rng.random_range(0..queens.len()));
            let (own, moved) = ([row, queens[other][1]], [queens[other][0], left[index]]);
            if diagonals.take(own) {
                if diagonals.take(moved) {
                    diagonals.set(std::mem::replace(&mut queens[other], moved), false);
                    queens.push(own);
                    left.swap_remove(index);
                    break;
                }
                diagonals.set(own, false);
            }
        }
    }
    queens.extend(placed);
    let pieces = queens.len().into();
    let list = move |_: &_| Ok(queens.iter().map(|&spot| Square::on_lines(turned(spot))).collect());
    known.add_placement(pieces, Box::new(list));
    Ok(())
}
