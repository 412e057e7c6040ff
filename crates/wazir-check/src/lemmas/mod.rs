//! The lemmas accepted so far, and their weighted sums.

pub(crate) mod set;
mod step;

use set::{Ranking, Set};
pub(crate) use step::{Step, Term, weighted};

use crate::error::{Result, ensure, wrong};
use crate::limits::Meter;

/// For a maximum: a legal placement with pieces on all of `given` has at most `bound` on `set`.
/// For domination: one with no piece on `given` has at least `bound` on `set`.
#[derive(Clone, Copy)]
pub(crate) struct Lemma<S> {
    pub set: S,
    pub given: S,
    pub bound: u64,
}

pub(crate) struct Lemmas {
    pub ranking: Ranking,
    /// The runs of every lemma's `set` and `given`, one after another.
    runs: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    start: usize,
    set_len: u32,
    bound: u32,
}

/// Lemmas added up with their weights.
pub(crate) struct Sum {
    /// From each rank on, the weight of the lemmas whose sets hold it.
    loads: Vec<(u32, i64)>,
    pub total: i64,
    pub given: Set,
}

impl Sum {
    /// The squares of the cited sets whose load passes `test`.
    pub fn squares(&self, test: impl Fn(i64) -> bool) -> Set {
        let mut squares = Set::new();
        for &(rank, load) in &self.loads {
            set::flip(&mut squares, rank, load > 0 && test(load));
        }
        squares
    }
}

impl Lemmas {
    /// Lemma 0 is there from the start: the empty set, with bound 0.
    pub fn new(area: usize) -> Self {
        let entries = vec![Entry { start: 0, set_len: 0, bound: 0 }];
        Self { ranking: Ranking::new(area), runs: Vec::new(), entries }
    }

    /// The number that the next lemma takes.
    pub fn next_id(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> u64 {
        (self.runs.len() * 4 + self.entries.len() * size_of::<Entry>()) as u64
    }

    pub fn push(&mut self, lemma: &Lemma<Set>) -> Result<()> {
        let bound = u32::try_from(lemma.bound).map_err(|_| wrong!("the bound is too large"))?;
        self.entries.push(Entry { start: self.runs.len(), set_len: lemma.set.len() as u32, bound });
        self.runs.extend(lemma.set.iter().chain(&lemma.given));
        Ok(())
    }

    pub fn get(&self, id: usize) -> Lemma<&[u32]> {
        let entry = &self.entries[id];
        let end = self.entries.get(id + 1).map_or(self.runs.len(), |next| next.start);
        let (set, given) = self.runs[entry.start..end].split_at(entry.set_len as usize);
        Lemma { set, given, bound: entry.bound.into() }
    }

    pub fn sum(&self, terms: &[Term], meter: &Meter) -> Result<Sum> {
        // Below this limit no load, total or product with a bound can overflow.
        const LIMIT: u128 = 1 << 60;
        let (mut changes, mut given) = (Vec::<(u32, i64)>::new(), Set::new());
        let (mut total, mut weights) = (0, 0);
        for (weight, id) in weighted(terms) {
            let lemma = self.get(id);
            meter.spend((1 + lemma.set.len() + lemma.given.len() + given.len()) as u64)?;
            total += u128::from(weight) * u128::from(lemma.bound);
            weights += u128::from(weight);
            ensure!(total.max(weights) < LIMIT, "the weights are too large");
            for run in lemma.set.chunks_exact(2) {
                // Runs that touch are joined, so that a tiling takes no room.
                if changes.pop_if(|last| *last == (run[0], -(weight as i64))).is_none() {
                    changes.push((run[0], weight as i64));
                }
                changes.push((run[1], -(weight as i64)));
            }
            if !lemma.given.is_empty() {
                given = set::union(&given, lemma.given);
            }
        }
        changes.sort_unstable_by_key(|&(rank, _)| rank);
        let mut load = 0;
        let loads = changes.chunk_by(|a, b| a.0 == b.0).map(|same_rank| {
            load += same_rank.iter().map(|&(_, change)| change).sum::<i64>();
            (same_rank[0].0, load)
        });
        Ok(Sum { loads: loads.collect(), total: total as i64, given })
    }
}
