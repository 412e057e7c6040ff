//! The size of a search, from a random beam down its tree (Knuth's estimate, on many paths at once).
//!
//! Where most nodes of a level are dead ends, a sample may hold none of the few that carry the whole
//! tree. So a level that leaves few alive is sampled again, more densely.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::openings::Opening;
use super::tree::{Found, Tree};
use crate::{Budget, Result};

const BEAM: usize = 48;
/// With fewer alive, a level is sampled again; but not once a sample takes this much work.
const FEW: usize = BEAM / 4;
const MOST_WORK: u64 = 5_000_000;

/// A sample of one level of the tree.
#[derive(Default)]
struct Sample {
    /// Its nodes that have branches, settled.
    alive: Vec<Vec<u64>>,
    /// How many nodes of the level each one stands for.
    gap: f64,
    found: Found,
}

struct Beam<'a> {
    tree: &'a dyn Tree,
    has_dead_ends: bool,
    rng: Xoshiro256PlusPlus,
    budget: &'a Budget,
}

/// About the seconds to search below `openings`. It stops adding once they pass `enough`.
pub(super) fn seconds(
    tree: &dyn Tree,
    has_dead_ends: bool,
    openings: Vec<Opening>,
    enough: f64,
    budget: &Budget,
) -> Result<f64> {
    let mut beam = Beam { tree, has_dead_ends, rng: Xoshiro256PlusPlus::seed_from_u64(0), budget };
    let mut sample = beam.sample(openings.len(), |places| {
        places.iter().map(|&place| openings[place].node.clone()).collect()
    })?;
    let (mut like_it, mut seconds) = (1.0, 0.0);
    loop {
        like_it *= sample.gap;
        seconds += 1e-9 * like_it * sample.found.work as f64;
        if sample.alive.is_empty() || seconds > enough {
            return Ok(seconds);
        }
        let branches = |node: &Vec<u64>| {
            let mut node = node.clone();
            budget.check().map(|()| std::iter::from_fn(|| tree.pick(&mut node)).count())
        };
        let total = sample.alive.iter().map(branches).sum::<Result<usize>>()?;
        sample = beam.sample(total, |places| children(tree, &sample.alive, places))?;
    }
}

/// The children that stand at `places`, which are sorted, among all branches of `parents`.
fn children(tree: &dyn Tree, parents: &[Vec<u64>], places: &[usize]) -> Vec<Vec<u64>> {
    let (mut places, mut passed, mut children) = (places.iter().peekable(), 0, Vec::new());
    for mut node in parents.iter().cloned() {
        while let Some(bit) = places.peek().and_then(|_| tree.pick(&mut node)) {
            while places.next_if_eq(&&passed).is_some() {
                let mut child = node.clone();
                children.extend(tree.place(&node, bit, &mut child).then_some(child));
            }
            passed += 1;
        }
    }
    children
}

impl Beam<'_> {
    /// Settles evenly spread nodes of a level of `total`, which `nodes` makes from their places.
    fn sample(
        &mut self,
        total: usize,
        nodes: impl Fn(&[usize]) -> Vec<Vec<u64>>,
    ) -> Result<Sample> {
        let mut width = BEAM.min(total);
        loop {
            // Equal strata give every node the same chance. One that lies across two may come twice.
            let (nodes_in_all, strata) = (total as u64, width as u64);
            let draw = |i| {
                (self.rng.random_range(i * nodes_in_all..(i + 1) * nodes_in_all) / strata) as usize
            };
            let places = Vec::from_iter((0..strata).map(draw));
            let mut sample =
                Sample { gap: total as f64 / width.max(1) as f64, ..Sample::default() };
            for mut node in nodes(&places) {
                self.budget.check()?;
                if self.tree.settle(&mut node, &mut sample.found) {
                    sample.alive.push(node);
                }
            }
            let is_thin = self.has_dead_ends && sample.alive.len() < FEW;
            if !is_thin || width == total || width >= 64 * BEAM || sample.found.work > MOST_WORK {
                return Ok(sample);
            }
            width = total.min(4 * width);
        }
    }
}
