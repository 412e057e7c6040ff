//! One placement, as it is shown.

use crate::Square;

/// Where the pieces stand: the new and the placed ones, but not the fixed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    squares: Vec<Square>,
    kinds: Vec<usize>,
}

/// From squares in any order, each with its kind, so that any placement can be drawn.
impl FromIterator<(Square, usize)> for Placement {
    fn from_iter<T: IntoIterator<Item = (Square, usize)>>(pieces: T) -> Self {
        let (squares, kinds) = std::collections::BTreeMap::from_iter(pieces).into_iter().unzip();
        Self { squares, kinds }
    }
}

impl Placement {
    /// The first in reading order of some lists of cells and kinds. `square` names a cell.
    pub(super) fn first_of(
        images: impl Iterator<Item = Vec<(u32, usize)>>,
        square: impl Fn(u32) -> Square,
    ) -> Self {
        let sorted = images.map(|mut pieces| {
            pieces.sort_unstable();
            pieces
        });
        let first = sorted.min().unwrap_or_default().into_iter();
        let (squares, kinds) = first.map(|(cell, kind)| (square(cell), kind)).unzip();
        Self { squares, kinds }
    }

    /// The squares, in reading order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// For each square, the place of its piece in [`Army::kinds`](crate::count::Army::kinds);
    /// otherwise 0.
    pub fn kinds(&self) -> &[usize] {
        &self.kinds
    }
}
