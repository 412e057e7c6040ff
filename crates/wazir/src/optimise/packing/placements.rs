//! Making and merging placements.

use crate::Budget;
use crate::model::Model;
use crate::optimise::matching::{Matching, Side, indices_where};

/// Takes each vertex of `order` that is still free.
pub(super) fn greedy(graph: &Model, order: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let (mut blocked, mut pieces) = (vec![false; graph.len()], Vec::new());
    for v in order {
        if !std::mem::replace(&mut blocked[v as usize], true) {
            graph.around(v).iter().for_each(|&u| blocked[u as usize] = true);
            pieces.push(v);
        }
    }
    pieces
}

/// The largest placement within two placements. Their union has two colours, so a matching finds
/// it, and each region of the board gets the better of the two.
pub(crate) fn merge(graph: &Model, first: &[u32], second: &[u32], budget: &Budget) -> Vec<u32> {
    let larger = if second.len() > first.len() { second } else { first };
    if budget.check().is_err() {
        return larger.to_vec();
    }
    let mut sides = vec![Side::Absent; graph.len()];
    second.iter().for_each(|&v| sides[v as usize] = Side::Dark);
    first.iter().for_each(|&v| sides[v as usize] = Side::Light);
    match Matching::new(&graph.edges, &sides, budget) {
        Matching { stopped: Some(_), .. } => larger.to_vec(),
        Matching { independent, .. } => indices_where(independent.iter().copied()),
    }
}

pub(super) fn by_falling_value(values: &[f32]) -> impl Iterator<Item = u32> + use<> {
    // Floats that are not negative sort as their bits do.
    let key = |(value, column): (&f32, u64)| u64::from(!value.to_bits()) << 32 | column;
    let mut keys = Vec::from_iter(values.iter().zip(0..).map(key));
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32)
}
