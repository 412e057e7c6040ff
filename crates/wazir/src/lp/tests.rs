use rand::Rng as _;

use super::*;
use crate::Budget;
use crate::model::{Lists, Model, Rule};
use crate::testing::{model_placements, random_model, seeded};

fn program(sense: Sense, rows: Lists, columns: usize) -> (Program, Point) {
    let mut point = Point { values: vec![0.0; columns], duals: vec![0.0; rows.len()] };
    let (limits, columns) = (vec![1; rows.len()], rows.transposed(columns));
    (Program::new(sense, (rows, columns), limits, &mut point, &Budget::default()).unwrap(), point)
}

#[test]
fn a_ring_of_five_is_half_full() {
    for (sense, bound) in [(Sense::Packing, 2), (Sense::Covering, 3)] {
        let (program, mut point) = program(sense, (0..5).map(|i| [i, (i + 1) % 5]).collect(), 5);
        let optimum = program.improve(&mut point, None, 300, |_, _| 1.0, &Budget::default());
        assert!((optimum - 2.5).abs() < 1e-3);
        assert!(point.values.iter().chain(&point.duals).all(|half| (half - 0.5).abs() < 1e-3));
        assert_eq!(Multipliers::new(&program, &point.duals, 0, UNIT).bound(), bound);
    }
}

#[test]
fn any_duals_give_a_true_bound_and_solved_ones_often_the_best() {
    let (mut rng, mut met) = (seeded(1), 0);
    for (sense, rule) in [(Sense::Packing, Rule::Lines), (Sense::Covering, Rule::Targets)] {
        for _ in 0..300 {
            let model @ Model { lines, targets, .. } = &random_model(&mut rng, 9, &[rule]);
            let sizes = model_placements(model).into_iter().map(|(_, size)| size);
            let (rows, best) = match sense {
                Sense::Packing => (lines, sizes.max().unwrap()),
                Sense::Covering => (targets, sizes.min().unwrap()),
            };
            let (program, mut point) = program(sense, rows.clone(), model.len());
            let duals = Vec::from_iter(rows.iter().map(|_| rng.random_range(0.0..1.5)));
            let drawn = Multipliers::new(&program, &duals, 0, rng.random_range(1..=UNIT));
            let solved = program.solve(&mut point, best, 400, &Budget::default(), |_, _| false);
            let solved = solved.unwrap().0.bound();
            assert!(!sense.is_tighter(drawn.bound(), best) && !sense.is_tighter(solved, best));
            met += usize::from(solved == best);
        }
    }
    assert!(met > 570, "{met}");
}
