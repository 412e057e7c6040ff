//! One side of the frontier: the vertices that it holds, and the ways to put pieces on them.

use crate::model::Model;

/// A word has a bit for each held vertex.
pub(super) const MOST_HELD: usize = 63;

#[derive(Clone)]
pub(super) struct Side {
    /// The decided vertices that later ones must know about, the oldest first.
    pub held: Vec<u32>,
    /// The subsets of `held` that have no conflict, ascending. A word's place here is its *rank*.
    pub words: Vec<u64>,
}

impl Side {
    pub fn empty() -> Self {
        Self { held: Vec::new(), words: vec![0] }
    }

    /// The held vertices that conflict with `v`, as a word.
    pub fn against(&self, model: &Model, v: u32) -> u64 {
        let bits = self.held.iter().enumerate().filter(|&(_, &u)| model.adjacent(v, u));
        bits.map(|(bit, _)| 1 << bit).sum()
    }

    /// Holds `v` too. The words that have it come last; for each, this gives the rank without it.
    pub fn take(&mut self, model: &Model, v: u32) -> Vec<usize> {
        let (against, bit) = (self.against(model, v), 1 << self.held.len());
        let free = (0..self.words.len()).filter(|&rank| self.words[rank] & against == 0);
        let free = Vec::from_iter(free);
        free.iter().for_each(|&rank| self.words.push(self.words[rank] | bit));
        self.held.push(v);
        free
    }

    /// Lets go of the vertex at `bit`. For each word that had it, ascending, this gives its old rank
    /// and the old rank of the word without it.
    pub fn release(&mut self, bit: usize) -> Vec<(usize, usize)> {
        let (mut pairs, mut without) = (Vec::new(), 0);
        for (rank, &word) in self.words.iter().enumerate().filter(|&(_, w)| w >> bit & 1 == 1) {
            while self.words[without] != word ^ 1 << bit {
                without += 1;
            }
            pairs.push((rank, without));
        }
        self.words.retain(|word| word >> bit & 1 == 0);
        let below = (1 << bit) - 1;
        self.words.iter_mut().for_each(|word| *word = *word & below | *word >> 1 & !below);
        self.held.remove(bit);
        pairs
    }

    /// The pieces of each word.
    pub fn sizes(&self, model: &Model) -> Vec<usize> {
        let size = |word: &u64| {
            let chosen = self.held.iter().enumerate().filter(|(bit, _)| word >> bit & 1 == 1);
            chosen.map(|(_, &v)| model.vertices[v as usize].weight as usize).sum()
        };
        self.words.iter().map(size).collect()
    }
}
