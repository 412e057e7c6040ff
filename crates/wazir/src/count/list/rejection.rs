//! Rejection sampling, where placements are common: draw squares at random until they make one.
//!
//! Every placement comes of equally many draws, so this is exactly uniform.

use rand::distr::Uniform;
use rand::{Rng as _, SeedableRng};

use super::source::{Rng, Visit};
use crate::model::{Model, Neighbours};
use crate::query::Task;
use crate::sweep::Keep;
use crate::{Budget, Result};

const MOST_PIECES: usize = 4096;
/// Draws in the trial, times vertices.
const TRIAL_WORK: usize = 1 << 26;

pub(in crate::count) struct Rejection<'a> {
    model: &'a Model,
    neighbours: Neighbours<'a>,
    /// For each kind, its vertices and how many to choose. With none, each vertex tosses a coin.
    kinds: Vec<(Vec<u32>, usize)>,
}

impl<'a> Rejection<'a> {
    /// `None` unless some draws of a fixed trial succeed.
    pub fn new(model: &'a Model, task: &Task, budget: &Budget) -> Result<Option<Self>> {
        let quotas = model.quotas.iter().map(|&quota| quota as usize).chain(task.only);
        let of_kind = |kind| {
            (0..model.len() as u32).filter(move |&v| model.vertices[v as usize].kind == kind)
        };
        let kinds: Vec<(Vec<u32>, usize)> =
            quotas.zip(0..).map(|(n, kind)| (of_kind(kind).collect(), n)).collect();
        let fits =
            |(vertices, pieces): &(Vec<u32>, usize)| *pieces <= vertices.len().min(MOST_PIECES);
        let may_toss = task.ring.keep == Keep::Total && !model.has_conflicts();
        if kinds.is_empty() && !may_toss || !kinds.iter().all(fits) {
            return Ok(None);
        }
        let sampler = Self { model, neighbours: Neighbours::new(model), kinds };
        let (mut rng, mut hits) = (Rng::seed_from_u64(0), 0);
        for _ in 0..(TRIAL_WORK / (model.len() + 1)).clamp(100, 4000) {
            budget.check()?;
            hits += usize::from(sampler.draw(&mut rng).is_some());
            if hits == 3 {
                return Ok(Some(sampler));
            }
        }
        Ok(None)
    }

    fn draw(&self, rng: &mut Rng) -> Option<Vec<u32>> {
        let tossed = if self.kinds.is_empty() { self.model.len() as u32 } else { 0 };
        let mut chosen: Vec<u32> = (0..tossed).filter(|_| rng.random()).collect();
        for (vertices, pieces) in &self.kinds {
            for _ in 0..*pieces {
                // Unlike `random_range`, a `Uniform` has no bias at all.
                let v = vertices[rng.sample(Uniform::new(0, vertices.len() as u32).ok()?) as usize];
                if chosen.iter().any(|&u| u == v || self.neighbours.conflict(u, v)) {
                    return None;
                }
                chosen.push(v);
            }
        }
        chosen.sort_unstable();
        let is_guarded = |guards: &[u32]| guards.iter().any(|v| chosen.binary_search(v).is_ok());
        self.model.targets.iter().all(is_guarded).then_some(chosen)
    }

    pub fn sample(&self, rng: &mut Rng, visit: Visit, budget: &Budget) -> Result<()> {
        while self.draw(rng).is_none_or(|chosen| visit(&chosen)) {
            budget.check()?;
        }
        Ok(())
    }
}
