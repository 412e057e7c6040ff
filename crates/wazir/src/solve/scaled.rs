//! A piece whose moves are all multiples of one step. The plain board then falls into smaller plain
//! boards, of four sizes at most, on which it is a piece with shorter moves.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;

use crate::optimum::{Argument, Evidence, Method, Reason};
use crate::proof::Proof;
use crate::{Board, Budget, Move, Optimum, Piece, Problem, Question, Result, Size, Square};

/// Up to these areas an engine is quick, and has a picture of its bound.
const SMALL_FOR_DOMINATION: u32 = 150;
const SMALL_FOR_A_MAXIMUM: u32 = 10_000;

struct Scaled {
    question: Question,
    step: u32,
    /// The optimum of each size, and the number of such boards.
    parts: Vec<(Optimum, u64)>,
}

/// `solve` answers `question` for a smaller problem. The board is a plain rectangle without targets.
pub(crate) fn optimum(
    problem: &Problem,
    question: &Question,
    solve: impl Fn(&Problem) -> Result<Optimum>,
) -> Result<Option<Optimum>> {
    let (size, moves) = (problem.board().size(), problem.piece().moves());
    let step = moves.iter().fold(0, |step, m| m.down.gcd(&m.right).gcd(&step));
    let small = if question.seeks_most() { SMALL_FOR_A_MAXIMUM } else { SMALL_FOR_DOMINATION };
    // Round a join, a piece must come back to the same smaller board.
    let closes =
        |(side, wraps): (&BigUint, bool)| !wraps || side.is_multiple_of(&(step as u32).into());
    let mut sides = [&size.rows, &size.cols].into_iter().zip(problem.board().wraps());
    if step < 2 || size.area() <= small.into() || !sides.all(closes) {
        return Ok(None);
    }
    let piece = Piece::new(moves.iter().map(|&m| Move {
        down: m.down / step,
        right: m.right / step,
        ..m
    }))?;
    let sides = |side: &BigUint| {
        let (short, longer) = side.div_rem(&(step as u32).into());
        let longer = u64::try_from(longer).unwrap_or(0);
        [(&short + 1u8, longer), (short, step as u64 - longer)]
            .into_iter()
            .filter(|(side, count)| *count > 0 && side.bits() > 0)
    };
    let (mut parts, mut bounds) = (Vec::new(), (BigUint::ZERO, BigUint::ZERO));
    for ((rows, down), (cols, across)) in
        sides(&size.rows).flat_map(|rows| sides(&size.cols).map(move |cols| (rows.clone(), cols)))
    {
        let part = solve(&Problem::new(
            Board::from(Size { rows, cols }).with_shape(problem.board().shape()),
            piece.clone(),
        ))?;
        let Some((lower, upper)) = part.bounds().filter(|_| part.pieces().is_some()) else {
            return Ok(None);
        };
        bounds = (bounds.0 + lower * (down * across), bounds.1 + upper * (down * across));
        parts.push((part, down * across));
    }
    let stopped = parts.iter().find_map(|part| part.0.stopped()).cloned();
    let evidence = Arc::new(Scaled { question: question.clone(), step: step as u32, parts });
    Ok(Some(Optimum {
        problem: problem.clone(),
        question: question.clone(),
        bounds: Some(bounds),
        stopped,
        evidence,
    }))
}

impl Evidence for Scaled {
    fn method(&self) -> Method {
        self.parts.iter().map(|part| part.0.evidence.method()).max().unwrap_or(Method::Counting)
    }

    fn placement(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Square>> {
        let ((rows, cols), step, mut all) =
            (problem.board().size().sides().unwrap_or_default(), self.step, Vec::new());
        for (part, _) in &self.parts {
            let (own, squares) = (
                part.problem().board().size().sides().unwrap_or_default(),
                part.placement(budget)?,
            );
            let firsts = |side: u32, own: u32| {
                (1..=step.min(side)).filter(move |first| (side - first) / step + 1 == own)
            };
            for (top, left) in
                firsts(rows, own.0).flat_map(|top| firsts(cols, own.1).map(move |left| (top, left)))
            {
                budget.check()?;
                all.extend(
                    squares.iter().map(|at| {
                        Square::new(top + step * (at.row - 1), left + step * (at.col - 1))
                    }),
                );
            }
        }
        all.sort_unstable();
        Ok(all)
    }

    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        super::by_engine(problem, &self.question, None, u64::MAX, budget)?.proof(budget)
    }

    fn argument(&self, _: &Problem, _: bool, _: &Budget) -> Result<Argument> {
        let part =
            |(part, copies): &(Optimum, u64)| (part.problem().clone(), *copies, part.new_pieces());
        Ok(Reason::Scaled(self.step, self.parts.iter().map(part).collect()).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::layout::Layout;
    use crate::{Domination, Shape};

    #[test]
    fn joined_sides_fall_into_smaller_rings() {
        let (question, budget) = (Question::Dominate(Domination::default()), &Budget::default());
        let solve = |problem: &Problem| crate::solve::optimum(problem, &question, u64::MAX, budget);
        for (rows, cols, shape) in [(12, 14, Shape::Torus), (13, 12, Shape::Cylinder)] {
            let problem =
                Problem::new(Board::new(rows, cols).with_shape(shape), "D".parse().unwrap());
            let found = optimum(&problem, &question, solve).unwrap().unwrap();
            assert_eq!(found.value(), solve(&problem).unwrap().value());
            let cell = |at: Square| (at.row - 1) * cols as u32 + at.col - 1;
            let cells = found.placement(budget).unwrap().into_iter().map(cell);
            Layout::new(&problem, &question, budget).unwrap().placement(cells).unwrap();
        }
        let odd = Problem::new(Board::new(12, 13).with_shape(Shape::Torus), "D".parse().unwrap());
        assert!(optimum(&odd, &question, solve).unwrap().is_none());
    }
}
