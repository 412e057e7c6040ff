//! "From j to k of n literals are true", as clauses.
//!
//! Batcher's odd-even merge sort, cut down to its first k + 1 outputs, sorts the true values to
//! the front. Such a cardinality network has O(n log² k) gates. Each gate is defined in both
//! directions, so it adds no models.

use crate::Result;

pub(super) type Clauses<'a> = &'a mut dyn FnMut(&[i32]) -> Result<()>;

/// Writes clauses, and numbers the gates that they need.
pub(super) struct Network<'a> {
    /// The variables so far, gates included.
    pub variables: i32,
    pub visit: Clauses<'a>,
}

impl Network<'_> {
    /// From `least` to `most` of the `literals` are true. One that is repeated counts each time.
    pub fn between(&mut self, mut literals: Vec<i32>, least: usize, most: usize) -> Result<()> {
        let (all, most) = (literals.len(), most.min(literals.len()));
        if least > most {
            return (self.visit)(&[]);
        }
        let outputs = |(least, most): (usize, usize)| if most < all { most + 1 } else { least };
        // Counting the false ones is cheaper where they are fewer.
        let (mut range, of_false) = ((least, most), (all - most, all - least));
        if outputs(of_false) < outputs(range) {
            literals.iter_mut().for_each(|literal| *literal = -*literal);
            range = of_false;
        }
        if outputs(range) == 0 {
            return Ok(());
        }
        let sorted = self.sort(&literals, outputs(range))?;
        if let Some(last) = range.0.checked_sub(1) {
            (self.visit)(&[sorted[last]])?;
        }
        sorted.get(range.1).map_or(Ok(()), |&surplus| (self.visit)(&[-surplus]))
    }

    /// The first `keep` of the sorted values.
    fn sort(&mut self, literals: &[i32], keep: usize) -> Result<Vec<i32>> {
        if literals.len() <= 1 {
            return Ok(literals.into());
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.sort(left, keep)?, self.sort(right, keep)?);
        self.merge(&left, &right, keep)
    }

    /// The first `keep`, at least 1, of the values of two sorted lists.
    fn merge(&mut self, left: &[i32], right: &[i32], keep: usize) -> Result<Vec<i32>> {
        let (left, right) = (&left[..left.len().min(keep)], &right[..right.len().min(keep)]);
        let mut merged = Vec::new();
        match (left, right) {
            ([], only) | (only, []) => merged.extend(only),
            (&[a], &[b]) => self.compare(a, b, keep, &mut merged)?,
            _ => {
                let mut merge_from = |start: usize, keep| {
                    let half =
                        |all: &[i32]| Vec::from_iter(all[start..].iter().step_by(2).copied());
                    self.merge(&half(left), &half(right), keep)
                };
                let (odd, even) = (merge_from(0, keep / 2 + 1)?, merge_from(1, keep / 2)?);
                merged.push(odd[0]);
                for place in 0..keep / 2 {
                    match (odd.get(place + 1), even.get(place)) {
                        (Some(&a), Some(&b)) => self.compare(a, b, keep, &mut merged)?,
                        (a, b) => merged.extend(a.or(b)),
                    }
                }
            }
        }
        Ok(merged)
    }

    /// Appends "a or b", and "a and b" if that is kept too.
    fn compare(&mut self, a: i32, b: i32, keep: usize, merged: &mut Vec<i32>) -> Result<()> {
        merged.push(self.or(a, b)?);
        if merged.len() < keep {
            merged.push(-self.or(-a, -b)?);
        }
        Ok(())
    }

    fn or(&mut self, a: i32, b: i32) -> Result<i32> {
        self.variables += 1;
        let gate = self.variables;
        [&[-a, gate][..], &[-b, gate], &[a, b, -gate]].into_iter().try_for_each(&mut self.visit)?;
        Ok(gate)
    }
}
