//! Branch and bound on one question at a time: do so many pieces suffice? If not, the lower bound
//! rises by one and it asks again.

use super::batch::Cases;
use super::endgame::Endgame;
use super::node::Node;
use super::relaxation::Relaxing;
use crate::lp::UNIT;
use crate::optimise::method::{Claim, Findings, Round, Started, Tighten};
use crate::optimise::sweep::Route;
use crate::optimise::tree::Tree;
use crate::optimum::Method;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// Across a wider gap the tree would gain less than the placements do.
const WIDEST_GAP: usize = 48;
/// Up to so many states a layer, a sweep is the likelier way to a proof that no search has found.
const SWEPT_STATES: f64 = 3e7;
/// The memory of each trial of a proof, and whether it is by the sweep or by the tree.
const TRIALS: [(u64, bool); 3] = [(1 << 25, false), (1 << 29, true), (1 << 30, false)];

struct BranchAndBound {
    endgame: Option<Endgame>,
    /// The tree, and the pieces that it may use.
    tree: Option<(Tree<Node, u32>, usize)>,
    credit: i64,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, _: &Budget) -> Started {
    Ok(Some(Box::new(BranchAndBound { endgame: Endgame::new(round.model), tree: None, credit: 0 })))
}

impl Tighten for BranchAndBound {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (model, mut lower, is_placed) = (round.model, round.lower, round.best.is_some());
        let Some(relaxation) = round.relaxation.filter(|known| known.is_near || !is_placed) else {
            return Ok(());
        };
        let is_ahead = round.bound_by != Method::Sweep;
        self.credit += round.quota as i64
            * match round.upper - lower {
                _ if is_ahead && round.is_likely_best() => 4,
                gap if (is_ahead && gap <= 8) || !is_placed => 2,
                gap => i64::from(gap <= WIDEST_GAP),
            };
        let (symmetries, endgame) = (round.symmetries(budget)?, self.endgame.as_ref());
        let (cases, budget) =
            (Cases { model, symmetries, endgame }, &budget.less(budget.memory() / 3 * 2));
        while self.credit > 0 && lower < round.upper {
            // Until there is a placement, the question is whether there is one at all.
            let room = if is_placed { lower } else { round.upper - 1 };
            let (tree, _) = match &mut self.tree {
                Some(tree) if tree.1 == room => tree,
                stale => stale.insert((
                    Tree::new(Node::root(model, symmetries.len(), &relaxation.point, room), false),
                    room,
                )),
            };
            let progress = tree.step(&cases, budget)?;
            self.credit -= progress.work as i64;
            if progress.is_found {
                (found.placements, self.tree) = (vec![progress.placement], None);
                break;
            } else if tree.is_exhausted() {
                (lower, found.bound) = (room + 1, Some(room + 1));
            }
        }
        Ok(())
    }
}

/// By multipliers where they suffice, and else by the search again, recorded.
pub(in crate::optimise) fn prove(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    prove_along(None, claim, proof, budget)
}

pub(in crate::optimise) fn prove_swept(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    prove_along(Route::new(claim.sense, claim.model, claim.hints, budget)?, claim, proof, budget)
}

pub(in crate::optimise) fn prove_unsearched(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let route = Route::new(claim.sense, claim.model, claim.hints, budget)?;
    prove_along(route.filter(|route| route.forecast.peak <= SWEPT_STATES), claim, proof, budget)
}

fn prove_along(
    route: Option<Route>,
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let Claim { model, pieces, .. } = claim;
    if pieces == 1 {
        return Ok(proof.target(model.target_squares[0]));
    }
    // A narrow component is swept in less time than its program takes to solve.
    let (mut relaxing, is_narrow) =
        (Relaxing::new(model, budget)?, route.as_ref().is_some_and(Route::is_narrow));
    relaxing.run(if is_narrow { 0 } else { i64::MAX }, pieces, budget)?;
    if relaxing.best.proves(pieces) {
        let terms = (claim.targets(proof)..).zip(relaxing.best.of);
        return Ok(proof.sum(UNIT, terms, pieces as u32));
    }
    let Some(route) = route else { return prove_by_cases(claim, &relaxing, proof, budget) };
    // A proof can't prune by the waste ahead as the sweep did, so the tree's is often shorter. On a long
    // strip it is endless. So they take turns, with more memory each time.
    for (bytes, is_swept) in TRIALS.into_iter().filter(|_| !is_narrow) {
        let (trial, mut own) =
            (budget.clone().with_memory(budget.memory().min(bytes)), proof.clone());
        let outcome = match is_swept {
            true => route.prove(claim, &relaxing.best.of, &mut own, &trial),
            false => prove_by_cases(claim, &relaxing, &mut own, &trial),
        };
        match outcome {
            Err(error) if error.is_stop() => budget.check()?,
            outcome => {
                *proof = own;
                return outcome;
            }
        }
    }
    route.prove(claim, &relaxing.best.of, proof, budget)
}

fn prove_by_cases(
    claim: Claim,
    relaxing: &Relaxing,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    // No rule stands for a symmetry, and multipliers make shorter proofs than the endgame would.
    let cases = Cases { model: claim.model, symmetries: &[], endgame: None };
    let mut tree = Tree::new(Node::root(claim.model, 0, &relaxing.point, claim.pieces - 1), true);
    while !tree.is_exhausted() {
        if tree.step(&cases, budget)?.is_found {
            return Err(Error::fault("the proof met a better placement than the search"));
        }
    }
    let first = claim.targets(proof);
    tree.record.into_lemma(claim, |target, _| first + target, proof, budget)
}
