//! What is left when the work is stopped, at any moment.

use std::sync::{Arc, Mutex};

use super::*;
use crate::{Progress, Shape};

#[test]
fn a_stop_at_any_moment_leaves_true_bounds() {
    let (mut rng, mut stopped) = (seeded(9), 0);
    for _ in 0..120 {
        let (problem, variant) = random_case(&mut rng, 8);
        let Some(referee) = Referee::new(&problem, &variant) else { continue };
        let truth = value(&dominate(&problem, &variant, &one_thread()).unwrap());
        for polls in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144] {
            let fewest = dominate(&problem, &variant, &cancelled_after(polls)).unwrap();
            if let Ok(placement) = fewest.placement(&one_thread()) {
                assert!(referee.accepts(&placement));
            }
            if fewest.is_proved() {
                assert_eq!(value(&fewest), truth);
                certified(&fewest);
                continue;
            }
            stopped += 1;
            let (lower, upper) = fewest.bounds().unwrap();
            assert!(truth.is_none_or(|truth| *lower <= truth.into() && *upper >= truth.into()));
            assert!(fewest.value().is_none() && fewest.to_string().contains(".."));
        }
    }
    assert!(stopped > 200, "{stopped}");
}

#[test]
fn progress_narrows_towards_the_answer() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let budget = one_thread().with_progress(move |progress| {
        if let Progress::Bounds { lower, upper } = progress {
            log.lock().unwrap().push((lower, upper));
        }
    });
    assert_eq!(
        value(&dominate(&plain(11, 11, "knight"), &Domination::default(), &budget).unwrap()),
        Some(21)
    );
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 1 && seen.iter().all(|&(lower, upper)| lower <= 21 && 21 <= upper));
    assert!(seen.is_sorted_by(|old, new| old.0 <= new.0 && old.1 >= new.1));
}

#[test]
fn too_little_memory_gives_a_refusal_or_bounds() {
    let ask = |problem: &Problem, bytes| {
        dominate(problem, &Domination::default(), &one_thread().with_memory(bytes))
    };
    let refusal = ask(&plain(3000, 3000, "queen"), 1 << 30).unwrap_err();
    assert!(
        refusal.kind() == ErrorKind::Limit && refusal.to_string().contains("largest square board")
    );

    let torus =
        Problem::new(Board::new(12, 12).with_shape(Shape::Torus), "knight".parse().unwrap());
    let fewest = ask(&torus, 200_000).unwrap();
    assert_eq!(fewest.stopped().map(crate::Error::kind), Some(ErrorKind::Limit));
    assert!(fewest.placement(&one_thread()).is_ok());
}

#[test]
fn a_proof_that_outgrows_the_memory_is_a_limit() {
    let fewest = dominate(&plain(40, 40, "wazir"), &Domination::default(), &one_thread()).unwrap();
    let error =
        fewest.write_certificate(Vec::new(), &one_thread().with_memory(8 << 20)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn a_stop_keeps_the_bound_of_a_theorem() {
    let (whole, total) = (Domination::default(), Domination::default().total());
    for (side, piece, variant, bound) in [
        (200, "queen", &whole, 100u32),
        (200, "queen", &total, 100),
        (200, "rook", &total, 200),
        (200, "bishop", &total, 200),
        (200, "king", &total, 67 * 67),
        (200, "wazir", &whole.clone().independent(), 202 * 202 / 5 - 4),
    ] {
        let fewest = dominate(&plain(side, side, piece), variant, &cancelled_after(0)).unwrap();
        assert!(*fewest.bounds().unwrap().0 >= bound.into(), "{piece}: {fewest}");
    }
}
