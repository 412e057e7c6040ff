//! A box of three or more dimensions, perhaps with all its opposite faces joined.

use super::{Grid, Point, Rectangle, Tiling};
use crate::model::Embedding;
use crate::problem::Lattice;
use crate::problem::lattice::digits;
use crate::{Board, Cell, Move, Piece, Shape, limits};

/// A search spends more on confirming a larger group than the group saves.
const MOST_FOR_A_SEARCH: usize = 4000;

/// A point is a row, which all sides but the last make together, and a column.
#[derive(Debug)]
pub(crate) struct Cuboid {
    sides: Vec<usize>,
    array: (usize, usize),
    wraps: bool,
    board: Board,
}

impl Cuboid {
    /// `board` is a box that is small enough to list.
    pub fn new(board: &Board) -> Self {
        let sides = board.sides().iter().map(|side| side.try_into().unwrap_or(0)).collect();
        let (array, wraps) = (board.listed_sides().unwrap_or_default(), board.shape().wraps_cols());
        Self { sides, array, wraps, board: board.clone() }
    }

    fn along(&self, at: usize, by: i32, side: usize) -> Option<usize> {
        match at as i64 + i64::from(by) {
            to if (0..side as i64).contains(&to) => Some(to as usize),
            to => self.wraps.then(|| to.rem_euclid(side as i64) as usize),
        }
    }

    fn coordinates(&self, mut cell: usize) -> [usize; limits::DIMENSIONS] {
        let mut coordinates = [0; limits::DIMENSIONS];
        for (at, side) in coordinates.iter_mut().zip(&self.sides).rev() {
            (*at, cell) = (cell % side, cell / side);
        }
        coordinates
    }

    /// The axes from `axis` on that are as long as it.
    fn twins(&self, axis: usize) -> impl Iterator<Item = usize> + Clone {
        (axis..self.sides.len()).filter(move |&other| self.sides[other] == self.sides[axis])
    }

    /// A rectangle on which `leaps` join the same cells: the layers lie one below another, with
    /// holes between them. Also those leaps, and the row there of each row here.
    pub fn spread(&self, leaps: &[Move]) -> Option<(Grid<'static>, Vec<Move>, Vec<usize>)> {
        let lattice = Lattice::Cubes(self.sides.len());
        let vectors = Vec::from_iter(leaps.iter().map(|&m| lattice.components(m)));
        let reach = vectors.iter().flatten().map(|by| by.unsigned_abs() as usize).max()?;
        // Odd sides keep a checkerboard one.
        let padded = Vec::from_iter(self.sides.iter().map(|side| (side + reach) | 1));
        let (padded, cols) = (&padded[..padded.len() - 1], self.array.1);
        let rows = padded.iter().try_fold(1usize, |rows, &side| rows.checked_mul(side))?;
        if self.wraps || cols == 0 || rows > 2 * self.array.0 {
            return None;
        }
        let row_of = |at: &mut dyn Iterator<Item = i64>| {
            padded.iter().zip(at).fold(0, |row, (&side, at)| row * side as i64 + at)
        };
        let leap = |(vector, m): (&Vec<i32>, &Move)| Move {
            down: row_of(&mut vector.iter().map(|&by| by.into())) as i32,
            ..*m
        };
        let places = (0..self.array.0).map(|row| {
            row_of(&mut self.coordinates(row * cols).into_iter().map(|at| at as i64)) as usize
        });
        let (tiling, cells) =
            (Rectangle { rows, cols, shape: Shape::Plane }, vec![Cell::Free; rows * cols]);
        let grid =
            Grid { tiling, cells: cells.into(), defined: Vec::new(), lattice: Lattice::Squares };
        Some((grid, vectors.iter().zip(leaps).map(leap).collect(), places.collect()))
    }
}

impl Tiling for Cuboid {
    fn array(&self) -> (usize, usize) {
        self.array
    }

    fn point(&self, cell: usize) -> Point {
        (cell / self.array.1, cell % self.array.1)
    }

    fn cell(&self, (row, col): Point) -> usize {
        row * self.array.1 + col
    }

    fn step(&self, (mut rest, col): Point, m: Move) -> Option<Point> {
        let (col, mut row, mut stride) = (self.along(col, m.right, self.array.1)?, 0, 1);
        for (by, &side) in digits(m.down, self.sides.len()).zip(self.sides.iter().rev().skip(1)) {
            row += stride * self.along(rest % side, by, side)?;
            (rest, stride) = (rest / side, stride * side);
        }
        Some((row, col))
    }

    fn room(&self, m: Move) -> u64 {
        let components = Lattice::Cubes(self.sides.len()).components(m);
        let fitting = components.iter().zip(&self.sides).filter(|_| !self.wraps);
        let fitting = fitting.filter_map(|(by, side)| {
            side.saturating_sub(1).checked_div(by.unsigned_abs() as usize)
        });
        fitting.fold(self.area(), Ord::min) as u64
    }

    fn has_lines(&self, _: Move) -> bool {
        true
    }

    /// A symmetry's number says which axes it reverses, then how it exchanges those of equal length,
    /// and then how far it shifts along each.
    fn all_symmetries(&self, shifts: bool) -> usize {
        let choices = (0..self.sides.len()).map(|axis| 2 * self.twins(axis).count());
        let shifts = if shifts && self.wraps { self.area().max(1) } else { 1 };
        choices.fold(shifts, usize::saturating_mul)
    }

    fn keeps(&self, _: usize, _: &Piece) -> bool {
        true
    }

    fn name(&self, cell: usize) -> String {
        self.board.name(self.square(cell))
    }

    fn rules_out(&self, m: Move, occupied: &[bool]) -> bool {
        let (rows, cols) = self.array;
        let skipped = [-m.right, m.right].map(|by| (by.max(0) as usize).min(cols));
        let is_clear = |row: usize| {
            self.step((row, 0), Move { right: 0, ..m }).is_none_or(|(to, _)| {
                let [from, to] = [(row, skipped[0]), (to, skipped[1])]
                    .map(|(row, skipped)| &occupied[row * cols..][skipped..cols]);
                !from.iter().zip(to).fold(false, |found, (a, b)| found | (a & b))
            })
        };
        m.is_leap() && !self.wraps && (0..rows).all(is_clear)
    }
}

/// A frontier goes in reading order, or with the longest sides outermost, or diagonally.
impl Embedding for Cuboid {
    fn directions(&self) -> usize {
        3
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        if direction == 0 {
            let (row, col) = self.point(square as usize);
            return (row as i64, col as i64);
        }
        let mut axes = Vec::from_iter(self.sides.iter().zip(self.coordinates(square as usize)));
        axes.sort_by_key(|&(&side, _)| std::cmp::Reverse(side));
        let place = axes.iter().fold(0, |place, &(side, at)| place * side + at);
        let height: usize = axes.iter().map(|&(_, at)| at * (direction - 1)).sum();
        (height as i64, place as i64)
    }

    fn symmetries(&self, shifts: bool) -> usize {
        let groups =
            [self.all_symmetries(shifts), self.all_symmetries(false), 1 << self.sides.len()];
        groups.into_iter().find(|&order| order <= MOST_FOR_A_SEARCH).unwrap_or(1)
    }

    fn mapped(&self, symmetry: usize, square: u32) -> u32 {
        let (mut at, mut rest) = (self.coordinates(square as usize), symmetry >> self.sides.len());
        let mut take = |choices: usize| {
            let later = rest / choices;
            std::mem::replace(&mut rest, later) % choices
        };
        for axis in 0..self.sides.len() {
            let mut twins = self.twins(axis);
            at.swap(axis, twins.nth(take(twins.clone().count())).unwrap_or(axis));
        }
        self.sides.iter().enumerate().fold(0, |cell, (axis, &side)| {
            let at = if symmetry >> axis & 1 == 1 { side - 1 - at[axis] } else { at[axis] };
            cell * side + (at + take(side)) % side
        }) as u32
    }
}
