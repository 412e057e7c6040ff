//! Counts in parts and through checkpoints, against brute force and the plain count.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rand::Rng as _;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{brute, budget, random_board, random_query};
use crate::count::{Checkpoint, Count, Method, Part, Pieces, Query, merge, verify_merged};
use crate::testing::{Rng, seeded};
use crate::{Board, Budget, Cell, Domination, ErrorKind, Problem, Result, Shape, Square};

fn query(rows: u64, cols: u64, piece: &str, pieces: Pieces) -> Query {
    Query::new(Problem::new(Board::new(rows, cols), piece.parse().unwrap())).with_pieces(pieces)
}

fn exactly(pieces: u32) -> Pieces {
    Pieces::Exactly(pieces.into())
}

fn any_query(rng: &mut Rng, side: u32) -> Query {
    let board = random_board(rng, side);
    let query = random_query(rng, board);
    if rng.random_bool(0.3) { query.modulo(rng.random_range(1..=12u32).into()) } else { query }
}

/// Queries that take each way of cutting a count, at a size where the plan picks it.
fn larger_queries() -> Vec<Query> {
    let torus = |n, piece: &str, pieces| {
        let board = Board::new(n, n).with_shape(Shape::Torus);
        Query::new(Problem::new(board, piece.parse().unwrap())).with_pieces(pieces)
    };
    // Rooms of many sizes, each a region of its own.
    let mut rooms = Board::new(16, 16);
    for (wall, along) in [2, 5, 9].into_iter().flat_map(|wall| (1..=16).map(move |i| (wall, i))) {
        rooms.set(Square::new(wall, along), Cell::Wall).unwrap();
        rooms.set(Square::new(along, wall + 1), Cell::Wall).unwrap();
    }
    vec![
        query(5, 40, "knight", Pieces::Any),
        query(5, 30, "knight", Pieces::Each).distinct(),
        query(5, 40, "knight", Pieces::Most),
        query(5, 30, "knight", exactly(30)).modulo(10u128.pow(25).into()),
        query(6, 20, "knight", Pieces::Any).modulo(1000u32.into()).distinct(),
        query(6, 24, "wazir", Pieces::Fewest).maximal(),
        query(16, 16, "wazir", Pieces::Any),
        query(12, 12, "queen", Pieces::ShorterSide),
        query(60, 60, "rook", Pieces::Each).distinct(),
        query(200, 201, "rook", Pieces::Any),
        query(40, 40, "bishop", Pieces::Any),
        query(100, 101, "king", exactly(5)).distinct(),
        query(10, 10, "king", exactly(15)),
        query(11, 12, "ferz", Pieces::Any).distinct(),
        query(3, 100_000, "king", Pieces::Most),
        query(9, 9, "queen", Pieces::ShorterSide).distinct(),
        query(8, 8, "queen", Pieces::Each),
        query(7, 7, "queen", Pieces::Fewest).dominating(Domination::default()),
        query(7, 7, "queen", Pieces::Each).maximal(),
        torus(8, "king", Pieces::Each),
        torus(8, "wazir", Pieces::Most).distinct(),
        torus(9, "wazir", Pieces::Any).modulo(1000u32.into()),
        torus(8, "queen", Pieces::Most),
        torus(9, "queen", Pieces::Most).distinct(),
        Query::army(Board::new(5, 5), "2K,Q,B,N".parse().unwrap()),
        Query::new(Problem::new(rooms, "king".parse().unwrap())).with_pieces(Pieces::Each),
    ]
}

/// Each part is verified, goes through its text, and has threads and memory of its own.
fn parts_of(query: &Query, parts: u64, rng: &mut Rng) -> Vec<Part> {
    let part = |index| {
        let memory = *[256 << 20, 1 << 30, 1 << 40].choose(rng).unwrap();
        let budget =
            budget().with_memory(memory).with_threads(1 + usize::from(rng.random_bool(0.1)));
        let part = query.count_part(index, parts, &budget).unwrap();
        let part = query.verify_part(&part, &budget).unwrap();
        assert_eq!(part.to_string().parse::<Part>().unwrap(), part);
        part
    };
    let mut all = Vec::from_iter((1..=parts).map(part));
    all.shuffle(rng);
    all
}

#[test]
fn merged_parts_agree_with_brute_force() {
    let mut rng = seeded(60);
    for _ in 0..500 {
        let query = any_query(&mut rng, 4);
        let Some(placements) = brute::placements(&query) else {
            assert_eq!(query.count_part(1, 2, &budget()).unwrap_err().kind(), ErrorKind::Input);
            continue;
        };
        let parts = parts_of(&query, *[1, 2, 2, 3, 5].choose(&mut rng).unwrap(), &mut rng);
        assert_eq!(
            merge(&parts).unwrap().values(),
            brute::values(&query, &placements),
            "{query:?}"
        );
        assert!(verify_merged(&parts).unwrap().is_some());
    }
}

#[test]
fn merged_parts_agree_with_the_plain_count() {
    let (mut rng, mut schemes) = (seeded(61), String::new());
    for query in larger_queries() {
        let parts = parts_of(&query, rng.random_range(5..=7), &mut rng);
        assert_eq!(
            merge(&parts).unwrap().values,
            query.count(&budget()).unwrap().values,
            "{query:?}"
        );
        schemes += &parts[0].to_string();
    }
    for scheme in [
        "sweep 1, by moduli",
        "by slices",
        "sweep 1\n",
        "halves 1",
        "dense-1",
        "search 1",
        "the whole",
        "region: 1-",
    ] {
        assert!(schemes.contains(scheme), "no query was cut as {scheme}");
    }
}

/// Cancelled at its `looks`th look.
fn stopping_after(looks: u64) -> Budget {
    let seen = AtomicU64::new(0);
    budget().with_cancel(move || seen.fetch_add(1, Relaxed) >= looks)
}

/// Stops `work` ever later until it ends. Gives its result, and the notes of all its runs.
fn in_fits<T>(rng: &mut Rng, work: impl Fn(&mut Checkpoint, &Budget) -> Result<T>) -> (T, String) {
    let (folder, notes) = (tempfile::tempdir().unwrap(), Arc::new(Mutex::new(String::new())));
    let mut looks = 0;
    loop {
        looks += rng.random_range(1..=looks + 10);
        let log = notes.clone();
        let mut checkpoint = Checkpoint::open(folder.path().join("state"))
            .unwrap()
            .with_interval(Duration::from_secs(1000))
            .with_notes(move |note| log.lock().unwrap().push_str(note));
        match work(&mut checkpoint, &stopping_after(looks)) {
            Ok(result) => return (result, notes.lock().unwrap().clone()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Cancelled, "{error}"),
        }
    }
}

fn counted_in_fits(query: &Query, rng: &mut Rng) -> (Count, String) {
    in_fits(rng, |checkpoint, budget| {
        let count = checkpoint.count(query, budget)?;
        checkpoint.verify(query, &count, budget).map(|_| count)
    })
}

#[test]
fn resumed_counts_agree_with_brute_force() {
    let mut rng = seeded(62);
    for _ in 0..60 {
        let query = any_query(&mut rng, 4);
        if let Some(placements) = brute::placements(&query) {
            let (count, _) = counted_in_fits(&query, &mut rng);
            assert_eq!(count.values(), brute::values(&query, &placements), "{query:?}");
        }
    }
}

#[test]
fn resumed_counts_and_parts_agree_with_unbroken_ones() {
    let (mut rng, mut resumed) = (seeded(63), BTreeSet::new());
    for query in larger_queries() {
        let (count, notes) = counted_in_fits(&query, &mut rng);
        assert_eq!(count.values, query.count(&budget()).unwrap().values, "{query:?}");
        // Work is lost only by a search that gives way, as it does in an unbroken run.
        let times = |words| notes.matches(words).count();
        assert_eq!(times("starts again"), times("search gives way"), "{notes}");
        for how in ["working state", "after unit", "second count"] {
            resumed.extend(
                count.methods().filter(|_| notes.contains(how)).map(|method| (method, how)),
            );
        }
        let index = rng.random_range(1..=6);
        let (part, _) = in_fits(&mut rng, |kept, budget| kept.count_part(&query, index, 6, budget));
        assert_eq!(part, query.count_part(index, 6, &budget()).unwrap(), "{query:?}");
    }
    let (sweep, search) = (Method::Sweep, Method::Search);
    for wanted in [
        (sweep, "working state"),
        (sweep, "second count"),
        (search, "after unit"),
        (Method::Dense, "working state"),
        (Method::Formula, "working state"),
        (Method::NestedLines, "working state"),
        (Method::Clusters, "working state"),
    ] {
        assert!(resumed.contains(&wanted), "{resumed:?}");
    }
}

/// The finished text of a checkpoint, and all that it held on the way, as a kill would leave it.
fn drafts(
    path: &std::path::Path,
    work: &dyn Fn(&mut Checkpoint, &Budget) -> Result<()>,
) -> Result<Vec<Vec<u8>>> {
    let (seen, file) = (Arc::new(Mutex::new(Vec::new())), path.to_owned());
    let log = seen.clone();
    let look = move || log.lock().unwrap().push(std::fs::read(&file).unwrap());
    let last_look = look.clone();
    let budget = budget().with_progress(move |_| look());
    work(&mut Checkpoint::open(path)?.with_interval(Duration::ZERO), &budget)?;
    last_look();
    let mut drafts = seen.lock().unwrap().clone();
    drafts.dedup();
    Ok(drafts)
}

#[test]
fn a_kill_after_a_save_leads_to_the_same_file() {
    let (mut rng, mut resumed, folder) = (seeded(64), 0, tempfile::tempdir().unwrap());
    let path = &folder.path().join("state");
    for _ in 0..40 {
        let (query, index) = (any_query(&mut rng, 4), rng.random_range(0..=2));
        let work = |checkpoint: &mut Checkpoint, budget: &Budget| match index {
            0 => checkpoint.count(&query, budget).map(drop),
            _ => checkpoint.count_part(&query, index, 2, budget).map(drop),
        };
        std::fs::write(path, "").unwrap();
        let Ok(drafts) = drafts(path, &work) else { continue };
        for draft in drafts.choose_multiple(&mut rng, 4) {
            std::fs::write(path, draft).unwrap();
            work(&mut Checkpoint::open(path).unwrap(), &budget()).unwrap();
            assert_eq!(Some(&std::fs::read(path).unwrap()), drafts.last(), "{query:?}");
            resumed += 1;
        }
    }
    assert!(resumed > 60, "{resumed}");
}

#[test]
fn one_question_has_one_fingerprint() {
    let part = |query: Query| query.count_part(1, 2, &budget()).unwrap();
    let army = |text: &str| part(Query::army(Board::new(4, 4), text.parse().unwrap()));
    assert_eq!(army("2K,N"), army("knight,K,WF"));
    assert_eq!(
        part(query(6, 6, "RB", Pieces::ShorterSide)),
        part(query(6, 6, "queen", exactly(6)))
    );
}

#[test]
fn the_century_is_shared_among_the_parts() {
    let query = query(22, 23, "queen", exactly(19));
    let seconds = |parts| query.estimate_part(1, parts, &budget()).unwrap().seconds();
    assert!((0.5..2.0).contains(&(seconds(1000) / seconds(100_000) / 100.0)));
    let outcome = |parts| {
        let reports = Arc::new(AtomicU64::new(0));
        let seen = reports.clone();
        let budget = budget()
            .with_progress(move |_| _ = reports.fetch_add(1, Relaxed))
            .with_cancel(move || seen.load(Relaxed) > 0);
        query.count_part(1, parts, &budget).unwrap_err()
    };
    assert!(outcome(1).to_string().contains("would take"), "{}", seconds(1));
    assert_eq!(outcome(100_000).kind(), ErrorKind::Cancelled);
}
