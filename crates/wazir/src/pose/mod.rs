//! Puzzles that have exactly one solution.

mod regions;

use rand::seq::SliceRandom;
use rand::{Rng as _, SeedableRng};

use crate::cdcl::Solver;
use crate::count::{Query, learning};
use crate::model::Model;
use crate::optimise::Rng;
use crate::proof::Literal;
use crate::query::Force;
use crate::{Budget, Cell, Error, Per, Problem, Result, Square};

/// A problem that [`pose`] made, and its one solution. It displays as the file that states it: the
/// regions if it was given any, and otherwise the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The board has the regions or the placed pieces that make the solution unique.
    pub problem: Problem,
    /// All its pieces, in reading order.
    pub solution: Vec<Square>,
    pub(crate) has_new_regions: bool,
    pub(crate) query: Query,
}

/// Narrows `query` to exactly one placement. The same `seed` gives the same puzzle.
///
/// A board that has a quota for each region, and no regions, is cut into connected ones. Any other
/// gets placed pieces, of which none can be spared.
///
/// ```
/// use wazir::count::{Pieces, Query};
/// use wazir::{Board, Budget, Problem};
///
/// let queens = |problem| Query::new(problem).with_pieces(Pieces::ShorterSide);
/// let (empty, budget) = (Problem::new(Board::new(8, 8), "queen".parse()?), Budget::default());
/// let puzzle = wazir::pose(&queens(empty), 1, &budget)?;
/// assert_eq!(queens(puzzle.problem).count(&budget)?.to_string(), "1");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn pose(query: &Query, seed: u64, budget: &Budget) -> Result<Puzzle> {
    let (Force::Alike(piece), false) = (&query.force, query.distinct) else {
        return Err(Error::input(
            "a puzzle has one kind of piece, and one solution and not one class",
        ));
    };
    let (board, mut rng) = (&query.board, Rng::seed_from_u64(seed));
    let quota = board.quota(Per::Region).filter(|_| board.rules().regions.is_empty());
    let (board, cells) = match quota {
        Some(quota) => regions::pose(query, quota, &mut rng, budget)?,
        None => with_givens(&query.simplified()?, &mut rng, budget)?,
    };
    let grid = query.board.any_grid(budget)?;
    let mut solution = Vec::from_iter(
        cells
            .into_iter()
            .map(|cell| cell as usize)
            .chain(grid.placed())
            .map(|cell| grid.square(cell)),
    );
    solution.sort_unstable();
    Ok(Puzzle {
        problem: Problem::new(board, piece.clone()),
        solution,
        has_new_regions: quota.is_some(),
        query: query.clone(),
    })
}

/// The model of a simplified query, a solver for it, and a random placement.
fn random_placement(
    query: &Query,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Model, Solver, Vec<u32>)> {
    let (model, none) = (query.model(budget)?, || {
        Error::input("no placement obeys these rules, so they make no puzzle")
    });
    let task = query.task(None)?.ok_or_else(none)?;
    let mut solver = learning::solver(&model, &task, u64::MAX, budget)?.ok_or_else(none)?;
    solver.shuffle(rng.random());
    let chosen = solver.solve(&[], budget)?.ok_or_else(none)?;
    Ok((model, solver, chosen))
}

/// From now on `solver` finds only placements other than `chosen`, which is sorted.
fn forbid(solver: &mut Solver, chosen: &[u32], vertices: usize) {
    let change = |v: u32| (v, if chosen.binary_search(&v).is_ok() { -1 } else { 1 });
    solver.require((0..vertices as u32).map(change), 1 - chosen.len() as i64, None);
}

/// The board with its givens, and the cells of the solution's new pieces.
fn with_givens(query: &Query, rng: &mut Rng, budget: &Budget) -> Result<(crate::Board, Vec<u32>)> {
    let (model, mut solver, mut chosen) = random_placement(query, rng, budget)?;
    let given = |chosen: &[u32]| Vec::from_iter(chosen.iter().map(|&v| Literal::new(v, true)));
    // Givens can't rule out a placement that only adds to the solution.
    loop {
        forbid(&mut solver, &chosen, model.len());
        let Some(larger) = solver.solve(&given(&chosen), budget)? else { break };
        chosen = larger;
    }
    // Only the last placement may stay forbidden.
    let task = query.task(None)?.ok_or_else(|| Error::fault("a task was lost"))?;
    let mut solver = learning::solver(&model, &task, u64::MAX, budget)?.unwrap_or(solver);
    forbid(&mut solver, &chosen, model.len());
    let mut givens = given(&chosen);
    givens.shuffle(rng);
    for at in (0..givens.len()).rev() {
        let spared = givens.remove(at);
        if solver.solve(&givens, budget)?.is_some() {
            givens.push(spared);
        }
    }
    let (mut board, grid) = (query.board.clone(), query.board.any_grid(budget)?);
    for given in givens {
        board.set(grid.square(model.square(given.vertex()) as usize), Cell::Placed)?;
    }
    Ok((board, chosen.into_iter().map(|v| model.square(v)).collect()))
}
