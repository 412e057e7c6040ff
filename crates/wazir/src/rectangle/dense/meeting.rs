//! Joining the sweep from the top with the one from the bottom: the sum, over the ways to fill the
//! row where they meet, of the ways above times the ways below.

use num_bigint::BigUint;

use super::kernel::{self, Block, LANES};
use super::matrix::{BlockRow, Matrix};
use super::pass::lost;
use super::route::Wanted;
use super::rows::Row;
use super::words::bands;
use crate::job::locked;
use crate::{Budget, Result};

/// The numbers wanted, from matrices with digits of `bits` bits. Without `second`, `first` is both.
pub(super) fn meet(
    first: &Matrix,
    second: Option<&Matrix>,
    row: &Row,
    wanted: Wanted,
    bits: u32,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let (terms, others) = (&first.terms, &second.unwrap_or(first).terms);
    let sizes = match wanted {
        Wanted::Total => 0..=0,
        Wanted::Only(size) => size..=size,
        Wanted::UpTo(size) => 0..=size.min(terms.len() + others.len() - 2),
    };
    // Which planes to multiply, for which result, and how many digits up.
    let mut products = Vec::new();
    for (result, size) in sizes.clone().enumerate() {
        for (term, below) in terms.iter().zip((0..=size).rev()) {
            let planes = others.get(below).map_or(0..0, |other| other.planes.clone());
            for (i, a) in term.planes.clone().enumerate() {
                products.extend(planes.clone().enumerate().map(|(j, b)| (a, b, result, i + j)));
            }
        }
    }
    let columns = 1 + products.iter().map(|product| product.3).max().unwrap_or(0);
    let results = sizes.count();

    let [down, across] = [0, 1].map(|side| bands(row, side));
    let block_rows = budget.each(down.len(), |band| {
        let block_row = locked(first.block_rows.get(band).ok_or_else(lost)?);
        let other =
            second.map(|m| m.block_rows.get(band).map(locked).ok_or_else(lost)).transpose()?;
        let (other, words) = (other.as_ref().unwrap_or(&block_row), down[band].words.len());
        // Low and high halves are added up apart, so that neither overflows.
        let mut sums = vec![[0u128; 2]; results * columns];
        for (index, place) in block_row.places.iter().enumerate() {
            for &(a, b, result, column) in &products {
                budget.check()?;
                let strips = block(&block_row, index, a)?.iter().zip(block(other, index, b)?);
                for (a, b) in strips.take(across[place.band].words.len().div_ceil(LANES)) {
                    let product = kernel::dot(&a[..words], &b[..words]);
                    let [low, high] = &mut sums[result * columns + column];
                    *low += u128::from(product as u64);
                    *high += product >> 64;
                }
            }
        }
        let number = |digits: &[[u128; 2]]| {
            let digits = digits.iter().rev().map(|&[low, high]| (BigUint::from(high) << 64) + low);
            digits.fold(BigUint::ZERO, |number, digit: BigUint| (number << bits) + digit)
        };
        Ok(Vec::from_iter(sums.chunks(columns).map(number)))
    })?;
    Ok((0..results)
        .map(|result| block_rows.iter().map(|block_row| &block_row[result]).sum())
        .collect())
}

fn block(block_row: &BlockRow, place: usize, plane: usize) -> Result<&Block> {
    let planes = block_row.blocks.len() / block_row.places.len();
    block_row.blocks.get(place * planes + plane).and_then(Option::as_deref).ok_or_else(lost)
}
