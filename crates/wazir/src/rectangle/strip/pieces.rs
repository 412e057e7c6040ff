//! A given number of pieces on a strip, whose count ends as a polynomial in the length.
//!
//! After r empty rows, one more changes no state. The rows that hold k pieces leave k + 1 gaps, and
//! only the first r rows of each gap matter. So from (k + 1)·r rows on, the count is a polynomial
//! of degree k at most.

use num_bigint::{BigInt, BigUint};

use super::Loop;
use super::layers::{memory, pack, pull_words, unpack};
use super::transfer::Transfer;
use crate::algebra::{Rational, Regularity};
use crate::rectangle::saving::Saving;
use crate::{Budget, Progress, Result};

impl Transfer {
    /// The series of each number of pieces up to `most`. Those below `least` are left 0.
    pub(super) fn by_pieces(
        &self,
        [least, most]: [usize; 2],
        saving: &Saving,
        budget: &Budget,
    ) -> Result<Vec<Rational>> {
        let start = (most + 1) * memory(&self.row, self.tail.len())?;
        let regularity = Regularity { start: start as u64, period: 1, degree: most };
        let rows = start + most + 1;
        // No count passes those of the tail times the choices of up to `most` new vertices.
        let vertices = rows * self.row.len() + 1;
        let tails = self.tail.iter().flat_map(|counts| &counts.terms).map(BigUint::bits).max();
        let choices = vertices.min(most * (vertices.ilog2() as usize + 1));
        let words = (tails.unwrap_or(0) as usize + choices) / 64 + 1;
        let stride = words * (most + 1);
        let bytes = (self.tail.len() as u64 + rows as u64).saturating_mul(24 * stride as u64);
        budget.require(bytes, || "the counts of the strip's states".into())?;
        // The terms stand row by row, each with one for every number of pieces.
        let (mut terms, mut vector) = (Vec::new(), Vec::new());
        if let Some([saved, packed]) = saving.resume(Loop::Pieces as usize) {
            packed.iter().for_each(|ways| pack(ways.magnitude(), stride, &mut vector));
            terms = saved;
        } else {
            for counts in &self.tail {
                (0..=most).for_each(|size| pack(&counts.term(size), words, &mut vector));
            }
        }
        for done in terms.len() / (most + 1)..rows {
            budget.report(Progress::Share(done as f64 / rows as f64));
            let term = |size: usize| {
                let mut sum = BigUint::ZERO;
                for (head, ways) in self.head.iter().zip(vector.chunks(stride)) {
                    let pairs = head.terms.iter().zip(ways.chunks(words).take(size + 1).rev());
                    sum += pairs.map(|(head, ways)| head * unpack(ways)).sum::<BigUint>();
                }
                BigInt::from(sum)
            };
            let next = pull_words(&self.row, vector.clone(), (stride, words), budget);
            if next.is_ok() {
                terms.extend(
                    (0..=most).map(|size| if size < least { 0.into() } else { term(size) }),
                );
            }
            let pulled = next.map(|next| vector = next);
            let packed = || vector.chunks(stride).map(|ways| unpack(ways).into()).collect();
            saving.pause(Loop::Pieces as usize, || [terms.clone(), packed()]).and(pulled)?;
        }
        let series = |size: usize| match size < least {
            true => Ok(Rational::finite(Vec::new())),
            false => {
                regularity.poles().series(terms[size..].iter().step_by(most + 1).cloned().collect())
            }
        };
        (0..=most).map(series).collect()
    }
}
