//! The parts of a strip that no rule ties together, such as the two colours of a ferz.
//!
//! The states of the whole would be the product of theirs, so each is swept by itself.

use super::attacks::Strip;
use crate::model::{Lists, Model};
use crate::{Budget, Result};

const LARGEST_SPLIT: u32 = 12;

/// Squares are numbered column by column, and the numbers repeat after some columns: the split.
pub(super) struct Part {
    /// The squares on which its pieces stand.
    pub holds: Vec<bool>,
    /// The squares that they must guard.
    pub guards: Vec<bool>,
}

/// The shortest split with the most parts, and those parts. Round a ring, the split would have to
/// divide every length.
pub(super) fn finest(strip: &Strip, budget: &Budget) -> Result<(u32, Vec<Part>)> {
    let longest = if strip.is_ring { 1 } else { (2 * strip.reach).clamp(1, LARGEST_SPLIT) };
    let splits = (1..=longest).rev().map(|split| Ok((split, parts(strip, split, budget)?)));
    let splits = splits.collect::<Result<Vec<_>>>()?;
    Ok(splits.into_iter().max_by_key(|(_, parts)| parts.len()).unwrap_or_default())
}

fn parts(strip: &Strip, split: u32, budget: &Budget) -> Result<Vec<Part>> {
    let (rules, squares) = (strip.rules(), strip.width * split);
    // Each square is a vertex as a place for a piece, and another as a target.
    let mut edges = vec![Vec::new(); squares as usize * (1 + usize::from(rules.guards))];
    let mut tie = |applies: bool, first: u32, second: u32| {
        if applies && first != second {
            edges[first as usize].push(second);
            edges[second as usize].push(first);
        }
    };
    for from in 0..squares {
        tie(rules.own_square, from, squares + from);
        for &(row, cols) in &strip.attacks[(from % strip.width) as usize] {
            let col = ((from / strip.width) as i32 + cols).rem_euclid(split as i32);
            let to = col as u32 * strip.width + row;
            tie(rules.conflicts, from, to);
            tie(rules.guards, from, squares + to);
        }
    }
    let graph = Model::graph(0..edges.len() as u32, Lists::from_iter(edges));
    let part = |members: &[u32]| {
        let mut holds = vec![false; 2 * squares as usize];
        members.iter().for_each(|&member| holds[member as usize] = true);
        let guards = holds.split_off(squares as usize);
        Part { holds, guards }
    };
    Ok(graph.components_among(|_| true, budget)?.iter().map(part).collect())
}
