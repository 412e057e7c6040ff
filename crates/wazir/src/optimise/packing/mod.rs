//! The methods that only a packing has: the most vertices of which no edge joins two.

mod anneal;
mod branch_and_cut;
mod cases;
mod cliques;
mod cycles;
mod local_search;
mod node;
mod placements;
mod root;
mod row;
mod zero_half;

pub(super) use branch_and_cut::{prove, start as branch_and_cut};
pub(crate) use cliques::greedy_cliques;
pub(super) use local_search::start as local_search;
pub(crate) use placements::merge;

use super::method::{Claim, Findings, Round, Started};
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Result};

/// A greedy placement, and a greedy cover by cliques.
pub(super) fn first_bounds(round: &Round, found: &mut Findings, budget: &Budget) -> Started {
    found.placements.push(placements::greedy(round.model, 0..round.model.len() as u32));
    found.bound = Some(greedy_cliques(round.model, budget)?.len());
    Ok(None)
}

pub(super) fn prove_by_cliques(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    Ok(claim.cover(&greedy_cliques(claim.model, budget)?, proof))
}
