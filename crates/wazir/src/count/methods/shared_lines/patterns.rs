//! The ways in which numbered pieces can share rows and columns, so that all hang together.

use std::collections::BTreeMap;

use crate::{Budget, Result};

/// For each row of a pattern and each of its columns, the pieces where they cross.
pub(super) type Pattern = Vec<Vec<u8>>;

/// Patterns with the sums of their Möbius functions. Most that differ only in order come as one.
pub(super) fn connected(pieces: usize, budget: &Budget) -> Result<Vec<(Pattern, i128)>> {
    // The numbers of the pieces are of no account, so one partition of each shape serves for the rows.
    let mut shapes = BTreeMap::<Vec<usize>, i128>::new();
    each_partition(pieces, &mut Vec::new(), &mut |blocks| {
        let mut sizes = sizes(blocks);
        sizes.sort_unstable();
        *shapes.entry(sizes).or_default() += moebius(blocks);
    });
    let mut all = BTreeMap::<Pattern, i128>::new();
    for (shape, times) in shapes {
        budget.check()?;
        let rows = Vec::from_iter((0..shape.len()).flat_map(|row| vec![row; shape[row]]));
        each_partition(pieces, &mut Vec::new(), &mut |cols| {
            if hang_together(&rows, cols) {
                let mut pattern = vec![vec![0; sizes(cols).len()]; shape.len()];
                rows.iter().zip(cols).for_each(|(&row, &col)| pattern[row][col] += 1);
                *all.entry(pattern).or_default() += times * moebius(cols);
            }
        });
    }
    let mut sorted = BTreeMap::<Pattern, i128>::new();
    for (pattern, times) in all {
        budget.check()?;
        *sorted.entry((0..6).fold(pattern, |pattern, _| sorted_columns(&pattern))).or_default() +=
            times;
    }
    Ok(sorted.into_iter().collect())
}

/// Shows `visit` the block of each piece, for all partitions that start with these `blocks`.
fn each_partition(pieces: usize, blocks: &mut Vec<usize>, visit: &mut impl FnMut(&[usize])) {
    if blocks.len() == pieces {
        return visit(blocks);
    }
    for block in 0..=blocks.iter().max().map_or(0, |last| last + 1) {
        blocks.push(block);
        each_partition(pieces, blocks, visit);
        blocks.pop();
    }
}

fn sizes(blocks: &[usize]) -> Vec<usize> {
    let mut sizes = vec![0; blocks.iter().max().map_or(0, |last| last + 1)];
    blocks.iter().for_each(|&block| sizes[block] += 1);
    sizes
}

/// The product of (−1)^(s−1) (s−1)! over the sizes s of the blocks.
fn moebius(blocks: &[usize]) -> i128 {
    sizes(blocks).into_iter().flat_map(|size| 1..size as i128).map(|factor| -factor).product()
}

fn hang_together(rows: &[usize], cols: &[usize]) -> bool {
    let lines = || rows.iter().zip(cols).map(|(row, col)| 1u32 << row | 1 << (16 + col));
    let spread = |reached: u32| {
        lines().fold(reached, |all, own| if all & own == 0 { all } else { all | own })
    };
    let mut reached = 1;
    while spread(reached) != reached {
        reached = spread(reached);
    }
    lines().all(|own| reached & own != 0)
}

/// The columns as rows, in an order that depends little on the one they came in.
fn sorted_columns(pattern: &Pattern) -> Pattern {
    let column = |col: usize| Vec::from_iter(pattern.iter().map(|row| row[col]));
    let mut columns = Vec::from_iter((0..pattern[0].len()).map(column));
    let totals = Vec::from_iter(pattern.iter().map(|row| row.iter().sum::<u8>()));
    columns.sort_by_cached_key(|column| {
        let mut met = Vec::from_iter(column.iter().copied().zip(totals.iter().copied()));
        met.sort_unstable();
        (met, column.clone())
    });
    columns
}
