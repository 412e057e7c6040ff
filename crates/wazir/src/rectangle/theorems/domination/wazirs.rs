//! Chang's placement of ⌊(m+2)(n+2)/5⌋ − 4 wazirs.
//!
//! ```text
//!     W . . . . W . . . .      The squares with 2·row + col in one class modulo 5 guard every
//!     . . . W . . . . W .      square of the plane once. Those just off the board step onto its
//!     . W . . . . W . . .      edge, and a small search then saves a wazir in each corner.
//! ```

use crate::lp::Sense;
use crate::optimise::{Hints, Task};
use crate::{Board, Budget, Cell, Domination, Piece, Result, Square};

pub(super) const LEAST_SIDE: u32 = 16;
/// The side of the corner that is solved afresh.
const CORNER: u32 = 7;

struct Lattice {
    rows: u32,
    cols: u32,
    class: u64,
}

impl Lattice {
    /// The class with the fewest members on the board and its margin.
    fn new(rows: u32, cols: u32) -> Self {
        // Five whole rows or columns hold each class equally often.
        let (extra_rows, extra_cols) = ((u64::from(rows) + 2) % 5, (u64::from(cols) + 2) % 5);
        let mut members = [0; 5];
        for (row, col) in (0..extra_rows).flat_map(|row| (0..extra_cols).map(move |col| (row, col)))
        {
            members[((2 * row + col) % 5) as usize] += 1;
        }
        Self { rows, cols, class: (0..5).min_by_key(|&class| members[class as usize]).unwrap_or(0) }
    }

    fn is_in_corner(&self, row: u32, col: u32) -> bool {
        let is_near_end = |at: u32, side: u32| at <= CORNER || at > side - CORNER;
        is_near_end(row, self.rows) && is_near_end(col, self.cols)
    }

    /// Whether a wazir stands on this square of the board, outside the corners.
    fn holds(&self, row: u32, col: u32) -> bool {
        let on = |row: u64, col: u64| (2 * row + col) % 5 == self.class;
        let (r, c) = (u64::from(row), u64::from(col));
        !self.is_in_corner(row, col)
            && (on(r, c)
                || (row == 1 && on(0, c))
                || (col == 1 && on(r, 0))
                || (row == self.rows && on(r + 1, c))
                || (col == self.cols && on(r, c + 1)))
    }

    /// The fewest wazirs in one corner that guard what the others leave there.
    fn corner(&self, low: bool, right: bool, budget: &Budget) -> Result<Vec<Square>> {
        let turned = |Square { row, col }| {
            let flip = |at: u32, side: u32, far: bool| if far { side - (at - 1) } else { at };
            Square::new(flip(row, self.rows, low), flip(col, self.cols, right))
        };
        let holds = |row: u32, col: u32| {
            let square = (row > 0 && col > 0).then(|| turned(Square::new(row, col)));
            square.is_some_and(|square| self.holds(square.row, square.col))
        };
        let side = CORNER + 1;
        let (mut board, mut targets) = (Board::new(side.into(), side.into()), Vec::new());
        for (row, col) in (1..=side).flat_map(|row| (1..=side).map(move |col| (row, col))) {
            if row.max(col) == side {
                board.set(Square::new(row, col), Cell::Hole)?;
            }
            let cross =
                [(row, col), (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
            if !cross.into_iter().any(|(row, col)| holds(row, col)) {
                targets.push(Square::new(row, col));
            }
        }
        let variant = Domination::default().with_targets(targets);
        let budget =
            budget.without_deadline().with_memory(1 << 30).with_threads(1).with_progress(|_| ());
        let grid = board.grid(&budget)?;
        let model = grid.covering_without_idle(&Piece::wazir(), &variant, &budget)?;
        let fewest = Task::new(Sense::Covering, Hints::NONE).solve(model, &budget)?.squares();
        Ok(fewest.into_iter().flatten().map(|cell| turned(grid.square(cell as usize))).collect())
    }
}

/// Both sides must be [`LEAST_SIDE`] or more. The squares come in reading order.
pub(super) fn construct(
    rows: u32,
    cols: u32,
    budget: &Budget,
) -> Result<impl Iterator<Item = Square> + use<>> {
    let (lattice, mut corners) = (Lattice::new(rows, cols), Vec::new());
    for (low, right) in [(false, false), (false, true), (true, false), (true, true)] {
        corners.extend(lattice.corner(low, right, budget)?);
    }
    let all = (1..=rows).flat_map(move |row| (1..=cols).map(move |col| Square::new(row, col)));
    Ok(all.filter(move |square| match lattice.is_in_corner(square.row, square.col) {
        true => corners.contains(square),
        false => lattice.holds(square.row, square.col),
    }))
}
