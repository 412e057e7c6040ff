//! Starting a search in few ways, by symmetry.
//!
//! Take the orbits of vertices in turn. A placement has a first orbit that it meets, and meets it
//! in some subset. Subsets that are images of each other start equally many placements, so one of
//! them is searched and stands for all.

use std::collections::VecDeque;

use super::masks::bits;
use super::tree::{Found, Tree, remove};
use crate::model::{Model, NONE};
use crate::{Budget, Result};

/// Later orbits are searched without symmetry.
const MOST_ORBITS: usize = 4096;
/// Words in all openings together.
const MOST_WORDS: usize = 1 << 22;

/// A node that is yet to be settled, and how many like it it stands for.
#[derive(Clone)]
pub(super) struct Opening {
    pub node: Vec<u64>,
    pub times: u32,
}

/// The symmetries of `model` other than the identity, as maps of the tree's bits. Only vertices
/// of the kind that the tree places first are mapped.
pub(super) fn on_bits(tree: &dyn Tree, model: &Model, symmetries: &[Vec<u32>]) -> Vec<Vec<u32>> {
    let vertices = tree.vertices();
    let bit_of = bits(vertices);
    let kind = |v: u32| model.vertices.get(v as usize).map(|vertex| vertex.kind);
    let is_first = |v: u32| v != NONE && kind(v) == kind(vertices[0]);
    let map = |image: &Vec<u32>| {
        let mapped = |&v: &u32| if is_first(v) { bit_of[image[v as usize] as usize] } else { NONE };
        vertices.iter().map(mapped).collect()
    };
    symmetries.iter().map(map).collect()
}

/// Nodes that together stand for the whole tree. Only the work of finding them goes to `found`.
pub(super) fn openings(
    tree: &dyn Tree,
    symmetries: &[Vec<u32>],
    pieces: usize,
    found: &mut Found,
    budget: &Budget,
) -> Result<Vec<Opening>> {
    let mut rest = tree.root(pieces);
    let (mut openings, mut done) = (Vec::new(), vec![false; tree.vertices().len()]);
    let firsts =
        symmetries.first().into_iter().flatten().zip(0..).filter(|&(&image, _)| image != NONE);
    for (_, first) in firsts.take(MOST_ORBITS) {
        if done[first as usize] {
            continue;
        }
        budget.check()?;
        // Settling may drop vertices that no placement holds, which keeps the counts symmetric.
        let mut trial = Found::one_by_one();
        let mut settled = rest.clone();
        let has_branches = tree.settle(&mut settled, &mut trial);
        found.work += trial.work;
        if !has_branches || openings.len() * rest.len() > most_words(budget) {
            break;
        }
        rest = settled;
        let mut orbit: Vec<u32> =
            symmetries.iter().map(|g| g[first as usize]).chain([first]).collect();
        orbit.sort_unstable();
        orbit.dedup();
        let image = |g: &Vec<u32>, subset: u32| -> u32 {
            let members = (0..orbit.len()).filter(|&i| subset >> i & 1 == 1);
            members.map(|i| 1 << orbit.partition_point(|&bit| bit < g[orbit[i] as usize])).sum()
        };
        let has = |node: &[u64], bit: u32| node[bit as usize / 64] >> (bit % 64) & 1 == 1;
        let mut waiting = vec![(0u32, rest.clone())];
        while let Some((subset, mut node)) = waiting.pop() {
            for (i, &bit) in orbit.iter().enumerate().filter(|&(i, _)| subset >> i == 0) {
                let mut child = node.clone();
                if has(&node, bit) && tree.place(&node, bit as usize, &mut child) {
                    waiting.push((subset | 1 << i, child));
                }
            }
            let mut class: Vec<u32> =
                symmetries.iter().map(|g| image(g, subset)).chain([subset]).collect();
            class.sort_unstable();
            class.dedup();
            if subset != 0 && class[0] == subset {
                orbit.iter().for_each(|&bit| remove(&mut node, bit as usize));
                openings.push(Opening { node, times: class.len() as u32 });
            }
        }
        for &bit in &orbit {
            remove(&mut rest, bit as usize);
            done[bit as usize] = true;
        }
    }
    openings.push(Opening { node: rest, times: 1 });
    Ok(openings)
}

/// Replaces openings by their branches until there are `wanted`, or that has taken some time or
/// memory. What is found on the way goes to `found`.
pub(super) fn deepened(
    tree: &dyn Tree,
    openings: Vec<Opening>,
    wanted: usize,
    found: &mut Found,
    budget: &Budget,
) -> Result<Vec<Opening>> {
    let mut queue = VecDeque::from(openings);
    let last_work = found.work + 10_000 * wanted as u64;
    while queue.len() < wanted && found.work < last_work {
        budget.check()?;
        let Some(Opening { mut node, times }) = queue.pop_front() else { break };
        let (unsettled, mut here, mut children) = (node.clone(), Found::default(), Vec::new());
        let has_branches = tree.settle(&mut node, &mut here);
        while let Some(bit) = has_branches.then(|| tree.pick(&mut node)).flatten() {
            if (queue.len() + children.len()) * node.len() > most_words(budget) {
                queue.push_back(Opening { node: unsettled, times });
                return Ok(queue.into());
            }
            let mut child = node.clone();
            if tree.place(&node, bit, &mut child) {
                children.push(Opening { node: child, times });
            }
        }
        found.add(&here, times.into());
        found.work += here.work;
        queue.extend(children);
    }
    Ok(queue.into())
}

fn most_words(budget: &Budget) -> usize {
    (budget.memory() / 32).min(MOST_WORDS as u64) as usize
}
