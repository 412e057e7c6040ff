//! The smallest coverings of a symmetric region, met one by one in the optimiser's balanced tree.

use std::sync::Arc;

use crate::job::{Attempt, Cut, Cutting, HOPELESS, Job, Round, Work};
use crate::model::Rule;
use crate::optimise::Census;
use crate::query::Region;
use crate::sweep::{Counts, Keep};
use crate::{Budget, Result};

/// The other methods are as quick on fewer vertices, and no tree ends on more.
const SIZES: std::ops::Range<usize> = 120..2000;
/// Its time can't be foreseen. This puts it after a sweep that is quick, and before one that is not.
const SECONDS: f64 = 0.15;

struct Tree {
    region: Arc<Region>,
    census: Census,
}

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let Region { model, task, embedding, .. } = &**region;
    let applies = task.ring.keep == Keep::Fewest
        && model.has_only(&[Rule::Edges, Rule::Targets])
        && model.targets.len() > 0
        && !model.is_hopeless()
        && SIZES.contains(&model.len());
    // Its one unit would leave all other parts idle.
    if !applies || budget.machines() > 1 {
        return Ok(None);
    }
    Ok(Census::new(model, &**embedding, false, budget)?.map(|census| {
        let tree = Tree { region: region.clone(), census };
        let job = Job::new(SECONDS, 1e3 * model.bytes() as f64, tree);
        Job { is_divisible: false, covers_one_stage: true, ..job }
    }))
}

impl Work for Tree {
    /// It gives way once it has taken half the time that the next method would.
    fn cut(&self, &Cutting { again, parts, patience, budget, .. }: &Cutting) -> Result<Cut<'_>> {
        let Region { model, task, embedding, .. } = &*self.region;
        let may_give_up = parts == 1 && patience < HOPELESS;
        let quota = if may_give_up { (0.5e9 * patience) as u64 } else { u64::MAX };
        let other = if again { Census::new(model, &**embedding, true, budget)? } else { None };
        Ok(Cut::Round(Round::new(Attempt::SCHEME.into(), 1, move |_, journal, budget| match other
            .as_ref()
            .unwrap_or(&self.census)
            .count(quota, budget)?
        {
            Some((_, 0)) => journal.finish(0, Counts::default()),
            Some((pieces, ways)) => journal.finish(0, task.ring.single(pieces, ways.into())),
            None => Ok(()),
        })))
    }
}
