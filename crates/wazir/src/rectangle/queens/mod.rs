//! N queens on N×N without backtracking, by halves of the board that meet in the middle.
//!
//! ```text
//! . Q . . . .     Choose which columns the top takes; the bottom has the others.
//! . . . Q . .     List both halves apart. Then only the diagonals that cross the
//! . . . . . Q     cut can clash, so a half is one word of bits, and what is left
//! -----------     is to count the pairs of words with no bit in common.
//! Q . . . . .
//! . . Q . . .
//! . . . . Q .
//! ```
//!
//! The method, and the use of the long diagonals, are from Evgeny Kluev's N-Queens-Count-Sol.
//! Here halves are joined from strips rather than quadrants, which serves odd sides, the torus and
//! pieces such as the amazon too.

mod bits;
mod complements;
mod cost;
mod engine;
mod halves;
mod layout;
mod plane;
mod sieve;
mod sorter;
mod strips;
mod subsets;
mod table;
#[cfg(test)]
mod tests;
mod torus;
mod units;

use num_traits::ToPrimitive;

use crate::geometry::Symmetry;
use crate::job::Job;
use crate::query::{Query, Task};
use crate::sweep::Keep;
use crate::{Budget, Cell, Move, Piece, Result, Shape};
use layout::MAX_SIDE;
use units::{Puzzle, Routes};

/// The offer for n pieces that ride as queens do on a plain n×n board.
pub(crate) fn offer(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let job = || {
        let (side, others) = n_queens(query, task).filter(|_| symmetry == Symmetry::IDENTITY)?;
        // Diagonals that wrap round a square cylinder are those of the torus.
        let wraps = query.board.shape().wraps_cols();
        let puzzle = match wraps {
            _ if side > MAX_SIDE => return None,
            true => {
                (others.is_empty() && torus::has_placements(side)).then_some(Puzzle::Torus(side))?
            }
            false => Puzzle::Plane(plane::extras(&others, side)?),
        };
        let routes = Routes::new(puzzle)?;
        if task.only.is_none() && !wraps && !routes.first.shows_a_placement() {
            return None;
        }
        let job = Job::new(routes.cost.seconds, routes.cost.allot(budget).bytes, routes);
        // The general methods can win only where further moves leave few placements.
        Some(Job { is_unrivalled: others.is_empty(), ..job })
    };
    let is_usual = query.board.is_plain() && query.board.size().rows == query.board.size().cols;
    if is_usual || symmetry != Symmetry::IDENTITY { Ok(job()) } else { marked(query, task, budget) }
}

/// The same on a flat board that has holes or placed pieces, or is oblong, for a piece on each of the
/// fewer lines.
fn marked(query: &Query, task: &Task, budget: &Budget) -> Result<Option<Job>> {
    let (board, Some(piece)) = (&query.board, query.piece_in_conflict()) else { return Ok(None) };
    let (rows, cols) =
        board.size().sides().map_or((0, 0), |(rows, cols)| (rows as usize, cols as usize));
    let (short, long) = (rows.min(cols), rows.max(cols));
    let extras = (long <= MAX_SIDE)
        .then(|| further_moves(piece))
        .flatten()
        .filter(|others| others.is_empty() || rows == cols);
    let Some(extras) = extras.and_then(|others| plane::extras(&others, long)) else {
        return Ok(None);
    };
    let is_clear = board.shape() == Shape::Plane
        && !board.has_rules()
        && !board.marks().iter().any(|cell| cell.stops_riders());
    let pieces = short.saturating_sub(query.placed());
    if !is_clear || short < 4 || task.ring.keep != Keep::Most && task.only != Some(pieces) {
        return Ok(None);
    }
    let is_open = board.any_grid(budget)?.choices(piece, true, budget)?;
    let may_hold = |cell: usize| is_open[cell] || board.marks().get(cell) == Some(&Cell::Placed);
    let open = |a| {
        layout::columns_where(long, |b| {
            may_hold(if rows <= cols { a * cols + b } else { b * cols + a })
        })
    };
    let routes = Routes::new(Puzzle::Marked(extras, (0..short).map(open).collect(), pieces));
    let routes = routes.filter(|routes| task.only.is_some() || routes.first.shows_a_placement());
    Ok(routes.map(|routes| Job::new(routes.cost.seconds, routes.cost.allot(budget).bytes, routes)))
}

/// The offer for n such pieces round a board on which Pólya's theorem says that they don't fit.
pub(crate) fn offer_none(
    query: &Query,
    _: Symmetry,
    task: &Task,
    _: &Budget,
) -> Result<Option<Job>> {
    let side =
        n_queens(query, task).filter(|_| task.only.is_some() && query.board.shape().wraps_cols());
    Ok(side.filter(|&(side, _)| !torus::has_placements(side)).map(|_| Job::nothing()))
}

/// The side, and the moves that leave a queen's lines, if the question is of n pieces or of the most.
fn n_queens(query: &Query, task: &Task) -> Option<(usize, Vec<Move>)> {
    // With a piece on each row none can be added, so `maximal` changes nothing.
    let (others, size) = (further_moves(query.piece_in_conflict()?)?, query.board.size());
    let side = size.rows.to_usize().filter(|&side| side >= 4 && size.rows == size.cols)?;
    (query.board.is_plain() && (task.ring.keep == Keep::Most || task.only == Some(side)))
        .then_some((side, others))
}

/// The moves that leave a queen's lines, if `piece` rides all those.
fn further_moves(piece: &Piece) -> Option<Vec<Move>> {
    let (piece, rides) =
        (piece.two_way(), [Move::all_ways(0, 1, None), Move::all_ways(1, 1, None)].concat());
    let is_other = |m: &Move| m.down != 0 && m.right != 0 && m.down.abs() != m.right.abs();
    rides
        .iter()
        .all(|ride| piece.moves().contains(ride))
        .then(|| piece.moves().iter().copied().filter(is_other).collect())
}
