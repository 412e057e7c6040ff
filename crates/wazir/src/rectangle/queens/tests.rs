//! The halves against a brute force, the general methods and published terms.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;
use rand::Rng as _;

use super::complements::Complements;
use super::engine::Engine;
use super::layout::{Join, Layout};
use super::sieve::Sieve;
use super::subsets::{Ranks, ascending};
use super::units::{Puzzle, Routes};
use super::{offer, offer_none, plane, torus};
use crate::count::tests::{Values, count_by, general_jobs};
use crate::count::{Method, Pieces, Query};
use crate::geometry::Symmetry;
use crate::job::{Cut, Cutting, Job, Round, Work};
use crate::testing::seeded;
use crate::{Board, Budget, ErrorKind, Piece, Problem, Progress, Shape};

fn query(piece: &str, side: usize, shape: Shape) -> Query {
    let board = Board::new(side as u64, side as u64).with_shape(shape);
    Query::new(Problem::new(board, piece.parse().unwrap())).with_pieces(Pieces::ShorterSide)
}

fn job(query: &Query) -> Option<Job> {
    let task = query.task(None).unwrap()?;
    [offer, offer_none]
        .iter()
        .find_map(|ask| ask(query, Symmetry::IDENTITY, &task, &Budget::default()).unwrap())
}

fn run(job: &Job, side: usize, again: bool) -> BigUint {
    let task = query("Q", side, Shape::Plane).task(None).unwrap().unwrap();
    count_by(job, &task, again, f64::INFINITY).unwrap().term(side)
}

fn round(routes: &Routes, again: bool) -> Round<'_> {
    let Ok(Cut::Round(round)) = routes.cut(&Cutting::first(1, again, &Budget::default())) else {
        panic!()
    };
    round
}

fn queens(side: usize) -> Layout {
    plane::layout(&vec![0; side], false).unwrap()
}

/// Extends a placement on the first rows of a plane board in every way.
fn brute(piece: &Piece, side: i32, placed: &mut Vec<i32>) -> u32 {
    let attacks = |down, right| {
        piece.moves().iter().any(|m| {
            let steps = m.steps.map_or(side, |steps| steps as i32);
            (-steps..=steps).any(|step| (step * m.down, step * m.right) == (down, right))
        })
    };
    if placed.len() == side as usize {
        return 1;
    }
    let mut count = 0;
    for column in 0..side {
        if !placed.iter().rev().zip(1..).any(|(other, apart)| attacks(apart, column - other)) {
            placed.push(column);
            count += brute(piece, side, placed);
            placed.pop();
        }
    }
    count
}

#[test]
fn both_routes_agree_with_a_brute_force() {
    for piece in ["Q", "QD", "QN", "QC", "QZ", "Q(1,4)", "Q(3,4)", "QNN", "QfhN", "Q(2,5)(1,6)"] {
        for side in 4..=9 {
            let job = job(&query(piece, side, Shape::Plane)).expect(piece);
            let expected = brute(&piece.parse().unwrap(), side as i32, &mut Vec::new());
            for again in [false, true] {
                assert_eq!(run(&job, side, again), expected.into(), "{piece} {side} {again}");
            }
        }
    }
}

#[test]
fn every_shape_agrees_with_the_general_methods() {
    let wrapped =
        [Shape::Cylinder, Shape::Torus].map(|shape| (4..=11).map(move |n| ("Q", n, shape)));
    let plane =
        ["QN", "QC", "QZ", "Q(1,4)"].map(|piece| (10..=11).map(move |n| (piece, n, Shape::Plane)));
    for (piece, side, shape) in wrapped.into_iter().flatten().chain(plane.into_iter().flatten()) {
        let query = query(piece, side, shape);
        let best = general_jobs(&query).into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let (ours, expected) = (job(&query).unwrap(), run(&best.unwrap(), side, false));
        for again in [false, true] {
            assert_eq!(run(&ours, side, again), expected, "{piece} {side} {shape:?} {again}");
        }
    }
}

/// A000170, A002562, A051223 and A051906.
#[test]
fn published_terms_come_from_the_halves() {
    let budget = &Budget::default();
    for (query, expected) in [
        (query("queen", 13, Shape::Plane), "73712"),
        (query("RB", 14, Shape::Plane).with_pieces(Pieces::Most), "365596"),
        (query("queen", 13, Shape::Plane).distinct(), "9233"),
        (query("queen", 12, Shape::Plane).maximal().modulo(1000u32.into()), "200"),
        (query("amazon", 14, Shape::Plane).with_pieces(Pieces::Most), "5180"),
        (query("queen", 13, Shape::Torus).with_pieces(Pieces::Most), "4524"),
    ] {
        let count = query.count(budget).unwrap();
        assert_eq!(count.to_string(), expected);
        assert!(count.methods().any(|method| method == Method::Halves), "{query:?}");
    }
    let none = query("amazon", 1_000_000, Shape::Torus).count(budget).unwrap();
    assert_eq!(none.to_string(), "0");
}

#[test]
fn other_questions_get_no_offer() {
    for piece in ["R", "RN", "RfrBblB", "Q3", "QvN", "Q(1,7)"] {
        assert!(job(&query(piece, 16, Shape::Plane)).is_none(), "{piece}");
    }
    assert!(job(&query("QN", 13, Shape::Torus)).is_none());
    assert!(job(&query("Q", 8, Shape::Plane).with_pieces(Pieces::Each)).is_none());
    // Fewer than n fit on these.
    assert!(job(&query("QN", 9, Shape::Plane).with_pieces(Pieces::Most)).is_none());
    assert!(job(&query("Q", 12, Shape::Torus).with_pieces(Pieces::Most)).is_none());
}

#[test]
fn the_most_are_seen_to_be_n_on_every_side() {
    for side in 10..=27 {
        for piece in ["Q", "QN"] {
            let most = query(piece, side, Shape::Plane).with_pieces(Pieces::Most);
            assert!(job(&most).is_some(), "{piece} {side}");
        }
    }
}

#[test]
fn the_sieve_and_its_portable_twin_count_disjoint_pairs() {
    let (mut rng, budget) = (seeded(1), &Budget::default());
    for (side, tops, bottoms) in
        [(8, 1, 1), (12, 257, 9), (16, 255, 300), (21, 3001, 2500), (31, 1600, 4100)]
    {
        let Join::Disjoint(crossing) = queens(side).join else { unreachable!() };
        let diagonals = crossing.diagonals;
        let mut sparse = |count: usize, bits: usize| -> Vec<u64> {
            let mut bit =
                |place| u64::from(rng.random_bool(if place + 8 < diagonals { 0.2 } else { 0.5 }));
            (0..count).map(|_| (0..bits).map(|place| bit(place) << place).sum()).collect()
        };
        let (tops, bottoms) = (sparse(tops, diagonals + 2), sparse(bottoms, diagonals));
        let fitting = |top: &u64| bottoms.iter().filter(|&bottom| top & bottom == 0).count() as u64;
        let expected: u64 =
            tops.iter().map(|top| fitting(top) << (top >> diagonals).count_ones()).sum();
        let mut sieve = Sieve::new(&crossing);
        assert_eq!(sieve.count(&tops, &bottoms, budget).unwrap(), expected);
        assert_eq!(sieve.count_portably(&tops, &bottoms, budget).unwrap(), expected);
    }
}

#[test]
fn complements_count_repeated_claims() {
    let mut rng = seeded(2);
    let [tops, bottoms]: [Vec<u64>; 2] =
        [700, 900].map(|count| (0..count).map(|_| rng.random_range(0..1024)).collect());
    let fitting = |top: &u64| bottoms.iter().filter(|&bottom| top ^ bottom == 1023).count() as u64;
    assert_eq!(
        Complements::default().count(&tops, &bottoms, 1023),
        tops.iter().map(fitting).sum::<u64>()
    );
}

#[test]
fn sets_are_numbered_in_ascending_order() {
    for size in 1..=9 {
        let sets: Vec<u32> = (0..512u32).filter(|set| set.count_ones() == size).collect();
        let (size, ranks) = (size as usize, Ranks::new(9, size as usize));
        for (rank, &set) in sets.iter().enumerate() {
            assert_eq!(ranks.of(set), rank);
            assert!(ascending(9, size, rank).eq(sets[rank..].iter().copied()));
        }
    }
}

#[test]
fn memory_changes_no_unit() {
    let budget = &Budget::default();
    for layout in [
        queens(13),
        plane::layout(&vec![0, 4, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0], false).unwrap(),
        torus::layout(13, false),
    ] {
        let values = |caches, batch| {
            let engine = Engine::new(&layout, caches, batch);
            let mut worker = engine.worker();
            Vec::from_iter(
                (0..layout.units()).step_by(9).map(|unit| worker.count(unit, budget).unwrap()),
            )
        };
        assert_eq!(values(1 << 30, 1 << 20), values(0, 20));
        assert_eq!(values(1 << 30, 1 << 20), values(30_000, 1 << 20));
    }
}

/// Stored checkpoints and parts hold these values. If they change, so must the scheme's name.
#[test]
fn units_keep_their_meaning() {
    let mut amazons = vec![0; 16];
    amazons[1..3].copy_from_slice(&[4, 2]);
    let puzzles = [
        Puzzle::Plane(vec![0; 16]),
        Puzzle::Plane(vec![0; 17]),
        Puzzle::Plane(amazons),
        Puzzle::Torus(17),
    ];
    let puzzles = puzzles.map(|puzzle| Routes::new(puzzle).unwrap());
    let describe = |routes: &Routes, second| {
        let round = round(routes, second);
        let (units, budget) = (round.units, Budget::default().with_threads(1));
        let values = Values::of(&round, &[units / 3, units / 2], &budget).unwrap();
        format!("{}: {units} units, {} {}", round.scheme, values[0].term(0), values[1].term(0))
    };
    let found: Vec<_> =
        puzzles.iter().flat_map(|p| [describe(p, false), describe(p, true)]).collect();
    assert_eq!(
        found,
        [
            "halves 1: 403 units, 76770 176",
            "halves 1, second route: 202 units, 144260 9956",
            "halves 1: 760 units, 88842 107728",
            "halves 1, second route: 760 units, 83320 98442",
            "halves 1: 403 units, 446 0",
            "halves 1, second route: 202 units, 1896 0",
            "halves 1: 26 units, 5984 4896",
            "halves 1, second route: 202 units, 1224 0"
        ]
    );
}

#[test]
fn a_long_unit_can_be_cancelled() {
    let looks = AtomicUsize::new(0);
    let budget = Budget::default().with_cancel(move || looks.fetch_add(1, Relaxed) > 3);
    let routes = Routes::new(Puzzle::Plane(vec![0; 26])).unwrap();
    let stopped = Values::of(&round(&routes, false), &[routes.first.units() / 2], &budget);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn little_memory_is_enough_and_progress_is_reported() {
    static REPORTS: AtomicUsize = AtomicUsize::new(0);
    let budget = Budget::default().with_memory(400_000).with_progress(|progress| {
        REPORTS.fetch_add(usize::from(matches!(progress, Progress::Share(_))), Relaxed);
    });
    let routes = Routes::new(Puzzle::Plane(vec![0; 12])).unwrap();
    let round = round(&routes, false);
    let values = Values::of(&round, &Vec::from_iter(0..round.units), &budget).unwrap();
    assert_eq!(values.iter().map(|value| value.term(0)).sum::<BigUint>(), 14200u32.into());
    assert_eq!(REPORTS.load(Relaxed), round.units);
    let refused = Values::of(&round, &[0], &budget.with_memory(1000));
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::Limit);
}
