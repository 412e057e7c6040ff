use std::collections::BTreeSet;

use rand::Rng as _;
use rand::seq::IndexedRandom;

use super::*;
use crate::count::Pieces;
use crate::count::tests::{brute, random_board, random_query};
use crate::model::{Embedding, Rule, Vertex};
use crate::testing::{EVERY_RULE, Rng, model_placements, random_model, seeded};
use crate::{Board, Cell, Form, Outline, Problem, Shape, Square};

fn budget() -> Budget {
    Budget::default().with_threads(1)
}

/// The line of each square, and its place along it.
struct Places(Vec<(i64, i64)>);

impl Embedding for Places {
    fn directions(&self) -> usize {
        1
    }

    fn rank(&self, _: usize, square: u32) -> (i64, i64) {
        self.0[square as usize]
    }

    fn symmetries(&self, _: bool) -> usize {
        1
    }

    fn mapped(&self, _: usize, square: u32) -> u32 {
        square
    }
}

fn random_places(rng: &mut Rng, model: &Model) -> Places {
    Places(model.squares().map(|_| (rng.random_range(-2..3), rng.random_range(-2..3))).collect())
}

fn random_tally(rng: &mut Rng) -> Tally {
    let few = Sizes::UpTo(rng.random_range(0..8));
    let sizes = *[Sizes::Any, Sizes::AtPoint, few, Sizes::Most, Sizes::Fewest].choose(rng).unwrap();
    Tally { sizes, modulus: if rng.random() { PRIME } else { rng.random_range(1..12) } }
}

/// The entry of all placements, without the arithmetic of `tally`.
fn by_brute_force(model: &Model, tally: Tally) -> Vec<u64> {
    let sizes = Vec::from_iter(model_placements(model).into_iter().map(|(_, size)| size));
    let of_size = |size| sizes.iter().filter(|&&own| own == size).count() as u64 % tally.modulus;
    let extreme =
        |size: Option<&usize>| size.map_or([0, 0], |&s| [s as u64 + 1, of_size(s)]).into();
    match tally.sizes {
        Sizes::Any => vec![sizes.len() as u64 % tally.modulus],
        Sizes::AtPoint => {
            let term = |&size: &usize| BigUint::from(tally.point()).pow(size as u32);
            vec![(sizes.iter().map(term).sum::<BigUint>() % tally.modulus).to_u64().unwrap()]
        }
        Sizes::UpTo(most) => (0..=most).map(of_size).collect(),
        Sizes::Most => extreme(sizes.iter().max()),
        Sizes::Fewest => extreme(sizes.iter().min()),
    }
}

fn ranked(model: &Model, places: &dyn Embedding, tally: Tally, budget: &Budget) -> Vec<u64> {
    let sweep = Ranked::plan(model, places, tally, 1e9, budget).unwrap().unwrap();
    sweep.run(model, tally, budget).unwrap()
}

fn hashed(model: &Model, places: &dyn Embedding, tally: Tally, budget: &Budget) -> Vec<u64> {
    let sweep = Hashed::plan(model, places, tally, 1e9, budget).unwrap().unwrap();
    sweep.run(model, tally, &mut 1e9, budget).unwrap()
}

fn on(board: Board, piece: &str) -> Query {
    Query::new(Problem::new(board, piece.parse().unwrap()))
}

#[test]
fn the_hashed_sweep_agrees_with_brute_force_under_every_rule() {
    let mut rng = seeded(1);
    for _ in 0..3000 {
        let (model, tally) = (random_model(&mut rng, 10, &EVERY_RULE), random_tally(&mut rng));
        let found = hashed(&model, &random_places(&mut rng, &model), tally, &budget());
        assert_eq!(found, by_brute_force(&model, tally), "{model:?} {tally:?}");
    }
}

#[test]
fn the_ranked_sweep_agrees_with_brute_force_wherever_the_vertices_lie() {
    let mut rng = seeded(2);
    for _ in 0..1500 {
        let model = random_model(&mut rng, 11, &[Rule::Edges, Rule::Weights]);
        let (places, tally) = (random_places(&mut rng, &model), random_tally(&mut rng));
        let found = ranked(&model, &places, tally, &budget());
        assert_eq!(found, by_brute_force(&model, tally), "{model:?} {:?} {tally:?}", places.0);
    }
}

/// A graph on a grid that is its own mirror image, or often that but for one edge or one weight.
fn nearly_mirrored(rng: &mut Rng) -> (Model, Places) {
    let rows: i64 = rng.random_range(1..=6);
    let mirrored = |(row, col): (i64, i64)| (rows - 1 - row, col);
    let mut weights = std::collections::BTreeMap::new();
    for _ in 0..6 {
        let (place, weight) =
            ((rng.random_range(0..rows), rng.random_range(0..4)), rng.random_range(1..3));
        weights.extend([(place, weight), (mirrored(place), weight)]);
    }
    let (places, mut weights): (Vec<_>, Vec<u32>) = weights.into_iter().unzip();
    let (reach, mut edges) = (if rng.random_bool(0.8) { 1 } else { 5 }, BTreeSet::new());
    for _ in 0..20 {
        let [a, b] = [(); 2].map(|()| *places.choose(rng).unwrap());
        if a != b && a.0.abs_diff(b.0) <= reach {
            edges.extend([(a, b), (mirrored(a), mirrored(b))].map(|(a, b)| (a.min(b), a.max(b))));
        }
    }
    match rng.random_range(0..5) {
        0 => _ = edges.pop_last(),
        1 => weights[0] += 1,
        _ => {}
    }
    let around = |&a: &(i64, i64)| {
        let joined = (0..).zip(&places).filter(|&(_, &b)| edges.contains(&(a.min(b), a.max(b))));
        Vec::from_iter(joined.map(|(v, _)| v))
    };
    let vertices = (0..).zip(weights).map(|(square, weight)| Vertex { square, kind: 0, weight });
    let edges = places.iter().map(around).collect();
    (Model { vertices: vertices.collect(), edges, ..Model::default() }, Places(places))
}

#[test]
fn the_ranked_sweep_meets_in_the_middle_only_where_the_halves_are_alike() {
    let mut rng = seeded(3);
    for _ in 0..1000 {
        let ((model, places), tally) = (nearly_mirrored(&mut rng), random_tally(&mut rng));
        let found = ranked(&model, &places, tally, &budget());
        assert_eq!(found, by_brute_force(&model, tally), "{model:?} {:?} {tally:?}", places.0);
    }
}

#[test]
fn the_remainder_of_any_query_is_that_of_brute_force() {
    let mut rng = seeded(4);
    for _ in 0..1200 {
        let board = random_board(&mut rng, 4);
        let mut query = random_query(&mut rng, board);
        if rng.random_bool(0.3) {
            query = query.modulo(rng.random_range(1..=12u32).into());
        }
        let Some(placements) = brute::placements(&query) else { continue };
        let count = Count { values: brute::values(&query, &placements), methods: [].into() };
        match find(&query, 1e9, &budget()).unwrap() {
            Some(remainder) => assert!(remainder.is_of(&count), "{query:?}"),
            // The number of pieces alone rules it out.
            None => assert!(placements.is_empty(), "{query:?}"),
        }
    }
}

#[test]
fn the_remainder_is_the_counts_on_other_boards_and_under_their_symmetries() {
    let (flat, hexagonal) = (Form::default(), Form::default().hexagonal());
    let joined = |shape| flat.clone().with_shape(shape);
    for (form, sides) in [
        (hexagonal.clone(), &[5u32, 5][..]),
        (hexagonal.clone().with_outline(Outline::Triangle), &[7]),
        (hexagonal.with_outline(Outline::Hexagon), &[3]),
        (flat.clone().with_outline(Outline::Aztec), &[3]),
        (flat.clone().with_dimensions(3), &[2, 3, 3]),
        (joined(Shape::Torus), &[5, 5]),
        (joined(Shape::Moebius), &[4, 5]),
        (joined(Shape::Klein), &[4, 5]),
    ] {
        let board = form.board(&Vec::from_iter(sides.iter().map(|&side| side.into()))).unwrap();
        let all = on(board, "wazir");
        let classes = match form.shape() {
            Shape::Plane => all.clone().distinct(),
            _ => all.clone().distinct_under_shifts(),
        };
        for query in [all, classes.clone().with_pieces(Pieces::Each), classes.maximal()] {
            let remainder = find(&query, 1e9, &budget()).unwrap().unwrap();
            assert!(remainder.is_of(&query.count(&budget()).unwrap()), "{query:?}");
        }
    }
}

#[test]
fn both_sweeps_agree_with_the_count_on_many_tiles_and_threads() {
    let budget = Budget::default().with_threads(3);
    let mut holed = Board::new(7, 19);
    holed.set(Square::new(2, 10), Cell::Hole).unwrap();
    for query in [
        on(Board::new(20, 20), "wazir"),
        on(holed, "king"),
        on(Board::new(15, 15).with_shape(Shape::Cylinder), "king"),
        on(Board::new(9, 9).with_shape(Shape::Torus), "wazir"),
        on(Board::new(9, 9), "knight"),
    ] {
        let Region { model, embedding, .. } = crate::count::tests::region(&query);
        let tally = Tally { sizes: Sizes::Any, modulus: PRIME };
        let expected = [(&query.count(&budget).unwrap().values[0] % PRIME).to_u64().unwrap()];
        assert_eq!(ranked(&model, &*embedding, tally, &budget), expected, "{query:?}");
        assert_eq!(hashed(&model, &*embedding, tally, &budget), expected, "{query:?}");
    }
}

/// As if `method` had given `count` twice.
fn repeated(method: Method, count: &Count) -> Verification {
    let count = Count { methods: [method].into(), ..count.clone() };
    count.confirmed_by(&count).unwrap()
}

#[test]
fn a_fault_that_the_second_count_repeats_is_caught() {
    let kings = on(Board::new(8, 8), "king");
    for (query, method) in [
        (kings.clone(), Method::Dense),
        (kings.clone().with_pieces(Pieces::Each), Method::Dense),
        (kings.clone().with_pieces(Pieces::ShorterSide).distinct(), Method::Dense),
        (kings.clone().modulo(1000u32.into()).distinct(), Method::Dense),
        (kings.clone().with_pieces(Pieces::Most), Method::Sweep),
        (kings.maximal(), Method::Sweep),
    ] {
        let check =
            |count: &Count| repeated(method, count).with_remainder(&query, count, &budget());
        let mut count = query.count(&budget()).unwrap();
        assert!(check(&count).unwrap().remainder().is_some(), "{query:?}");
        // In a row of counts, this leaves the total as it was.
        count.values[0] += 1u32;
        count.values.iter_mut().skip(1).take(1).for_each(|value| *value -= 1u32);
        assert_eq!(check(&count).unwrap_err().kind(), ErrorKind::Check, "{query:?}");
    }
}

#[test]
fn a_remainder_that_is_out_of_reach_is_left_out_and_not_claimed() {
    let query = on(Board::new(20, 20), "wazir");
    let count = query.count(&budget()).unwrap();
    let how = repeated(Method::Dense, &count);
    let with = |seconds, query: &Query, budget: Budget| {
        how.clone().with_remainder_within(seconds, query, &count, &budget)
    };
    assert_eq!(with(1e-6, &query, budget()).unwrap(), how);
    assert_eq!(with(1e9, &query, budget().with_memory(100_000)).unwrap(), how);
    assert_eq!(
        with(1e9, &query, budget().with_time_limit(std::time::Duration::ZERO)).unwrap(),
        how
    );
    assert_eq!(with(1e9, &query.clone().modulo(u64::MAX.into()), budget()).unwrap(), how);
    let cancelled = with(1e9, &query, budget().with_cancel(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn the_hashed_sweep_stops_when_it_outruns_its_forecast() {
    let Region { model, embedding, .. } = crate::count::tests::region(&on(Board::new(12, 12), "W"));
    let tally = Tally { sizes: Sizes::Any, modulus: PRIME };
    let sweep = Hashed::plan(&model, &*embedding, tally, 1e9, &budget()).unwrap().unwrap();
    for (mut seconds, budget) in [(1e-5, budget()), (1e9, budget().with_memory(1000))] {
        let stopped = sweep.run(&model, tally, &mut seconds, &budget);
        assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Limit);
    }
}

/// `SIDES="41 42" cargo test --release -p wazir --lib print_remainders -- --ignored --nocapture`
#[test]
#[ignore = "prints the remainders of A006506 without the counts, in minutes and up to 14 GiB"]
fn print_remainders_of_wazirs() {
    for side in std::env::var("SIDES").unwrap_or("32".into()).split(' ') {
        let query = on(Board::new(side.parse().unwrap(), side.parse().unwrap()), "wazir");
        let remainder =
            find(&query, 1e9, &Budget::default().with_memory(14 << 30)).unwrap().unwrap();
        println!("{side}: {remainder} is {}", remainder.value);
    }
}
