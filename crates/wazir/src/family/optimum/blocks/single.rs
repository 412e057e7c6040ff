//! One huge board, which needs only the case of its own remainders.

use super::block::{Blocks, Sides};
use super::case::{Bands, Case};
use super::induction::case_of;
use super::plane::Plane;
use crate::optimum::{Argument, Evidence, Method, Reason, Term};
use crate::proof::Proof;
use crate::{Budget, Error, Optimum, Problem, Question, Result, Size, Square, solve};

/// A case, on the plane in which the board has no more rows than columns.
pub(super) struct OneCase {
    plane: Plane,
    case: Case,
    bands: Bands<crate::BigUint>,
}

/// A smaller board is left to the engines, whose proofs can be drawn.
const LEAST_SQUARES: u64 = 1 << 18;

/// The answer on a plain board; `None` if blocks don't give it.
pub(super) fn optimum(
    problem: &Problem,
    question: &Question,
    budget: &Budget,
) -> Result<Option<Optimum>> {
    let Size { rows, cols } = problem.board().size();
    let squares = u64::try_from(rows * cols).unwrap_or(u64::MAX);
    if squares < LEAST_SQUARES {
        return Ok(None);
    }
    // The search for a case may cost a part of what an engine would.
    let found = OneCase::find(problem, question, squares / 8, budget)?;
    Ok(found.map(|found| {
        Optimum::exact(problem, question.clone(), found.case.answer(&found.bands), found)
    }))
}

impl OneCase {
    /// Gives up once the blocks have so many `squares` in all.
    pub fn find(
        problem: &Problem,
        question: &Question,
        squares: u64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (board, Size { rows, cols }) = (problem.board(), problem.board().size());
        let Some(plane) = Plane::new(board.shape(), problem.piece(), question) else {
            return Ok(None);
        };
        let plane = plane.turned(rows > cols);
        let (rows, cols) = plane.turn((rows, cols));
        let case = case_of(rows, cols, &mut Blocks::new(&plane, budget).within(squares))?;
        Ok(case.map(|case| Self { bands: case.bands(rows, cols), case, plane }))
    }

    pub fn reason(&self) -> Reason {
        let terms = self.case.answers.iter().filter_map(|&(role, answer)| {
            let (block, copies) = (self.case.block(role), role.multiplicity(&self.bands));
            let [sides, notch] = [block.sides, block.notch].map(|sides| self.plane.turn(sides));
            (!block.is_empty() && copies.bits() > 0).then_some(Term {
                sides,
                notch,
                copies,
                answer,
            })
        });
        Reason::Blocks(terms.collect())
    }
}

/// The best placement on the board of a `case` with so many bands, in no order.
pub(super) fn placement(
    plane: &Plane,
    case: &Case,
    bands: Bands,
    budget: &Budget,
) -> Result<Vec<Sides>> {
    let mut pieces = Vec::new();
    match plane.question {
        Question::Max => {
            for square in case.pattern.squares(bands.copies()) {
                if pieces.len().is_multiple_of(1 << 20) {
                    budget.check()?;
                }
                pieces.push(square);
            }
        }
        Question::Dominate(_) => {
            let cut = case.cut(bands);
            for &role in case.growth.roles().iter().filter(|&&role| !case.block(role).is_empty()) {
                let guards = plane.solve(case.block(role), budget)?.placement(budget)?;
                for (_, (row, col)) in cut.iter().filter(|block| block.0 == role) {
                    pieces.extend(
                        guards.iter().map(|guard| (row + guard.row - 1, col + guard.col - 1)),
                    );
                }
            }
        }
    }
    Ok(pieces)
}

impl Evidence for OneCase {
    fn method(&self) -> Method {
        Method::Blocks
    }

    fn placement(&self, _: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        let small =
            |bands| u32::try_from(bands).map_err(|_| Error::fault("too many bands to list"));
        let bands =
            Bands { turning: small(&self.bands.turning)?, straight: small(&self.bands.straight)? };
        let pieces = placement(&self.plane, &self.case, bands, budget)?.into_iter();
        let pieces = pieces.map(|square| self.plane.turn(square));
        let mut pieces = Vec::from_iter(pieces.map(|(row, col)| Square::new(row + 1, col + 1)));
        pieces.sort_unstable();
        Ok(pieces)
    }

    /// A certificate of one board names every square, so an engine may as well make it.
    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        solve::optimum(problem, &self.plane.question, u64::MAX, budget)?.proof(budget)
    }

    fn argument(&self, _: &Problem, _: bool, _: &Budget) -> Result<Argument> {
        Ok(self.reason().into())
    }
}
