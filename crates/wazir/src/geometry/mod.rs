//! Boards: their cells, how pieces move on them, their symmetries, and the models that come of it.
//!
//! A kind of board is a [`Tiling`], and the only one is the [`Rectangle`]. All else here is written
//! for any tiling: [`GridOf`] adds the marks and follows attacks, [`Lines`] has a rider's lines,
//! and `conflicts` and `guards` build the [`Model`](crate::model::Model) that the engines take.

mod conflicts;
mod grid;
mod guards;
mod lines;
mod rectangle;
#[cfg(test)]
mod tests;
mod tiling;

pub(crate) use grid::{AnyGrid, GridOf, marked};
pub(crate) use lines::{Lines, Reach};
pub(crate) use rectangle::{Grid, Rectangle, Symmetry};
pub(crate) use tiling::{Point, Tiling};

use crate::{Board, Budget, Result, Shape};

impl Board {
    /// The board square by square, for the methods that need not know its kind.
    pub(crate) fn any_grid(&self, budget: &Budget) -> Result<Box<AnyGrid<'_>>> {
        Ok(match self.shape() {
            Shape::Plane | Shape::Cylinder | Shape::Torus => Box::new(self.grid(budget)?),
        })
    }
}
