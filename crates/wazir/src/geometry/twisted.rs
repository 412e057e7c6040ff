//! The Möbius band and the Klein bottle, whose left edge meets the right upside down.

use super::{Point, Rectangle, Symmetry, Tiling};
use crate::model::Embedding;
use crate::{Move, Piece, Shape};

/// A point lies on a cylinder or a torus of twice the length, whose second half is the first
/// upside down.
#[derive(Debug)]
pub(super) struct Twisted {
    cols: usize,
    unrolled: Rectangle,
}

impl Twisted {
    pub fn new(rows: usize, cols: usize, shape: Shape) -> Self {
        let shape = if shape.wraps_rows() { Shape::Torus } else { Shape::Cylinder };
        Self { cols, unrolled: Rectangle { rows, cols: 2 * cols, shape } }
    }
}

impl Tiling for Twisted {
    fn array(&self) -> (usize, usize) {
        (self.unrolled.rows, self.cols)
    }

    fn point(&self, cell: usize) -> Point {
        (cell / self.cols, cell % self.cols)
    }

    fn cell(&self, (row, col): Point) -> usize {
        match col.checked_sub(self.cols) {
            None => row * self.cols + col,
            Some(col) => (self.unrolled.rows - 1 - row) * self.cols + col,
        }
    }

    fn step(&self, from: Point, m: Move) -> Option<Point> {
        self.unrolled.step(from, m)
    }

    fn room(&self, m: Move) -> u64 {
        self.unrolled.room(m)
    }

    /// A diagonal comes back as the other diagonal, and so crosses others of its kind.
    fn has_lines(&self, m: Move) -> bool {
        m.down == 0 || m.right == 0
    }

    fn keeps(&self, symmetry: usize, piece: &Piece) -> bool {
        Symmetry::numbered(symmetry % 4).keeps(piece)
    }
}

/// A frontier goes along the band, or from its edge to its middle with both halves abreast.
impl Embedding for Twisted {
    fn directions(&self) -> usize {
        3
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let ((row, col), rows) = (self.point(square as usize), self.unrolled.rows);
        let inwards = if 2 * row < rows { (row, col) } else { (rows - 1 - row, col + self.cols) };
        let (first, second) = [(row, col), (col, row), inwards][direction];
        (first as i64, second as i64)
    }

    /// The only shift down that the join allows is by half the rows of a Klein bottle.
    fn symmetries(&self, shifts: bool) -> usize {
        let halves = self.unrolled.shape.wraps_rows() && self.unrolled.rows.is_multiple_of(2);
        if shifts { 4 * self.cols.max(1) * (1 + usize::from(halves)) } else { 4 }
    }

    fn mapped(&self, symmetry: usize, square: u32) -> u32 {
        let (rows, cols, shift) = (self.unrolled.rows, self.cols, symmetry / 4);
        let flat = Rectangle { rows, cols, shape: Shape::Plane };
        let (row, col) = self.point(flat.image(Symmetry::numbered(symmetry % 4), square) as usize);
        self.cell(((row + shift / cols * rows / 2) % rows, col + shift % cols)) as u32
    }
}
