use num_bigint::BigUint;
use rand::Rng as _;

use super::*;
use crate::geometry::Reach;
use crate::model::{Limit, Model, NONE};
use crate::testing::{EVERY_RULE, Rules, model_placements, random_model, random_problem, seeded};
use crate::{Board, Budget, Problem};

fn model_of(problem: &Problem) -> Option<Model> {
    let budget = Budget::default();
    let grid = problem.board().grid(&budget).unwrap();
    let open = grid.open_squares(problem.piece(), &budget).ok()?;
    let model = grid.conflicts(&Reach::pairs(problem.piece()), &open, &budget).unwrap();
    let (order, _) = best_order(&model, &grid.tiling, &budget).unwrap();
    Some(model.reordered(&order, &budget).unwrap())
}

fn plain(side: u64, piece: &str) -> Model {
    model_of(&Problem::new(Board::new(side, side), piece.parse().unwrap())).unwrap()
}

#[test]
fn a_state_is_what_the_chosen_vertices_block_and_guard() {
    let mut rng = seeded(1);
    for _ in 0..300 {
        let problem = random_problem(&mut rng, 5);
        let Some(model) = model_of(&problem) else { continue };
        let closed = |v: usize| {
            let mut guards = [&model.edges[v], &[v as u32][..]].concat();
            guards.sort_unstable();
            guards
        };
        let targets = (0..model.len()).filter(|_| rng.random_bool(0.3)).map(closed).collect();
        let model = model.with_targets(targets);
        let rules = Rules::new(&problem);
        let machine = Machine::<2>::new(&model).unwrap();
        let (mut state, mut chosen) = (machine.start, Vec::<u32>::new());
        for (layer, step) in machine.steps.iter().enumerate() {
            let square = |v: u32| model.vertices[v as usize].square;
            let hit = |v: &u32| {
                chosen.iter().any(|&u| rules.conflicts[square(u) as usize] >> square(*v) & 1 == 1)
            };
            let blocked = (layer as u32..model.len() as u32).filter(hit).map(Fact::Blocked);
            let guarded = (0..model.targets.len() as u32).filter(|&target| {
                let guards = &model.targets[target as usize];
                guards.last() >= Some(&(layer as u32)) && guards.iter().any(|v| chosen.contains(v))
            });
            let held = machine.facts(layer).into_iter().filter(|&(_, slot)| state.contains(slot));
            assert!(held.map(|(fact, _)| fact).eq(blocked.chain(guarded.map(Fact::Guarded))));
            let ((skipped, may_skip), (placed, may_place)) = (step.skip(state), step.place(state));
            assert_eq!(may_place, !hit(&(layer as u32)));
            if may_place && (!may_skip || rng.random_bool(0.5)) {
                chosen.push(layer as u32);
                state = placed;
            } else if may_skip {
                state = skipped;
            } else {
                break;
            }
        }
    }
}

#[test]
fn a_diagram_stops_at_the_memory_limit() {
    let (model, budget) = (plain(8, "wazir"), Budget::default());
    assert!(Diagram::build(&model, &budget).unwrap().is_some());
    assert!(Diagram::build(&model, &budget.with_memory(20_000)).unwrap().is_none());
}

#[test]
fn forecasts_for_leapers_are_within_a_small_factor() {
    let budget = Budget::default();
    for (side, piece) in [(18, "wazir"), (17, "king"), (10, "knight"), (11, "WD")] {
        let model = plain(side, piece);
        let total = Diagram::build(&model, &budget).unwrap().unwrap().total();
        let ratio =
            Forecast::new(&model, usize::MAX, 1 << 10, &budget).unwrap().total / total as f64;
        assert!((0.2..5.0).contains(&ratio), "{piece}: {ratio}");
    }
}

#[test]
fn shards_and_threads_leave_the_count_alone() {
    let model = plain(10, "knight");
    let by_size = tally(&model, &Ring::exact(Keep::UpTo(usize::MAX)), &Budget::default()).unwrap();
    assert_eq!(by_size.terms.len(), 51);
    for keep in [Keep::Total, Keep::UpTo(7), Keep::Most, Keep::Fewest] {
        for (threads, modulus) in [(1, None), (3, None), (2, Some(BigUint::from(1000u32)))] {
            let ring = Ring { keep, modulus };
            let counts = tally(&model, &ring, &Budget::default().with_threads(threads)).unwrap();
            assert_eq!(counts, ring.collect(by_size.terms.clone()));
        }
    }
}

#[test]
fn products_of_huge_numbers_are_exact() {
    let ring = Ring::exact(Keep::Total);
    let (a, b) = ((BigUint::from(3u32) << 4_300_000) - 5u32, BigUint::from(7u32).pow(2000));
    let counts = [&a, &b].map(|factor| ring.single(0, factor.clone()));
    assert_eq!(ring.product(counts.into(), &Budget::default()).unwrap().terms, [a * b]);
}

#[test]
fn every_rule_of_a_model_is_honoured() {
    let (mut rng, budget, mut limited) = (seeded(2), Budget::default(), 0);
    for _ in 0..1000 {
        let model = random_model(&mut rng, 10, &EVERY_RULE);
        let all = model_placements(&model);
        limited += usize::from(!model.limits.is_empty() && !all.is_empty());
        let mut by_weight = vec![BigUint::ZERO; model.weight() + 1];
        all.iter().for_each(|&(_, weight)| by_weight[weight] += 1u8);
        for keep in [Keep::Total, Keep::UpTo(4), Keep::UpTo(usize::MAX), Keep::Most, Keep::Fewest] {
            let ring = Ring::exact(keep);
            let counts = tally(&model, &ring, &budget).unwrap();
            assert_eq!(counts, ring.collect(by_weight.clone()), "{keep:?} of {model:?}");
        }
        let diagram = Diagram::build(&model, &budget).unwrap().unwrap();
        let is_path = |&set: &u32| {
            let end = (0..model.len()).try_fold(0, |state, layer| {
                let next = diagram.arcs(layer)[state as usize][set as usize >> layer & 1];
                (next != NONE).then_some(next)
            });
            end.is_some() && end == diagram.goal
        };
        assert!((0..1 << model.len()).filter(is_path).eq(all.iter().map(|&(set, _)| set)));
        assert!(Forecast::new(&model, usize::MAX, 64, &budget).unwrap().peak >= 1.0);
    }
    assert!(limited > 100, "{limited}");
}

#[test]
fn limits_and_heavy_weights_survive_the_shards() {
    // OEIS A001499: the matrices of 0 and 1 with two 1s in each row and each column.
    let mut model = Model::unbound((0..100).collect());
    for (line, (across, along)) in (0..10).flat_map(|line| [(line, (10, 1)), (line, (1, 10))]) {
        let members = (0..10).map(|place| line * across + place * along).collect();
        model.limits.push(Limit { members, least: 2, most: 2 });
    }
    model.vertices.iter_mut().for_each(|vertex| vertex.weight = u32::MAX);
    let budget = Budget::default().with_threads(2);
    let heaviest = tally(&model, &Ring::exact(Keep::Most), &budget).unwrap();
    assert_eq!(heaviest.terms, [1_371_785_398_200u64.into()]);
    assert_eq!(heaviest.size, (20 * u64::from(u32::MAX)).into());
}
