//! Boards: their cells, how pieces move on them, their symmetries, and the models that come of it.
//!
//! A kind of board is a [`Tiling`], in a file of its own, and `any` lists the kinds. All else here
//! is written for any tiling: [`GridOf`] adds the marks and follows attacks, [`Lines`] has a rider's
//! lines, and `conflicts` and `guards` build the [`Model`](crate::model::Model) that the engines take.

mod any;
mod conflicts;
mod cuboid;
mod graph;
mod grid;
mod guards;
mod hexagons;
mod lines;
mod rectangle;
mod rules;
mod shrunk;
mod smaller;
mod tiling;
mod twisted;

pub(crate) use any::{AnyGrid, AnyTiling};
pub(crate) use cuboid::Cuboid;
pub(crate) use grid::{GridOf, marked};
pub(crate) use lines::{Lines, Reach};
pub(crate) use rectangle::{Grid, Rectangle, Symmetry};
pub(crate) use rules::Counted;
pub(crate) use shrunk::Shrunk;
pub(crate) use tiling::{Folded, Point, Tiling};
