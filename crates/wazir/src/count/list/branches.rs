//! Placements as the leaves of the search tree.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::Zero;

use super::source::{Rng, Visit, below};
use crate::count::methods::search::{Found, Search, Tree, walk};
use crate::{Budget, Result};

/// False if no placement was met in `patience` units of work, and the search was given up.
pub(in crate::count) fn list(
    search: &Search,
    patience: u64,
    visit: Visit,
    budget: &Budget,
) -> Result<bool> {
    let tree = &*search.tree;
    let (mut found, mut shown, mut chosen) = (Found::one_by_one(), 0, Vec::new());
    for pieces in search.sizes() {
        budget.check()?;
        let mut look = |path: &[usize], found: &mut Found| {
            if found.full == shown {
                return Ok(shown > 0 || found.work < patience);
            }
            shown = found.full;
            chosen.clear();
            chosen.extend(path.iter().map(|&bit| tree.vertices()[bit]));
            Ok(visit(&chosen))
        };
        let mut root = tree.root(pieces);
        let has_branches = tree.settle(&mut root, &mut found);
        if !look(&[], &mut found)? || has_branches && !walk(tree, &root, &mut found, budget, look)?
        {
            return Ok(shown > 0);
        }
        if search.task.is_extreme() && shown > 0 {
            break;
        }
    }
    Ok(true)
}

/// A node that is yet to be settled, and the placements at and below it.
struct Branch {
    bit: usize,
    node: Vec<u64>,
    leaves: BigUint,
}

/// Draws a rank, and goes down to it by counting the leaves of each branch on the way.
pub(in crate::count) fn sample(
    search: &Search,
    rng: &mut Rng,
    visit: Visit,
    budget: &Budget,
) -> Result<()> {
    let tree = &*search.tree;
    let mut known: HashMap<Vec<usize>, Vec<Branch>> = HashMap::new();
    let (mut roots, mut held) = (Vec::new(), 0);
    for pieces in search.sizes() {
        let node = tree.root(pieces);
        let (is_leaf, branches) = branch_out(tree, &node, pieces, budget)?;
        let leaves =
            branches.iter().map(|branch| &branch.leaves).sum::<BigUint>() + u8::from(is_leaf);
        if !leaves.is_zero() {
            known.insert(vec![pieces], branches);
            roots.push(Branch { bit: pieces, node, leaves });
            if search.task.is_extreme() {
                break;
            }
        }
    }
    let total: BigUint = roots.iter().map(|root| &root.leaves).sum();
    if total.is_zero() {
        return Ok(());
    }
    let quiet = budget.clone().with_progress(|_| ());
    loop {
        budget.check()?;
        // The path starts with the number of pieces, and goes on with their bits.
        let (mut rank, mut path, mut fresh) = (below(&total, rng), Vec::new(), Vec::new());
        loop {
            let branches =
                if path.is_empty() { &roots } else { known.get(&path).unwrap_or(&fresh) };
            let holds_rank = |branch: &&Branch| {
                let holds = rank < branch.leaves;
                if !holds {
                    rank -= &branch.leaves;
                }
                holds
            };
            let Some(branch) = branches.iter().find(holds_rank) else { break };
            path.push(branch.bit);
            if !known.contains_key(&path) {
                let is_worth_keeping = branch.leaves.bits() > 4 && held < budget.memory() / 2;
                fresh = branch_out(tree, &branch.node, path[0], &quiet)?.1;
                if is_worth_keeping {
                    held +=
                        fresh.iter().map(|branch| 128 + 8 * branch.node.len() as u64).sum::<u64>();
                    known.insert(path.clone(), std::mem::take(&mut fresh));
                }
            }
        }
        if !visit(&Vec::from_iter(path[1..].iter().map(|&bit| tree.vertices()[bit]))) {
            return Ok(());
        }
    }
}

/// Whether `node` is a placement of `pieces` pieces, and its branches that lead to some.
fn branch_out(
    tree: &dyn Tree,
    node: &[u64],
    pieces: usize,
    budget: &Budget,
) -> Result<(bool, Vec<Branch>)> {
    let (mut node, mut here, mut children) = (node.to_vec(), Found::one_by_one(), Vec::new());
    if tree.settle(&mut node, &mut here) {
        while let Some(bit) = tree.pick(&mut node) {
            let mut child = node.clone();
            if tree.place(&node, bit, &mut child) {
                children.push((bit, child));
            }
        }
    }
    let leaves = budget.each(children.len(), |index| {
        let found = tree.count(&children[index].1, u64::MAX, budget)?;
        Ok(found.by_size(pieces).swap_remove(pieces))
    })?;
    let branches = children.into_iter().zip(leaves).filter(|(_, leaves)| !leaves.is_zero());
    Ok((
        here.full > 0,
        branches.map(|((bit, node), leaves)| Branch { bit, node, leaves }).collect(),
    ))
}
