//! A box of three or more dimensions, perhaps with all opposite faces joined.

use super::rectangle::shift;
use super::{Geometry, Vector};
use crate::error::{Result, ensure};
use crate::reader::{number, shown};
use crate::statement::{MOST_MOVES, Move, Shape};

/// A move keeps its last component in `right`, and the others as the signed digits of `down`.
pub(super) struct Cuboid {
    sides: Vec<u32>,
    wraps: bool,
    /// The largest digit.
    reach: i64,
}

impl Cuboid {
    pub fn new(sides: &[u32], shape: Shape) -> Self {
        let fits = |reach: &i64| {
            (2 * reach + 1).checked_pow(sides.len() as u32 - 1).is_some_and(|all| all < 1 << 32)
        };
        let reach = (1..).take_while(fits).last().unwrap_or(0);
        Self { sides: sides.into(), wraps: shape.joins().0, reach }
    }

    fn numbers<T: std::str::FromStr>(&self, word: &str) -> Result<Vec<T>> {
        let numbers: Vec<T> = word.split(',').map(number).collect::<Result<_>>()?;
        let needed = self.sides.len();
        ensure!(numbers.len() == needed, "{} is not {needed} numbers", shown(word));
        Ok(numbers)
    }

    fn packed(&self, components: &[i32]) -> Result<Vector> {
        let fit = components.iter().all(|&by| i64::from(by).abs() <= self.reach);
        ensure!(fit, "a move in this box may go {} cells along a side at most", self.reach);
        let digits = &components[..components.len() - 1];
        let down = digits.iter().fold(0, |down, &by| down * (2 * self.reach + 1) + i64::from(by));
        Ok((down as i32, components[digits.len()]))
    }

    /// The components of a vector, from the last to the first.
    fn unpacked(&self, (down, right): Vector) -> impl Iterator<Item = i32> {
        let (mut rest, base) = (i64::from(down), 2 * self.reach + 1);
        std::iter::once(right).chain((1..self.sides.len()).map(move |_| {
            let digit = (rest + self.reach).rem_euclid(base) - self.reach;
            rest = (rest - digit) / base;
            digit as i32
        }))
    }
}

impl Geometry for Cuboid {
    fn square(&self, word: &str) -> Result<u32> {
        self.numbers::<u32>(word)?.iter().zip(&self.sides).try_fold(0, |cell, (&at, &side)| {
            ensure!((1..=side).contains(&at), "cell {word} is outside the box");
            Ok(cell * side + at - 1)
        })
    }

    fn name(&self, mut square: u32) -> String {
        let mut numbers = Vec::new();
        for side in self.sides.iter().rev() {
            numbers.insert(0, (square % side + 1).to_string());
            square /= side;
        }
        numbers.join(",")
    }

    fn step(&self, mut from: u32, along: &mut Move) -> Option<u32> {
        let (mut to, mut stride) = (0, 1);
        for (by, &side) in self.unpacked((along.down, along.right)).zip(self.sides.iter().rev()) {
            to += stride * shift(from % side, by, side, self.wraps)?;
            (from, stride) = (from / side, stride * side);
        }
        Some(to)
    }

    fn leaps(&self, a: i32, b: i32) -> Result<Vec<Vector>> {
        let (axes, mut vectors) = (0..self.sides.len(), Vec::new());
        for (first, second) in axes.clone().flat_map(|i| axes.clone().map(move |j| (i, j))) {
            for (a, b) in
                [(a, b), (a, -b), (-a, b), (-a, -b)].into_iter().filter(|_| first != second)
            {
                let mut components = vec![0; self.sides.len()];
                (components[first], components[second]) = (a, b);
                vectors.push(self.packed(&components)?);
            }
        }
        Ok(vectors)
    }

    fn touching(&self) -> Result<Vec<Vector>> {
        let (axes, all) = (0..self.sides.len() as u32, 3usize.pow(self.sides.len() as u32));
        ensure!(all <= MOST_MOVES, "a piece has {MOST_MOVES} moves at most");
        let digits = |n: usize| axes.clone().map(move |axis| (n / 3usize.pow(axis) % 3) as i32 - 1);
        (0..all)
            .filter(|&n| n != all / 2)
            .map(|n| self.packed(&Vec::from_iter(digits(n))))
            .collect()
    }

    /// One sign turned, and each two neighbouring components exchanged.
    fn alike(&self, vector: Vector) -> Vec<Vector> {
        let exchanged = (1..self.sides.len()).filter_map(|axis| {
            let mut components = self.components(vector);
            components.swap(axis - 1, axis);
            self.packed(&components).ok()
        });
        exchanged.chain([(vector.0, -vector.1)]).collect()
    }

    fn vector(&self, word: &str) -> Result<Vector> {
        self.packed(&self.numbers(word)?)
    }

    fn components(&self, vector: Vector) -> Vec<i32> {
        let mut components = Vec::from_iter(self.unpacked(vector));
        components.reverse();
        components
    }
}
