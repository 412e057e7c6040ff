//! What the search for a maximum promises about proofs, threads, stops and memory.

use rand::Rng as _;

use super::{by_engine, cancelled_after};
use crate::testing::{certified, random_piece, random_problem, seeded, veripb};
use crate::{Board, Budget, Cell, ErrorKind, Problem, Question, Shape, Square, max};

fn plain(side: u64, shape: Shape, piece: &str) -> Problem {
    Problem::new(Board::new(side, side).with_shape(shape), piece.parse().unwrap())
}

fn holed(rows: u32, cols: u32, piece: &str) -> Problem {
    let (mut rng, mut board) = (seeded(9), Board::new(rows.into(), cols.into()));
    for _ in 0..rows * cols / 10 {
        let square = Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols));
        board.set(square, Cell::Hole).unwrap();
    }
    Problem::new(board, piece.parse().unwrap())
}

/// Problems whose linear program leaves a gap, on boards with many symmetries.
fn gapped() -> [Problem; 5] {
    let torus = |side, piece| plain(side, Shape::Torus, piece);
    [
        torus(7, "N"),
        torus(6, "Q"),
        torus(7, "FD"),
        plain(6, Shape::Cylinder, "QN"),
        plain(7, Shape::Plane, "QN"),
    ]
}

/// A recorded search uses no symmetry, so its certificate checks the search that does.
#[test]
fn symmetric_boards_have_certificates() {
    let mut rng = seeded(6);
    for _ in 0..60 {
        let shape = [Shape::Cylinder, Shape::Torus][rng.random_range(0..2)];
        let board = Board::new(rng.random_range(6..=9), rng.random_range(6..=9)).with_shape(shape);
        let problem = Problem::new(board, random_piece(&mut rng));
        certified(&by_engine(&problem, Question::Max, &Budget::default()));
    }
}

#[test]
fn every_kind_of_step_is_written_and_accepted() {
    let (mut rng, has_veripb) = (seeded(7), veripb::is_installed("the search's proofs"));
    let random = (0..25)
        .map(|_| random_problem(&mut rng, 7))
        .filter(|problem| max(problem, &Budget::default()).is_ok());
    let mut written = String::new();
    for problem in random.chain(gapped()).chain([
        holed(4, 30, "NF"),
        plain(9, Shape::Torus, "N"),
        plain(11, Shape::Torus, "N"),
    ]) {
        let optimum = by_engine(&problem, Question::Max, &Budget::default());
        let certificate = certified(&optimum);
        if has_veripb {
            veripb::assert_verifies(
                &certificate,
                optimum.value().map(|value| value.try_into().unwrap()),
            );
        }
        written += std::str::from_utf8(&certificate).unwrap();
    }
    for word in ["\ndrop ", " clique ", " depth 2 ", " branch ", " given ", " rest "] {
        assert!(written.contains(word), "no proof used `{word}`");
    }
}

#[test]
fn a_long_narrow_board_is_swept() {
    let optimum = max(&holed(5, 800, "NF"), &Budget::default()).unwrap();
    assert_eq!(optimum.method(), "frontier sweep");
    certified(&optimum);
}

#[test]
fn threads_change_neither_placement_nor_certificate() {
    for problem in [plain(11, Shape::Torus, "N"), plain(13, Shape::Plane, "NN"), holed(30, 30, "K")]
    {
        let outputs = [1, 2, 5].map(|threads| {
            let budget = Budget::default().with_threads(threads);
            let mut certificate = Vec::new();
            max(&problem, &budget).unwrap().write_certificate(&mut certificate, &budget).unwrap();
            certificate
        });
        assert!(outputs[0] == outputs[1] && outputs[0] == outputs[2], "{problem:?}");
    }
}

#[test]
fn a_stop_at_any_moment_gives_true_bounds() {
    for problem in [
        plain(11, Shape::Torus, "N"),
        plain(9, Shape::Plane, "QN"),
        holed(24, 24, "WD"),
        holed(4, 900, "NF"),
    ] {
        let exact = max(&problem, &Budget::default()).unwrap().value().unwrap().clone();
        let mut stops = 0;
        for polls in (0..24).map(|power| 1.5f64.powi(power) as usize - 1) {
            let optimum = max(&problem, &cancelled_after(polls)).unwrap();
            let (lower, upper) = optimum.bounds().unwrap();
            assert!(*lower <= exact && exact <= *upper);
            assert_eq!(optimum.is_proved(), lower == upper);
            assert_eq!(*lower, optimum.placement(&Budget::default()).unwrap().len().into());
            stops += u32::from(optimum.value().is_none());
        }
        assert!(stops > 0);
    }
}

#[test]
fn too_little_memory_is_refused_with_the_size_that_fits() {
    let budget = Budget::default().with_memory(40 << 20);
    let holed = |side| {
        let mut board = crate::Board::new(side, side);
        board.set(crate::Square::new(2, 2), crate::Cell::Hole).unwrap();
        crate::Problem::new(board, "KN".parse().unwrap())
    };
    let error = max(&holed(300), &budget).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    let side = error.to_string().rsplit('x').next().unwrap().parse().unwrap();
    assert!(max(&holed(side), &budget).unwrap().is_proved());
}

#[test]
fn riders_need_no_list_of_their_conflicts() {
    let budget = Budget::default().with_memory(8 << 20);
    let optimum = max(&holed(300, 300, "QN"), &budget).unwrap();
    assert_eq!(optimum.to_string(), "300");
    certified(&optimum);
}

/// A190394, the most nightriders on an n×n board.
#[test]
fn nightriders_match_the_published_terms() {
    let published = [1, 4, 5, 8, 10, 16, 17, 20, 21, 24, 26, 32, 33, 36, 39, 42];
    for (side, term) in (1..).zip(published) {
        let optimum = max(&plain(side, Shape::Plane, "NN"), &Budget::default()).unwrap();
        assert_eq!(optimum.to_string(), term.to_string());
        certified(&optimum);
    }
}
