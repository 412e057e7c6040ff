//! The optimum of one board, and the plan that picks its method.
//!
//! In order of cost: a theorem for a plain board, a matching for two colours or two families of
//! lines, and the general search.

mod argument;
mod dominoes;
mod evidence;
mod fill;
mod images;
mod layout;
mod lines;
pub(crate) mod marks;
pub(crate) mod ruled;
pub(crate) mod scaled;
mod search;
#[cfg(test)]
mod tests;

use self::layout::Layout;
use crate::optimum::{Argument, Classic, Evidence, MaxTheorem, Method, Reason};
use crate::proof::Proof;
use crate::rectangle::theorems::Theorem;
use crate::{Budget, Optimum, Problem, Question, Result, Square};

/// The answer to `question`. The search stops after `quota` units of about a nanosecond's work,
/// and so at the same point on every machine.
pub(crate) fn optimum(
    problem: &Problem,
    question: &Question,
    quota: u64,
    budget: &Budget,
) -> Result<Optimum> {
    match by_theorem(problem, question) {
        Some(optimum) => Ok(optimum),
        None => by_engine(problem, question, Theorem::bounding(problem, question), quota, budget),
    }
}

pub(crate) fn by_theorem(problem: &Problem, question: &Question) -> Option<Optimum> {
    let theorem = Theorem::answering(problem, question)?;
    let value = theorem.value(problem.board().size());
    Some(Optimum::exact(problem, question.clone(), value, (theorem, question.clone())))
}

/// The answer by an engine, which may lean on the bound of a `theorem`.
pub(crate) fn by_engine(
    problem: &Problem,
    question: &Question,
    theorem: Option<Theorem>,
    quota: u64,
    budget: &Budget,
) -> Result<Optimum> {
    let layout = Layout::new(problem, question, budget)?;
    let found = by_matching(&layout, budget)?
        .map_or_else(|| search::search(&layout, theorem, quota, budget), Ok)?;
    layout.conclude(found, theorem)
}

/// `None` where no matching applies.
fn by_matching(layout: &Layout, budget: &Budget) -> Result<Option<layout::Found>> {
    match layout.question {
        Question::Max if layout.reach.only_leaps() => dominoes::by_matching(layout, budget),
        Question::Max => lines::by_matching(layout, budget),
        Question::Dominate(_) => Ok(None),
    }
}

impl Evidence for (Theorem, Question) {
    fn method(&self) -> Method {
        Method::Theorem
    }

    fn placement(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        self.0.placement(problem, budget)
    }

    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        let (theorem, question) = self;
        let by_search = || prove_bound(*theorem, problem, question, budget);
        theorem.proof(problem, budget)?.map_or_else(by_search, Ok)
    }

    fn argument(&self, problem: &Problem, drawn: bool, budget: &Budget) -> Result<Argument> {
        let argument = self.0.argument(problem, drawn)?;
        match argument.reason {
            // A matching has the picture that the theorem lacks.
            Reason::MaxTheorem(theorem @ MaxTheorem { piece, .. }, None)
                if drawn && piece != Classic::Queen =>
            {
                let matched =
                    by_engine(problem, &self.1, None, u64::MAX, &budget.without_deadline())?;
                let Argument { reason, groups } =
                    matched.evidence.argument(problem, drawn, budget)?;
                Ok(Argument {
                    reason: Reason::MaxTheoremShownBy(theorem, Box::new(reason)),
                    groups,
                })
            }
            _ => Ok(argument),
        }
    }
}

/// An engine's proof of the bound of a `theorem`, which is the optimum.
fn prove_bound(
    theorem: Theorem,
    problem: &Problem,
    question: &Question,
    budget: &Budget,
) -> Result<Proof> {
    // Only a tree can bound queens, so there is no method to find first.
    let is_queen = matches!(theorem, Theorem::Max(own) if own.piece == Classic::Queen);
    match question {
        Question::Max if !is_queen => {
            by_engine(problem, question, None, u64::MAX, budget)?.proof(budget)
        }
        Question::Max | Question::Dominate(_) => {
            let layout = Layout::new(problem, question, budget)?;
            search::prove(&layout, layout.new_pieces(theorem), budget)
        }
    }
}
