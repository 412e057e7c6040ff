//! Strips with marks against the sweep of their whole length.

use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::*;
use crate::count::Pieces;
use crate::testing::{Rng, random_piece, seeded};
use crate::{Board, Domination, Problem, Shape};

fn random_query(rng: &mut Rng) -> Query {
    let (width, length) = (rng.random_range(1..=3), rng.random_range(50..=130));
    let (rows, cols) = if rng.random() { (width, length) } else { (length, width) };
    let shape = *[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus].choose(rng).unwrap();
    let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
    for _ in 0..rng.random_range(1..=3) {
        let at = [rows, cols].map(|side| match rng.random_range(0..4) {
            0 => 0,
            1 => side - 1,
            _ => rng.random_range(0..side),
        });
        let cell = *[Cell::Hole, Cell::Wall, Cell::Placed].choose(rng).unwrap();
        board.set(Square::on_lines(at), cell).unwrap();
    }
    let classic = ["W", "K", "N", "F", "R", "B", "Q"].choose(rng).unwrap().parse().unwrap();
    let piece = if rng.random() { classic } else { random_piece(rng) };
    let (query, variant) = (Query::new(Problem::new(board, piece)), Domination::default());
    let query = match rng.random_range(0..10) {
        0 => query.maximal(),
        1 => query.dominating(variant.independent()),
        2 => query.dominating(variant.total()),
        3 => query.dominating(variant),
        _ => query,
    };
    let pieces = [Pieces::Any, Pieces::Most, Pieces::Fewest, Pieces::Exactly(4u8.into())];
    let query = query.with_pieces(pieces.choose(rng).unwrap().clone());
    let modulus = [None, Some(6u64), Some(67), Some(1_000_000_007)].choose(rng).copied().flatten();
    modulus.map(BigUint::from).into_iter().fold(query, Query::modulo)
}

#[test]
fn counts_and_best_placements_agree_with_the_whole_sweep() {
    let (mut rng, budget, mut compared) = (seeded(31), &Budget::default().with_threads(1), 0);
    while compared < 300 {
        let query = random_query(&mut rng);
        let task = query.task(query.modulus.clone()).unwrap().unwrap();
        let Some(strip) = MarkedStrip::new(&query) else { continue };
        let price = strip.price(&task, Some(strip.length()), budget).unwrap().unwrap();
        if price.seconds > 0.01 || price.bytes > 1e8 || strip.shrunk.gaps[strip.axis()].is_empty() {
            continue;
        }
        compared += 1;
        let second = MarkedStrip::of(&query, strip.plain.second()).unwrap();
        let found =
            if rng.random() { &strip } else { &second }.count(&strip.capped(&task).ring, budget);
        let found = found.map(|counts| counts.term(task.only.unwrap_or(0)));
        let found = found.map(|ways| query.modulus.iter().fold(ways, |ways, by| ways % by));
        let expected = query.count(budget).map(|count| count.values()[0].clone());
        assert_eq!(
            found.as_ref().map_err(|e| e.kind()),
            expected.as_ref().map_err(|e| e.kind()),
            "{query:?}"
        );
        if let (true, Ok(Some(best))) =
            (task.is_extreme(), strip.best(query.pieces == Pieces::Most, budget))
        {
            let (mut board, squares) = (query.board.clone(), best.placement(budget).unwrap());
            squares.iter().for_each(|&square| board.mark(square, Cell::Placed).unwrap());
            assert_eq!(best.pieces, (board.count(Cell::Placed) - query.placed()).into());
            let whole = query.on(board).with_pieces(Pieces::Exactly(best.pieces + query.placed()));
            let count = Query { modulus: None, ..whole }.count(budget).unwrap();
            assert_eq!(count.to_string(), "1", "{query:?}");
        }
    }
}
