//! Boards: their cells, how pieces move on them, their symmetries, and the models that come of it.
//!
//! A kind of board is a [`Tiling`], and the only one is the [`Rectangle`]. All else here is written
//! for any tiling: a [`Grid`] adds the marks and follows attacks, a [`Family`] has a rider's lines,
//! and `conflicts` and `guards` build the [`Model`](crate::model::Model) that the engines take.

mod conflicts;
mod grid;
mod guards;
mod lines;
mod rectangle;
mod tiling;

pub(crate) use grid::Grid;
pub(crate) use lines::{Family, Reach};
pub(crate) use rectangle::{Rectangle, Symmetry};
pub(crate) use tiling::Tiling;
