//! The most pieces in a graph whose vertices split into two colours that conflict only with each other.
//!
//! A maximum matching pairs vertices into dominoes, and each domino holds one piece at most:
//!
//! ```text
//! @─.  @       2 dominoes + 2 single squares,
//! .─@  x  @    so 4 pieces at most, and here are 4.
//! ```
//!
//! König's theorem says that this bound is always reached.

mod bands;
mod greedy;
mod network;
mod push_relabel;

pub(crate) use greedy::karp_sipser;
pub(crate) use network::{Network, POLL_EVERY, Side, UNMATCHED, colour, indices_where};
pub(crate) use push_relabel::Matching;

use super::method::{Claim, Findings, Round, Started};
use crate::model::Lists;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// The pairs and the single vertices of a maximum matching, and as many vertices of which no two
/// are joined. `None` if the `edges` have an odd cycle.
pub(crate) fn dominoes(edges: &Lists, budget: &Budget) -> Result<Option<(Lists, Vec<u32>)>> {
    let Some(sides) = colour(edges, &vec![true; edges.len()], budget)? else { return Ok(None) };
    let Matching { mate, independent, stopped } = Matching::new(edges, &sides, budget);
    stopped.map_or(Ok(()), Err)?;
    let tiles = (0..).zip(mate).filter(|&(v, mate)| v < mate);
    let tiles = tiles.map(|(v, mate)| [v, mate].into_iter().filter(|&v| v != UNMATCHED));
    Ok(Some((tiles.collect(), indices_where(independent.iter().copied()))))
}

pub(super) fn start(round: &Round, found: &mut Findings, budget: &Budget) -> Started {
    if let Some((tiles, pieces)) = dominoes(&round.model.edges, budget)? {
        (found.bound, found.placements) = (Some(tiles.len()), vec![pieces]);
    }
    Ok(None)
}

pub(super) fn prove(claim: Claim, proof: &mut Proof, budget: &Budget) -> Result<LemmaId> {
    let matched = dominoes(&claim.model.edges, budget)?;
    Ok(claim
        .cover(&matched.ok_or_else(|| Error::fault("a matched graph has an odd cycle"))?.0, proof))
}
