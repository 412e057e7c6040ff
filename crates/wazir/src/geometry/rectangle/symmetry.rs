//! The rotations and reflections of a rectangle, which can be judged without listing its squares.

use super::Rectangle;
use crate::geometry::Tiling;
use crate::model::{Embedding, Model};
use crate::{Budget, Error, Piece, Result, Shape, Size};

/// Rows and columns are swapped first, and then reversed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_cols: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::numbered(0);

    /// Stored counts list their symmetries in the order of these numbers.
    pub const fn numbered(bits: usize) -> Self {
        Self { flips_cols: bits & 1 != 0, flips_rows: bits & 2 != 0, transposes: bits & 4 != 0 }
    }

    pub fn number(self) -> usize {
        usize::from(self.flips_cols)
            | usize::from(self.flips_rows) << 1
            | usize::from(self.transposes) << 2
    }

    /// Stored counts know it by this name.
    pub fn name(self) -> &'static str {
        [
            "identity",
            "left-right mirror",
            "top-bottom mirror",
            "half turn",
            "diagonal mirror",
            "quarter turn",
            "quarter turn back",
            "antidiagonal mirror",
        ][self.number()]
    }

    fn turn(self, (down, right): (i32, i32)) -> (i32, i32) {
        let (down, right) = if self.transposes { (right, down) } else { (down, right) };
        (if self.flips_rows { -down } else { down }, if self.flips_cols { -right } else { right })
    }

    pub fn keeps(self, piece: &Piece) -> bool {
        piece.is_kept_by(|vector| self.turn(vector))
    }

    /// One member of each set of conjugates in `group`, which fix equally many placements, with
    /// the size of the set. The identity comes first.
    pub fn classes(group: &[Self]) -> Vec<(Self, u32)> {
        let mut classes: Vec<(Self, u32)> = Vec::new();
        for &g in group {
            let probe = (1, 2);
            let conjugate =
                |h: Self| group.iter().any(|x| x.turn(g.turn(probe)) == h.turn(x.turn(probe)));
            match classes.iter_mut().find(|(h, _)| conjugate(*h)) {
                Some((_, size)) => *size += 1,
                None => classes.push((g, 1)),
            }
        }
        classes
    }

    /// The model whose placements are those of a whole board's `model` that this symmetry fixes.
    pub fn quotient(self, model: Model, sides: Rectangle, budget: &Budget) -> Result<Model> {
        if self == Self::IDENTITY {
            return Ok(model);
        }
        let image = model.permutation(|square| sides.image(self, square));
        let image = image.ok_or_else(|| Error::fault("a symmetry left the board"))?;
        model.quotient(&model.orbits(&[&image]), budget)
    }
}

/// The number of rotations and reflections. Those that transpose need sides that are alike.
fn turns(is_square: bool, shape: Shape) -> usize {
    if is_square && shape.wraps_rows() == shape.wraps_cols() { 8 } else { 4 }
}

impl Rectangle {
    /// Where `symmetry` takes a square.
    pub fn image(&self, symmetry: Symmetry, square: u32) -> u32 {
        let (rows, cols) = (self.rows as u32, self.cols as u32);
        let (row, col) = (square / cols, square % cols);
        let (row, col) = if symmetry.transposes { (col, row) } else { (row, col) };
        let row = if symmetry.flips_rows { rows - 1 - row } else { row };
        row * cols + if symmetry.flips_cols { cols - 1 - col } else { col }
    }

    pub(super) fn turns(&self) -> usize {
        turns(self.rows == self.cols, self.shape)
    }

    /// The numbers of shifts down and to the right, no shift included.
    pub fn shifts(&self) -> (usize, usize) {
        let round = |wraps: bool, side: usize| if wraps { side.max(1) } else { 1 };
        (round(self.shape.wraps_rows(), self.rows), round(self.shape.wraps_cols(), self.cols))
    }
}

/// A frontier crosses the board downwards, sideways, or along either diagonal. Joined edges need no
/// care, as they only add conflicts.
impl Embedding for Rectangle {
    fn directions(&self) -> usize {
        4
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let [row, col] = [square / self.cols as u32, square % self.cols as u32].map(i64::from);
        [(row, col), (col, row), (row + col, row), (row - col, row)][direction]
    }

    fn symmetries(&self, shifts: bool) -> usize {
        let (downs, rights) = if shifts { self.shifts() } else { (1, 1) };
        self.turns() * downs * rights
    }

    fn mapped(&self, symmetry: usize, square: u32) -> u32 {
        if symmetry < self.turns() {
            return self.image(Symmetry::numbered(symmetry), square);
        }
        let (turn, shift) = (symmetry % self.turns(), symmetry / self.turns());
        let (row, col) = self.point(self.image(Symmetry::numbered(turn), square) as usize);
        let rights = self.shifts().1;
        self.cell(((row + shift / rights) % self.rows, (col + shift % rights) % self.cols)) as u32
    }
}

impl Symmetry {
    /// Those of a board of this size and shape that map the moves of each piece onto themselves.
    /// The identity comes first.
    pub fn keeping(size: &Size, shape: Shape, pieces: &[&Piece]) -> Vec<Self> {
        let all = (0..turns(size.rows == size.cols, shape)).map(Self::numbered);
        all.filter(|g| pieces.iter().all(|piece| g.keeps(piece))).collect()
    }
}
