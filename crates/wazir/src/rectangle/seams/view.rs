//! A component laid out in rows and columns, and a placement on it made better band by band.

use rand::{Rng as _, RngCore, SeedableRng};

use super::band::{Band, CLOSED, LANES, Lanes, UNIT};
use crate::model::{Model, NONE};
use crate::optimise::Rng;
use crate::{Budget, Result};

pub(super) struct View {
    pub rows: usize,
    pub cols: usize,
    /// The vertex on each square, or [`NONE`].
    vertices: Vec<u32>,
}

impl View {
    pub fn new(model: &Model, rows: usize, cols: usize) -> Self {
        let mut vertices = vec![NONE; rows * cols];
        (0..).zip(model.squares()).for_each(|(v, square)| vertices[square as usize] = v);
        Self { rows, cols, vertices }
    }

    pub fn transposed(&self) -> Self {
        let column = |col| self.vertices.iter().skip(col).step_by(self.cols).copied();
        Self {
            rows: self.cols,
            cols: self.rows,
            vertices: (0..self.cols).flat_map(column).collect(),
        }
    }

    /// The vertices of a row; none off the board.
    pub fn row(&self, row: usize) -> &[u32] {
        if row < self.rows { &self.vertices[row * self.cols..][..self.cols] } else { &[] }
    }

    /// A unit on each vertex of the bands that start at these `tops`, which may lie above the board.
    pub fn weights(&self, tops: &[usize], height: usize) -> Vec<Lanes> {
        let mut weights = vec![[CLOSED; LANES]; height * self.cols];
        for (lane, &top) in tops.iter().enumerate() {
            for below in 0..height {
                let squares = weights[below..].iter_mut().step_by(height);
                let vertices = self.row(top.wrapping_add(below));
                squares
                    .zip(vertices)
                    .for_each(|(own, &v)| own[lane] = if v == NONE { CLOSED } else { UNIT });
            }
        }
        weights
    }

    /// Gives the rows of the band at `top` the pieces of its `words`.
    pub fn fill(
        &self,
        (top, height): (usize, usize),
        words: impl Iterator<Item = u16> + Clone,
        occupied: &mut [bool],
    ) {
        for below in 0..height {
            for (&v, word) in self.row(top.wrapping_add(below)).iter().zip(words.clone()) {
                if let Some(own) = occupied.get_mut(v as usize) {
                    *own = word >> below & 1 == 1;
                }
            }
        }
    }

    /// Keeps the pieces on rows that lie a band apart, and places the most between them. Ties fall at random.
    pub fn mend(
        &self,
        band: &Band,
        occupied: &mut [bool],
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<()> {
        let (height, shift) = (band.height, rng.random_range(0..=band.height));
        let tops = (0..self.rows + shift).step_by(height + 1).map(|top| top.wrapping_sub(shift));
        let tops = Vec::from_iter(tops);
        let groups = Vec::from_iter(tops.chunks(LANES).map(|tops| (tops, rng.next_u64())));
        let kept = &*occupied;
        let solve = |(tops, seed): (&[usize], u64)| {
            budget.check()?;
            let (mut weights, mut rng) = (self.weights(tops, height), Rng::seed_from_u64(seed));
            for weights in &mut weights {
                let noise = rng.next_u32();
                *weights = std::array::from_fn(|i| {
                    weights[i].saturating_sub((noise >> (2 * i) & 3) as i16)
                });
            }
            for (lane, &top) in tops.iter().enumerate() {
                let sides = [(top.wrapping_sub(1), 0), (top.wrapping_add(height), height - 1)];
                for (side, (outside, inside)) in sides.into_iter().enumerate() {
                    let pieces = (0usize..).zip(self.row(outside));
                    for (col, _) in pieces.filter(|&(_, &v)| kept.get(v as usize) == Some(&true)) {
                        let [falling, _, rising] = band.behind;
                        let [left, right] =
                            if side == 0 { [rising, falling] } else { [falling, rising] };
                        let reached = col.saturating_sub(left.into())
                            ..(col + 1 + usize::from(right)).min(self.cols);
                        reached.for_each(|col| weights[col * height + inside][lane] = CLOSED);
                    }
                }
            }
            Ok(band.heaviest(&weights, &mut Vec::new()).1)
        };
        for (tops, words) in tops.chunks(LANES).zip(budget.map(groups, solve)) {
            let words: Vec<_> = words?;
            for (lane, &top) in tops.iter().enumerate() {
                self.fill((top, height), words.iter().map(|words| words[lane]), occupied);
            }
        }
        Ok(())
    }
}
