//! The whole plan against brute force, with every certificate checked.

mod domination;
mod matching;
mod max;
mod relatives;
mod search;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Budget, Optimum, Problem, Question};

fn one_thread() -> Budget {
    Budget::default().with_threads(1)
}

/// A budget that is cancelled at its `polls`th look.
fn cancelled_after(polls: usize) -> Budget {
    let seen = AtomicUsize::new(0);
    one_thread().with_cancel(move || seen.fetch_add(1, Relaxed) >= polls)
}

/// The answer without any theorem's help.
fn by_engine(problem: &Problem, question: Question, budget: &Budget) -> Optimum {
    super::by_engine(problem, &question, None, u64::MAX, budget).unwrap()
}
