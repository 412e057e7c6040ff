//! Sampling under quotas and clues: from a list where placements are few, and else from a diagram.

use super::paths::Paths;
use super::source::{Rng, Visit, below};
use crate::count::methods::learning;
use crate::query::Region;
use crate::sweep::best_order;
use crate::{Budget, Result};

/// Vertices in all the placements that are kept.
const MOST_KEPT: usize = 1 << 20;

pub(super) fn sample(region: &Region, rng: &mut Rng, visit: Visit, budget: &Budget) -> Result<()> {
    let Region { model, task, embedding, .. } = region;
    let Some(mut solver) = learning::solver(model, task, u64::MAX, budget)? else { return Ok(()) };
    let (mut all, mut kept) = (Vec::new(), 0);
    let mut keep = |chosen: &[u32]| {
        kept += 8 + chosen.len();
        all.push(chosen.to_vec());
        kept < MOST_KEPT
    };
    solver.enumerate(&mut keep, budget)?;
    if kept >= MOST_KEPT {
        let (order, _) = best_order(model, &**embedding, budget)?;
        let mut shown =
            |chosen: &[u32]| visit(&Vec::from_iter(chosen.iter().map(|&v| order[v as usize])));
        return Paths::new(&model.reordered(&order, budget)?, task, budget)?
            .sample(rng, &mut shown, budget);
    }
    while !all.is_empty()
        && visit(&all[usize::try_from(below(&all.len().into(), rng)).unwrap_or(0)])
    {
        budget.check()?;
    }
    Ok(())
}
