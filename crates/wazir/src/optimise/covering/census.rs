//! Counting the smallest coverings one by one, in a balanced tree.

use super::balance::{Balance, balances};
use super::cases::Cases;
use super::relaxation::Relaxing;
use crate::lp::Point;
use crate::model::{Embedding, Group, Indexed, Model};
use crate::{Budget, Result};

pub(crate) struct Census {
    model: Indexed,
    balances: Vec<Balance>,
    point: Point,
    /// No covering has fewer pieces.
    least: usize,
}

impl Census {
    /// `None` if the `model` has no balance. Its only rules must be edges and targets.
    ///
    /// One that is made `again` weighs the targets otherwise, so that its cases are others.
    pub fn new(
        model: &Model,
        embedding: &dyn Embedding,
        again: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let group = Group::new(model, embedding, budget)?;
        if group.is_empty() {
            return Ok(None);
        }
        let model = Indexed::new(model.clone(), budget)?;
        let mut relaxing = Relaxing::new(&model, budget)?;
        relaxing.run(i64::MAX, usize::MAX, budget)?;
        let (least, point) = (relaxing.best.bound(), relaxing.point);
        let duals =
            Vec::from_iter(point.duals.iter().map(|&dual| if again { dual.sqrt() } else { dual }));
        let balances = balances(&model, (&group, embedding), &duals);
        Ok((!balances.is_empty()).then_some(Self { model, balances, point, least }))
    }

    /// The fewest pieces and the number of their placements, which is 0 if there is no covering.
    /// `None` past the `quota` of work.
    pub fn count(&self, quota: u64, budget: &Budget) -> Result<Option<(usize, u64)>> {
        let cases = Cases { balances: &self.balances, counts: true, ..Cases::new(&self.model) };
        let mut work = 0;
        for room in self.least..=self.model.len() {
            let (mut tree, mut count) = (cases.tree(&self.point, room, false), 0);
            while !tree.is_exhausted() {
                let progress = tree.step(&cases, budget)?;
                (count, work) = (count + progress.count, work + progress.work);
                if work > quota {
                    return Ok(None);
                }
            }
            if count > 0 {
                return Ok(Some((room, count)));
            }
        }
        Ok(Some((0, 0)))
    }
}
