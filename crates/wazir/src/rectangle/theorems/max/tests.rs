use super::*;
use crate::solve::by_engine;
use crate::testing::{Rules, certified, most_by_brute_force, veripb};
use crate::{Board, Budget, ErrorKind, Optimum, Piece, Question, Shape, Square, max, render};

const PIECES: [&str; 7] = ["W", "F", "K", "N", "R", "B", "Q"];
const SHAPES: [Shape; 3] = [Shape::Plane, Shape::Cylinder, Shape::Torus];

fn plain(piece: &str, shape: Shape, rows: u64, cols: u64) -> Problem {
    Problem::new(Board::new(rows, cols).with_shape(shape), piece.parse().unwrap())
}

/// The answer to each problem with these sides that a theorem settles.
fn settled(sides: &[u64]) -> Vec<Optimum> {
    let mut answers = Vec::new();
    for (piece, shape) in PIECES.iter().flat_map(|piece| SHAPES.map(|shape| (piece, shape))) {
        for (&rows, &cols) in sides.iter().flat_map(|rows| sides.iter().map(move |c| (rows, c))) {
            let problem = plain(piece, shape, rows, cols);
            answers.extend(find(&problem).map(|_| max(&problem, &Budget::default()).unwrap()));
        }
    }
    assert!(answers.len() > 15 * sides.len().pow(2));
    answers
}

fn kind(optimum: &Optimum) -> (Classic, crate::optimum::Surface) {
    find(optimum.problem()).map(|theorem| (theorem.piece, theorem.shape)).unwrap()
}

/// Whether only a search can prove the bound.
fn needs_search(optimum: &Optimum) -> bool {
    kind(optimum) == (Classic::Queen, crate::optimum::Surface::Torus)
        && optimum.value().unwrap() + 2u8 == optimum.problem().board().size().rows
}

fn explained(piece: &str, shape: Shape, rows: u64, cols: u64) -> String {
    let optimum = max(&plain(piece, shape, rows, cols), &Budget::default()).unwrap();
    let text = render::explanation(&optimum, &Budget::default()).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn values_and_placements_agree_with_brute_force() {
    for optimum in settled(&[0, 1, 2, 3, 4, 5, 6]) {
        let (problem, rules) = (optimum.problem(), Rules::new(optimum.problem()));
        let most = most_by_brute_force(problem).unwrap();
        assert_eq!(optimum.value(), Some(&most.into()), "{problem:?}");
        let pieces = rules.mask(&optimum.placement(&Budget::default()).unwrap());
        assert!(rules.is_peaceful(pieces) && u64::from(pieces.count_ones()) == most, "{problem:?}");
    }
}

#[test]
fn values_agree_with_the_engines() {
    let budget = Budget::default().with_threads(1);
    for optimum in settled(&[1, 2, 3, 4, 7, 8, 9]) {
        let found = by_engine(optimum.problem(), &Question::Max, None, u64::MAX, &budget).unwrap();
        assert_ne!(found.method(), optimum.method());
        assert_eq!(found.value(), optimum.value(), "{:?}", optimum.problem());
    }
}

#[test]
fn certificates_prove_the_values_and_the_placements() {
    let sides = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 22, 43];
    for optimum in settled(&sides) {
        if !needs_search(&optimum) || optimum.problem().board().size().rows < 9u8.into() {
            certified(&optimum);
        }
    }
}

#[test]
fn veripb_verifies_each_kind_of_cover() {
    if veripb::is_installed("veripb_verifies_each_kind_of_cover") {
        for optimum in settled(&[0, 4, 5]) {
            let answer = optimum.value().and_then(ToPrimitive::to_u64);
            veripb::assert_verifies(&certified(&optimum), answer);
        }
    }
}

/// Listing a placement checks its number of pieces and their conflicts.
#[track_caller]
fn assert_lists(piece: &str, shape: Shape, rows: u64, cols: u64) {
    let optimum = max(&plain(piece, shape, rows, cols), &Budget::default()).unwrap();
    let listed = optimum.placement(&Budget::default()).map(|squares| squares.len().into());
    assert_eq!(listed.as_ref(), Ok(optimum.value().unwrap()), "{piece} {rows}x{cols}");
}

#[test]
fn queens_are_constructed_for_every_side() {
    for side in (1..=400).chain(99_996..100_008).chain([1_000_000]) {
        assert_lists("Q", Shape::Plane, side, side);
        assert_lists("Q", Shape::Torus, side, side);
    }
}

#[test]
fn queens_on_a_torus_are_peaceful_square_by_square() {
    let budget = Budget::default();
    for side in 1..=72 {
        let problem = plain("Q", Shape::Torus, side, side);
        let grid = problem.board().grid(&budget).unwrap();
        let mut occupied = vec![false; grid.area()];
        queens::on_torus(side).for_each(|(row, col)| occupied[(row * side + col) as usize] = true);
        assert_eq!(grid.find_conflict(problem.piece(), &occupied), None, "{side}");
    }
}

#[test]
fn the_harder_constructions_hold_on_many_sizes() {
    for (rows, cols) in (1..=61).flat_map(|rows| (1..=61).map(move |cols| (rows, cols))) {
        assert_lists("K", Shape::Torus, rows, cols);
        assert_lists("W", Shape::Torus, rows, cols);
        assert_lists("B", Shape::Plane, rows, cols);
        assert_lists("Q", Shape::Plane, rows, cols);
    }
    assert_lists("K", Shape::Torus, 1001, 1001);
    assert_lists("R", Shape::Plane, 3, 4_000_000_000);
}

#[test]
fn an_illegal_construction_is_caught() {
    for (piece, shape, second, is_legal) in [
        ("Q", Shape::Plane, (2, 3), true),
        ("Q", Shape::Plane, (2, 6), true),
        ("Q", Shape::Torus, (2, 6), false),
        ("Q", Shape::Plane, (3, 3), false),
        ("R", Shape::Plane, (1, 4), false),
        ("R", Shape::Plane, (4, 1), false),
        ("R", Shape::Plane, (2, 7), false),
        ("B", Shape::Cylinder, (3, 5), false),
        ("K", Shape::Plane, (6, 6), true),
        ("K", Shape::Torus, (6, 6), false),
        ("W", Shape::Plane, (1, 1), false),
    ] {
        let problem = plain(piece, shape, 6, 6);
        let squares = [Square::new(1, 1), Square::new(second.0, second.1)];
        let outcome =
            legality::confirm(&find(&problem).unwrap(), &problem, &squares, &Budget::default());
        assert_eq!(outcome.is_ok(), is_legal, "{piece} {shape:?} {second:?}");
    }
}

#[test]
fn queens_on_a_large_torus_have_a_certificate_for_every_remainder() {
    let budget = Budget::default();
    for (side, shape) in (17..=40).map(|side| (side, Shape::Torus)).chain([(18, Shape::Cylinder)]) {
        let (optimum, mut text) = (max(&plain("Q", shape, side, side), &budget).unwrap(), vec![]);
        optimum.write_certificate(&mut text, &budget).unwrap();
        let checked = crate::check(&text[..], &budget).unwrap().answer.unwrap();
        assert_eq!(checked.to_string(), optimum.to_string());
    }
}

#[test]
fn sides_of_hundreds_of_digits_are_exact() {
    let side = BigUint::from(10u8).pow(300) + 1u8;
    let board = Board::from(Size { rows: side.clone(), cols: side });
    let most = max(&Problem::new(board, Piece::wazir()), &Budget::default()).unwrap();
    assert_eq!(most.to_string(), format!("5{}1{}1", "0".repeat(298), "0".repeat(299)));
    assert_eq!(most.placement(&Budget::default()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_piece_gets_its_theorem_by_its_conflicts_and_only_on_a_plain_board() {
    for piece in ["(0,1)", "frW", "fF", "fhN", "WF", "RB"] {
        assert!(find(&plain(piece, Shape::Plane, 9, 9)).is_some(), "{piece}");
    }
    for piece in ["fW", "R7", "C", "QN"] {
        assert!(find(&plain(piece, Shape::Plane, 9, 9)).is_none(), "{piece}");
    }
    assert!(find(&Problem::new("..\n.x".parse().unwrap(), Piece::wazir())).is_none());
}

#[test]
fn every_argument_names_its_own_answer() {
    for optimum in settled(&[1, 2, 3, 4, 5, 41, 42, 43, 44]) {
        let text = render::explanation(&optimum, &Budget::default()).unwrap().replace('\n', " ");
        assert!(text.contains(&format!("room for at most {optimum} ")), "{text}");
    }
}

#[test]
fn arguments_give_the_figures_of_their_board() {
    use Shape::{Cylinder, Plane, Torus};
    for (piece, shape, rows, cols, phrase) in [
        ("W", Plane, 5, 5, "12 dominoes and leaves 1 single square"),
        ("W", Plane, 5, 5, "the most is ⌈mn/2⌉"),
        ("W", Cylinder, 4, 5, "ring of 5 squares"),
        ("W", Torus, 2, 5, "ignore that join"),
        ("F", Cylinder, 6, 1, "a ferz attacks just as a wazir does"),
        ("K", Torus, 5, 5, "hold 10 at most in all"),
        ("N", Plane, 2, 41, "10 blocks of 2x4"),
        ("N", Plane, 41, 2, "1 block of 1x2"),
        ("B", Plane, 42, 44, "only 42 of the diagonals"),
        ("Q", Torus, 12, 12, "rules out 11 too"),
        ("Q", Torus, 14, 14, "3 times 7 is odd"),
        ("Q", Torus, 15, 15, "since 3 divides 15"),
    ] {
        let text = explained(piece, shape, rows, cols);
        assert!(text.contains(phrase), "{text}");
    }
}

/// The pairing that the argument for ferzes on a plane describes in words.
#[test]
fn the_pairs_of_ferzes_are_disjoint_and_on_the_board() {
    for optimum in settled(&[1, 2, 3, 4, 5, 8, 9, 15]) {
        if kind(&optimum) != (Classic::Ferz, crate::optimum::Surface::Plane) {
            continue;
        }
        let sides = optimum.problem().board().size().sides().unwrap();
        let (m, n) = find(optimum.problem()).unwrap().turn(sides);
        let mut partners = std::collections::HashSet::new();
        for (row, col) in (2..=m).step_by(2).flat_map(|row| (1..=n).map(move |col| (row, col))) {
            let partner = match n % 2 {
                0 => (row - 1, if col % 2 == 1 { col + 1 } else { col - 1 }),
                _ if col < row => (row + 1, col + 1),
                _ => (row - 1, col - 1),
            };
            assert!((1..=m).contains(&partner.0) && (1..=n).contains(&partner.1), "{sides:?}");
            assert!(partners.insert(partner), "{sides:?}");
        }
    }
}
