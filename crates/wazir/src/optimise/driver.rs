//! Rounds of work on all components, until their bounds meet.

use super::component::{Bounded, Component};
use super::method::{Claim, Hints};
use super::table::table;
use crate::lp::Sense;
use crate::model::{Indexed, Model, Reduction};
use crate::optimum::Method;
use crate::proof::Proof;
use crate::{Budget, Error, Progress, Result};

/// Squares that were left out, each with one that is as good.
type Drops = Vec<(u32, u32)>;

/// What is asked about a model.
pub(crate) struct Task<'a> {
    pub sense: Sense,
    pub hints: Hints<'a>,
    /// Whether a vertex may be left out for one that is as good.
    pub may_drop: bool,
    /// A lower and an upper bound from elsewhere. The search ends once it meets one.
    pub known: (usize, usize),
    /// Pieces outside the model, which reports of progress include.
    pub placed: usize,
    /// The work after which it stops, in units of about a nanosecond.
    pub quota: u64,
}

/// What a search has found.
pub(crate) struct Solution {
    /// Where there is no placement, only a component that has none.
    components: Vec<Bounded>,
    pub drops: Drops,
    pub stopped: Option<Error>,
}

impl<'a> Task<'a> {
    pub fn new(sense: Sense, hints: Hints<'a>) -> Self {
        Self { sense, hints, may_drop: true, known: (0, usize::MAX), placed: 0, quota: u64::MAX }
    }

    /// Fails if it is stopped before it has components; after that, the solution says so.
    pub fn solve(&self, model: Model, budget: &Budget) -> Result<Solution> {
        let (mut components, mut drops) = self.split(model, budget)?;
        let stopped = match self.run(&mut components, budget) {
            Err(error) if !error.is_stop() => return Err(error),
            outcome => outcome.err(),
        };
        let mut components = Vec::from_iter(components.into_iter().map(|c| c.finish(budget)));
        if let Some(hopeless) = components.iter().position(Bounded::is_hopeless) {
            (components, drops) = (vec![components.swap_remove(hopeless)], Vec::new());
        }
        Ok(Solution { components, drops, stopped })
    }

    /// The proof that `pieces` is the optimum, which no search has shown.
    pub fn prove(&self, model: Model, pieces: usize, budget: &Budget) -> Result<Proof> {
        let (components, drops) = self.split(model.clone(), budget)?;
        let [only] = &components[..] else {
            let solution = self.solve(model, budget)?;
            return solution
                .stopped
                .clone()
                .map_or_else(|| solution.prove(&self.hints, budget), Err);
        };
        let (mut proof, sense) = (Proof::default(), self.sense);
        let is_symmetry = keeping(&drops, &self.hints);
        let hints = &Hints { is_symmetry: &is_symmetry, ..self.hints };
        let claim = Claim::new(sense, &only.known.model, hints, pieces);
        let lemma = (table(sense).prove)(claim, &mut proof, budget)?;
        (proof.conclusion, proof.drops) =
            (proof.sum(1, [(lemma, 1)], pieces as u32), drops.clone());
        Ok(proof)
    }

    /// The components of the reduced model, and the squares that were dropped.
    fn split(&self, mut model: Model, budget: &Budget) -> Result<(Vec<Component>, Drops)> {
        if !model.has_only(table(self.sense).honours) {
            return Err(Error::fault("no method honours the rules of this problem"));
        }
        let component =
            |model| Component::new(self.sense, model, table(self.sense).entries, budget);
        let unguardable = model.targets.iter().position(<[u32]>::is_empty);
        if let Some(unguardable) = unguardable {
            model.keep_targets(&[unguardable]);
            return Ok((vec![component(model.induced(&[], budget)?)?], Vec::new()));
        }
        let (reduction, model) = match self.sense {
            Sense::Packing => (Reduction::packing(&model, budget)?, model),
            Sense::Covering => {
                let indexed = Indexed::new(model, budget)?;
                (Reduction::covering(&indexed, self.may_drop, budget)?, indexed.into_model())
            }
        };
        let components = reduction.parts(model, budget)?.into_iter().map(component);
        Ok((components.collect::<Result<_>>()?, reduction.drops))
    }

    fn run(&self, components: &mut [Component], budget: &Budget) -> Result<()> {
        components.iter_mut().try_for_each(|c| c.advance(0, 0, &self.hints, budget))?;
        loop {
            let sum = |of: fn(&Bounded) -> usize| components.iter().map(|c| of(&c.known)).sum();
            let (lower, upper): (usize, usize) = (sum(|c| c.lower), sum(|c| c.upper));
            let (least, most) = (lower.max(self.known.0), upper.min(self.known.1));
            if least >= most || components.iter().any(|c| c.known.is_hopeless()) {
                return Ok(());
            } else if components.iter().map(|c| c.spent).sum::<u64>() >= self.quota {
                return Err(Error::limit("the search has used up its share of the work"));
            }
            let all = |new: usize| (self.placed + new) as u64;
            budget.report(Progress::Bounds { lower: all(least), upper: all(most) });

            // Half the memory is shared out by size, and half among those that run at one time.
            let open = Vec::from_iter(components.iter_mut().filter(|c| c.known.is_open()));
            let vertices: usize = open.iter().map(|c| c.known.model.len()).sum();
            let (half, at_once) = (budget.memory() / 2, open.len().min(budget.threads().max(8)));
            let outcomes = budget.map(open, |component| {
                let Bounded { model, upper: own, .. } = &component.known;
                let share = half / vertices as u64 * model.len() as u64 + half / at_once as u64;
                // The other components of a covering make up no more of its floor than their pieces.
                let floor = match self.sense {
                    Sense::Packing => 0,
                    Sense::Covering => self.known.0.saturating_sub(upper - own),
                };
                component.advance(u8::MAX, floor, &self.hints, &budget.clone().with_memory(share))
            });
            outcomes.into_iter().collect::<Result<()>>()?;
        }
    }
}

impl Solution {
    /// No packing has more pieces, or no covering fewer.
    pub fn bound(&self) -> usize {
        self.components.iter().map(Bounded::bound).sum()
    }

    /// The method and the bound of each component.
    pub fn bounds(&self) -> impl Iterator<Item = (Method, usize)> {
        self.components.iter().map(|known| (known.bound_by.name, known.bound()))
    }

    /// The squares of the best placement, once every component has one.
    pub fn squares(&self) -> Option<Vec<u32>> {
        let mut squares = Vec::new();
        for Bounded { model, best, .. } in &self.components {
            squares.extend(best.as_ref()?.iter().map(|&v| model.square(v)));
        }
        Some(squares)
    }

    /// A component that has no placement.
    pub fn hopeless(&self) -> Option<&Model> {
        self.components.first().filter(|known| known.is_hopeless()).map(|known| &*known.model)
    }

    /// The proof of [`Self::bound`], which must be the optimum.
    pub fn prove(&self, hints: &Hints, budget: &Budget) -> Result<Proof> {
        let (mut proof, mut terms) = (Proof::default(), Vec::new());
        let is_symmetry = keeping(&self.drops, hints);
        let hints = &Hints { is_symmetry: &is_symmetry, ..*hints };
        for known @ Bounded { sense, model, .. } in &self.components {
            let is_alone = self.components.len() == 1;
            let claim = Claim { is_alone, ..Claim::new(*sense, model, hints, known.bound()) };
            terms.push(((known.bound_by.prove)(claim, &mut proof, budget)?, 1));
            proof.check_size(budget)?;
        }
        proof.conclusion = proof.sum(1, terms, self.bound() as u32);
        proof.drops.clone_from(&self.drops);
        Ok(proof)
    }
}

/// Tests for a symmetry that keeps the `drops` too, since the lemmas of a covering assume those.
fn keeping<'a>(drops: &Drops, hints: &'a Hints) -> impl Fn(usize) -> bool + Sync + use<'a> {
    let mut dropped = Vec::from_iter(drops.iter().map(|&(square, _)| square));
    dropped.sort_unstable();
    let (embedding, is_symmetry) = (hints.embedding, hints.is_symmetry);
    move |symmetry| {
        let stays = |&square: &u32| dropped.binary_search(&embedding.mapped(symmetry, square));
        is_symmetry(symmetry) && dropped.iter().all(|square| stays(square).is_ok())
    }
}

/// The squares of a largest set of vertices of which no edge joins two. `None` past the `quota`.
pub(crate) fn independent_set(
    model: Model,
    quota: u64,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let solution = Task { quota, ..Task::new(Sense::Packing, Hints::NONE) }.solve(model, budget)?;
    match solution.stopped {
        None => Ok(solution.squares()),
        Some(_) => budget.check().map(|()| None),
    }
}
