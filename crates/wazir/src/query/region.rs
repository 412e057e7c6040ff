//! A query as the general methods see it: separate regions, each a model with no board.

use std::sync::Arc;

use super::{Fold, Query, Task};
use crate::geometry::{AnyTiling, Folded};
use crate::model::{Embedding, Model, Rule};
use crate::{Budget, Error, Result};

/// The most squares in an orbit of one symmetry of a rectangle. Only the sweep takes larger ones.
pub(crate) const HEAVIEST: u32 = 4;

/// Vertices that no rule joins to the rest of the board, and what is wanted of them.
pub(crate) struct Region {
    pub model: Model,
    pub task: Task,
    pub embedding: Arc<dyn Embedding + Send>,
    /// The embedding's symmetries that keep the whole question, without the identity.
    pub symmetries: Vec<usize>,
}

impl Region {
    /// Whether a method can take it that honours these rules, and weights such as orbits have.
    pub fn has_only(&self, rules: &[Rule]) -> bool {
        self.model.has_only(&[rules, &[Rule::Weights]].concat())
            && self.model.vertices.iter().all(|vertex| (1..=HEAVIEST).contains(&vertex.weight))
    }
}

impl Query {
    /// The whole board as one region, whose placements are those that `symmetry` fixes.
    pub(crate) fn region(&self, symmetry: Fold, task: &Task, budget: &Budget) -> Result<Region> {
        let (tiling, mut model) = (self.board.tiling()?, self.model(budget)?);
        let (embedding, symmetries): (Arc<dyn Embedding + Send>, _) = match symmetry.number() {
            0 => (Arc::new(tiling.clone()), self.helpful_symmetries(&tiling, budget)?.split_off(1)),
            number => {
                let tiling = match symmetry {
                    Fold::Turn(_) => AnyTiling::Rectangle(self.board.rectangle()?),
                    Fold::Numbered(_) => tiling,
                };
                let symmetry = number;
                let image = model.permutation(|square| tiling.mapped(symmetry, square));
                let image = image.ok_or_else(|| Error::fault("a symmetry left the board"))?;
                model = model.quotient(&model.orbits(&[&image]), budget)?;
                (Arc::new(Folded { tiling, symmetry }), Vec::new())
            }
        };
        Ok(Region { model, task: task.clone(), embedding, symmetries })
    }

    /// The different regions of [`Self::region`], each with the number that are like it.
    pub(crate) fn regions(
        &self,
        symmetry: Fold,
        task: &Task,
        budget: &Budget,
    ) -> Result<impl Iterator<Item = (Region, usize)> + use<>> {
        let Region { model, mut task, embedding, symmetries } =
            self.region(symmetry, task, budget)?;
        let models =
            if model.is_hopeless() { vec![(model, 1)] } else { model.distinct_parts(budget)? };
        task.only = task.only.filter(|_| matches!(models[..], [(_, 1)]));
        Ok(models.into_iter().map(move |(model, copies)| {
            let (task, embedding, symmetries) =
                (task.clone(), embedding.clone(), symmetries.clone());
            (Region { model, task, embedding, symmetries }, copies)
        }))
    }

    /// Fails if the pieces or targets on the board contradict the question.
    pub(crate) fn check_marks(&self, budget: &Budget) -> Result<()> {
        if self.placed() > 0 || self.has_targets() || self.board.has_rules() {
            self.model(budget).map(drop)
        } else {
            Ok(())
        }
    }
}
