//! A placement that is written with the piece's own letter.

use crate::{Board, Cell, Problem};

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
    let own = crate::Fixed::ALL.into_iter().find(|kind| kind.piece() == *piece).map(Cell::Fixed);
    let Ok((rows, cols)) = board.listed_sides() else { return problem };
    if board.is_plain() || board.count(Cell::Placed) > 0 {
        return problem;
    }
    let placed = |&cell| if Some(cell) == own { Cell::Placed } else { cell };
    let attempt = Board::from_cells(rows, cols, board.marks().iter().map(placed).collect());
    Problem::new(attempt.with_shape(board.shape()), piece.clone())
}
