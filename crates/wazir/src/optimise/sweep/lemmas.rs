//! A sweep as a proof: a branch for each state, from the last layer back to the first.
//!
//! The lemma of a state says how many pieces the open vertices ahead of it hold, or how many its
//! waiting targets need. A move that multipliers ruled out gets their sum.

use hashbrown::HashMap;

use super::pass::{Pass, Passing};
use crate::lp::UNIT;
use crate::model::{Indexed, NONE};
use crate::optimise::method::Claim;
use crate::proof::{LemmaId, Proof};
use crate::sweep::Bits;
use crate::{Budget, Error, Result, limits};

/// Arcs for a move that multipliers ruled out.
const PRUNED: u32 = NONE - 1;
/// About the length of a state's line in a certificate.
const BYTES_PER_LINE: u64 = 40;

/// The states of a layer, each with its arcs: without a piece, and with one.
type Layer<const N: usize> = Vec<(Bits<N>, [u32; 2])>;

/// The vertices of the claim's model are swept in their order.
pub(super) fn prove<const N: usize>(
    claim: Claim,
    multipliers: &[u32],
    prunes: bool,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let Claim { sense, model, pieces, .. } = claim;
    let pass = Pass::<N>::new(sense, model, multipliers, Vec::new(), usize::MAX / 2);
    let mut pass = pass.ok_or_else(|| Error::fault("the sweep is wider than was forecast"))?;
    let limit = if prunes { (pieces as u64 - 1) * u64::from(UNIT) } else { u64::MAX - 1 };
    let layers = layers(&mut pass, model, limit, budget)?;

    let (first, mut stranded) = (claim.targets(proof), HashMap::new());
    let term = |target: u32| (first + target, multipliers[target as usize]);
    let mut after: Vec<(LemmaId, u32)> = vec![(0, 0); pass.states.len()];
    // The terms of the targets whose guards all lie ahead.
    let mut ahead = Vec::new();
    for (v, layer) in (0..model.len() as u32).zip(layers).rev() {
        let own = &model.covers[v as usize];
        let frontier = if own.is_empty() { Vec::new() } else { pass.frontier(v as usize) };
        let guards = |&target: &u32| &model.targets[target as usize];
        let slot = |target: &u32| frontier.binary_search_by_key(target, |known| known.0).ok();
        let mut here = Vec::with_capacity(layer.len());
        for (index, (state, [skip, place])) in layer.into_iter().enumerate() {
            if (index + v as usize).is_multiple_of(256) {
                proof.check_size(budget)?;
            }
            let with = match place {
                NONE => None,
                PRUNED => {
                    let waiting = frontier
                        .iter()
                        .filter(|(t, slot)| !state.contains(*slot) && !own.contains(t));
                    let terms =
                        Vec::from_iter(waiting.map(|&(t, _)| term(t)).chain(ahead.iter().copied()));
                    let total: u64 = terms.iter().map(|term| u64::from(term.1)).sum();
                    let bound = total.div_ceil(UNIT.into()) as u32;
                    Some((proof.sum(UNIT, terms, bound), bound))
                }
                next => Some(after[next as usize]),
            };
            let without = if skip == NONE {
                let is_due = |t: &&u32| {
                    guards(t).last() == Some(&v)
                        && slot(t).is_none_or(|at| !state.contains(frontier[at].1))
                };
                let due = own
                    .iter()
                    .find(is_due)
                    .ok_or_else(|| Error::fault("a state died with no cause"))?;
                // With all guards of that target taken as empty, any bound holds.
                let bound = with.map_or(pieces as u32, |(_, bound)| bound + 1);
                let lemma = || proof.sum(1, [(first + due, bound.max(2))], bound);
                (*stranded.entry((due, bound)).or_insert_with(lemma), bound)
            } else {
                after[skip as usize]
            };
            here.push(with.map_or(without, |with| claim.branch(v, without, with, proof)));
        }
        after = here;
        ahead.extend(own.iter().filter(|t| guards(t).first() == Some(&v)).map(|&t| term(t)));
    }
    let root = after.first().filter(|&&(_, bound)| bound as usize >= pieces);
    root.map(|&(lemma, _)| lemma).ok_or_else(|| Error::fault("the sweep proves less than it found"))
}

fn layers<const N: usize>(
    pass: &mut Pass<N>,
    model: &Indexed,
    limit: u64,
    budget: &Budget,
) -> Result<Vec<Layer<N>>> {
    let (mut layers, mut states, mut lines) = (Vec::new(), 0, 0);
    for v in 0..model.len() {
        states += pass.states.len() as u64;
        if lines * BYTES_PER_LINE > limits::CERTIFICATE_BYTES {
            return Err(Proof::too_large());
        }
        let bytes = pass.bytes().saturating_add(states * (8 * N as u64 + 48));
        budget.require(bytes, || "the proof so far".into())?;
        let mut layer: Layer<N> = pass.states.iter().map(|&state| (state, [NONE; 2])).collect();
        pass.step(model, limit, budget)?;
        for ((state, arcs), &cost) in layer.iter_mut().zip(&pass.costs_with) {
            if cost != u64::MAX && pass.machine.steps[v].place(*state).1 {
                arcs[1] = PRUNED;
            }
        }
        for (choice, moves) in pass.next.moves().into_iter().enumerate() {
            moves.iter().for_each(|&[from, to]| layer[from as usize].1[choice] = to);
        }
        lines += layer.iter().filter(|(_, [_, place])| *place != NONE).count() as u64;
        layers.push(layer);
    }
    Ok(layers)
}
