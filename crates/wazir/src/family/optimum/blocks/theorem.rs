//! The reason behind a leaper's closed form, on a board that is too large to draw.

use std::sync::Arc;

use super::single::OneCase;
use crate::optimum::{Argument, DominationTheorem, Evidence, Method, Reason, Surface};
use crate::proof::Proof;
use crate::{Board, Budget, Optimum, Problem, Question, Result, Square};

/// A theorem's evidence, which leaves that reason to blocks.
struct Explained(Arc<dyn Evidence>);

/// The answer of a theorem, which blocks will explain where they can.
pub(in crate::family) fn explained(optimum: Optimum) -> Optimum {
    Optimum { evidence: Arc::new(Explained(optimum.evidence)), ..optimum }
}

impl Evidence for Explained {
    fn method(&self) -> Method {
        self.0.method()
    }

    fn placement(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        self.0.placement(problem, budget)
    }

    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        self.0.proof(problem, budget)
    }

    fn argument(&self, problem: &Problem, drawn: bool, budget: &Budget) -> Result<Argument> {
        let argument = self.0.argument(problem, drawn, budget)?;
        let by_blocks = |problem: &Problem, question| {
            let found = OneCase::find(problem, &question, u64::MAX, &budget.without_deadline());
            found.map(|found| found.as_ref().map(OneCase::reason))
        };
        let reason = match argument.reason {
            _ if drawn => None,
            Reason::MaxTheorem(theorem, _) if theorem.shape == Surface::Plane => {
                let plane = Problem::new(
                    Board::from(problem.board().size().clone()),
                    theorem.piece.fixed().piece(),
                );
                by_blocks(&plane, Question::Max)?
                    .map(|reason| Reason::MaxTheoremShownBy(theorem, reason.into()))
            }
            Reason::DominationTheorem(DominationTheorem::Kings) => {
                by_blocks(problem, Question::Dominate(Default::default()))?
            }
            _ => None,
        };
        Ok(reason.map_or(argument, Argument::from))
    }
}
