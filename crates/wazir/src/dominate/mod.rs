//! The fewest pieces that guard a board.

use crate::{Budget, Domination, Optimum, Problem, Question, Result, family};

/// The fewest pieces that guard the board, placed pieces included.
///
/// Guards don't block each other; walls and fixed pieces do. Where no placement does what is asked,
/// the result has no bounds and displays as `none`.
///
/// When the time or memory runs out or the work is cancelled, the result holds bounds and the best
/// placement so far. If none was found yet, the upper bound only says how many pieces a placement
/// could have. A problem that is too large to start on is an error.
///
/// ```
/// use wazir::{Board, Budget, Domination, Problem};
///
/// let (problem, budget) = (Problem::new(Board::new(8, 8), "knight".parse()?), Budget::default());
/// let fewest = |variant| wazir::dominate(&problem, &variant, &budget).map(|o| o.to_string());
/// assert_eq!(fewest(Domination::default())?, "12");
/// assert_eq!(fewest(Domination::default().total())?, "14");
/// assert_eq!(fewest(Domination::default().total().independent())?, "none");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn dominate(problem: &Problem, variant: &Domination, budget: &Budget) -> Result<Optimum> {
    let variant = variant.clone().with_targets(variant.targets.iter().copied());
    family::optimum::of_board(problem, &Question::Dominate(variant), budget)
}
