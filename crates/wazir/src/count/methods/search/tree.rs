//! What the searches share: the shape of a tree, what it finds, and the walk through it.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::{Budget, Result, job};

/// A search tree whose nodes are runs of words. Vertices are known by their bits in a node, which
/// starts with the set of those that may still be chosen.
pub(in crate::count) trait Tree: Send + Sync {
    /// The vertex of each bit; [`NONE`](crate::model::NONE) for padding.
    fn vertices(&self) -> &[u32];

    /// The empty placement, in a search for `pieces` pieces.
    fn root(&self, pieces: usize) -> Vec<u64>;

    /// Writes `node` with a piece on `bit` to `child`, unless too few pieces are left for that.
    fn place(&self, node: &[u64], bit: usize, child: &mut [u64]) -> bool;

    /// Records what can be said of a new node without branching. True if it has branches.
    fn settle(&self, node: &mut [u64], found: &mut Found) -> bool;

    /// The next branch of a settled node, which from now on is not available in it.
    fn pick(&self, node: &mut [u64]) -> Option<usize>;

    /// What there is at and below a node that is yet to be settled. Each tree has its own copy of
    /// this, in which the calls above are inlined. It ends early, with only some of them found,
    /// once its work passes `most_work`.
    fn count(&self, node: &[u64], most_work: u64, budget: &Budget) -> Result<Found> {
        let (mut node, mut found) = (node.to_vec(), Found::default());
        if self.settle(&mut node, &mut found) {
            walk(self, &node, &mut found, budget, |_, found| Ok(found.work <= most_work))?;
        }
        Ok(found)
    }
}

/// Placements, by how many of the pieces allowed they leave unused.
#[derive(Clone, Debug, Default)]
pub(in crate::count) struct Found {
    /// Whether each placement must be met as a node of its own, so that no shortcut is taken.
    pub one_by_one: bool,
    /// Those that use all.
    pub full: u128,
    /// How many leave `.0` pieces unused, and can take any of `.1` vertices besides.
    pub short: HashMap<(usize, usize), u128>,
    /// About the nanoseconds spent. It is counted, not timed, so that plans are reproducible.
    pub work: u64,
}

impl Found {
    pub fn one_by_one() -> Self {
        Self { one_by_one: true, ..Self::default() }
    }

    /// Adds `times` copies of `more`.
    pub fn add(&mut self, more: &Self, times: u128) {
        self.full += more.full * times;
        more.short.iter().for_each(|(&key, n)| *self.short.entry(key).or_default() += n * times);
    }

    /// The numbers of placements of 0 to `pieces` pieces.
    pub fn by_size(&self, pieces: usize) -> Vec<BigUint> {
        let mut by_size = vec![BigUint::ZERO; pieces + 1];
        by_size[pieces] = self.full.into();
        for (&(unused, free), &placements) in &self.short {
            let mut ways = BigUint::from(placements);
            for added in 0..=unused.min(free) {
                by_size[pieces - unused + added] += &ways;
                ways = ways * (free - added) / (added + 1);
            }
        }
        by_size
    }
}

/// Work between two looks at the budget.
const CHECK_EVERY: u64 = 1 << 18;

/// Goes depth first through all below a settled node, until `visit` returns false, and then does
/// too. `visit` sees the bits chosen on the way to each node, once that is settled.
#[inline]
pub(in crate::count) fn walk<T: Tree + ?Sized>(
    tree: &T,
    node: &[u64],
    found: &mut Found,
    budget: &Budget,
    mut visit: impl FnMut(&[usize], &mut Found) -> Result<bool>,
) -> Result<bool> {
    let size = node.len();
    let (mut stack, mut path) = (node.repeat(2), Vec::new());
    let mut next_look = found.work + CHECK_EVERY;
    loop {
        let (parent, child) = stack[path.len().wrapping_mul(size)..].split_at_mut(size);
        let child = &mut child[..size];
        let Some(bit) = tree.pick(parent) else {
            if path.pop().is_none() {
                return Ok(true);
            }
            continue;
        };
        if !tree.place(parent, bit, child) {
            continue;
        }
        let has_branches = tree.settle(child, found);
        path.push(bit);
        if !visit(&path, found)? {
            return Ok(false);
        }
        if !has_branches {
            path.pop();
        } else if stack.len() < path.len().wrapping_add(2).wrapping_mul(size) {
            stack.resize(stack.len() + size, 0);
        }
        if found.work > next_look {
            budget.check()?;
            next_look = found.work + CHECK_EVERY;
        }
    }
}

/// The set bits of some words, from the lowest.
#[inline(always)]
pub(super) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    let in_word = |(index, word): (usize, u64)| job::ones(word).map(move |bit| index << 6 | bit);
    words.into_iter().enumerate().flat_map(in_word)
}

/// The number of bits that are set in both.
#[inline(always)]
pub(super) fn common(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).fold(0, |sum, (a, b)| sum.wrapping_add((a & b).count_ones()))
}

pub(super) fn insert(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

pub(super) fn remove(words: &mut [u64], bit: usize) {
    words[bit / 64] &= !(1 << (bit % 64));
}
