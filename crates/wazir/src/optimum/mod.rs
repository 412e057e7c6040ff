//! The answer to `max` or `dominate`, and what stands behind it.

mod argument;
mod attempt;
mod evidence;
mod strip;
mod theorem;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use num_bigint::BigUint;

pub(crate) use argument::{Argument, GroupKind, Groups, MarksBound, Method, Reason, Term};
pub use attempt::Attempt;
pub(crate) use evidence::Evidence;
pub(crate) use strip::{StripArgument, StripBound};
pub(crate) use theorem::{Classic, DominationTheorem, MaxTheorem, Surface, Tiles};

use crate::{Budget, Cell, Error, Problem, Question, Result, Square, limits, proof};

/// The best number of pieces, or bounds on it where a limit stopped the search. On a board with
/// weights it is their total weight, and for armies their size.
///
/// It displays as the number, as `LOWER..UPPER`, or as `none`.
#[derive(Clone)]
pub struct Optimum {
    pub(crate) problem: Problem,
    pub(crate) question: Question,
    /// None when no placement does what is asked.
    pub(crate) bounds: Option<(BigUint, BigUint)>,
    pub(crate) stopped: Option<Error>,
    pub(crate) evidence: Arc<dyn Evidence>,
}

impl Optimum {
    /// An answer that is final.
    pub(crate) fn exact(
        problem: &Problem,
        question: Question,
        value: BigUint,
        evidence: impl Evidence + 'static,
    ) -> Self {
        let (bounds, evidence) = (Some((value.clone(), value)), Arc::new(evidence));
        Self { problem: problem.clone(), question, bounds, stopped: None, evidence }
    }

    /// The pieces of the best placement that the board does not hold by itself.
    pub(crate) fn new_pieces(&self) -> BigUint {
        self.pieces().map_or(BigUint::ZERO, |all| all - self.problem.board().count(Cell::Placed))
    }

    /// The problem that was solved.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What was asked about it.
    pub fn question(&self) -> &Question {
        &self.question
    }

    /// The exact answer. `None` when it is unproved, or when no placement guards the board.
    pub fn value(&self) -> Option<&BigUint> {
        self.bounds().filter(|_| self.is_proved()).map(|(lower, _)| lower)
    }

    /// The proved lower and upper bound. `None` when it is proved that no placement guards the board.
    pub fn bounds(&self) -> Option<(&BigUint, &BigUint)> {
        self.bounds.as_ref().map(|(lower, upper)| (lower, upper))
    }

    /// Whether the answer is final.
    pub fn is_proved(&self) -> bool {
        self.stopped.is_none()
    }

    /// What stopped the search before its answer was final.
    pub fn stopped(&self) -> Option<&Error> {
        self.stopped.as_ref()
    }

    /// The number of pieces in [`Self::placement`]; `None` when there is no placement to give.
    pub fn pieces(&self) -> Option<&BigUint> {
        if let Some(pieces) = self.evidence.size() {
            return Some(pieces);
        }
        let (lower, upper) = self.bounds().filter(|_| self.evidence.has_placement())?;
        Some(if self.question.seeks_most() { lower } else { upper })
    }

    /// The best placement known, in reading order, placed pieces included.
    ///
    /// Fails when there is none, or when it is too large to list.
    pub fn placement(&self, budget: &Budget) -> Result<Vec<Square>> {
        let pieces = self.pieces().ok_or_else(|| Error::input("there is no placement to give"))?;
        let listable = self.problem.board().size().sides().is_some() || *pieces == BigUint::ZERO;
        let count =
            u64::try_from(pieces).ok().filter(|&count| listable && count <= limits::PLACEMENT);
        let count = count.ok_or_else(|| {
            let (most, side) = (limits::PLACEMENT, u32::MAX);
            Error::limit(format!(
                "a listed placement may have {most} pieces at most, on sides up to {side}"
            ))
        })?;
        if count == 0 {
            return Ok(Vec::new());
        }
        budget
            .require(count * size_of::<Square>() as u64, || format!("a list of {count} pieces"))?;
        let placement = self.evidence.placement(&self.problem, budget)?;
        if placement.len() as u64 != count {
            return Err(Error::fault(format!(
                "the placement has {} pieces, not {count}",
                placement.len()
            )));
        }
        Ok(placement)
    }

    /// For each piece of [`Self::placement`], its place in [`Problem::kinds`]. Empty unless the problem
    /// has armies.
    pub fn kinds(&self) -> Vec<usize> {
        let listed = self.evidence.listed().filter(|_| self.problem.has_armies());
        listed.unwrap_or_default().iter().map(|piece| piece.1.into()).collect()
    }

    /// Writes a certificate that [`check`](crate::check) accepts.
    ///
    /// A search is run again to record its proof, so this can take as long as the answer did, or
    /// longer. After a failure, what was written is of no use.
    pub fn write_certificate(&self, mut out: impl Write, budget: &Budget) -> Result<()> {
        if let Some(stopped) = &self.stopped {
            return Err(Error::new(stopped.kind(), "the answer is not proved"));
        }
        self.problem.board().listed_sides()?;
        if let Some(refutation) = self.evidence.refutation(&self.problem, budget)? {
            let kind = |&(square, kind): &(Square, u8)| {
                (square, self.problem.has_armies().then_some(kind))
            };
            let pieces =
                Vec::from_iter(self.evidence.listed().unwrap_or_default().iter().map(kind));
            let asked = (&self.problem, &self.question);
            return proof::write_refutation(&mut out, asked, (&pieces, self), &refutation, budget);
        }
        let placement = self.pieces().map(|_| self.placement(budget)).transpose()?;
        let proof = self.proof(budget)?;
        proof::write(&mut out, (&self.problem, &self.question), placement.as_deref(), proof, budget)
    }

    /// The lemmas of its bound. Fails as the search did, if that was stopped.
    pub(crate) fn proof(&self, budget: &Budget) -> Result<proof::Proof> {
        self.stopped.clone().map_or_else(|| self.evidence.proof(&self.problem, budget), Err)
    }
}

impl fmt::Display for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bounds() {
            None => f.write_str("none"),
            Some((value, _)) if self.is_proved() => match u128::try_from(value) {
                Ok(small) => f.write_str(itoa::Buffer::new().format(small)),
                Err(_) => write!(f, "{value}"),
            },
            Some((lower, upper)) => write!(f, "{lower}..{upper}"),
        }
    }
}
