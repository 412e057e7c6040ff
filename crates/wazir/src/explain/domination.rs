//! Why no fewer pieces guard the board, where an engine found the answer.

use num_traits::Zero;

use super::search::CERTIFIED;
use super::words::{self, listed, pieces};
use crate::{Board, Cell, Domination, Optimum, Piece, Problem, Square};

/// More targets than this are not named one by one.
const MOST_NAMED: usize = 12;

/// The sentences of a `bound`, between the task and the conclusion.
pub(super) fn around(
    bound: String,
    optimum: &Optimum,
    variant: &Domination,
    drawn: bool,
) -> Vec<String> {
    let argument = match optimum.value() {
        None => bound,
        Some(_) if optimum.new_pieces().is_zero() => {
            "No square is left that needs a new piece.".into()
        }
        Some(_) => format!("{bound} {}", conclusion(optimum, drawn)),
    };
    vec![task(optimum.problem(), variant), argument]
}

/// What must be guarded, and how.
fn task(problem: &Problem, variant: &Domination) -> String {
    let board = words::board(problem.board());
    let targets = match variant.targets.len() {
        0 => format!("Every free square of {board}"),
        1 => format!("The target on {board}"),
        count => format!("Each of the {count} targets on {board}"),
    };
    let guarded =
        if variant.total { "attacked, even an occupied one" } else { "occupied or attacked" };
    let peace = if variant.independent { ", and no two pieces may conflict" } else { "" };
    format!("{targets} must be {guarded}{peace}.")
}

pub(super) fn conclusion(optimum: &Optimum, drawn: bool) -> String {
    let (problem, new) = (optimum.problem(), optimum.new_pieces());
    let needed = match problem.board().count(Cell::Placed) {
        0 => pieces(new, problem.piece()),
        placed => format!("{new} more, which makes {optimum} with the {placed} placed"),
    };
    let placement = words::placement(drawn);
    format!("So it takes at least {needed}. {placement} has {optimum}, so that is the fewest.")
}

pub(super) fn unguardable(piece: &Piece, target: String) -> String {
    let noun = piece.noun(false);
    format!("No square that is open to a {noun} guards {target}, so it can't be done.")
}

pub(super) fn exhausted(piece: &Piece) -> String {
    format!(
        "A search through all choices of guards found that each ends in a conflict, or with a \
         square that no {} can guard any more. So it can't be done. {CERTIFIED}",
        piece.noun(false)
    )
}

/// Targets of which no two share a guard.
pub(super) fn apart(board: &Board, targets: &[Square]) -> String {
    let targets = Vec::from_iter(targets.iter().map(|&target| board.name(target)));
    match &targets[..] {
        [only] => format!("Square ({only}) can be guarded only from the region drawn."),
        _ if targets.len() <= MOST_NAMED => format!(
            "Each of the squares {} can be guarded only from a region of its own, and no two \
             regions overlap.",
            listed(&Vec::from_iter(targets.iter().map(|target| format!("({target})"))))
        ),
        _ => format!(
            "Each of the {} regions drawn holds all the squares from which one certain square can \
             be guarded, and no two overlap.",
            targets.len()
        ),
    }
}
