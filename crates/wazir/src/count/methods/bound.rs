//! What the number of pieces alone says about a count.

use std::collections::BTreeSet;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::job::Job;
use crate::model::Rule;
use crate::query::{Army, Force, Query, Region};
use crate::rectangle::theorems::Theorem;
use crate::sweep::Keep;
use crate::{Budget, Cell, Move, Optimum, Problem, Question, Result, solve};

/// About the nanoseconds that the search for an optimum may take. Unlike a time limit, a quota
/// stops it at the same point on every machine.
const QUOTA: u64 = 300_000_000;
/// On a board with fewer squares, the methods find an empty answer as soon.
const SMALLEST_AREA: u32 = 100;

/// The offer for a region with a target that nothing can guard, or for guards on nearly every square.
pub(super) fn offer(region: &Arc<Region>, _: f64, _: &Budget) -> Result<Option<Job>> {
    Ok(region.model.is_hopeless().then(Job::nothing).or_else(|| from_the_top(region)))
}

/// Too few squares are left empty to hold all the guards of a target, or only just enough.
fn from_the_top(Region { model, task, .. }: &Region) -> Option<Job> {
    let empty = match task.only {
        None if task.ring.keep == Keep::Most && model.has_only(&[Rule::Targets, Rule::Weights]) => {
            0
        }
        Some(only) if model.has_only(&[Rule::Targets]) => model.len().checked_sub(only)?,
        _ => return None,
    };
    model.targets.iter().all(|guards| guards.len() >= empty).then_some(())?;
    let spoilt =
        BTreeSet::from_iter(model.targets.iter().filter(|guards| guards.len() == empty)).len();
    let (ring, all, size) = (task.ring.clone(), model.len(), model.weight() - empty);
    Some(Job::whole(1e-9 * (empty * empty) as f64, 16.0 * empty as f64, move |_| {
        Ok(ring.single(size, num_integer::binomial(BigUint::from(all), empty.into()) - spoilt))
    }))
}

impl Query {
    /// The problem without its quotas and clues, and the questions whose optima bound its pieces.
    fn relaxed(&self) -> Option<(Problem, impl Iterator<Item = Question>)> {
        let Force::Alike(piece) = &self.force else { return None };
        let is_apart = self.domination.as_ref().is_none_or(|variant| variant.independent);
        let questions = self
            .domination
            .clone()
            .map(Question::Dominate)
            .into_iter()
            .chain(is_apart.then_some(Question::Max));
        Some((Problem::new(self.board.without_rules(), piece.clone()), questions))
    }

    /// What a short search finds out about the most pieces or the fewest, where those are limited.
    pub(in crate::count) fn quick_optimum(
        &self,
        is_most: bool,
        budget: &Budget,
    ) -> Result<Option<Optimum>> {
        let Some((problem, mut questions)) = self.relaxed() else { return Ok(None) };
        let Some(question) = questions.find(|question| question.seeks_most() == is_most) else {
            return Ok(None);
        };
        let alone = budget.clone().with_memory(budget.real_memory()).with_threads(1);
        let optimum = solve::optimum(&problem, &question, QUOTA, &alone.with_progress(|_| ()));
        budget.check().map(|()| optimum.ok())
    }

    /// Whether a short search proves that the pieces are too many to fit, or too few to guard.
    pub(in crate::count) fn is_out_of_bounds(&self, budget: &Budget) -> Result<bool> {
        let Some(asked) = self.given_pieces() else { return Ok(false) };
        let [most, fewest] =
            [self.quick_optimum(true, budget)?, self.quick_optimum(false, budget)?];
        Ok(most.as_ref().and_then(Optimum::bounds).is_some_and(|(_, upper)| asked > upper)
            || fewest.is_some_and(|fewest| fewest.bounds().is_none_or(|(lower, _)| asked < lower)))
    }

    /// The same by a theorem, which takes no time.
    pub(in crate::count) fn is_plainly_out_of_bounds(&self) -> bool {
        if self.board.size().area() < SMALLEST_AREA.into() || self.has_targets() {
            return false;
        }
        if let Force::Army(army) = &self.force {
            return self.lacks_lines(army);
        }
        let Some(asked) = self.given_pieces() else { return false };
        let Some((problem, mut questions)) = self.relaxed() else { return false };
        questions.any(|question| {
            let bound = Theorem::bounding(&problem, &question)
                .map(|theorem| theorem.bound(problem.board()));
            bound.is_some_and(
                |bound| if question.seeks_most() { *asked > bound } else { *asked < bound },
            )
        })
    }

    /// Whether the pieces of an army that ride as rooks do leave too few squares for the others.
    fn lacks_lines(&self, army: &Army) -> bool {
        let rides = Move::all_ways(0, 1, None);
        let rooks =
            army.kinds().filter(|(piece, _)| rides.iter().all(|ride| piece.moves().contains(ride)));
        let (rooks, size) = (rooks.map(|kind| kind.1).sum::<BigUint>(), self.board.size());
        self.board.is_rectangular()
            && self.board.tally(Cell::stops_riders) == 0
            && (rooks > *size.shorter_side()
                || army.size() - &rooks > (&size.rows - &rooks) * (&size.cols - &rooks))
    }
}
