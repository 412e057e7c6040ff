//! The methods that only a covering has: the fewest vertices that guard every target.

mod balance;
mod batch;
mod branch_and_bound;
mod cases;
mod census;
mod endgame;
mod lines;
mod local_search;
mod node;
mod proofs;
mod relaxation;
mod walk;

pub(super) use branch_and_bound::{balanced, start as branch_and_bound};
pub(crate) use census::Census;
pub(super) use lines::start as search_lines;
pub(super) use local_search::start as local_search;
pub(super) use proofs::{prove, prove_balanced, prove_swept, prove_unsearched};
pub(super) use relaxation::start as relax;

use super::method::{Findings, Round, Started};
use crate::Budget;

/// The targets over the most that one vertex guards, and a greedy placement. There may be none
/// where conflicts matter.
pub(super) fn first_bounds(round: &Round, found: &mut Findings, budget: &Budget) -> Started {
    let reach = round.model.covers.iter().map(<[u32]>::len).max().unwrap_or(1);
    found.bound = Some(round.model.targets.len().div_ceil(reach));
    found.placements.extend(walk::Walk::new(round.model, &[], budget)?.best());
    Ok(None)
}
