//! A transfer matrix as a product of sparse layers, one for each vertex of a row.
//!
//! A row of w squares and d states then costs w·d additions, where its matrix has up to d² entries.

use num_bigint::{BigInt, BigUint};

use crate::{Budget, Error, Result};

/// For each state before a vertex, the next states when the vertex is left empty and when it is
/// chosen. State 0 stands for "not allowed": it leads only to itself, and its value is nothing.
#[derive(Clone)]
pub(super) struct Layer {
    pub weight: usize,
    pub arcs: Vec<[u32; 2]>,
}

/// From the values of the states after some layers to those before. `join` takes the values along
/// both arcs, and the weight of the vertex.
pub(super) fn pull<T>(
    layers: &[Layer],
    values: Vec<T>,
    join: impl Fn(&T, &T, usize) -> T,
) -> Vec<T> {
    layers.iter().rev().fold(values, |after, layer| {
        let joined = |&[skip, place]: &[u32; 2]| {
            join(&after[skip as usize], &after[place as usize], layer.weight)
        };
        layer.arcs.iter().map(joined).collect()
    })
}

/// The empty rows after which one more changes none of so many `states`.
pub(super) fn memory(row: &[Layer], states: usize) -> Result<usize> {
    let mut reached = Vec::from_iter(0..states);
    for rows in 0..=states {
        let further = pull(row, reached.clone(), |&skip, _, _| skip);
        if further == reached {
            return Ok(rows);
        }
        reached = further;
    }
    Err(Error::fault("the empty rows of a strip differ"))
}

/// As [`pull`], for sums of numbers that take `words` words each. A vertex moves its number up by
/// `shift` words for each unit of weight, and what passes the last word is lost.
pub(super) fn pull_words(
    layers: &[Layer],
    mut after: Vec<u64>,
    (words, shift): (usize, usize),
    budget: &Budget,
) -> Result<Vec<u64>> {
    let mut before = Vec::new();
    for layer in layers.iter().rev() {
        budget.check()?;
        let bytes = (layer.arcs.len() as u64).saturating_mul(24 * words as u64);
        budget.require(bytes, || "the counts of the strip's states".into())?;
        before.clear();
        for &[skip, place] in &layer.arcs {
            let start = before.len() + words.min(shift * layer.weight);
            before.extend_from_slice(&after[skip as usize * words..][..words]);
            if place == 0 {
                continue;
            }
            let mut carry = 0;
            for (sum, &more) in before[start..].iter_mut().zip(&after[place as usize * words..]) {
                carry += u128::from(*sum) + u128::from(more);
                (*sum, carry) = (carry as u64, carry >> 64);
            }
        }
        std::mem::swap(&mut before, &mut after);
    }
    Ok(after)
}

/// The same for sums of integers, which travel in two's complement.
pub(super) fn pull_exactly(
    layers: &[Layer],
    values: &[BigInt],
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    // A layer doubles a number at most.
    let words =
        (values.iter().map(BigInt::bits).max().unwrap_or(0) as usize + layers.len()) / 64 + 1;
    let range = BigInt::from(1) << (64 * words);
    let mut packed = Vec::new();
    for value in values {
        match BigUint::try_from(value) {
            Ok(value) => pack(&value, words, &mut packed),
            Err(_) => pack((value + &range).magnitude(), words, &mut packed),
        }
    }
    let signed = |digits: &[u64]| match digits[words - 1] >> 63 {
        0 => BigInt::from(unpack(digits)),
        _ => BigInt::from(unpack(digits)) - &range,
    };
    Ok(pull_words(layers, packed, (words, 0), budget)?.chunks(words).map(signed).collect())
}

/// Appends a number that fits so many words.
pub(super) fn pack(number: &BigUint, words: usize, packed: &mut Vec<u64>) {
    packed.extend(number.iter_u64_digits().chain(std::iter::repeat(0)).take(words));
}

pub(super) fn unpack(words: &[u64]) -> BigUint {
    match words {
        &[word] => word.into(),
        _ => BigUint::new(
            words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect(),
        ),
    }
}
