//! Boards that are answered through a plain or a smaller one, against the engines alone.

use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::{by_engine, one_thread};
use crate::rectangle::theorems::Theorem;
use crate::testing::seeded;
use crate::{Board, Cell, Domination, Problem, Question, Shape, Square, family};

fn assert_agrees(problem: &Problem, question: Question) {
    let budget = &one_thread();
    let found = family::optimum::of_board(problem, &question, budget).unwrap();
    assert_eq!(found.value(), by_engine(problem, question, budget).value(), "{problem:?}");
    found.certificate(1 << 28, budget).unwrap();
    crate::render::explanation(&found, budget).unwrap();
}

#[test]
fn kings_round_a_cylinder_or_a_torus() {
    let budget = &one_thread();
    for (rows, cols) in (3..=17).flat_map(|rows| (3..=17).map(move |cols| (rows, cols))) {
        for shape in [Shape::Cylinder, Shape::Torus] {
            let problem =
                Problem::new(Board::new(rows, cols).with_shape(shape), "king".parse().unwrap());
            // The checker holds both the placement and the bound against the rules.
            crate::dominate(&problem, &Domination::default(), budget)
                .unwrap()
                .certificate(1 << 20, budget)
                .unwrap();
        }
    }
}

#[test]
fn queens_round_a_square_cylinder() {
    for side in 1..=10 {
        let board = Board::new(side, side).with_shape(Shape::Cylinder);
        assert_agrees(&Problem::new(board, "queen".parse().unwrap()), Question::Max);
    }
}

#[test]
fn pieces_with_long_steps() {
    for (rows, cols, piece) in
        [(13, 12, "D"), (11, 17, "DA"), (14, 13, "H"), (2, 83, "HH"), (13, 13, "(2,4)")]
    {
        let problem = Problem::new(Board::new(rows, cols), piece.parse().unwrap());
        assert_agrees(&problem, Question::Dominate(Domination::default()));
    }
    assert_agrees(&Problem::new(Board::new(101, 103), "DD".parse().unwrap()), Question::Max);
}

#[test]
fn a_few_marks() {
    let mut rng = seeded(1);
    for _ in 0..40 {
        let (rows, cols, shape) = (
            rng.random_range(4..=5),
            rng.random_range(39..=43),
            *[Shape::Plane, Shape::Cylinder].choose(&mut rng).unwrap(),
        );
        let mut board = Board::new(rows.into(), cols.into()).with_shape(shape);
        for mark in [Cell::Hole, Cell::Wall, Cell::Placed]
            .into_iter()
            .filter(|_| rng.random())
            .collect::<Vec<_>>()
        {
            board
                .set(Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols)), mark)
                .unwrap();
        }
        let question =
            if rng.random() { Question::Max } else { Question::Dominate(Domination::default()) };
        assert_agrees(&Problem::new(board, "king".parse().unwrap()), question);
    }
}

#[test]
fn holes_never_save_more_guards_than_the_bound_allows() {
    let (mut rng, question, mut met) = (seeded(2), Question::Dominate(Domination::default()), 0);
    for _ in 0..400 {
        let (rows, cols) = (rng.random_range(1..=5), rng.random_range(1..=5));
        let mut board = Board::new(rows.into(), cols.into());
        let piece: crate::Piece =
            ["rook", "rook", "king", "queen"].choose(&mut rng).unwrap().parse().unwrap();
        let theorem =
            Theorem::bounding(&Problem::new(board.clone(), piece.clone()), &question).unwrap();
        for _ in 0..rng.random_range(1..=rows * cols) {
            board
                .set(
                    Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols)),
                    Cell::Hole,
                )
                .unwrap();
        }
        let fewest =
            by_engine(&Problem::new(board.clone(), piece), question.clone(), &one_thread());
        assert!(theorem.bound(&board) <= *fewest.value().unwrap(), "{board:?}");
        met += usize::from(theorem.bound(&board) == *fewest.value().unwrap());
    }
    assert!(met > 100, "{met}");
}
