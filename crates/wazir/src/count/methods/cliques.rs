//! Covering the vertices with cliques. Each holds one piece at most, so their number is a bound.

use crate::model::{Embedding, Lists, Model, Neighbours};
use crate::{Budget, Result};

/// Few cliques that hold each vertex once, and one kind each: the best of some greedy covers.
pub(super) fn cliques(model: &Model, embedding: &dyn Embedding, budget: &Budget) -> Result<Lists> {
    let neighbours = Neighbours::new(model);
    let mut best: Option<Lists> = None;
    for order in model.orders(embedding, budget) {
        let cover = greedy(model, &neighbours, &order?, budget)?;
        best = best.filter(|best| best.len() <= cover.len()).or(Some(cover));
    }
    Ok(best.unwrap_or_default())
}

fn greedy(model: &Model, neighbours: &Neighbours, order: &[u32], budget: &Budget) -> Result<Lists> {
    let mut rank = vec![0; model.len()];
    order.iter().enumerate().for_each(|(place, &v)| rank[v as usize] = place);
    let (mut cover, mut covered) = (Lists::default(), vec![false; model.len()]);
    let mut candidates = Vec::new();
    for &first in order {
        if covered[first as usize] {
            continue;
        }
        budget.check()?;
        let kind = |v: u32| model.vertices[v as usize].kind;
        neighbours.sorted(first, &mut candidates);
        candidates.retain(|&v| !covered[v as usize] && kind(v) == kind(first));
        candidates.sort_unstable_by_key(|&v| std::cmp::Reverse(rank[v as usize]));
        let mut clique = vec![first];
        while let Some(next) = candidates.pop() {
            clique.push(next);
            candidates.retain(|&v| neighbours.conflict(next, v));
        }
        clique.iter().for_each(|&v| covered[v as usize] = true);
        cover.push(clique);
    }
    Ok(cover)
}
