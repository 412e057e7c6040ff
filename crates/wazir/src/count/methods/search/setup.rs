//! A region made ready to search: its tree, its symmetries and its stages.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::covering::Covering;
use super::openings::{on_bits, openings};
use super::tree::{Found, Tree};
use super::{beam, packing};
use crate::count::methods::cliques::cliques;
use crate::job::locked;
use crate::query::{Region, Task};
use crate::sweep::Keep;
use crate::{Budget, Result};

pub(in crate::count) struct Search {
    pub tree: Box<dyn Tree>,
    pub task: Task,
    pub(super) symmetries: Vec<Vec<u32>>,
    /// No placement has more pieces.
    pub(super) most: usize,
    pub(super) heaviest: usize,
    /// Whether a stage finds the placements of fewer pieces too.
    pub(super) has_targets: bool,
    is_army: bool,
    /// The seconds of each stage that has been forecast to its end.
    forecasts: Mutex<BTreeMap<usize, f64>>,
}

impl Search {
    pub fn new(
        Region { model, task, embedding, symmetries }: &Region,
        budget: &Budget,
    ) -> Result<Self> {
        let cliques = cliques(model, &**embedding, budget)?;
        let weight = |v: &u32| model.vertices[*v as usize].weight as usize;
        let has_targets = model.targets.len() > 0;
        let tree = match has_targets {
            true => Box::new(Covering::new(model, budget)?),
            false => packing::tree(model, &cliques, budget)?,
        };
        // The tree's first bit must be of the first kind that it places.
        let has_every_kind = (0..model.quotas.len())
            .all(|kind| model.vertices.iter().any(|v| usize::from(v.kind) == kind));
        let image =
            |&symmetry: &usize| model.permutation(|square| embedding.mapped(symmetry, square));
        let images = Vec::from_iter(symmetries.iter().filter(|_| has_every_kind).filter_map(image));
        Ok(Self {
            symmetries: on_bits(&*tree, model, &images),
            tree,
            task: task.clone(),
            most: cliques.iter().filter_map(|clique| clique.iter().map(weight).max()).sum(),
            heaviest: cliques.iter().flatten().map(weight).max().unwrap_or(1),
            has_targets,
            is_army: !model.quotas.is_empty(),
            forecasts: Mutex::default(),
        })
    }

    /// The numbers of pieces that the task may be about, the likeliest first. An army has one stage.
    pub fn sizes(&self) -> Vec<usize> {
        let sizes = 0..=self.most.min(self.task.ring.limit());
        match (self.task.only, self.task.ring.keep) {
            _ if self.is_army => vec![0],
            (Some(size), _) => Vec::from_iter((size <= self.most).then_some(size)),
            (None, Keep::Most) => sizes.rev().collect(),
            (None, Keep::Total | Keep::UpTo(_) | Keep::Fewest) => sizes.collect(),
        }
    }

    pub(super) fn stages(&self) -> Vec<usize> {
        let is_one = self.has_targets && self.task.ring.keep != Keep::Fewest;
        if is_one { Vec::from_iter(self.sizes().into_iter().max()) } else { self.sizes() }
    }

    /// About the seconds of one stage. It stops adding once they pass `enough`.
    pub(super) fn seconds(&self, pieces: usize, enough: f64, budget: &Budget) -> Result<f64> {
        let known = || locked(&self.forecasts);
        if let Some(&seconds) = known().get(&pieces) {
            return Ok(seconds);
        }
        let mut found = Found::default();
        let openings = openings(&*self.tree, &self.symmetries, pieces, &mut found, budget)?;
        let below = beam::seconds(&*self.tree, self.has_targets, openings, enough, budget)?;
        let seconds = 1e-9 * found.work as f64 + below;
        known().extend((below <= enough).then_some((pieces, seconds)));
        Ok(seconds)
    }
}
