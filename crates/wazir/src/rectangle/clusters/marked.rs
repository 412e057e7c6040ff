//! A few pieces with short moves, on a large board that has a few marks.
//!
//! Marks change only the clusters near them. Those are the same on a board whose
//! gaps are just too long for a cluster to cross. So the series is that of the plain board, plus what
//! the marks change on the small one.

use num_bigint::BigInt;

use super::listed::Listed;
use super::{Lattice, Series, census, pieces};
use crate::geometry::{Shrunk, Symmetry};
use crate::job::{Attempt, Job};
use crate::model::Model;
use crate::query::{Query, Task};
use crate::{Budget, ErrorKind, Result};

/// On a smaller board the clusters of every square are soon met.
const SMALLEST_AREA: u32 = 40_000;

pub(crate) fn offer(
    query: &Query,
    symmetry: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    let is_left_to_others = query.board.size().area() < SMALLEST_AREA.into()
        || budget.is_for_parts() && query.board.listed_sides().is_ok();
    if symmetry != Symmetry::IDENTITY || is_left_to_others {
        return Ok(None);
    }
    match job(query, task, budget) {
        Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
        job => job.map_err(Shrunk::reworded),
    }
}

fn job(query: &Query, task: &Task, budget: &Budget) -> Result<Option<Job>> {
    let shrink = || {
        let piece = query.piece_in_conflict().filter(|_| !query.maximal)?;
        let is_short = piece.moves().iter().all(|m| m.steps.is_some());
        query.board.few_marks().filter(|_| is_short)?;
        let pieces = pieces(task)?;
        let lattice = Lattice::new(&query.board, piece, pieces)?;
        // Even where no pair is counted, a placed piece closes squares.
        let reach = Lattice::new(&query.board, piece, 2)?.reach();
        let least = u32::try_from((pieces as u64 + 2) * reach + 1).ok()?;
        Some((pieces, lattice, Shrunk::by_periods(&query.board, [true; 2], least, 1)?.board))
    };
    let Some((pieces, lattice, small)) = shrink() else { return Ok(None) };
    let plain = query.resized(small.size().clone()).model(budget)?;
    let models: [Model; 2] = [query.on(small).model(budget)?, plain];
    let (seconds, bytes) = census::cost(&Listed::new(&models, false), pieces, budget)?;
    let (bytes, ring) = (2.0 * (bytes + models[1].bytes() as f64), task.ring.clone());
    Ok(Some(Job::whole(seconds, bytes, move |attempt| {
        let (budget, near) = (attempt.budget, Listed::new(&models, attempt.again));
        let change = census::take(&near, pieces, attempt)?;
        let change = Series::of(&change, pieces, false, &[1, -1, 0, 0].map(BigInt::from), budget)?;
        let lattice = if attempt.again { &lattice.unanchored() } else { &lattice };
        let plain = census::take(lattice, pieces, &Attempt::from(budget))?;
        let plain =
            Series::of(&plain, pieces, !lattice.is_anchored(), &lattice.coefficients(), budget)?;
        Ok(ring.collect(plain.plus(change).counts()?))
    })))
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::count::Pieces;
    use crate::count::tests::count_by;
    use crate::testing::{random_piece, seeded};
    use crate::{Board, Cell, Problem, Shape, Square};

    #[test]
    fn a_shrunk_board_gives_the_count_of_the_whole() {
        let (mut rng, budget, mut compared) = (seeded(5), &Budget::default(), 0);
        while compared < 100 {
            let sides = [rng.random_range(1..=40u32), rng.random_range(20..=40)];
            let shape = *[Shape::Plane, Shape::Cylinder, Shape::Torus].choose(&mut rng).unwrap();
            let mut board = Board::new(sides[0].into(), sides[1].into()).with_shape(shape);
            for _ in 0..rng.random_range(1..=3) {
                let cell = *[Cell::Hole, Cell::Wall, Cell::Placed].choose(&mut rng).unwrap();
                board
                    .set(Square::on_lines(sides.map(|side| rng.random_range(0..side))), cell)
                    .unwrap();
            }
            let (new, placed) = (rng.random_range(0..=3), board.count(Cell::Placed));
            let query = Query::new(Problem::new(board, random_piece(&mut rng)));
            let query = query.with_pieces(Pieces::Exactly((new + placed).into()));
            let task = query.task(None).unwrap().unwrap();
            let Ok(Some(job)) = job(&query, &task, budget) else { continue };
            if job.seconds < 0.005 {
                let found = count_by(&job, &task, rng.random(), 1.0).unwrap().term(new);
                assert_eq!([found], query.count(budget).unwrap().values(), "{query:?}");
                compared += 1;
            }
        }
    }
}
