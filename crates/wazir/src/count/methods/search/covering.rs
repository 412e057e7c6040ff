//! The tree of placements of up to so many pieces that guard every target.
//!
//! It branches on the target with the fewest guards left. Two bounds rule out vertices that are in
//! no such placement: how many targets one piece can still guard, and a [`Lagrangian`].

use super::lagrangian::Lagrangian;
use super::masks::{Masks, bits};
use super::tree::{Found, Tree, common, insert, ones, remove};
use crate::model::{Lists, Model};
use crate::query::HEAVIEST;
use crate::{Budget, Result};

/// With fewer pieces left, searching is cheaper than the Lagrangian bound.
const BOUNDED_FROM: u64 = 5;

/// A node holds the available vertices, the branches that wait, the unguarded targets, the weight
/// that is left, and a multiplier for each target.
pub(super) struct Covering {
    masks: Masks,
    words: usize,
    target_words: usize,
    /// For each target its guards, and for each vertex its targets.
    guards: Vec<u64>,
    covers: Vec<u64>,
    lagrangian: Lagrangian,
    /// Whether any available vertices may be added, and each is one piece.
    is_loose: bool,
}

impl Covering {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self> {
        let (words, target_words) =
            (model.len().div_ceil(64).max(1), model.targets.len().div_ceil(64));
        let bytes = 8 * words * (model.len() + 2 * model.targets.len());
        budget.require(bytes as u64, || "the search".into())?;
        // Targets with few guards come first, and so do their guards.
        let mut targets: Vec<&[u32]> = model.targets.iter().collect();
        targets.sort_by_key(|guards| guards.len());
        let mut vertices: Vec<u32> = (0..model.len() as u32).collect();
        vertices.sort_by_key(|v| targets.first().is_some_and(|first| !first.contains(v)));
        let bit_of = bits(&vertices);
        let renamed =
            |guards: &&[u32]| guards.iter().map(|&v| bit_of[v as usize]).collect::<Vec<u32>>();
        let guard_lists: Lists = targets.iter().map(renamed).collect();
        let cover_lists = guard_lists.transposed(model.len());
        Ok(Self {
            guards: matrix(&guard_lists, words),
            covers: matrix(&cover_lists, target_words),
            lagrangian: Lagrangian { covers: cover_lists },
            is_loose: !model.has_conflicts() && model.weight() == model.len(),
            masks: Masks::new(model, vertices, words, budget)?,
            words,
            target_words,
        })
    }

    #[inline]
    fn guards(&self, target: usize) -> &[u64] {
        &self.guards[target * self.words..][..self.words]
    }

    #[inline]
    fn covers(&self, bit: usize) -> &[u64] {
        &self.covers[bit * self.target_words..][..self.target_words]
    }

    /// Drops the vertices that guard too few targets for the others to make up the rest.
    fn drop_idle(&self, free: &mut [u64], open: &[u64], need: u64, found: &mut Found) {
        let gain = |bit: usize| (bit, u64::from(common(self.covers(bit), open)));
        let gains: Vec<(usize, u64)> = ones(free.iter().copied()).map(gain).collect();
        found.work += (gains.len() * (3 + 2 * self.target_words)) as u64;
        let others = gains.iter().map(|&(_, gain)| gain).max().unwrap_or(0) * (need - 1);
        let wanted = u64::from(common(open, open));
        let idle = gains.into_iter().filter(|&(_, gain)| gain + others < wanted);
        idle.for_each(|(bit, _)| remove(free, bit));
    }
}

fn matrix(lists: &Lists, words: usize) -> Vec<u64> {
    let mut matrix = vec![0; words * lists.len()];
    for (index, list) in lists.iter().enumerate() {
        list.iter().for_each(|&bit| insert(&mut matrix[index * words..], bit as usize));
    }
    matrix
}

impl Tree for Covering {
    fn vertices(&self) -> &[u32] {
        &self.masks.vertices
    }

    fn root(&self, pieces: usize) -> Vec<u64> {
        let (targets, need) = (self.guards.len() / self.words, 2 * self.words + self.target_words);
        let mut root = vec![0; need + 1 + targets];
        (0..self.masks.vertices.len()).for_each(|bit| insert(&mut root, bit));
        (0..targets).for_each(|target| insert(&mut root[2 * self.words..], target));
        root[need] = pieces as u64;
        root
    }

    #[inline]
    fn place(&self, node: &[u64], bit: usize, child: &mut [u64]) -> bool {
        let (open, need) = (2 * self.words, 2 * self.words + self.target_words);
        let Some(left) = node[need].checked_sub(self.masks.weights[bit].into()) else {
            return false;
        };
        let compatible = &self.masks.compatible[bit * self.words..][..self.words];
        for ((next, free), compatible) in child.iter_mut().zip(node).zip(compatible) {
            *next = free & compatible;
        }
        for ((next, open), covers) in
            child[open..].iter_mut().zip(&node[open..]).zip(self.covers(bit))
        {
            *next = open & !covers;
        }
        child[need] = left;
        if left >= BOUNDED_FROM {
            child[need + 1..].copy_from_slice(&node[need + 1..]);
        }
        true
    }

    #[inline]
    fn settle(&self, node: &mut [u64], found: &mut Found) -> bool {
        found.work += 20 + 6 * self.words as u64;
        let (free, rest) = node.split_at_mut(self.words);
        let (choices, rest) = rest.split_at_mut(self.words);
        let (open, rest) = rest.split_at_mut(self.target_words);
        let (need, multipliers) = (rest[0], &mut rest[1..]);
        let Some(first) = ones(open.iter().copied()).next() else {
            if need == 0 {
                found.full += 1;
                return false;
            }
            let room = common(free, free) as usize;
            choices.copy_from_slice(free);
            if found.one_by_one {
                return room as u64 * if self.is_loose { 1 } else { HEAVIEST.into() } >= need;
            }
            *found
                .short
                .entry((need as usize, if self.is_loose { room } else { 0 }))
                .or_default() += 1;
            return !self.is_loose;
        };
        if need == 0 {
            return false;
        }
        if need == 1 {
            for (index, choices) in choices.iter_mut().enumerate() {
                *choices = free[index] & self.masks.light[index];
                for target in ones(open.iter().copied()) {
                    *choices &= self.guards[target * self.words + index];
                    if *choices == 0 {
                        break;
                    }
                }
                if !found.one_by_one && *choices != 0 {
                    found.full += u128::from(choices.count_ones());
                }
            }
            return found.one_by_one;
        }
        let mut target = first;
        if need > 2 {
            let unguarded = u64::from(common(open, open));
            if need < unguarded {
                self.drop_idle(free, open, need, found);
            }
            let is_bounded = (BOUNDED_FROM..unguarded).contains(&need);
            if is_bounded
                && !self.lagrangian.narrow(
                    free,
                    open,
                    multipliers,
                    &self.masks.weights,
                    need,
                    found,
                )
            {
                return false;
            }
            found.work += unguarded * (2 + 2 * self.words as u64);
            let guards_left = |&target: &usize| common(free, self.guards(target));
            target = ones(open.iter().copied()).min_by_key(guards_left).unwrap_or(first);
        }
        for ((choices, free), guards) in choices.iter_mut().zip(free).zip(self.guards(target)) {
            *choices = *free & guards;
        }
        choices.iter().any(|&word| word != 0)
    }

    #[inline]
    fn pick(&self, node: &mut [u64]) -> Option<usize> {
        let (free, rest) = node.split_at_mut(self.words);
        let bit = ones(rest[..self.words].iter().copied()).next()?;
        remove(free, bit);
        remove(rest, bit);
        Some(bit)
    }
}
