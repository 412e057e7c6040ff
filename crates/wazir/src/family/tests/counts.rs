//! Formulas of seeded random families, against single boards counted by the general methods.

use num_bigint::BigUint;
use rand::Rng as _;
use rand::seq::IndexedRandom;

use crate::count::tests::{count_by, general_jobs};
use crate::count::{Army, Method, Pieces, Query};
use crate::family::counts::prove;
use crate::family::{self, Batch, Formula, Sizes};
use crate::testing::{Rng, assert_refused, random_piece, seeded};
use crate::{Board, Budget, Domination, ErrorKind, Move, Piece, Problem, Shape, Size};

pub(super) fn budget() -> Budget {
    Budget::default().with_threads(1)
}

pub(super) fn of(piece: &str) -> Query {
    Query::new(Problem::new(Board::new(0, 0), piece.parse().unwrap()))
}

pub(super) fn exactly(piece: &str, pieces: u32) -> Query {
    of(piece).with_pieces(Pieces::Exactly(pieces.into()))
}

/// One or two short leaps or rides, which may be one-sided.
fn small_piece(rng: &mut Rng, rides: f64) -> Piece {
    let mut moves = Vec::new();
    for _ in 0..rng.random_range(1..=2) {
        let steps = (!rng.random_bool(rides)).then_some(1);
        let (a, b) = *[(0, 1), (0, 1), (1, 1), (1, 1), (0, 2), (1, 2), (2, 2)].choose(rng).unwrap();
        let ways = Move::all_ways(a, b, steps);
        let kept = if rng.random_bool(0.3) { 2 } else { 8 };
        moves.extend(ways.choose_multiple(rng, kept).copied());
    }
    Piece::new(moves).unwrap()
}

fn on_any_shape(rng: &mut Rng, piece: Piece) -> Query {
    let shape = *[Shape::Plane, Shape::Plane, Shape::Cylinder, Shape::Torus].choose(rng).unwrap();
    Query::new(Problem::new(Board::new(1, 1).with_shape(shape), piece))
}

/// The count by a method that knows no rows or columns, if that is quick.
fn by_model(query: &Query, size: Size) -> Option<BigUint> {
    let query = query.resized(size).simplified().unwrap();
    if query.distinct {
        // Only the plan adds up the symmetries.
        let estimate = query.estimate(&budget()).ok().filter(|cost| cost.seconds() < 0.005)?;
        let is_apart = estimate.methods().all(|method| method != Method::LinearRecurrence);
        return is_apart.then(|| query.count(&budget()).unwrap().values()[0].clone());
    }
    let Some(task) = query.task(None).unwrap() else { return Some(BigUint::ZERO) };
    let job = general_jobs(&query).into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
    let counts = count_by(&Some(job).filter(|job| job.seconds < 0.005)?, &task, false, 0.005)?;
    Some(counts.term(task.only.unwrap_or(0)))
}

/// Proves the formula if that is quick, and says by what, if it was held against all of `arguments`.
fn compare(sizes: &str, query: &Query, arguments: &[[u64; 2]]) -> Option<Method> {
    let sizes: Sizes = sizes.parse().unwrap();
    let (formula, method) = match prove(&sizes, &query.simplified().ok()?, 0.02, &budget()) {
        Err(error) if error.kind() == ErrorKind::Limit => return None,
        proved => proved.unwrap_or_else(|error| panic!("{error}: {sizes} {query:?}")),
    };
    for &[m, n] in arguments {
        let (size, value) =
            (sizes.size(m, n), formula.at([m.into(), n.into()], &budget()).unwrap());
        assert_eq!(value, Some(by_model(query, size.clone())?.into()), "{size} {query:?}");
    }
    Some(method)
}

#[test]
fn strips_agree_with_single_boards() {
    let (mut rng, mut compared) = (seeded(1), 0);
    for _ in 0..150 {
        let piece =
            if rng.random_bool(0.8) { small_piece(&mut rng, 0.2) } else { random_piece(&mut rng) };
        let some = Pieces::Exactly(rng.random_range(0..5u32).into());
        let pieces = [Pieces::Any, Pieces::Most, Pieces::Fewest, some].choose(&mut rng).cloned();
        let query = on_any_shape(&mut rng, piece).with_pieces(pieces.unwrap());
        let variant = Domination {
            independent: rng.random_bool(0.3),
            total: rng.random_bool(0.3),
            targets: Vec::new(),
        };
        let troops = [(small_piece(&mut rng, 0.1), 2u32.into()), (Piece::wazir(), 1u32.into())];
        let mut query = match rng.random_range(0..7) {
            0 => query.maximal(),
            1 | 2 => query.dominating(variant),
            3 => Query::army(query.board, Army::new(troops).unwrap()),
            _ => query,
        };
        query.distinct = rng.random_bool(0.3);
        let (width, long) = (rng.random_range(1..=3), ["n", "n", "2n+1"].choose(&mut rng).unwrap());
        let sizes =
            if rng.random() { format!("{width}x{long}") } else { format!("{long}x{width}") };
        let lengths = [0, width, 7, rng.random_range(8..20), 22, 23, rng.random_range(24..60)];
        let method = compare(&sizes, &query, &lengths.map(|n| [0, n]));
        compared += usize::from(method == Some(Method::LinearRecurrence));
    }
    assert!(compared > 60, "{compared}");
}

#[test]
fn few_pieces_agree_with_single_boards() {
    let (mut rng, mut methods) = (seeded(2), Vec::new());
    for _ in 0..100 {
        let (piece, pieces) = (small_piece(&mut rng, 0.4), rng.random_range(1..=3u32));
        let mut query = on_any_shape(&mut rng, piece).with_pieces(Pieces::Exactly(pieces.into()));
        query.distinct = rng.random_bool(0.2);
        let sizes = ["n", "n", "mxn", "nx2n", "n+3xn", "9xn", "m+1x2n"].choose(&mut rng).unwrap();
        let arguments = [3, 3, 8, 8, 20, 30]
            .map(|end| [rng.random_range(0..end), end - rng.random_range(0..3)]);
        methods.extend(compare(sizes, &query, &arguments));
    }
    let uses = |method| methods.iter().filter(|&&used| used == method).count();
    assert!(uses(Method::Clusters) > 20 && uses(Method::Flats) > 5, "{methods:?}");
}

fn formula(sizes: &str, query: &Query) -> crate::Result<Formula> {
    family::count(&sizes.parse().unwrap(), query, &budget())
}

#[test]
fn refusals_say_what_is_in_reach() {
    let refusals = [
        ("n", of("W"), "from n = 0 the terms are 1, 2, 7, 63, 1234"),
        ("40xn", of("W"), "a strip as wide as 1"),
        ("n", exactly("Q", 9), "is in reach"),
        ("mxn", exactly("Q", 3), "ratio of the sides"),
    ];
    for (sizes, query, cause) in refusals {
        assert_refused(formula(sizes, &query), ErrorKind::Limit, cause);
    }
    assert_refused(formula("4xn", &of("W").modulo(7u32.into())), ErrorKind::Input, "modulus");
    assert_refused(
        formula("4xn", &of("W").with_pieces(Pieces::Each)),
        ErrorKind::Input,
        "one number",
    );
}

#[test]
fn a_batch_gives_the_counts_of_single_boards() {
    let (squares, strips) =
        ((0..140).map(|n| [n, n]), (0..70).chain([50, 5000, 71]).map(|n| [n, 3]));
    let (mut batch, sizes) = (Batch::default(), Vec::from_iter(squares.chain(strips)));
    let queries = [
        exactly("K", 2),
        exactly("Q", 2).modulo(10u32.into()),
        of("K"),
        of("W").modulo(10u32.into()),
    ];
    for (index, query) in queries.iter().enumerate() {
        for &[rows, cols] in &sizes[140 * (index / 2)..] {
            let query = query.resized(Size::new(rows, cols));
            assert_eq!(
                batch.count(&query, &budget()).unwrap().values(),
                query.count(&budget()).unwrap().values()
            );
            assert!(batch.has_formula() || ![139, 5000].contains(&rows), "{query:?}");
        }
    }
}
