//! The list of the kinds of board, behind one type that general methods take.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::cuboid::Cuboid;
use super::graph::Vertices;
use super::hexagons::Hexagons;
use super::twisted::Twisted;
use super::{Grid, GridOf, Point, Rectangle, Tiling};
use crate::model::Embedding;
use crate::problem::Lattice;
use crate::{Board, Budget, Error, Move, Piece, Result};

#[derive(Clone, Debug)]
pub(crate) enum AnyTiling {
    /// It is apart, so that a step along a ray is inlined.
    Rectangle(Rectangle),
    /// With the rectangle whose steps it has, if there is one.
    Other(Arc<dyn Tiling + RefUnwindSafe>, Option<Rectangle>),
}

pub(crate) type AnyGrid<'a> = GridOf<'a, AnyTiling>;

impl Board {
    /// Fails if the board is too large to list.
    pub(crate) fn tiling(&self) -> Result<AnyTiling> {
        let ((rows, cols), shape) = (self.listed_sides()?, self.shape());
        let rectangle = Rectangle { rows, cols, shape };
        let other: Arc<dyn Tiling + RefUnwindSafe> = match self.lattice() {
            Lattice::Squares if shape.is_twisted() => Arc::new(Twisted::new(rows, cols, shape)),
            Lattice::Squares => return Ok(AnyTiling::Rectangle(rectangle)),
            Lattice::Hexagons => Arc::new(Hexagons::new(rectangle, self.clone())),
            Lattice::Cubes(_) => Arc::new(Cuboid::new(self)),
            Lattice::Graph => Arc::new(Vertices::new(self)?),
        };
        Ok(AnyTiling::Other(other, self.is_rectangular().then_some(rectangle)))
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
            Self::Other(_, rectangle) => rectangle,
        }
    }
}

impl AnyGrid<'_> {
    /// The same cells, for a fast path that needs rows and columns.
    pub fn as_rectangle(&self) -> Option<Grid<'_>> {
        let (cells, defined) = (self.cells[..].into(), self.defined.clone());
        Some(Grid { tiling: self.tiling.rectangle()?, cells, defined, lattice: self.lattice })
    }
}

/// Passes each method on to the kind.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $type:ty)*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self $(, $argument: $type)*) -> $result {
            match self {
                Self::Rectangle(tiling) => tiling.$name($($argument),*),
                Self::Other(tiling, _) => tiling.$name($($argument),*),
            }
        }
    )*};
}

#[deny(clippy::missing_trait_methods)]
impl Tiling for AnyTiling {
    forward! {
        fn array(&self) -> (usize, usize);
        fn point(&self, cell: usize) -> Point;
        fn cell(&self, point: Point) -> usize;
        fn step(&self, from: Point, m: Move) -> Option<Point>;
        fn room(&self, m: Move) -> u64;
        fn has_lines(&self, m: Move) -> bool;
        fn all_symmetries(&self, shifts: bool) -> usize;
        fn keeps(&self, symmetry: usize, piece: &Piece) -> bool;
        fn name(&self, cell: usize) -> String;
        fn require_per_cell(&self, bytes: u64, budget: &Budget) -> Result<()>;
        fn area(&self) -> usize;
        fn square(&self, cell: usize) -> crate::Square;
        fn locate(&self, square: crate::Square, what: &str) -> Result<usize>;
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
