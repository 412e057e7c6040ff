//! Rows of hexagons, each half a cell to the left of the one above.

use super::rectangle::Rectangle;
use super::{Geometry, Vector};
use crate::error::Result;
use crate::statement::Move;

/// A step is what it is among squares. Only the directions that make one move differ.
pub(super) struct Hexagons(pub Rectangle);

impl Geometry for Hexagons {
    fn square(&self, word: &str) -> Result<u32> {
        self.0.square(word)
    }

    fn name(&self, square: u32) -> String {
        self.0.name(square)
    }

    fn step(&self, from: u32, along: &mut Move) -> Option<u32> {
        self.0.step(from, along)
    }

    fn leaps(&self, a: i32, b: i32) -> Result<Vec<Vector>> {
        let sides = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0), (0, 1)];
        let both = |pair: &[Vector]| {
            [(a, b), (b, a)]
                .map(|(a, b)| (a * pair[0].0 + b * pair[1].0, a * pair[0].1 + b * pair[1].1))
        };
        Ok(sides.windows(2).flat_map(both).collect())
    }

    /// A sixth of a turn, and a reflection. A vector too long to turn has no image.
    fn alike(&self, (down, right): Vector) -> Vec<Vector> {
        vec![right.checked_sub(down).map_or((0, 0), |turned| (right, turned)), (right, down)]
    }
}
