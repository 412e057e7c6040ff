//! All that the rules need to know of a board's form. A kind of board is one file here.

mod rectangle;

use rectangle::Rectangle;

use crate::error::Result;
use crate::statement::{Move, Shape, Statement};

/// Squares are their places in [`Statement::marks`].
pub(crate) trait Geometry {
    /// The square that a certificate writes as `word`.
    fn square(&self, word: &str) -> Result<u32>;

    /// The word for a square.
    fn name(&self, square: u32) -> String;

    /// Where one step of a move leads; `None` if that is off the board.
    fn step(&self, from: u32, along: Move) -> Option<u32>;

    /// The moves of the fixed piece with this letter; `None` for any other mark.
    fn fixed_moves(&self, mark: u8) -> Option<Vec<Move>>;
}

pub(crate) fn of(statement: &Statement) -> Box<dyn Geometry> {
    match statement.shape {
        Shape::Plane | Shape::Cylinder | Shape::Torus => Box::new(Rectangle::new(statement)),
    }
}
