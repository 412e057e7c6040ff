//! The list of the kinds of board, behind one type that general methods take.
//!
//! It is an enum and not a `dyn Tiling`, so that a step along a ray is still inlined.

use super::{Grid, GridOf, Point, Rectangle, Tiling};
use crate::model::Embedding;
use crate::{Board, Budget, Error, Fixed, Move, Piece, Result, Shape, Square};

#[derive(Clone, Debug)]
pub(crate) enum AnyTiling {
    Rectangle(Rectangle),
}

pub(crate) type AnyGrid<'a> = GridOf<'a, AnyTiling>;

impl Board {
    /// Fails if the board is too large to list.
    pub(crate) fn tiling(&self) -> Result<AnyTiling> {
        match self.shape() {
            shape @ (Shape::Plane | Shape::Cylinder | Shape::Torus) => {
                let (rows, cols) = self.listed_sides()?;
                Ok(AnyTiling::Rectangle(Rectangle { rows, cols, shape }))
            }
        }
    }

    /// The board square by square, for the methods that need not know its kind.
    pub(crate) fn any_grid(&self, budget: &Budget) -> Result<AnyGrid<'_>> {
        GridOf::new(self, self.tiling()?, budget)
    }

    /// Fails if the board is too large to list, or is of another kind.
    pub(crate) fn rectangle(&self) -> Result<Rectangle> {
        self.tiling()?.rectangle().ok_or_else(|| Error::input("this needs a rectangular board"))
    }

    /// The board square by square, for the methods that need its rows and columns.
    pub(crate) fn grid(&self, budget: &Budget) -> Result<Grid<'_>> {
        GridOf::new(self, self.rectangle()?, budget)
    }
}

impl AnyTiling {
    pub fn rectangle(&self) -> Option<Rectangle> {
        match *self {
            Self::Rectangle(rectangle) => Some(rectangle),
        }
    }
}

impl AnyGrid<'_> {
    /// The same cells, for a fast path that needs rows and columns.
    pub fn as_rectangle(&self) -> Option<Grid<'_>> {
        let (cells, defined) = (self.cells[..].into(), self.defined.clone());
        Some(Grid { tiling: self.tiling.rectangle()?, cells, defined })
    }
}

/// Passes each method on to the kind.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) -> $result {
            match self {
                Self::Rectangle(tiling) => tiling.$name($($argument),*),
            }
        }
    )*};
}

#[deny(clippy::missing_trait_methods)]
impl Tiling for AnyTiling {
    forward! {
        fn area(&self) -> usize;
        fn point(&self, cell: usize) -> Point;
        fn cell(&self, point: Point) -> usize;
        fn step(&self, from: Point, m: Move) -> Option<Point>;
        fn room(&self, m: Move) -> u64;
        fn has_lines(&self, m: Move) -> bool;
        fn fixed_piece(&self, kind: Fixed) -> Piece;
        fn square(&self, cell: usize) -> Square;
        fn locate(&self, square: Square, what: &str) -> Result<usize>;
        fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()>;
        fn next(&self, point: Point) -> Point;
        fn stride(&self, m: Move) -> Option<u32>;
        fn rules_out(&self, m: Move, occupied: &[bool]) -> bool;
    }
}

impl Embedding for AnyTiling {
    forward! {
        fn directions(&self) -> usize;
        fn rank(&self, direction: usize, square: u32) -> (i64, i64);
        fn symmetries(&self, shifts: bool) -> usize;
        fn mapped(&self, symmetry: usize, square: u32) -> u32;
    }
}
