use std::collections::BTreeSet;

use rand::Rng as _;

use super::Solver;
use crate::Budget;
use crate::testing::{EVERY_RULE, model_placements, random_model, seeded};

#[test]
fn every_placement_is_found_once_and_the_best_is_best() {
    let budget = Budget::default();
    for seed in 0..1500 {
        let mut rng = seeded(seed);
        let model = random_model(&mut rng, 12, &EVERY_RULE);
        let members =
            |(set, _): (u32, usize)| Vec::from_iter((0..32u32).filter(|v| set >> v & 1 == 1));
        let expected = BTreeSet::from_iter(model_placements(&model).into_iter().map(members));
        let (mut solver, mut found) =
            (Solver::new(&model, false, &budget).unwrap(), BTreeSet::new());
        solver
            .enumerate(&mut |chosen| found.insert(chosen.to_vec()) || panic!("twice"), &budget)
            .unwrap();
        assert_eq!(found, expected, "{seed}");

        let gains = Vec::from_iter((0..model.len()).map(|_| rng.random_range(-9..=20)));
        let (mut solver, mut best) = (Solver::new(&model, false, &budget).unwrap(), None);
        solver.aim(&gains);
        solver.optimise(&gains, &mut best, &budget).unwrap();
        let gain = |chosen: &Vec<u32>| chosen.iter().map(|&v| gains[v as usize]).sum::<i64>();
        assert_eq!(best.map(|best| best.0), expected.iter().map(gain).max(), "{seed}");
    }
}
