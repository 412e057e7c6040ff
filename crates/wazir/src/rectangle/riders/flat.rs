//! A flat: all positions of some numbered pieces on an endless board that have given conflicts.

use num_integer::Integer;

use super::conflict::Offsets;
use crate::{Error, Result};

pub(super) const MOST_PIECES: usize = 7;

/// The row and the column of each piece in turn.
pub(super) type Vector = [i64; 2 * MOST_PIECES];

/// `offset` plus the whole combinations of `basis`, which is in Hermite's normal form, so that
/// `==` is equality of sets. The first two vectors move all pieces down, and to the right.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Flat {
    pub pieces: usize,
    pub offset: Vector,
    pub basis: Vec<Vector>,
}

pub(super) fn too_long() -> Error {
    Error::limit("the moves are too long for the lines of so many pieces to be crossed")
}

fn subtract(from: &mut Vector, times: i64, vector: &Vector) -> Result<()> {
    if times != 0 {
        for (x, &y) in from.iter_mut().zip(vector) {
            // With room to spare, so that a sum of a few entries times a move can't overflow.
            let difference = y.checked_mul(times).and_then(|product| x.checked_sub(product));
            *x = difference.filter(|x| x.unsigned_abs() < 1 << 36).ok_or_else(too_long)?;
        }
    }
    Ok(())
}

/// Combines `vectors` by Euclid's method, until `form` is 0 on all but the first.
fn gather(vectors: &mut [Vector], form: impl Fn(&Vector) -> i64) -> Result<()> {
    let Some((first, rest)) = vectors.split_first_mut() else { return Ok(()) };
    for other in rest {
        while form(other) != 0 {
            subtract(first, form(first) / form(other), other)?;
            std::mem::swap(first, other);
        }
    }
    Ok(())
}

impl Flat {
    /// With one more piece, which may be anywhere.
    pub fn with_piece(&self) -> Self {
        let unit = |axis: usize| std::array::from_fn(|i| i64::from(i == 2 * self.pieces + axis));
        let basis = self.basis.iter().copied().chain([unit(0), unit(1)]).collect();
        Self { pieces: self.pieces + 1, offset: self.offset, basis }
    }

    /// The positions in which one piece of a pair is at such an offset from the other, if any.
    pub fn meet(&self, pair: [usize; 2], offsets: Offsets) -> Result<Option<Self>> {
        let form = |[a, b]: [i64; 2]| {
            move |vector: &Vector| {
                let [down, right] = difference(vector, pair);
                a * down + b * right
            }
        };
        let mut flat = self.clone();
        let is_met = match offsets {
            Offsets::Point([down, right]) => {
                flat.solve(form([1, 0]), down)? && flat.solve(form([0, 1]), right)?
            }
            Offsets::Line { direction: [a, b], stride } => {
                let steps = a.extended_gcd(&b);
                flat.solve(form([b, -a]), 0)?
                    && flat.solve_modulo(form([steps.x, steps.y]), stride)?
            }
        };
        is_met.then(|| flat.normalised()).transpose()
    }

    /// Keeps the positions on which a linear form has `value`, and says whether there are any.
    fn solve(&mut self, form: impl Fn(&Vector) -> i64, value: i64) -> Result<bool> {
        gather(&mut self.basis, &form)?;
        let (step, excess) = (form(&self.basis[0]), form(&self.offset) - value);
        if step == 0 || excess % step != 0 {
            return Ok(excess == 0);
        }
        subtract(&mut self.offset, excess / step, &self.basis.remove(0)).map(|()| true)
    }

    /// The same for a multiple of `modulus`.
    fn solve_modulo(&mut self, form: impl Fn(&Vector) -> i64, modulus: i64) -> Result<bool> {
        if modulus == 1 {
            return Ok(true);
        }
        gather(&mut self.basis, &form)?;
        let (first, excess) = (self.basis[0], form(&self.offset));
        let bezout = form(&first).extended_gcd(&modulus);
        let period = modulus / bezout.gcd;
        let times = i128::from(excess / bezout.gcd) * i128::from(bezout.x) % i128::from(period);
        subtract(&mut self.offset, times as i64, &first)?;
        subtract(&mut self.basis[0], 1 - period, &first)?;
        Ok(excess % bezout.gcd == 0)
    }

    /// The flat whose vectors are the images of these.
    pub fn mapped(&self, image: impl Fn(&Vector) -> Vector) -> Result<Self> {
        Self {
            pieces: self.pieces,
            offset: image(&self.offset),
            basis: self.basis.iter().map(image).collect(),
        }
        .normalised()
    }

    fn normalised(mut self) -> Result<Self> {
        let mut done = 0;
        for column in 0..2 * self.pieces {
            gather(&mut self.basis[done..], |vector| vector[column])?;
            let Some(pivot) = self.basis.get(done).filter(|pivot| pivot[column] != 0) else {
                continue;
            };
            let pivot = pivot.map(|x| x * pivot[column].signum());
            for earlier in self.basis[..done].iter_mut().chain([&mut self.offset]) {
                subtract(earlier, earlier[column].div_euclid(pivot[column]), &pivot)?;
            }
            (self.basis[done], done) = (pivot, done + 1);
        }
        Ok(self)
    }
}

/// The offset of the first piece of a pair from the second.
pub(super) fn difference(vector: &Vector, [a, b]: [usize; 2]) -> [i64; 2] {
    [vector[2 * a] - vector[2 * b], vector[2 * a + 1] - vector[2 * b + 1]]
}
