use rand::Rng as _;
use rand::seq::SliceRandom;

use super::*;
use crate::geometry::Reach;
use crate::testing::{EVERY_RULE, Rng, model_placements, random_model, seeded};
use crate::{Board, Budget, Shape};

/// Each placement as a mask of its squares, with its weight.
fn on_squares(model: &Model) -> Vec<(u32, usize)> {
    let squares = |set: u32| model.squares().zip(0..).map(|(s, v)| (set >> v & 1) << s).sum();
    let all = model_placements(model).into_iter();
    sorted(all.map(|(set, weight)| (squares(set), weight)))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items
}

/// The weights of all ways to join a placement of each part.
fn joined<'a>(parts: impl Iterator<Item = &'a Model>) -> Vec<usize> {
    parts.fold(vec![0], |sums, part| {
        let own = model_placements(part);
        sorted(sums.iter().flat_map(|sum| own.iter().map(move |(_, weight)| sum + weight)))
    })
}

fn shuffled(rng: &mut Rng, model: &Model) -> Vec<u32> {
    let mut order = Vec::from_iter(0..model.len() as u32);
    order.shuffle(rng);
    order
}

#[test]
fn renumbering_keeps_the_placements_that_avoid_the_dropped_vertices() {
    let (mut rng, budget) = (seeded(1), Budget::default());
    for _ in 0..500 {
        let model = random_model(&mut rng, 8, &EVERY_RULE);
        let mut order = shuffled(&mut rng, &model);
        order.retain(|_| rng.random_bool(0.8));
        let kept: u32 = order.iter().map(|v| 1 << v).sum();
        let expected = sorted(on_squares(&model).into_iter().filter(|(set, _)| set & !kept == 0));
        assert_eq!(on_squares(&model.induced(&order, &budget).unwrap()), expected, "{model:?}");
        assert_eq!(on_squares(&model.reordered(&order, &budget).unwrap()), expected, "{model:?}");
    }
}

#[test]
fn the_placements_of_the_components_join_freely() {
    let (mut rng, budget, mut twins) = (seeded(2), Budget::default(), 0);
    for _ in 0..500 {
        let model = random_model(&mut rng, 9, &EVERY_RULE);
        if model.is_hopeless() {
            assert_eq!(model_placements(&model), []);
            continue;
        }
        let parts = model.clone().distinct_parts(&budget).unwrap();
        twins += parts.iter().filter(|(_, copies)| *copies > 1).count();
        let all = parts.iter().flat_map(|(part, copies)| std::iter::repeat_n(part, *copies));
        assert_eq!(joined(all), joined([&model].into_iter()), "{model:?}");
    }
    assert!(twins > 20);
}

#[test]
fn reductions_keep_the_optimum() {
    let (mut rng, budget, mut drops) = (seeded(3), Budget::default(), [0, 0]);
    for round in 0..1500 {
        let rules: [&[Rule]; 3] =
            [&[Rule::Edges, Rule::Weights], &[Rule::Targets, Rule::Weights], &EVERY_RULE];
        let model = random_model(&mut rng, 9, rules[round % 3]);
        if model.is_hopeless() {
            continue;
        }
        let all = joined([&model].into_iter());
        let packing = Reduction::packing(&model, &budget).unwrap();
        let parts = packing.parts(model.clone(), &budget).unwrap();
        assert_eq!(joined(parts.iter()).last(), all.last(), "{model:?}");

        let indexed = Indexed::new(model.clone(), &budget).unwrap();
        let covering = Reduction::covering(&indexed, true, &budget).unwrap();
        let parts = covering.parts(model.clone(), &budget).unwrap();
        assert_eq!(joined(parts.iter()).first(), all.first(), "{model:?}");
        drops = [drops[0] + packing.drops.len(), drops[1] + covering.drops.len()];
    }
    assert!(drops[0] > 100 && drops[1] > 100, "{drops:?}");
}

#[test]
fn a_symmetry_keeps_the_placements_and_its_quotient_has_those_that_it_fixes() {
    let (mut rng, budget, mut found) = (seeded(4), Budget::default(), 0);
    for _ in 0..1000 {
        let model = random_model(&mut rng, 6, &EVERY_RULE);
        let maps = Vec::from_iter((0..20).map(|_| shuffled(&mut rng, &model)));
        let maps = maps.iter().map(|map| |square: u32| map[square as usize]);
        let all = model_placements(&model);
        for image in Group::keeping(&model, maps, &budget).unwrap().iter() {
            let mapped = |set: u32| image.iter().zip(0..).map(|(u, v)| (set >> v & 1) << u).sum();
            assert_eq!(sorted(all.iter().map(|&(set, weight)| (mapped(set), weight))), all);
            let fixed = all.iter().filter(|&&(set, _)| mapped(set) == set);
            let quotient = model.quotient(&model.orbits(&[image]), &budget).unwrap();
            assert_eq!(joined([&quotient].into_iter()), sorted(fixed.map(|&(_, weight)| weight)));
            found += usize::from(!model.limits.is_empty());
        }
    }
    assert!(found > 10, "{found}");
}

#[test]
fn a_board_has_its_whole_group() {
    let budget = Budget::default();
    for (board, shape, piece, order) in [
        ("...\n...\n...", Shape::Plane, "queen", 8),
        ("x..\n...\n...", Shape::Plane, "king", 2),
        ("...\n...\n...", Shape::Plane, "fW", 4),
        ("....", Shape::Plane, "wazir", 2),
        (".....\n.....", Shape::Cylinder, "wazir", 20),
        ("....\n....\n....\n....", Shape::Torus, "rook", 128),
    ] {
        let board = board.parse::<Board>().unwrap().with_shape(shape);
        let (grid, reach) = (board.grid(&budget).unwrap(), Reach::rides(&piece.parse().unwrap()));
        let model = grid.conflicts(&reach, &grid.free_squares(), &budget).unwrap();
        assert_eq!(Group::new(&model, &grid.tiling, &budget).unwrap().len() + 1, order, "{piece}");
    }
}
