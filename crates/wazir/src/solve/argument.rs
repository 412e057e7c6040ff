//! Bounds that can be seen at a glance, which an explanation prefers to an account of the search.

use super::layout::Layout;
use super::search::model;
use crate::lp::Sense;
use crate::model::Model;
use crate::optimise::{dominoes, greedy_cliques};
use crate::optimum::{Argument, GroupKind, Groups, Reason};
use crate::{Budget, Result};

/// `tiles` are pairs of squares, and single squares that are given twice.
pub(super) fn of_dominoes(tiles: impl Iterator<Item = [u32; 2]> + Clone, drawn: bool) -> Argument {
    let singles = tiles.clone().filter(|[first, second]| first == second).count();
    let reason = Reason::Dominoes { pairs: tiles.clone().count() - singles, singles };
    Argument { reason, groups: drawn.then(|| Groups::new(GroupKind::Dominoes, tiles.collect())) }
}

/// As many groups of squares as there are new `pieces`, if such are at hand.
pub(super) fn visible(layout: &Layout, pieces: usize, budget: &Budget) -> Result<Option<Argument>> {
    let model = model(layout, budget)?;
    let squares = |vertices: &[u32]| Vec::from_iter(vertices.iter().map(|&v| model.square(v)));
    if layout.sense == Sense::Covering {
        return Ok(apart(&model, pieces).map(|targets| {
            let witnesses = Vec::from_iter(targets.iter().map(|&t| model.target_squares[t]));
            let named = witnesses.iter().map(|&square| layout.grid.square(square as usize));
            let reason = Reason::Apart(named.collect());
            let squares = targets.iter().map(|&target| squares(&model.targets[target])).collect();
            Argument {
                reason,
                groups: Some(Groups { kind: GroupKind::Regions, squares, witnesses }),
            }
        }));
    }
    if let Some((tiles, _)) = dominoes(&model.edges, budget)? {
        let ends = |tile: &[u32]| [tile[0], tile[tile.len() - 1]].map(|v| model.square(v));
        return Ok(Some(of_dominoes(tiles.iter().map(ends), true)));
    }
    let cliques = greedy_cliques(&model, budget)?;
    let groups = || Some(Groups::new(GroupKind::Cliques, cliques.iter().map(squares).collect()));
    Ok((cliques.len() == pieces).then(|| Argument { reason: Reason::Cliques, groups: groups() }))
}

/// `count` targets of which no two share a guard, if taking them greedily in one of two orders
/// finds so many.
fn apart(model: &Model, count: usize) -> Option<Vec<usize>> {
    let in_reading = Vec::from_iter(0..model.targets.len());
    let mut by_guards = in_reading.clone();
    by_guards.sort_by_key(|&target| model.targets[target].len());
    [in_reading, by_guards].into_iter().find_map(|mut order| {
        let mut used = vec![false; model.len()];
        order.retain(|&target| {
            let is_apart = model.targets[target].iter().all(|&v| !used[v as usize]);
            model.targets[target].iter().for_each(|&v| used[v as usize] |= is_apart);
            is_apart
        });
        order.sort_unstable();
        (order.len() == count).then_some(order)
    })
}
