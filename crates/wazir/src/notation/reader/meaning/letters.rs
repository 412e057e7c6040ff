//! A placement that is written with the piece's own letter.

use crate::{Cell, Problem};

/// On a board with no placed piece, makes a placed one of each fixed piece of the problem's kind.
///
/// People print a solution with `Q`, not `@`, so an attempt passes through this before it is judged.
///
/// ```
/// use wazir::{Problem, notation::letters_as_attempt};
///
/// let printed = Problem::new("Q..\n..N".parse()?, "queen".parse()?);
/// assert_eq!(*letters_as_attempt(printed).board(), "@..\n..N".parse()?);
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn letters_as_attempt(problem: Problem) -> Problem {
    let (board, piece) = (problem.board(), problem.piece());
    let is_own = |&kind: &_| board.fixed_piece(kind) == *piece;
    let own = Vec::from_iter(board.fixed_kinds().filter(is_own).map(Cell::Fixed));
    if own.is_empty() || problem.has_armies() || board.count(Cell::Placed) > 0 {
        return problem;
    }
    let placed = |cell| if own.contains(cell) { Cell::Placed } else { *cell };
    let attempt = board.with_marks(board.marks().iter().map(placed).collect());
    Problem::new(attempt.defining(board.defined().to_vec()), piece.clone())
}
