use rand::Rng as _;

use crate::max;
use crate::rectangle::theorems::Theorem;
use crate::testing::{Rules, certified, most_by_brute_force, random_problem, seeded};
use crate::{Budget, ErrorKind, Question, render};

#[test]
fn random_problems_agree_with_brute_force() {
    let (mut rng, budget) = (seeded(3), Budget::default());
    for _ in 0..4000 {
        let side = rng.random_range(4..=6);
        let problem = random_problem(&mut rng, side);
        let Some(expected) = most_by_brute_force(&problem) else {
            assert_eq!(max(&problem, &budget).unwrap_err().kind(), ErrorKind::Input);
            continue;
        };
        let optimum = max(&problem, &budget).unwrap();
        assert_eq!(optimum.value(), Some(&expected.into()), "{problem:?}");
        certified(&optimum);
        assert!(render::explanation(&optimum, &budget).unwrap().contains(&expected.to_string()));
    }
}

#[test]
fn larger_random_problems_have_certificates() {
    let (mut rng, budget) = (seeded(4), Budget::default());
    for _ in 0..300 {
        let problem = random_problem(&mut rng, 11);
        if Rules::new(&problem).open().is_some() {
            certified(&max(&problem, &budget).unwrap());
        }
    }
}

#[test]
fn the_theorem_of_an_easier_problem_is_a_bound() {
    let (mut rng, mut bounded) = (seeded(5), 0);
    for _ in 0..3000 {
        let problem = random_problem(&mut rng, 5);
        let theorem = Theorem::bounding(&problem, &Question::Max);
        if let Some((theorem, most)) = theorem.zip(most_by_brute_force(&problem)) {
            assert!(theorem.value(problem.board().size()) >= most.into(), "{problem:?}");
            bounded += 1;
        }
    }
    assert!(bounded > 500, "{bounded}");
}
