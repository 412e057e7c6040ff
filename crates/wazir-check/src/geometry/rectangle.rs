//! Rows and columns of squares, perhaps with opposite edges joined.

use super::Geometry;
use crate::error::Result;
use crate::reader::pair;
use crate::statement::{Move, Statement, index};

pub(super) struct Rectangle {
    rows: u32,
    cols: u32,
    wraps_rows: bool,
    wraps_cols: bool,
}

impl Rectangle {
    pub fn new(statement: &Statement) -> Self {
        let (wraps_rows, wraps_cols) = statement.shape.joins();
        Self { rows: statement.rows, cols: statement.cols, wraps_rows, wraps_cols }
    }
}

impl Geometry for Rectangle {
    fn square(&self, word: &str) -> Result<u32> {
        index(pair(word)?, (self.rows, self.cols))
    }

    fn name(&self, square: u32) -> String {
        format!("{},{}", square / self.cols + 1, square % self.cols + 1)
    }

    fn step(&self, from: u32, along: Move) -> Option<u32> {
        let shift = |at: u32, by: i32, side: u32, wraps: bool| match i64::from(at) + i64::from(by) {
            to if (0..i64::from(side)).contains(&to) => Some(to as u32),
            to => wraps.then(|| to.rem_euclid(side.into()) as u32),
        };
        let row = shift(from / self.cols, along.down, self.rows, self.wraps_rows)?;
        let col = shift(from % self.cols, along.right, self.cols, self.wraps_cols)?;
        Some(row * self.cols + col)
    }

    fn fixed_moves(&self, mark: u8) -> Option<Vec<Move>> {
        let (vectors, steps): (&[(i32, i32)], _) = match mark {
            b'K' => (&[(0, 1), (1, 1)], Some(1)),
            b'Q' => (&[(0, 1), (1, 1)], None),
            b'R' => (&[(0, 1)], None),
            b'B' => (&[(1, 1)], None),
            b'W' => (&[(0, 1)], Some(1)),
            b'F' | b'P' | b'p' => (&[(1, 1)], Some(1)),
            b'D' => (&[(0, 2)], Some(1)),
            b'N' => (&[(1, 2)], Some(1)),
            b'A' => (&[(2, 2)], Some(1)),
            b'H' => (&[(0, 3)], Some(1)),
            b'C' => (&[(1, 3)], Some(1)),
            b'Z' => (&[(2, 3)], Some(1)),
            b'G' => (&[(3, 3)], Some(1)),
            _ => return None,
        };
        let signs = |(a, b): (i32, i32)| [(a, b), (a, -b), (-a, b), (-a, -b)];
        let images = vectors.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).flat_map(signs);
        let ahead = |&(down, _): &(i32, i32)| !matches!((mark, down), (b'P', 1) | (b'p', -1));
        Some(images.filter(ahead).map(|(down, right)| Move { down, right, steps }).collect())
    }
}
