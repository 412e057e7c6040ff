//! The theorems against the search, and their placements against the rules.

use super::*;
use crate::rectangle::theorems::Theorem;
use crate::{Shape, Size};

fn searched(problem: &Problem, variant: &Domination) -> Option<u64> {
    value(&by_engine(problem, Question::Dominate(variant.clone()), &one_thread()))
}

#[test]
fn kings_rooks_and_bishops_agree_with_the_search() {
    let kings = (0..=10).flat_map(|rows| (0..=10).map(move |cols| plain(rows, cols, "king")));
    let rooks = [Shape::Plane, Shape::Cylinder, Shape::Torus].into_iter().flat_map(|shape| {
        let board = move |index: u64| Board::new(index / 6 + 1, index % 6 + 1).with_shape(shape);
        (0..30).map(move |index| Problem::new(board(index), "rook".parse().unwrap()))
    });
    for problem in kings.chain(rooks).chain((1..=9).map(|side| plain(side, side, "bishop"))) {
        for variant in [Domination::default(), Domination::default().independent()] {
            let fewest = dominate(&problem, &variant, &one_thread()).unwrap();
            assert_eq!(
                (fewest.method(), value(&fewest)),
                ("theorem", searched(&problem, &variant))
            );
            certified(&fewest);
        }
    }
}

#[test]
fn large_boards_are_certified_without_a_search() {
    let has_veripb = veripb::is_installed("domination's theorems");
    for piece in ["king", "rook", "bishop"] {
        for side in [5, 6, 60, 61] {
            let fewest =
                dominate(&plain(side, side, piece), &Domination::default(), &one_thread()).unwrap();
            let certificate = certified(&fewest);
            if has_veripb && side < 10 {
                veripb::assert_verifies(&certificate, value(&fewest));
            }
        }
    }
}

#[test]
fn the_bound_for_queens_holds_and_is_sometimes_met() {
    let (variant, mut met) = (Domination::default(), 0);
    for (rows, cols) in
        (1..=8).flat_map(|rows| (1..=13).map(move |cols| (rows, cols))).chain([(11, 11)])
    {
        let problem = plain(rows, cols, "queen");
        let theorem = Theorem::bounding(&problem, &Question::Dominate(variant.clone())).unwrap();
        let bound = theorem.value(problem.board().size()).try_into().unwrap();
        let truth = searched(&problem, &variant);
        assert!(Some(bound) <= truth, "{rows}x{cols}");
        met += usize::from(Some(bound) == truth);
    }
    assert!(met > 30, "{met}");
}

#[test]
fn the_wazirs_of_the_construction_guard_every_square() {
    for (rows, cols) in
        (16..=27).flat_map(|rows| (16..=27).map(move |cols| (rows, cols))).chain([(203, 101)])
    {
        let fewest =
            dominate(&plain(rows, cols, "wazir"), &Domination::default(), &one_thread()).unwrap();
        let placement = fewest.placement(&one_thread()).unwrap();
        assert_eq!(placement.len() as u64, (rows + 2) * (cols + 2) / 5 - 4);
        assert!(placement.is_sorted_by(|a, b| a < b));
        assert!(placement.iter().all(|&square| fewest.problem().board().get(square).is_some()));
        for (r, c) in (1..=rows as u32).flat_map(|row| (1..=cols as u32).map(move |col| (row, col)))
        {
            let cross = [(r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
            assert!(
                cross.iter().any(|&(r, c)| placement.binary_search(&Square::new(r, c)).is_ok())
            );
        }
    }
}

#[test]
fn the_search_confirms_the_wazirs_at_the_first_sizes() {
    for (rows, cols) in [(16, 16), (16, 17)] {
        let (problem, variant) = (plain(rows, cols, "wazir"), Domination::default());
        let by_theorem = dominate(&problem, &variant, &one_thread()).unwrap();
        assert_eq!(
            (by_theorem.method(), value(&by_theorem)),
            ("theorem", searched(&problem, &variant))
        );
    }
}

#[test]
fn theorems_answer_boards_too_large_to_list() {
    let side = crate::BigUint::from(10u8).pow(30);
    let board = Board::from(Size { rows: side.clone(), cols: side.clone() });
    let third = (&side + 2u8) / 3u8;
    let wazirs = (&side + 2u8).pow(2) / 5u8 - 4u8;
    for (piece, expected, credit) in [
        ("K", &third * &third, "blocks of 3x3"),
        ("R", side.clone(), "Yaglom"),
        ("B", side, "Yaglom"),
        ("W", wazirs, "Pinlou"),
    ] {
        let problem = Problem::new(board.clone(), piece.parse().unwrap());
        let fewest = dominate(&problem, &Domination::default(), &one_thread()).unwrap();
        assert_eq!(fewest.value(), Some(&expected));
        assert!(crate::render::explanation(&fewest, &one_thread()).unwrap().contains(credit));
    }
}
