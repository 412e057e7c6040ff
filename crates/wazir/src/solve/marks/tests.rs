//! Each method against the engines, on boards that are small enough to list.

use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::*;
use crate::solve::layout::Layout;
use crate::testing::{Rng, random_piece, seeded};
use crate::{Board, Domination, Shape};

fn random_board(rng: &mut Rng, sides: std::ops::RangeInclusive<u32>) -> Board {
    let rows = rng.random_range(sides.clone());
    let cols = *[rows, rows, rng.random_range(sides), rng.random_range(1..=5)].choose(rng).unwrap();
    let (rows, cols) = if rng.random() { (rows, cols) } else { (cols, rows) };
    let shape = *[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus].choose(rng).unwrap();
    let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
    for _ in 0..rng.random_range(1..=4) {
        let at = [rows, cols].map(|side| match rng.random_range(0..4) {
            0 => rng.random_range(0..side.min(2)),
            1 => side - 1,
            _ => rng.random_range(0..side),
        });
        let cell = *[Cell::Hole, Cell::Hole, Cell::Wall, Cell::Placed].choose(rng).unwrap();
        board.set(Square::on_lines(at), cell).unwrap();
    }
    board
}

fn check_placement(found: &Optimum) {
    let (problem, question, budget) = (found.problem(), found.question(), &Budget::default());
    let (layout, board) = (Layout::new(problem, question, budget).unwrap(), problem.board());
    let mut new = found.placement(budget).unwrap();
    new.retain(|&at| board.get(at) != Some(Cell::Placed));
    assert_eq!(found.new_pieces(), new.len().into());
    let cols = board.size().sides().unwrap().1;
    let checked = layout.placement(new.iter().map(|at| (at.row - 1) * cols + at.col - 1));
    assert!(checked.is_ok(), "{checked:?}: {question:?} {problem:?}");
}

/// Checks the placement against the rules, and the bounds against those of a short search. Says
/// whether the answer is exact.
fn compare(problem: &Problem, question: &Question, quota: u64) -> bool {
    let budget = &Budget::default().with_threads(1);
    let marked = Marked {
        problem,
        question,
        marks: problem.board().few_marks().unwrap(),
        shrinks_by: 1,
        budget,
    };
    let searched = crate::solve::optimum(problem, question, quota, budget);
    let (found, searched) = match (marked.optimum(&|_, _| Ok(None)), searched) {
        (Ok(Some(found)), Ok(searched)) => (found, searched),
        (Ok(None), _) | (Err(_), Err(_)) => return false,
        (found, searched) => panic!("{found:?}, but {searched:?}: {problem:?}"),
    };
    let ((lower, upper), (least, most)) = found.bounds().zip(searched.bounds()).unwrap();
    assert!(lower <= most && least <= upper, "{found}, but {searched}: {question:?} {problem:?}");
    check_placement(&found);
    found.is_proved()
}

/// The exact answers among so many random problems.
fn exact(seed: u64, cases: usize, mut draw: impl FnMut(&mut Rng) -> (Problem, Question)) -> usize {
    let mut rng = seeded(seed);
    (0..cases)
        .map(|_| draw(&mut rng))
        .filter(|(p, question)| compare(p, question, 3_000_000))
        .count()
}

fn one_of(rng: &mut Rng, pieces: &[&str]) -> Piece {
    pieces.choose(rng).unwrap().parse().unwrap()
}

fn random_variant(rng: &mut Rng) -> Question {
    let (independent, total) = (rng.random_ratio(1, 4), false);
    Question::Dominate(Domination { independent, total, ..Domination::default() })
}

#[test]
fn leapers_on_two_colours_agree_with_a_matching() {
    let exact = exact(1, 150, |rng| {
        let (board, piece) = (random_board(rng, 40..=110), one_of(rng, &["W", "N", "F", "D", "C"]));
        let is_even = board.size().sides().is_some_and(|(m, n)| m % 4 + n % 4 == 0);
        let shape = if is_even { board.shape() } else { Shape::Plane };
        (Problem::new(board.with_shape(shape), piece), Question::Max)
    });
    assert!(exact >= 120, "{exact}");
}

#[test]
fn kings_and_other_short_moves_agree_with_the_search() {
    let exact = exact(2, 16, |rng| {
        let piece =
            if rng.random_ratio(1, 8) { random_piece(rng) } else { one_of(rng, &["K", "K", "W"]) };
        (Problem::new(random_board(rng, 25..=36), piece), Question::Max)
    });
    assert!(exact >= 10, "{exact}");
}

#[test]
fn riders_agree_with_the_engines() {
    let exact = exact(3, 200, |rng| {
        (Problem::new(random_board(rng, 20..=60), one_of(rng, &["R", "B", "Q"])), Question::Max)
    });
    assert!(exact >= 100, "{exact}");
}

#[test]
fn guards_agree_with_the_search() {
    let exact = exact(4, 24, |rng| {
        (Problem::new(random_board(rng, 22..=34), one_of(rng, &["K", "R"])), random_variant(rng))
    });
    assert!(exact >= 6, "{exact}");
}

#[test]
fn shifts_suit_several_marks_on_an_odd_torus() {
    let exact = exact(5, 20, |rng| {
        let sides = [0; 2].map(|_| 2 * rng.random_range(3..=6u32) + 1);
        let mut board = Board::new(sides[0].into(), sides[1].into()).with_shape(Shape::Torus);
        for cell in [Cell::Hole, Cell::Placed, Cell::Placed] {
            board.set(Square::on_lines(sides.map(|side| rng.random_range(0..side))), cell).unwrap();
        }
        (Problem::new(board, Piece::wazir()), Question::Max)
    });
    assert!(exact >= 12, "{exact}");
}

#[test]
fn guards_that_stand_in_for_a_piece_on_a_hole_are_listed() {
    let (question, budget) = (&Question::Dominate(Domination::default()), &Budget::default());
    let mut rng = seeded(6);
    for _ in 0..100 {
        let problem = &Problem::new(random_board(&mut rng, 16..=20), one_of(&mut rng, &["K", "W"]));
        let (marks, mut known) = (problem.board().few_marks().unwrap(), Known::new(question));
        let marked = Marked { problem, question, marks, shrinks_by: 1, budget };
        let by_theorem: OfPlain = &|plain, question| Ok(crate::solve::by_theorem(plain, question));
        plain::improve(&marked, by_theorem, &mut known).unwrap();
        known.conclude(problem, budget).unwrap().iter().for_each(check_placement);
    }
}
