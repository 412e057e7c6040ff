//! Where each cell lies in a picture. A flat board is one panel, and a box has one for each layer.

use num_bigint::BigUint;

use super::scene::{Outline, Point, SQUARE};
use crate::{Board, Size};

/// The distance between rows of hexagons that are as wide as a square, and from a centre to a corner.
const HEXAGON_ROW: i32 = 87;
const HEXAGON_RADIUS: i32 = 58;
/// The room between layers, for their names and numbers.
const GAP: i32 = 3 * SQUARE / 2;

pub(super) struct Panels {
    /// The rows and columns of one panel.
    pub rows: usize,
    pub cols: usize,
    pub count: usize,
    /// So many stand side by side.
    abreast: usize,
    pub is_hexagonal: bool,
    /// The x of the leftmost cell's centre, less half a cell, before it is moved to 0.
    left: i32,
    /// The width and the height of them all.
    pub size: Point,
}

impl Panels {
    /// About the rows and columns that the picture of `board` takes.
    pub fn extent(board: &Board) -> Size {
        let Size { rows, cols } = board.span();
        if board.is_flat() || board.size().is_empty() {
            return board.size().clone();
        }
        let count = &board.size().rows / &rows;
        let abreast = abreast(&count, board);
        Size { rows: (&count + &abreast - 1u8) / &abreast * rows, cols: abreast * cols }
    }

    /// `board` is small enough for a picture.
    pub fn new(board: &Board) -> Self {
        let (all_rows, cols) = board.listed_sides().unwrap_or_default();
        let rows =
            if board.is_flat() { all_rows } else { board.span().rows.try_into().unwrap_or(0) };
        let (count, is_hexagonal) =
            (all_rows.checked_div(rows).unwrap_or(1), board.form().is_hexagonal());
        let abreast = abreast(&count.into(), board).try_into().unwrap_or(1);
        let mut panels = Self { rows, cols, count, abreast, is_hexagonal, left: 0, size: (0, 0) };
        let cells = (0..all_rows * cols).filter(|&cell| board.is_inside(cell));
        let centres = Vec::from_iter(cells.map(|cell| panels.centre(cell)));
        let Some(left) = centres.iter().map(|at| at.0 - SQUARE / 2).min() else { return panels };
        let far = centres.iter().fold((0, 0), |far, at| (far.0.max(at.0), far.1.max(at.1)));
        let below = if is_hexagonal { HEXAGON_RADIUS } else { SQUARE / 2 };
        (panels.left, panels.size) = (left, (far.0 + SQUARE / 2 - left, far.1 + below));
        panels
    }

    /// The top left corner of a panel of squares.
    pub fn corner(&self, panel: usize) -> Point {
        let (down, right) = ((panel / self.abreast) as i32, (panel % self.abreast) as i32);
        (right * (self.cols as i32 * SQUARE + GAP), down * (self.rows as i32 * SQUARE + GAP))
    }

    pub fn hexagons(&self) -> Option<[i32; 6]> {
        let (x, y) = (self.is_hexagonal && self.rows * self.cols > 0).then(|| self.centre(0))?;
        Some([self.rows as i32, self.cols as i32, x, y, -SQUARE / 2, HEXAGON_ROW])
    }

    /// The sides of a cell, clockwise.
    pub fn sides(&self, cell: usize) -> impl Iterator<Item = (Point, Point)> + use<> {
        let corners: &[Point] = if self.is_hexagonal {
            &HEXAGON
        } else {
            &[(-50, -50), (50, -50), (50, 50), (-50, 50)]
        };
        let (x, y) = self.centre(cell);
        let corner =
            move |at: usize| (x + corners[at % corners.len()].0, y + corners[at % corners.len()].1);
        (0..corners.len()).map(move |at| (corner(at), corner(at + 1)))
    }

    pub fn centre(&self, cell: usize) -> Point {
        let (row, col) = ((cell / self.cols % self.rows) as i32, (cell % self.cols) as i32);
        let (x, y) = self.corner(cell / self.cols / self.rows);
        let x = x + col * SQUARE + SQUARE / 2 - self.left;
        match self.is_hexagonal {
            true => (x - row * SQUARE / 2, row * HEXAGON_ROW + HEXAGON_RADIUS),
            false => (x, y + row * SQUARE + SQUARE / 2),
        }
    }
}

/// The corners of a hexagon round the origin, clockwise from the top.
const HEXAGON: [Point; 6] = {
    let (x, y, half) = (SQUARE / 2, HEXAGON_RADIUS, HEXAGON_ROW - HEXAGON_RADIUS);
    [(0, -y), (x, -half), (x, half), (0, y), (-x, half), (-x, -half)]
};

pub(super) fn hexagon() -> Outline {
    Outline::lines(&HEXAGON, true)
}

/// Enough of `count` layers side by side that the picture is about twice as wide as it is high.
fn abreast(count: &BigUint, board: &Board) -> BigUint {
    let Size { rows, cols } = board.span();
    (count * 2u8 * (rows + 1u8) / (cols + 1u8)).sqrt().min(count.clone()).max(1u8.into())
}
