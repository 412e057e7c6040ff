//! Covering the vertices with cliques. Each holds one piece at most, so their number is a bound.

use crate::count::model::Neighbours;
use crate::count::plan::Setting;
use crate::problem::Lists;
use crate::sweep::Model;
use crate::{Budget, Result};

/// Few cliques that hold each vertex once, and one kind each: the best of some greedy covers.
pub(in crate::count) fn cliques(
    model: &Model,
    setting: &Setting,
    budget: &Budget,
) -> Result<Lists> {
    let embedding = setting.frame.folded(setting.fold);
    let neighbours = Neighbours::new(model);
    let mut best: Option<Lists> = None;
    for order in model.orders(&embedding, budget) {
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

/// The cliques that lie side by side in one word, marked by their lowest and highest bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lanes {
    pub lows: u64,
    pub highs: u64,
}

impl Lanes {
    /// The highest bit of each lane in which `word` has a bit.
    #[inline(always)]
    pub fn occupied(self, word: u64) -> u64 {
        ((word & !self.highs).wrapping_add(!self.highs) | word) & self.highs
    }

    /// `word` without the lowest of its bits in each lane.
    #[inline(always)]
    pub fn thinned(self, word: u64) -> u64 {
        let lowered = (word | self.highs).wrapping_sub(self.lows & !self.highs);
        word & (lowered ^ ((word ^ !self.lows) & self.highs))
    }

    /// All bits of the first lane among those whose highest bits are given.
    #[inline(always)]
    pub fn first(self, highs: u64) -> u64 {
        let up_to = highs ^ highs.wrapping_sub(1);
        up_to & u64::MAX << (self.lows & up_to | 1).ilog2()
    }
}
