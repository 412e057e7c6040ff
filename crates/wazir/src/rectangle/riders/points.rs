//! The positions of a connected flat on the first boards of a family.
//!
//! Each arrangement of the pieces is met once, with the first piece at the origin. One that spans
//! h rows and w columns more than a single piece fits (rows − h)·(columns − w) places.

use num_bigint::BigInt;

use super::Side;
use super::flat::{Flat, Vector};
use crate::{Budget, Result};

/// The least and the greatest row, and the same for columns.
type Bounds = [[i64; 2]; 2];

struct Walk<'a> {
    sides: [Side; 2],
    /// The sides of the last board, less one.
    room: [i64; 2],
    /// Each vector that changes the arrangement, with the coordinates that no later one changes.
    levels: Vec<(Vector, std::ops::Range<usize>)>,
    /// By the first board that they fit, the sums over the arrangements of 1, h, w and h·w.
    sums: Vec<[u128; 4]>,
    budget: &'a Budget,
}

/// On each board from 0 to `last`.
pub(super) fn positions(
    flat: &Flat,
    sides: [Side; 2],
    last: usize,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    budget.require(256 * last as u64, || "the terms of a flat".into())?;
    let pivots = flat.basis[2..].iter().flat_map(|vector| vector.iter().position(|&x| x != 0));
    let pivots = Vec::from_iter(pivots.chain([2 * flat.pieces]));
    let levels =
        flat.basis[2..].iter().zip(pivots.windows(2)).map(|(&v, ends)| (v, ends[0]..ends[1]));
    let room = sides.map(|side| side.at(last) as i64 - 1);
    let mut walk =
        Walk { sides, room, levels: levels.collect(), sums: vec![[0; 4]; last + 1], budget };
    walk.visit(0, &flat.offset, 0..pivots[0], Bounds::default())?;
    let mut total = [0; 4];
    let places = walk.sums.into_iter().enumerate().map(|(n, sums)| {
        total = std::array::from_fn(|i| total[i] + sums[i]);
        let [rows, cols] = sides.map(|side| BigInt::from(side.at(n)));
        (&rows * total[0] - total[1]) * cols - rows * total[2] + total[3]
    });
    Ok(places.collect())
}

impl Walk<'_> {
    /// Takes in the `settled` coordinates of a position, and goes on with the vectors from `level`.
    #[inline]
    fn visit(
        &mut self,
        level: usize,
        position: &Vector,
        settled: std::ops::Range<usize>,
        mut bounds: Bounds,
    ) -> Result<()> {
        for index in settled {
            let [low, high] = bounds[index % 2];
            bounds[index % 2] = [low.min(position[index]), high.max(position[index])];
        }
        let [height, width] = bounds.map(|[low, high]| high - low);
        if height > self.room[0] || width > self.room[1] {
            return Ok(());
        }
        if level < self.levels.len() {
            return self.branch(level, *position, bounds);
        }
        let [height, width] = [height as u64, width as u64];
        let first = self.sides[0].first_past(height).max(self.sides[1].first_past(width));
        let terms = [1, height.into(), width.into(), u128::from(height) * u128::from(width)];
        self.sums[first].iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        Ok(())
    }

    fn branch(&mut self, level: usize, mut position: Vector, bounds: Bounds) -> Result<()> {
        let ((vector, settled), mut first, mut last) =
            (self.levels[level].clone(), i64::MIN, i64::MAX);
        for index in settled.clone().filter(|&index| vector[index] != 0) {
            let ([low, high], room) = (bounds[index % 2], self.room[index % 2]);
            let ends = [high - room, low + room].map(|end| (end - position[index]) / vector[index]);
            (first, last) = (first.max(ends[0].min(ends[1])), last.min(ends[0].max(ends[1])));
        }
        if level + 1 < self.levels.len() || last - first > 1 << 10 {
            self.budget.check()?;
        }
        position = std::array::from_fn(|i| position[i] + first * vector[i]);
        for _ in first..=last {
            self.visit(level + 1, &position, settled.clone(), bounds)?;
            position.iter_mut().zip(vector).for_each(|(x, step)| *x = x.wrapping_add(step));
        }
        Ok(())
    }
}
