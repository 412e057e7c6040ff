//! The proof of a covering's bound: by multipliers, by a sweep, or by a tree that is searched again.

use super::balance::{Balance, balances};
use super::cases::Cases;
use super::lines;
use super::relaxation::Relaxing;
use crate::lp::UNIT;
use crate::model::Group;
use crate::optimise::method::Claim;
use crate::optimise::sweep::Route;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// Up to so many states a layer, a sweep is the likelier way to a proof that no search has found.
const SWEPT_STATES: f64 = 3e7;
/// The memory of a tree that is tried before the search over lines is left to the checker.
const SMALL_TREE: u64 = 1 << 27;
/// The memory of each trial of a proof, and whether it is by the sweep or by the tree.
const TRIALS: [(u64, bool); 3] = [(1 << 25, false), (1 << 29, true), (1 << 30, false)];

/// By multipliers where they suffice, and else by the search again, recorded.
pub(in crate::optimise) fn prove(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    prove_along(None, false, claim, proof, budget)
}

pub(in crate::optimise) fn prove_balanced(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    prove_along(None, true, claim, proof, budget)
}

pub(in crate::optimise) fn prove_swept(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    prove_along(
        Route::new(claim.sense, claim.model, claim.hints, budget)?,
        true,
        claim,
        proof,
        budget,
    )
}

pub(in crate::optimise) fn prove_unsearched(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let route = Route::new(claim.sense, claim.model, claim.hints, budget)?;
    prove_along(
        route.filter(|route| route.forecast.peak <= SWEPT_STATES),
        true,
        claim,
        proof,
        budget,
    )
}

fn prove_along(
    route: Option<Route>,
    is_balanced: bool,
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
    // A tree can be translated for VeriPB, and so it is preferred while it is small.
    if lines::applies(claim) {
        let small = budget.clone().with_memory(budget.memory().min(SMALL_TREE));
        return match prove_by_cases(claim, &relaxing, false, proof, &small) {
            Err(error) if error.is_stop() => {
                *proof = Proof::default();
                budget.check().map(|()| proof.lines(pieces as u32))
            }
            outcome => outcome,
        };
    }
    let Some(route) = route else {
        return prove_by_cases(claim, &relaxing, is_balanced, proof, budget);
    };
    // A proof can't prune by the waste ahead as the sweep did, so the tree's is often shorter. On a long
    // strip it is endless. So they take turns, with more memory each time.
    for (bytes, is_swept) in TRIALS.into_iter().filter(|_| !is_narrow) {
        let (trial, mut own) =
            (budget.clone().with_memory(budget.memory().min(bytes)), proof.clone());
        let outcome = match is_swept {
            true => route.prove(claim, &relaxing.best.of, &mut own, &trial),
            false => prove_by_cases(claim, &relaxing, is_balanced, &mut own, &trial),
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
    is_balanced: bool,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let Claim { model, pieces, .. } = claim;
    // Multipliers make shorter proofs than the endgame would.
    let run = |cases: Cases, most_work: u64| {
        let (mut tree, mut work) = (cases.tree(&relaxing.point, pieces - 1, true), 0);
        while !tree.is_exhausted() && work < most_work {
            let progress = tree.step(&cases, budget)?;
            if progress.is_found {
                return Err(Error::fault("the proof met a better placement than the search"));
            }
            work += progress.work;
        }
        Ok(tree)
    };
    let (mut tree, mut group) = (run(Cases::new(model), claim.patience)?, Group::default());
    if !tree.is_exhausted() {
        group = claim.symmetries(budget)?;
        let balances = match is_balanced && claim.is_alone {
            true => balances(model, (&group, claim.hints.embedding), &relaxing.point.duals),
            false => Vec::new(),
        };
        for Balance { symmetry, tilts, .. } in &balances {
            let gains = model.squares().zip(tilts).filter(|&(_, &tilt)| tilt > 0);
            proof.balance(*symmetry, gains.map(|(square, &tilt)| (square, tilt as u32)).collect());
        }
        let symmetries = if balances.is_empty() { &group[..] } else { &[] };
        tree = run(Cases { symmetries, balances: &balances, ..Cases::new(model) }, u64::MAX)?;
    }
    let first = claim.targets(proof);
    tree.record.into_lemma((claim, &group), |target, _| first + target, proof, budget)
}
