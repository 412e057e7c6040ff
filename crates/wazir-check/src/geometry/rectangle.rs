//! Rows and columns of squares, perhaps with opposite edges joined.

use super::{Geometry, Vector};
use crate::error::Result;
use crate::reader::pair;
use crate::statement::{Move, Statement, index};

pub(super) struct Rectangle {
    rows: u32,
    cols: u32,
    wraps_rows: bool,
    wraps_cols: bool,
    /// Whether the left edge meets the right upside down.
    is_twisted: bool,
}

impl Rectangle {
    pub fn new(&Statement { rows, cols, shape, .. }: &Statement) -> Self {
        let (wraps_rows, wraps_cols) = shape.joins();
        Self { rows, cols, wraps_rows, wraps_cols, is_twisted: shape.is_twisted() }
    }
}

/// The place `by` further along a side.
pub(super) fn shift(at: u32, by: i32, side: u32, wraps: bool) -> Option<u32> {
    match i64::from(at) + i64::from(by) {
        to if (0..i64::from(side)).contains(&to) => Some(to as u32),
        to => wraps.then(|| to.rem_euclid(side.into()) as u32),
    }
}

impl Geometry for Rectangle {
    fn square(&self, word: &str) -> Result<u32> {
        index(pair(word)?, (self.rows, self.cols))
    }

    fn name(&self, square: u32) -> String {
        format!("{},{}", square / self.cols + 1, square % self.cols + 1)
    }

    fn step(&self, from: u32, along: &mut Move) -> Option<u32> {
        let row = shift(from / self.cols, along.down, self.rows, self.wraps_rows)?;
        let col = shift(from % self.cols, along.right, self.cols, self.wraps_cols)?;
        let crossings =
            || (i64::from(from % self.cols) + i64::from(along.right)).div_euclid(self.cols.into());
        let turns_over = self.is_twisted && crossings() % 2 != 0;
        along.down = if turns_over { -along.down } else { along.down };
        Some(if turns_over { self.rows - 1 - row } else { row } * self.cols + col)
    }

    fn leaps(&self, a: i32, b: i32) -> Result<Vec<Vector>> {
        Ok([(a, b), (b, a)].map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)]).concat())
    }

    fn alike(&self, (down, right): Vector) -> Vec<Vector> {
        Vec::from_iter(self.is_twisted.then_some((-down, right)))
    }
}
