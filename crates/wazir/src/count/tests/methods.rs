//! Each method by itself, in both its orders, whether or not a plan would pick it.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::{budget, count_by, random_board, random_query, random_shape};
use crate::count::methods::{Offer, on_board, on_region};
use crate::count::{Method, Pieces, Query};
use crate::geometry::Symmetry;
use crate::job::Job;
use crate::query::Fold;
use crate::rectangle::clusters;
use crate::testing::{Rng, random_piece, seeded};
use crate::{Board, Cell, Problem, Square};

/// Runs all quick offers on the placements that one symmetry fixes. Notes which had a rival.
fn compare(query: &Query, rng: &mut Rng, compared: &mut BTreeMap<Method, usize>) {
    let budget = &budget();
    let moduli = [
        None,
        None,
        Some(BigUint::from(101u32)),
        Some(BigUint::from(6u32)),
        Some(BigUint::from(10u32).pow(20)),
    ];
    let Ok(query) = query.simplified() else { return };
    let Some(task) = query.task(moduli.choose(rng).unwrap().clone()).unwrap() else { return };
    let Ok(group) = query.clone().distinct().classes(budget) else { return };
    let symmetry = if rng.random_bool(0.5) { Fold::IDENTITY } else { group.choose(rng).unwrap().0 };
    let Ok(region) = query.region(symmetry, &task, budget) else { return };
    let mut jobs = on_board(&query, symmetry, &task, budget).unwrap();
    jobs.extend(on_region(region, true, budget).unwrap());
    jobs.retain(|Offer { job, .. }| job.seconds < 0.01 && job.bytes.is_finite());
    let run = |Offer { method, job }: &Offer, again| {
        let mut counts = count_by(job, &task, again, 0.02)?;
        if let Some(size) = task.only {
            counts.terms = vec![counts.term(size)];
        }
        let is_one_number = task.only.is_some() || task.ring.keep == crate::sweep::Keep::Total;
        if let Some(modulus) = task.ring.modulus.as_ref().filter(|_| is_one_number) {
            counts.terms = vec![counts.term(0) % modulus];
        }
        Some((*method, counts))
    };
    let results: Vec<_> =
        jobs.iter().flat_map(|job| [run(job, false), run(job, true)]).flatten().collect();
    for (method, counts) in &results {
        assert_eq!(*counts, results[0].1, "{method} and {}: {query:?} {symmetry:?}", results[0].0);
        *compared.entry(*method).or_default() +=
            usize::from(results.iter().any(|(m, _)| m != method));
    }
}

#[test]
fn methods_agree_on_small_boards() {
    let (mut rng, mut compared) = (seeded(3), BTreeMap::new());
    for _ in 0..1500 {
        let board = random_board(&mut rng, 6);
        compare(&random_query(&mut rng, board), &mut rng, &mut compared);
    }
    for method in [Method::Clusters, Method::Sweep, Method::Search] {
        assert!(compared[&method] > 300, "{compared:?}");
    }
}

#[test]
fn formulas_agree_with_the_general_methods() {
    let (mut rng, mut compared) = (seeded(4), BTreeMap::new());
    for _ in 0..600 {
        let piece =
            ["rook", "rook", "bishop", "RD", "fRrR"].choose(&mut rng).unwrap().parse().unwrap();
        let query = Query::new(Problem::new(random_board(&mut rng, 9), piece));
        let query = if rng.random_bool(0.15) { query.maximal() } else { query };
        compare(&query.with_pieces(super::random_pieces(&mut rng)), &mut rng, &mut compared);
    }
    assert!(
        compared[&Method::Formula] > 200 && compared[&Method::NestedLines] > 200,
        "{compared:?}"
    );
}

#[test]
fn recurrences_agree_with_the_sweep() {
    let (mut rng, mut compared) = (seeded(5), BTreeMap::new());
    for _ in 0..300 {
        let (narrow, long) = (rng.random_range(1..=3), rng.random_range(32..=70));
        let (rows, cols) = if rng.random_bool(0.5) { (narrow, long) } else { (long, narrow) };
        let board = Board::new(rows, cols).with_shape(random_shape(&mut rng));
        compare(&random_query(&mut rng, board), &mut rng, &mut compared);
    }
    assert!(compared[&Method::LinearRecurrence] > 75, "{compared:?}");
}

#[test]
fn clusters_on_plain_boards_agree_with_those_on_listed_ones() {
    let (mut rng, mut extrapolated) = (seeded(6), 0);
    for _ in 0..150 {
        let rows = rng.random_range(1..=45);
        let cols = if rng.random_bool(0.6) { rows } else { rng.random_range(1..=45) };
        let board = Board::new(rows, cols).with_shape(random_shape(&mut rng));
        let pieces = Pieces::Exactly(rng.random_range(1..=4u32).into());
        let query = Query::new(Problem::new(board, random_piece(&mut rng))).with_pieces(pieces);
        let budget = &budget();
        let Some(task) = query.task(None).unwrap() else { continue };
        for (symmetry, _) in Symmetry::classes(&query.turns()) {
            let plain = clusters::on_board(&query, symmetry, &task, budget).unwrap();
            let Some(plain) = plain else { continue };
            let region = query.region(Fold::Turn(symmetry), &task, budget).unwrap();
            let listed = clusters::on_region(&region.into(), 0.0, budget).unwrap().unwrap();
            if listed.seconds < 0.02 {
                let run = |job: &Job, again| count_by(job, &task, again, 0.0).unwrap();
                let expected = run(&listed, false);
                assert_eq!(
                    [run(&plain, false), run(&plain, true)],
                    [expected.clone(), expected],
                    "{query:?}"
                );
                extrapolated += usize::from(symmetry != Symmetry::IDENTITY);
            }
        }
    }
    assert!(extrapolated > 50, "{extrapolated}");
}

/// A plane board of up to these sides, with a few holes and perhaps a placed piece.
fn nearly_plain(rng: &mut Rng, sides: std::ops::RangeInclusive<u32>) -> Board {
    let (rows, cols) = (rng.random_range(sides.clone()), rng.random_range(sides));
    let mut board = Board::new(rows.into(), cols.into());
    let marks = (0..rng.random_range(0..=6))
        .map(|_| Cell::Hole)
        .chain(rng.random_bool(0.3).then_some(Cell::Placed));
    for mark in Vec::from_iter(marks) {
        board
            .set(Square::new(rng.random_range(1..=rows), rng.random_range(1..=cols)), mark)
            .unwrap();
    }
    board
}

#[test]
fn special_methods_agree_on_nearly_plain_boards() {
    let (mut rng, mut compared) = (seeded(7), BTreeMap::new());
    for round in 0..750 {
        let (pieces, sides, numbers): (&[_], _, _) = match round % 3 {
            0 => (&["queen", "queen", "amazon"], 4..=8, [Pieces::Most, Pieces::ShorterSide]),
            1 => (&["rook", "bishop"], 2..=7, [Pieces::Each, super::random_pieces(&mut rng)]),
            _ => (
                &["wazir", "wazir", "knight"],
                6..=11,
                [Pieces::Most, Pieces::Exactly(40u8.into())],
            ),
        };
        let problem = Problem::new(
            nearly_plain(&mut rng, sides),
            pieces.choose(&mut rng).unwrap().parse().unwrap(),
        );
        compare(
            &Query::new(problem).with_pieces(numbers.choose(&mut rng).unwrap().clone()),
            &mut rng,
            &mut compared,
        );
    }
    for method in [Method::Halves, Method::Formula, Method::Dominoes] {
        assert!(compared[&method] > 60, "{compared:?}");
    }
}

#[test]
fn formulas_for_guards_agree_with_the_general_methods() {
    let (mut rng, mut compared) = (seeded(8), BTreeMap::new());
    for _ in 0..600 {
        let (rows, cols) = (rng.random_range(1..=4u64), rng.random_range(1..=4u64));
        let pieces = match rng.random() {
            true => Pieces::Exactly((rows * cols).saturating_sub(rng.random_range(0..6)).into()),
            false => super::random_pieces(&mut rng),
        };
        let piece = if rng.random() { "rook".parse().unwrap() } else { random_piece(&mut rng) };
        let query = Query::new(Problem::new(
            Board::new(rows, cols).with_shape(random_shape(&mut rng)),
            piece,
        ));
        compare(&query.dominating(Default::default()).with_pieces(pieces), &mut rng, &mut compared);
    }
    assert!(compared[&Method::Formula] > 100 && compared[&Method::Bound] > 100, "{compared:?}");
}

#[test]
fn clusters_of_armies_agree_with_the_search() {
    let (mut rng, mut compared) = (seeded(9), BTreeMap::new());
    for _ in 0..500 {
        let kinds = Vec::from_iter(
            (0..rng.random_range(2..=3))
                .map(|_| (random_piece(&mut rng), rng.random_range(1..=2u8).into())),
        );
        let board = Board::new(rng.random_range(1..=10), rng.random_range(1..=10))
            .with_shape(random_shape(&mut rng));
        compare(
            &Query::army(board, crate::count::Army::new(kinds).unwrap()),
            &mut rng,
            &mut compared,
        );
    }
    assert!(compared[&Method::Clusters] > 60, "{compared:?}");
}

#[test]
fn riders_on_two_families_of_lines_agree_with_the_general_methods() {
    let (mut rng, mut compared) = (seeded(8), BTreeMap::new());
    for _ in 0..150 {
        let mut board = nearly_plain(&mut rng, 3..=8).with_shape(random_shape(&mut rng));
        board.set(Square::new(2, 3), *[Cell::Free, Cell::Wall].choose(&mut rng).unwrap()).unwrap();
        let piece = ["rook", "bishop", "bishop"].choose(&mut rng).unwrap().parse().unwrap();
        let query = Query::new(Problem::new(board, piece));
        let query = match rng.random_bool(0.4) {
            true => {
                query.dominating(Default::default()).with_pieces(super::random_pieces(&mut rng))
            }
            false => query.with_pieces(Pieces::Exactly(rng.random_range(0..=6u32).into())),
        };
        if query.model(&budget()).is_ok() {
            compare(&query, &mut rng, &mut compared);
        }
    }
    assert!(
        compared[&Method::SharedLines] > 12 && compared[&Method::Unguarded] > 12,
        "{compared:?}"
    );
}

#[test]
fn patterns_with_tangled_cycles_are_counted() {
    let mut board = Board::new(9, 9);
    (1..=2).for_each(|line| board.set(Square::new(line, line), Cell::Hole).unwrap());
    let rooks = Query::new(Problem::new(board, "rook".parse().unwrap()));
    let region = super::region(&rooks.with_pieces(Pieces::Exactly(8u8.into())));
    let (task, offers) = (region.task.clone(), on_region(region, true, &budget()).unwrap());
    let [shared, formula] = [Method::SharedLines, Method::Formula].map(|method| {
        let offer = offers.iter().find(|offer| offer.method == method).unwrap();
        count_by(&offer.job, &task, false, 1.0)
    });
    assert_eq!(shared, formula);
}

#[test]
fn counts_from_the_top_agree_with_the_general_methods() {
    let (mut rng, mut compared) = (seeded(9), BTreeMap::new());
    for _ in 0..60 {
        let piece = ["wazir", "wazir", "king", "knight"].choose(&mut rng).unwrap().parse().unwrap();
        let (is_cover, shape) = (rng.random_bool(0.5), random_shape(&mut rng));
        let board = if is_cover {
            nearly_plain(&mut rng, 4..=6).with_shape(shape)
        } else {
            nearly_plain(&mut rng, 8..=10)
        };
        let problem = Problem::new(board, piece);
        let (query, top) = match is_cover {
            true => (
                Query::new(problem.clone()).dominating(Default::default()),
                problem.board().size().area(),
            ),
            false => {
                (Query::new(problem.clone()), crate::max(&problem, &budget()).unwrap().new_pieces())
            }
        };
        let pieces = top - rng.random_range(0..=if is_cover { 14u8 } else { 2 });
        compare(&query.with_pieces(Pieces::Exactly(pieces)), &mut rng, &mut compared);
    }
    assert!(compared[&Method::NearTop] > 3 && compared[&Method::Unguarded] > 8, "{compared:?}");
}

#[test]
fn fullest_rings_agree_with_the_general_methods() {
    let (mut rng, mut compared) = (seeded(10), BTreeMap::new());
    for _ in 0..60 {
        let shape = *[crate::Shape::Cylinder, crate::Shape::Torus].choose(&mut rng).unwrap();
        let mut board =
            Board::new(rng.random_range(10..=15), rng.random_range(5..=7)).with_shape(shape);
        for cell in [Cell::Hole, Cell::Hole, Cell::Placed].into_iter().take(rng.random_range(0..=3))
        {
            board
                .set(Square::new(rng.random_range(1..=10), rng.random_range(1..=5)), cell)
                .unwrap();
        }
        let query = Query::new(Problem::new(board, "wazir".parse().unwrap()));
        compare(&query.with_pieces(Pieces::Most), &mut rng, &mut compared);
    }
    assert!(compared[&Method::Rings] > 3, "{compared:?}");
}
