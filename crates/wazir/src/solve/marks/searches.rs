//! A ration of searches on small boards, so that a problem that they can't settle ends soon.
//!
//! It is counted and not timed, so the bounds are the same on every machine.

use std::cell::Cell;

use num_traits::ToPrimitive;

use crate::{Budget, Error, Optimum, Problem, Question, Result, solve};

/// About the nanoseconds for the search of one shrunk board.
pub(super) const QUOTA: u64 = 200_000_000;
/// The most squares that are searched, of whole boards and again of zones.
const SQUARES: usize = 60_000;

/// The squares that have been spent. A search that stays unproved counts for many.
#[derive(Default)]
pub(super) struct Searches {
    on_wholes: Cell<usize>,
    on_zones: Cell<usize>,
}

impl Searches {
    pub fn whole(
        &self,
        problem: &Problem,
        question: &Question,
        budget: &Budget,
    ) -> Result<Optimum> {
        search(&self.on_wholes, 1, (problem, question), budget)
    }

    pub fn zone(&self, problem: &Problem, question: &Question, budget: &Budget) -> Result<Optimum> {
        search(&self.on_zones, 4, (problem, question), budget)
    }
}

/// So many `failures` use up the ration.
fn search(
    spent: &Cell<usize>,
    failures: usize,
    (problem, question): (&Problem, &Question),
    budget: &Budget,
) -> Result<Optimum> {
    let area = problem.board().size().area().to_usize().unwrap_or(usize::MAX);
    if spent.get().saturating_add(area) > SQUARES {
        return Err(Error::limit("the small boards take too long"));
    }
    let optimum = solve::optimum(problem, question, QUOTA / failures as u64, budget)?;
    spent.set(spent.get() + if optimum.is_proved() { area } else { SQUARES / failures });
    Ok(optimum)
}
