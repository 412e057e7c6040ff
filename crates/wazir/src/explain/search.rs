//! An account of a search, whose proof has no picture.

use std::collections::BTreeMap;

use super::words::{counted, listed};
use crate::optimum::Method;

pub(super) const CERTIFIED: &str = "A certificate records every step, for a checker to replay.";

/// The squares that were `dropped`, and what bounds each of the `components`.
pub(super) fn account(dropped: usize, components: &[(Method, usize)]) -> String {
    let mut text = String::new();
    if dropped > 0 {
        let squares = counted(dropped, "square", "squares");
        text += &format!("{squares} can be left empty, since a piece does as well on another. ");
    }
    if components.len() > 1 {
        let count = components.len();
        text += &format!("The problem falls into {count} independent parts, whose answers add. ");
    }
    let mut shares = BTreeMap::new();
    for &(method, pieces) in components {
        *shares.entry(how(method)).or_insert(0) += pieces;
    }
    let shares = Vec::from_iter(shares.iter().map(|(how, pieces)| format!("{pieces} by {how}")));
    format!("{text}The bound is {}. {CERTIFIED}", listed(&shares))
}

fn how(method: Method) -> &'static str {
    match method {
        Method::Cliques | Method::Dominoes => {
            "a cover with groups of squares that hold one piece each"
        }
        Method::Counting | Method::LinearProgram => {
            "weights on the squares such that no piece guards more than 1 in all"
        }
        Method::Sweep => "a sweep, square by square, that keeps every distinct frontier",
        Method::BranchAndBound | Method::Balanced => {
            "a search that tries squares with a piece and without, and closes each case in which \
             the unguarded squares need more pieces than are left"
        }
        Method::EmptyLines => {
            "trying each choice of the lines that stay empty, whose crossings the other lines must cover"
        }
        Method::BranchAndCut => {
            "a weighted sum of groups that hold few pieces, taken case by case where needed"
        }
        other => other.name(),
    }
}
