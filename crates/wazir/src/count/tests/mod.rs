//! Every method against brute force, and against the others where boards are too large for that.

pub(crate) mod brute;
mod counts;
mod jobs;
mod lists;
mod long;
mod methods;

pub(crate) use jobs::{Values, count_by, general_jobs, region, total};
use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::{Army, Pieces, Query};
use crate::testing::{Rng, random_piece, random_problem};
use crate::{Board, Budget, Cell, Domination, Problem, Shape, Square};

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

fn random_shape(rng: &mut Rng) -> Shape {
    *[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus].choose(rng).unwrap()
}

fn random_pieces(rng: &mut Rng) -> Pieces {
    let exactly = Pieces::Exactly(rng.random_range(0..6u32).into());
    let others = [Pieces::Any, Pieces::ShorterSide, Pieces::Most, Pieces::Fewest, Pieces::Each];
    if rng.random_bool(0.3) { exactly } else { others.choose(rng).unwrap().clone() }
}

/// Plain, marked at random, or marked symmetrically.
pub(crate) fn random_board(rng: &mut Rng, side: u32) -> Board {
    let marked = random_problem(rng, side).board().clone();
    let (rows, cols) = marked.size().sides().unwrap();
    let cols = if rng.random_bool(0.5) { rows } else { cols };
    let mut board = Board::new(rows.into(), cols.into()).with_shape(marked.shape());
    match rng.random_range(0..3) {
        0 => return marked,
        1 => return board,
        _ => {}
    }
    let cell = *[Cell::Hole, Cell::Wall, Cell::Placed].choose(rng).unwrap();
    let (row, col) = (rng.random_range(1..=rows), rng.random_range(1..=cols));
    let (low, right) = (rows + 1 - row, cols + 1 - col);
    for (row, col) in [(row, col), (low, right), (col, low), (right, row), (col, row)] {
        if row <= rows && col <= cols && rng.random_bool(0.8) {
            board.set(Square::new(row, col), cell).unwrap();
        }
    }
    board
}

/// Any kind of query on `board`. It may be one that is refused as contradictory.
pub(crate) fn random_query(rng: &mut Rng, board: Board) -> Query {
    let (rows, cols) = board.size().sides().unwrap();
    let query = Query::new(Problem::new(board.clone(), random_piece(rng)));
    let query = query.with_pieces(random_pieces(rng));
    let query = match rng.random_range(0..8) {
        0 => query.maximal(),
        1 | 2 => {
            let some = if rng.random_bool(0.2) { 3 } else { 0 };
            let square = |_| Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols));
            let targets = (0..some).map(square).filter(|&s| board.get(s) != Some(Cell::Wall));
            let mut variant = Domination::default().with_targets(targets);
            (variant.independent, variant.total) = (rng.random_bool(0.4), rng.random_bool(0.3));
            query.dominating(variant)
        }
        3 => {
            let kinds = rng.random_range(1..=3);
            let troop = |_| (random_piece(rng), rng.random_range(1..=2u32).into());
            Query::army(board, Army::new((0..kinds).map(troop)).unwrap())
        }
        _ => query,
    };
    if rng.random_bool(0.4) { query.distinct() } else { query }
}
