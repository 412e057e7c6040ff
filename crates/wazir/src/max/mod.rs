//! The most pieces with no two in conflict.

use crate::{Attempt, Budget, Cell, Error, ErrorKind, Optimum, Problem, Question, Result, family};

/// The most pieces that fit with no two in conflict, placed pieces included.
///
/// When the time runs out or the work is cancelled, the result holds bounds and the best
/// placement so far. A problem that is too large to start on is an error.
///
/// ```
/// use wazir::{Board, Budget, Piece, Problem};
///
/// let problem = Problem::new(Board::new(1_000_000_001, 1_000_000_001), Piece::wazir());
/// let most = wazir::max(&problem, &Budget::default())?;
/// assert_eq!(most.to_string(), "500000001000000001");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn max(problem: &Problem, budget: &Budget) -> Result<Optimum> {
    family::optimum::of_board(problem, &Question::Max, budget)
}

/// Takes the placed pieces of `problem` for an attempt at its maximum.
///
/// Pieces in conflict fail with [`ErrorKind::Check`].
///
/// ```
/// use wazir::{Budget, Piece, Problem};
///
/// let problem = Problem::new(".@.\n@.@\n.@.".parse()?, Piece::wazir());
/// let attempt = wazir::judge(&problem, &Budget::default())?;
/// assert_eq!((attempt.placed, attempt.best.to_string()), (4, "5".into()));
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn judge(problem: &Problem, budget: &Budget) -> Result<Attempt> {
    problem.check()?;
    if problem.has_rules() {
        return Err(Error::input(
            "an attempt under weights, quotas, clues or armies is reviewed, and not completed",
        ));
    }
    let completed = max(problem, budget).map_err(|error| match error.kind() {
        ErrorKind::Input => Error::new(ErrorKind::Check, error.to_string()),
        _ => error,
    })?;
    let placed = problem.board().count(Cell::Placed) as u64;
    let cleared = problem.on(problem.board().without_placed());
    let best = if placed == 0 { completed.clone() } else { max(&cleared, budget)? };
    Ok(Attempt { placed, completed, best })
}
