//! The ways to fill one side of a row, which index one side of the matrix.

use std::collections::BTreeMap;

use super::kernel::BAND;
use super::rows::Row;
use crate::job::ones;

/// Up to [`BAND`] words that look alike from the other side of the seam.
#[derive(Debug)]
pub(super) struct Band {
    /// What they have at the seam.
    pub class: u64,
    pub words: Vec<u64>,
    pub weights: Vec<usize>,
}

/// All words of one side, by class and then in ascending order.
pub(super) fn bands(row: &Row, side: usize) -> Vec<Band> {
    let mut words = vec![0];
    for cell in ones(row.open_on(side)) {
        let blockers = row.beside.of(1 << cell);
        let longer = words.iter().filter(|&word| word & blockers == 0).map(|word| word | 1 << cell);
        words.append(&mut longer.collect());
    }
    let seam = row.at_seam(side);
    words.sort_unstable_by_key(|&word| (word & seam, word));
    let classes = words.chunk_by(|a, b| a & seam == b & seam);
    let band = |words: &[u64]| Band {
        class: words[0] & seam,
        words: words.to_vec(),
        weights: words.iter().map(|&word| row.weight(word)).collect(),
    };
    classes.flat_map(|class| class.chunks(BAND)).map(band).collect()
}

/// How many words each class has, found without listing them. `None` if even that is hard.
pub(super) fn census(row: &Row, side: usize) -> Option<BTreeMap<u64, u64>> {
    let (seam, mut ahead) = (row.at_seam(side), row.open_on(side));
    let mut counts = BTreeMap::from([((0, 0), 1)]);
    for cell in ones(ahead) {
        let bit = 1u64 << cell;
        ahead &= !bit;
        for ((class, blocked), count) in std::mem::take(&mut counts) {
            *counts.entry((class, blocked & ahead)).or_default() += count;
            if blocked & bit == 0 {
                let taken = (class | bit & seam, (blocked | row.beside.of(bit)) & ahead);
                *counts.entry(taken).or_default() += count;
            }
        }
        if counts.len() > 256 {
            return None;
        }
    }
    Some(counts.into_iter().map(|((class, _), count)| (class, count)).collect())
}

/// Where the two sides of a sweep stand: on one row, or one of them a row ahead.
#[derive(Clone, Copy)]
pub(super) struct Frontier<'a> {
    /// The row of each side.
    pub rows: [&'a Row; 2],
    pub ahead: Option<usize>,
}

impl Frontier<'_> {
    /// The layers of the matrix where `side` has `class` and the other side has `other`.
    ///
    /// A side that is ahead has forgotten the row behind it, but for the cells that attack
    /// diagonally over the seam. There is a layer for each set of those that could be taken.
    pub fn layers(&self, side: usize, class: u64, other: u64) -> Vec<u64> {
        let Some(ahead) = self.ahead else {
            return Vec::from_iter((self.rows[0].beside.of(class) & other == 0).then_some(0));
        };
        let (new, old) = if side == ahead { (class, other) } else { (other, class) };
        let behind = self.rows[1 - ahead];
        let reaching = behind.reaching_over(ahead);
        let next = |&layer: &u64| (layer != 0).then(|| (layer - 1) & reaching);
        let fits = |&layer: &u64| {
            behind.beside.of(layer) & (layer | old) == 0 && behind.below.of(layer | old) & new == 0
        };
        std::iter::successors(Some(reaching), next).filter(fits).collect()
    }
}
