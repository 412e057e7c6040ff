//! Leaving out vertices and targets in ways that keep the optimum.

mod covering;
mod packing;

use super::Model;
use crate::{Budget, Result};

/// What is left of a model.
pub(crate) struct Reduction {
    /// Which vertices are still in play.
    vertices: Vec<bool>,
    /// Which targets still need a guard.
    targets: Vec<bool>,
    /// The squares that were dropped, in order, each with one that is as good.
    pub drops: Vec<(u32, u32)>,
}

impl Reduction {
    fn nothing(model: &Model) -> Self {
        let (vertices, targets) = (vec![true; model.len()], vec![true; model.targets.len()]);
        Self { vertices, targets, drops: Vec::new() }
    }

    /// The components of what is left of `model`, whose optima add up to its own.
    pub fn parts(&self, mut model: Model, budget: &Budget) -> Result<Vec<Model>> {
        if self.targets.contains(&false) {
            let kept = (0..self.targets.len()).filter(|&target| self.targets[target]);
            model.keep_targets(&Vec::from_iter(kept));
        }
        let components = model.components_among(|v| self.vertices[v as usize], budget)?;
        model.parts(&components, budget).collect()
    }
}
