//! Choosing methods for a question, and putting their counts together.
//!
//! By Burnside's lemma the number of classes is the mean, over the symmetries, of the placements
//! that each fixes; an ordinary count has the identity alone. Each of those numbers is a product
//! over the separate regions of a board, and each factor takes the cheapest method that applies.

mod assignment;
mod bound;
mod desk;
mod job;
mod offers;
mod refusal;
mod rounds;

use std::collections::BTreeSet;

pub(super) use assignment::Assignment;
pub(super) use desk::{Keeper, WriteState};
pub(super) use job::Setting;
use num_bigint::BigUint;
use offers::{Chooser, Factor};
#[cfg(test)]
pub(super) use offers::{model_jobs, whole_board_jobs};

use super::ledger::Reading;
use super::model::Symmetry;
use super::query::Task;
use super::{Count, Estimate, Method, Query, Verification};
pub(super) use crate::job::{Attempt, HOPELESS, Job, units as split}; // SHIM
use crate::sweep::Counts;
use crate::{Budget, Error, ErrorKind, Result};

/// Before work of so many seconds it pays to ask whether the pieces fit at all.
const SLOW: f64 = 30.0;

struct Plan {
    terms: Vec<Term>,
    task: Task,
}

/// The placements that `fold` fixes, as do `weight` conjugate symmetries in all.
struct Term {
    fold: Symmetry,
    weight: u32,
    factors: Vec<Factor>,
}

impl Count {
    /// Fails unless `again`, a second count, has the same values.
    pub(super) fn confirmed_by(&self, again: &Self) -> Result<Verification> {
        let how = Verification { first: self.methods.clone(), second: again.methods.clone() };
        if again.values == self.values {
            return Ok(how);
        }
        Err(Error::fault(format_args!("two counts differ, {self} and {again} ({how})")))
    }
}

impl Estimate {
    fn of_bound() -> Self {
        Self { methods: [Method::Bound].into(), bytes: 0.0, seconds: 0.0 }
    }

    fn over(self, threads: usize) -> Self {
        Self { seconds: self.seconds / threads as f64, ..self }
    }
}

impl Query {
    /// The exact number of placements.
    ///
    /// A count has no partial answer: it fails with [`ErrorKind::Limit`] when the time is up, or
    /// when it needs more memory than the budget has, if possible before it starts.
    pub fn count(&self, budget: &Budget) -> Result<Count> {
        self.simplified()?.answer(Chooser { used: None, budget })
    }

    /// Counts again, by other methods where they are not much slower, and otherwise in another
    /// order. Fails with [`ErrorKind::Check`] unless that gives `count` too.
    ///
    /// ```
    /// use wazir::{Board, Budget, Problem, count::Query};
    ///
    /// let query = Query::new(Problem::new(Board::new(5, 5), "king".parse()?));
    /// let count = query.count(&Budget::default())?;
    /// assert!(query.verify(&count, &Budget::default())?.used_other_methods());
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn verify(&self, count: &Count, budget: &Budget) -> Result<Verification> {
        let again = self.simplified()?.answer(Chooser { used: Some(&count.methods), budget })?;
        count.confirmed_by(&again)
    }

    /// What [`Self::count`] would do and take, found without running it.
    pub fn estimate(&self, budget: &Budget) -> Result<Estimate> {
        let plan = Plan::new(&self.simplified()?, Chooser { used: None, budget })?;
        Ok(plan.map_or_else(Estimate::of_bound, |plan| plan.estimate(budget)))
    }

    fn answer(&self, chooser: Chooser) -> Result<Count> {
        let none = || Count { values: vec![BigUint::ZERO], methods: [Method::Bound].into() };
        let Some(plan) = Plan::new(self, chooser)? else { return Ok(none()) };
        if !plan.factors().all(|factor| chooser.can_run(factor.first())) {
            return Err(self.refusal_of(None, &plan.estimate(chooser.budget), chooser.budget));
        }
        let outcome = plan.run(chooser);
        let (sum, methods) = outcome.map_err(|error| self.explained(error, chooser.budget))?;
        let symmetries = plan.terms.iter().map(|term| term.weight).sum();
        Ok(Count { values: Reading::new(self, &plan.task).values(sum, symmetries)?, methods })
    }
}

impl Plan {
    /// `None` when the number of pieces alone shows that there is no placement.
    fn new(query: &Query, chooser: Chooser) -> Result<Option<Self>> {
        let plan = Self::by_methods(query, chooser);
        let is_slow = match &plan {
            Ok(plan) => plan
                .iter()
                .flat_map(Self::factors)
                .any(|factor| factor.first().seconds > SLOW || !chooser.can_run(factor.first())),
            Err(error) => error.kind() == ErrorKind::Limit,
        };
        if is_slow && query.asks_too_many(chooser.budget)? { Ok(None) } else { plan }
    }

    fn by_methods(query: &Query, chooser: Chooser) -> Result<Option<Self>> {
        let group = query.counted_group();
        // The sum must still be divisible by the group's order.
        let modulus = query.modulus.as_ref().map(|modulus| modulus * group.len());
        let Some(task) = query.task(modulus)? else {
            return query.check_marks(chooser.budget).map(|()| None);
        };
        let mut terms = Vec::new();
        for (fold, weight) in Symmetry::classes(&group) {
            let factors = chooser.factors(query, fold, &task)?;
            let is_refused = factors.iter().any(|factor| chooser.rules_out(factor.first()));
            terms.push(Term { fold, weight, factors });
            if is_refused {
                break;
            }
        }
        Ok(Some(Self { terms, task }))
    }

    fn factors(&self) -> impl Iterator<Item = &Factor> {
        self.terms.iter().flat_map(|term| &term.factors)
    }

    fn estimate(&self, budget: &Budget) -> Estimate {
        let jobs = || self.factors().map(Factor::first);
        Estimate {
            methods: jobs().map(|job| job.method).collect(),
            bytes: jobs().map(|job| job.bytes).fold(0.0, f64::max),
            seconds: jobs().map(|job| job.seconds).sum::<f64>() / budget.threads() as f64,
        }
    }

    fn run(&self, chooser: Chooser) -> Result<(Counts, BTreeSet<Method>)> {
        let (ring, budget) = (&self.task.ring, chooser.budget);
        let seconds: f64 = self.factors().map(|factor| factor.first().seconds + 1e-6).sum();
        let (mut sum, mut methods, mut done) = (Counts::default(), BTreeSet::new(), 0.0);
        for term in &self.terms {
            let mut factors = vec![ring.single(0, term.weight.into())];
            for factor in &term.factors {
                let share = (factor.first().seconds + 1e-6) / seconds;
                let stage = budget.stage(done, done + share);
                let (counts, method) = factor.run_from(0, Chooser { budget: &stage, ..chooser })?;
                factors.push(ring.power(&counts, &factor.copies.into(), budget)?);
                methods.insert(method);
                done += share;
            }
            ring.add(&mut sum, ring.product(factors, budget)?);
        }
        Ok((sum, methods))
    }
}
