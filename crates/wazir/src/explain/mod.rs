//! Words for answers. The engines hand over data, and all English about it is written here.

mod blocks;
mod domination;
mod marks;
mod max;
mod names;
mod ruled;
mod search;
pub(crate) mod strip;
mod theorems;
mod verdict;
pub(crate) mod words;

use crate::optimum::{Argument, Groups, Reason};
use crate::{Budget, Optimum, Question, Result};

/// Why an optimum is right, or what is known of one that is not proved.
pub(crate) struct Explanation {
    pub paragraphs: Vec<String>,
    /// What the words speak of, to be drawn on the board.
    pub groups: Option<Groups>,
}

/// Where the board will be `drawn`, the words may lean on the picture.
pub(crate) fn explain(optimum: &Optimum, drawn: bool, budget: &Budget) -> Result<Explanation> {
    if !optimum.is_proved() {
        return Ok(Explanation { paragraphs: vec![unfinished(optimum)], groups: None });
    }
    let Argument { reason, groups } =
        optimum.evidence.argument(optimum.problem(), drawn, budget)?;
    let paragraphs = paragraphs(&reason, optimum, drawn, &budget.without_deadline())?;
    Ok(Explanation { paragraphs, groups: groups.filter(|groups| groups.squares.len() > 0) })
}

fn paragraphs(
    reason: &Reason,
    optimum: &Optimum,
    drawn: bool,
    budget: &Budget,
) -> Result<Vec<String>> {
    let (problem, piece) = (optimum.problem(), optimum.problem().piece());
    let bound = match reason {
        Reason::Empty => return Ok(vec!["The board has no squares, so it takes no piece.".into()]),
        Reason::Strip(argument) => return Ok(strip::of_board(argument, optimum)),
        Reason::MaxTheorem(theorem, partition) => {
            return Ok(theorems::most(theorem, *partition, optimum));
        }
        Reason::MaxTheoremShownBy(theorem, reason) => {
            let shown = paragraphs(reason, optimum, drawn, budget)?;
            return Ok(theorems::most_shown_by(theorem, shown, optimum));
        }
        Reason::DominationTheorem(theorem) => {
            return Ok(theorems::fewest(*theorem, optimum, drawn));
        }
        Reason::Ruled(method) => return Ok(ruled::account(*method, optimum, drawn)),
        Reason::FewMarks(basis) => return Ok(marks::account(*basis, optimum)),
        Reason::Blocks(terms) => return Ok(blocks::cut(terms, optimum)),
        Reason::MaxBound(theorem) => theorems::bound_on_most(theorem, optimum),
        Reason::DominationBound(theorem) => theorems::bound_on_fewest(*theorem, problem.board()),
        Reason::Scaled(step, parts) => blocks::scaled(*step, parts),
        Reason::Dominoes { pairs, singles } => max::dominoes(problem, *pairs, *singles),
        Reason::Lines => max::lines(optimum),
        Reason::Cliques => max::cliques(optimum),
        Reason::Reach(reach) => format!("No piece guards more than {reach} squares."),
        Reason::Apart(targets) => domination::apart(problem.board(), targets),
        Reason::Unguardable(target) => {
            domination::unguardable(piece, problem.board().name(*target))
        }
        Reason::Exhausted => domination::exhausted(piece),
        Reason::Search { dropped, components } => search::account(*dropped, components),
    };
    match optimum.question() {
        Question::Max => Ok(vec![max::around(bound, optimum, drawn, budget)?]),
        Question::Dominate(variant) => Ok(domination::around(bound, optimum, variant, drawn)),
    }
}

fn unfinished(optimum: &Optimum) -> String {
    let found =
        optimum.bounds().map(|(lower, upper)| match (optimum.question(), optimum.pieces()) {
            (Question::Max, None) => {
                format!(" It found no placement, and ruled out more than {upper}.")
            }
            (Question::Max, Some(_)) => {
                format!(" It found a placement of {lower}, and ruled out more than {upper}.")
            }
            (Question::Dominate(_), Some(_)) => {
                format!(" It found a placement of {upper}, and ruled out fewer than {lower}.")
            }
            (Question::Dominate(_), None) => {
                format!(" It found no placement, and ruled out fewer than {lower}.")
            }
        });
    format!("The search was stopped, so this is not the final answer.{}", found.unwrap_or_default())
}
