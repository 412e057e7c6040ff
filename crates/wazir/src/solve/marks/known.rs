//! The best placement and the best bound that the methods have given so far.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::optimum::{Argument, Evidence, MarksBound, Method, Reason};
use crate::proof::Proof;
use crate::{Budget, Error, Optimum, Problem, Question, Result, Square, solve};

/// Lists a placement on demand, placed pieces included, in any order.
pub(super) type Lister = Box<dyn Fn(&Budget) -> Result<Vec<Square>> + Send + Sync>;

pub(super) struct Known {
    question: Question,
    best: Option<(BigUint, Lister)>,
    bound: Option<(BigUint, MarksBound)>,
    is_hopeless: bool,
}

impl Known {
    pub fn new(question: &Question) -> Self {
        Self { question: question.clone(), best: None, bound: None, is_hopeless: false }
    }

    /// Runs a method unless the answer is final. One that meets a limit leaves the turn to the next.
    pub fn by(&mut self, method: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if self.is_final() {
            return Ok(());
        }
        method(self).or_else(|error| if error.is_stop() { Ok(()) } else { Err(error) })
    }

    pub fn is_final(&self) -> bool {
        let both = self.best.as_ref().zip(self.bound.as_ref());
        self.is_hopeless || both.is_some_and(|(best, bound)| best.0 == bound.0)
    }

    pub fn has_bound(&self) -> bool {
        self.bound.is_some()
    }

    fn is_better(&self, pieces: &BigUint, than: &BigUint) -> bool {
        if self.question.seeks_most() { pieces > than } else { pieces < than }
    }

    pub fn add_placement(&mut self, pieces: BigUint, lister: Lister) {
        if self.best.as_ref().is_none_or(|old| self.is_better(&pieces, &old.0)) {
            self.best = Some((pieces, lister));
        }
    }

    pub fn add_bound(&mut self, pieces: BigUint, basis: MarksBound) {
        if self.bound.as_ref().is_none_or(|old| self.is_better(&old.0, &pieces)) {
            self.bound = Some((pieces, basis));
        }
    }

    /// Notes that no placement does what is asked.
    pub fn rule_out(&mut self) {
        (self.is_hopeless, self.best, self.bound) = (true, None, None);
    }

    /// `None` unless there are bounds on both sides.
    pub fn conclude(self, problem: &Problem, budget: &Budget) -> Result<Option<Optimum>> {
        let unproved = || Error::limit("no proof was found that needs no list of the squares");
        let stopped = (!self.is_final()).then(|| budget.check().err().unwrap_or_else(unproved));
        let Self { question, best, bound, is_hopeless } = self;
        let (bounds, lister, basis) = match best.zip(bound) {
            Some(((best, lister), (bound, basis))) => (
                Some(if question.seeks_most() { (best, bound) } else { (bound, best) }),
                Some(lister),
                basis,
            ),
            None if is_hopeless => (None, None, MarksBound::Strip),
            None => return Ok(None),
        };
        if let Some((lower, upper)) = bounds.as_ref().filter(|(lower, upper)| lower > upper) {
            return Err(Error::fault(format!("the marks gave the bounds {lower} and {upper}")));
        }
        let evidence = Arc::new(FewMarks { question: question.clone(), lister, basis });
        Ok(Some(Optimum { problem: problem.clone(), question, bounds, stopped, evidence }))
    }
}

struct FewMarks {
    question: Question,
    lister: Option<Lister>,
    basis: MarksBound,
}

impl Evidence for FewMarks {
    fn method(&self) -> Method {
        Method::FewMarks
    }

    fn has_placement(&self) -> bool {
        self.lister.is_some()
    }

    fn placement(&self, _: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        let mut squares = self.lister.as_ref().map_or(Ok(Vec::new()), |list| list(budget))?;
        squares.sort_unstable();
        squares.dedup();
        Ok(squares)
    }

    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        solve::optimum(problem, &self.question, u64::MAX, budget)?.proof(budget)
    }

    fn argument(&self, _: &Problem, _: bool, _: &Budget) -> Result<Argument> {
        Ok(Reason::FewMarks(self.basis).into())
    }
}
