//! Why no more pieces fit, where an engine found the answer.

use super::words::{self, counted, pieces};
use crate::{Budget, Cell, Optimum, Problem, Result};

/// The sentences of a `bound`, between the squares that are in play and the conclusion.
pub(super) fn around(
    bound: String,
    optimum: &Optimum,
    drawn: bool,
    budget: &Budget,
) -> Result<String> {
    let (problem, new) = (optimum.problem(), optimum.new_pieces());
    let room = match problem.board().count(Cell::Placed) {
        0 => pieces(new, problem.piece()),
        placed => format!("{new} more, which makes {optimum} with the {placed} placed"),
    };
    Ok(format!(
        "{}{bound} So there is room for at most {room}. {} has {optimum}, so that is the most.",
        setting(problem, budget)?,
        words::placement(drawn)
    ))
}

/// Which squares are in play, where that is not all of them.
fn setting(problem: &Problem, budget: &Budget) -> Result<String> {
    let board = problem.board();
    if board.is_plain() {
        return Ok(String::new());
    }
    let open = board.any_grid(budget)?.open_squares(problem.piece(), budget)?;
    let has_pieces = board.marks().iter().any(|cell| matches!(cell, Cell::Placed | Cell::Fixed(_)));
    let rule = if has_pieces {
        "A new piece may not conflict with one that is already there, so on"
    } else {
        "On"
    };
    let squares = counted(open.iter().filter(|&&open| open).count(), "square is", "squares are");
    let (board, noun) = (words::board(board), problem.piece().noun(false));
    Ok(format!("{rule} {board}, {squares} open to a {noun}. "))
}

fn open(problem: &Problem) -> &'static str {
    if problem.board().is_plain() { "" } else { "open " }
}

pub(super) fn dominoes(problem: &Problem, pairs: usize, singles: usize) -> String {
    let apart = words::apart(problem.piece());
    format!(
        "Call two squares {apart} a domino. The {}squares split into {} and {}. Two {} on one \
         domino would conflict, so each of these {} holds one at most.",
        open(problem),
        counted(pairs, "domino", "dominoes"),
        counted(singles, "single square", "single squares"),
        problem.piece().noun(true),
        counted(pairs + singles, "part", "parts"),
    )
}

pub(super) fn lines(optimum: &Optimum) -> String {
    let problem = optimum.problem();
    format!(
        "Call a stretch along which a {} rides unhindered a line. Every {}square lies on one of \
         {}. Two {} on one line would conflict, so each line holds one at most.",
        problem.piece().noun(false),
        open(problem),
        counted(optimum.new_pieces(), "chosen line", "chosen lines"),
        problem.piece().noun(true),
    )
}

pub(super) fn cliques(optimum: &Optimum) -> String {
    format!(
        "The squares in play split into {}. Any two {} in one of these would conflict, so each \
         holds one at most.",
        counted(optimum.new_pieces(), "group", "groups"),
        optimum.problem().piece().noun(true)
    )
}
