//! Why the answer for a large board with a few marks is right.

use super::words::{self, pieces};
use crate::Optimum;
use crate::optimum::MarksBound;

pub(super) fn account(basis: MarksBound, optimum: &Optimum) -> Vec<String> {
    let (problem, is_max) = (optimum.problem(), optimum.question().seeks_most());
    let bound = match basis {
        MarksBound::Plain if is_max => {
            "Holes and placed pieces only take placements away from the plain board, and a wall \
             can at most cut a rider's lines in two."
        }
        MarksBound::Plain => {
            "With one more piece on each hole and wall, any guards would guard the plain board."
        }
        MarksBound::Lines => {
            "Each further row and column without a mark adds exactly one piece, so a small board \
             with the same marks settles it."
        }
        MarksBound::Diagonals => {
            "Of any run of open squares along a diagonal, every other one at most holds a piece."
        }
        MarksBound::Strip => {
            "A sweep along the strip keeps the best number of pieces for each state of a row. \
             Between two marks those numbers come to repeat, so most rows need no sweeping."
        }
        MarksBound::Dominoes => {
            "The open squares of a small board with the same marks split into single squares and \
             dominoes, which hold one piece each at most. Bands of dominoes stretch it to this size."
        }
        MarksBound::Zones if is_max => {
            "The board splits into small zones, most of them alike, and the most that each holds is known."
        }
        MarksBound::Zones => {
            "The board splits into small zones, most of them alike. The inside of each can be \
             guarded only from that zone, and the fewest pieces for that are known."
        }
    };
    let (board, all) = (words::board(problem.board()), pieces(optimum, problem.piece()));
    let conclusion = match optimum.value() {
        None => format!("No state lasts to the end, so {board} can't be guarded."),
        Some(_) if is_max => format!("So {board} has room for at most {all}, and that many fit."),
        Some(_) => format!("So {board} takes at least {all}, and that many are enough."),
    };
    vec![format!("{bound} {conclusion}")]
}
