//! A plain sweep for any model: one vertex at a time, with the states in a hash table.

mod moves;

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use moves::{Key, Move, has_an_empty_rule, moves};

use super::tally::{Sizes, Tally};
use crate::count::methods::sweep::arrange;
use crate::model::{Embedding, Model, Rule};
use crate::{Budget, Error, Progress, Result};

/// The seconds to take one state past one vertex, besides the additions.
const STATE: f64 = 3e-8;

/// Fewer states than this are not worth another thread, which must look through them all.
const STATES_FOR_A_THREAD: usize = 1 << 13;
const MOST_THREADS: usize = 8;

pub(super) struct Hashed {
    moves: Vec<Move>,
    pub seconds: f64,
}

/// Some of the states at one time, each with its entry.
#[derive(Default)]
struct States {
    keys: Vec<Key>,
    entries: Vec<u64>,
}

impl Hashed {
    /// The sweep of `model`, if it is forecast to fit the memory and to take `seconds` at most.
    pub fn plan(
        model: &Model,
        embedding: &dyn Embedding,
        tally: Tally,
        seconds: f64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        use Rule::{Edges, Limits, Lines, Quotas, Targets, Weights};
        if !model.has_only(&[Edges, Lines, Targets, Quotas, Limits, Weights]) {
            return Ok(None);
        }
        // The frontier sweep lends its order and its forecast. Neither can change an answer.
        let pieces = if let Sizes::UpTo(size) = tally.sizes { size } else { usize::MAX };
        let (arranged, forecast) = arrange(model, embedding, pieces, budget)?;
        let cost = forecast.total * state_seconds(tally);
        if cost > seconds || forecast.peak * state_bytes(tally) > budget.memory() as f64 {
            return Ok(None);
        }
        let places: HashMap<_, usize> = arranged.vertices.iter().zip(0..).collect();
        let mut order = Vec::from_iter(0..model.len());
        order.sort_by_cached_key(|&v| places.get(&model.vertices[v]));
        let mut time = vec![0; order.len()];
        order.iter().enumerate().for_each(|(now, &v)| time[v] = now);
        Ok(moves(model, &time).map(|moves| Self { moves, seconds: cost }))
    }

    /// The forecast may be far too low, so this reaches a limit once its work adds up to `seconds`.
    pub fn run(
        &self,
        model: &Model,
        tally: Tally,
        seconds: &mut f64,
        budget: &Budget,
    ) -> Result<Vec<u64>> {
        if has_an_empty_rule(model) {
            return Ok(tally.zero());
        }
        let mut all = vec![States { keys: vec![0], entries: tally.constant(1) }];
        for (now, step) in self.moves.iter().enumerate() {
            budget.report(Progress::Share(now as f64 / self.moves.len() as f64));
            let count: usize = all.iter().map(|states| states.keys.len()).sum();
            budget
                .require((count as f64 * state_bytes(tally)) as u64, || "the remainder".into())?;
            *seconds -= count as f64 * state_seconds(tally);
            if *seconds < 0.0 {
                return Err(Error::limit("the remainder takes too long"));
            }
            let shares = (count / STATES_FOR_A_THREAD).clamp(1, budget.threads().min(MOST_THREADS));
            let hasher = DefaultHashBuilder::default();
            let next = Next { all: &all, step, tally, shares, hasher };
            let shares =
                budget.map((0..shares).collect(), |share| next.share(share, count, budget));
            all = shares.into_iter().collect::<Result<_>>()?;
        }
        // Every field has ended, so one state is left at most.
        let last = all.into_iter().find(|states| !states.keys.is_empty());
        Ok(last.map_or_else(|| tally.zero(), |states| states.entries))
    }
}

fn state_seconds(tally: Tally) -> f64 {
    STATE + 2.0 * tally.seconds_to_add()
}

/// A state may have two successors, which need a place in the table too, and lists grow by doubling.
fn state_bytes(tally: Tally) -> f64 {
    4.0 * (16.0 + 8.0 * tally.width() as f64) + 40.0
}

/// The states after one more vertex, which their hashes deal into shares.
struct Next<'a> {
    all: &'a [States],
    step: &'a Move,
    tally: Tally,
    shares: usize,
    hasher: DefaultHashBuilder,
}

impl Next<'_> {
    /// One share of the successors of `count` states.
    fn share(&self, share: usize, count: usize, budget: &Budget) -> Result<States> {
        let Self { step, tally, hasher, .. } = self;
        let (width, mut next) = (tally.width(), States::default());
        let mut table = HashTable::<usize>::with_capacity(count / self.shares);
        let old = self.all.iter().flat_map(|old| old.keys.iter().zip(old.entries.chunks(width)));
        for (index, (&key, entry)) in old.enumerate() {
            if index % (1 << 14) == 0 {
                budget.check()?;
            }
            for (is_chosen, pieces) in [(false, 0), (true, step.pieces)] {
                let Some(key) = step.after(key, is_chosen) else { continue };
                // The table goes by the lowest and the highest bits of a hash, so these are others.
                let hash = hasher.hash_one(key);
                if ((hash >> 32 & 0xffff) as usize * self.shares) >> 16 != share
                    || tally.is_too_large(entry, pieces)
                {
                    continue;
                }
                let keys = &next.keys;
                let found =
                    table.entry(hash, |&at| keys[at] == key, |&at| hasher.hash_one(keys[at]));
                let at = match found {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(vacant) => {
                        next.keys.push(key);
                        next.entries.resize(next.keys.len() * width, 0);
                        *vacant.insert(next.keys.len() - 1).get()
                    }
                };
                tally.add(&mut next.entries[at * width..][..width], entry, pieces);
            }
        }
        Ok(next)
    }
}
