//! Why one board's answer is the sum over its blocks.

use super::words::{self, counted, listed, pieces};
use crate::Optimum;
use crate::optimum::Term;

pub(super) fn cut(terms: &[Term], optimum: &Optimum) -> Vec<String> {
    let (problem, is_max) = (optimum.problem(), optimum.question().seeks_most());
    let blocks = terms.iter().map(|Term { sides, notch, copies, answer }| {
        let (name, each) =
            (words::block(*sides, *notch), if copies.bits() > 1 { " each" } else { "" });
        format!("{} of {name} ({answer}{each})", counted(copies, "block", "blocks"))
    });
    let (blocks, all) = (listed(&Vec::from_iter(blocks)), pieces(optimum, problem.piece()));
    let argument = match is_max {
        true => format!(
            "The number in brackets is the most that a block holds, so there is room for at most \
             {all}. And that many fit, in a pattern whose middle rows and columns repeat."
        ),
        false => format!(
            "The number in brackets guards a block, so {all} are enough. And no fewer will do, \
             since a pattern that repeats marks as many squares, of which no piece guards two."
        ),
    };
    vec![format!(
        "Cut the board into {blocks}. {argument} The size mxn, or n for a square, gives the whole \
         induction."
    )]
}

/// The smaller boards that a piece with long steps keeps to.
pub(super) fn scaled(step: u32, parts: &[(crate::Problem, u64, crate::BigUint)]) -> String {
    let part = |(problem, copies, answer): &(crate::Problem, _, _)| {
        format!("{copies} of {}, with the answer {answer} for each", problem.board().label())
    };
    let noun = parts.first().map(|part| part.0.piece().noun(false)).unwrap_or_default();
    format!(
        "Every move is a multiple of {step} rows and of {step} columns. So the squares fall into smaller \
         boards that have no effect on each other, where the piece is a {noun}: {}.",
        Vec::from_iter(parts.iter().map(part)).join("; ")
    )
}
