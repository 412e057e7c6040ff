//! One long strip, by the placement that its family has for that length.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::attacks::Strip;
use super::automaton::{Frontier, WIDEST};
use super::{QUOTA, Solution};
use crate::family::Base;
use crate::family::optimum::Claim;
use crate::optimum::{Argument, Evidence, Method, Reason};
use crate::proof::Proof;
use crate::{Budget, Error, Optimum, Problem, Question, Result, Square, solve};

/// A shorter strip is left to the engines for one board, whose proofs can be drawn.
const SHORTEST: u64 = 200;
/// About the nanoseconds that a search would spend on each square.
const SEARCH_PER_SQUARE: u64 = 20_000;
/// Up to so many squares, a matching is quick, and has the simpler proof.
const LARGEST_MATCHING: u64 = 1_000_000;
/// About the nanoseconds for which a matching of one square is worth putting off.
const MATCHING_PER_SQUARE: u64 = 40;

struct LongStrip {
    strip: Strip,
    solution: Solution,
    length: BigUint,
}

pub(super) fn single(
    problem: &Problem,
    question: &Question,
    budget: &Budget,
) -> Result<Option<Optimum>> {
    let size = problem.board().size();
    let (width, length) = ((&size.rows).min(&size.cols), (&size.rows).max(&size.cols));
    let Some(width) = width.to_u64().filter(|&width| width <= WIDEST.into()) else {
        return Ok(None);
    };
    if *length < SHORTEST.max(8 * width).into() {
        return Ok(None);
    }
    let base = if size.rows < size.cols { Base::Rows(width) } else { Base::Cols(width) };
    let (shape, piece) = (problem.board().shape(), problem.piece().clone());
    let Some(strip) =
        Strip::new(&Claim { base, shape, piece, question: question.clone() }, budget)?
    else {
        return Ok(None);
    };
    if strip.endless.is_empty() && Frontier::new(&strip).is_none() {
        return Ok(None);
    }

    let area = size.area().to_u64().unwrap_or(u64::MAX);
    let quota = match is_matched(&strip, length, budget)? {
        true if area <= LARGEST_MATCHING => return Ok(None),
        true => area.saturating_mul(MATCHING_PER_SQUARE),
        false => area.saturating_mul(SEARCH_PER_SQUARE),
    };
    let solution = Solution::find(&strip, quota.min(QUOTA), budget)?;
    let Some(solution) = solution.filter(|solution| *length >= solution.repetition.start.into())
    else {
        return Ok(None);
    };
    let bounds = solution.repetition.value(length).map(|value| (value.clone(), value));
    let evidence = Arc::new(LongStrip { strip, solution, length: length.clone() });
    Ok(Some(Optimum {
        problem: problem.clone(),
        question: question.clone(),
        bounds,
        stopped: None,
        evidence,
    }))
}

/// Whether a matching settles a short strip whose length has the same parity.
fn is_matched(strip: &Strip, length: &BigUint, budget: &Budget) -> Result<bool> {
    if strip.rules().guards {
        return Ok(false);
    }
    let short = strip.problem(4 * strip.reach + 4 + u32::from(length.bit(0)));
    let method = solve::optimum(&short, &Question::Max, 0, budget)?.evidence.method();
    Ok(matches!(method, Method::Dominoes | Method::Lines))
}

impl Evidence for LongStrip {
    fn method(&self) -> Method {
        Method::Strip
    }

    fn has_placement(&self) -> bool {
        self.solution.repetition.pattern(&self.length).is_some()
    }

    fn placement(&self, _: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        let pattern = self.solution.repetition.pattern(&self.length).zip(self.length.to_u32());
        let ((pattern, _), length) =
            pattern.ok_or_else(|| Error::fault("this strip has no placement to list"))?;
        let copies = u64::from(length / pattern.span());
        budget.require(24 * copies * pattern.gain(), || "the placement on this strip".into())?;
        Ok(self.strip.squares(pattern.stretched(length).pieces))
    }

    /// A certificate about one board has no rule for a repetition, so an engine proves it again.
    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        solve::optimum(problem, &self.strip.claim.question, u64::MAX, budget)?.proof(budget)
    }

    fn argument(&self, _: &Problem, _: bool, _: &Budget) -> Result<Argument> {
        Ok(Reason::Strip(Box::new(self.solution.argument(&self.strip))).into())
    }
}
