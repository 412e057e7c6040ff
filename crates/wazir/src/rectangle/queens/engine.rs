//! Counting the placements in one unit: a run of splits of the columns between top and bottom.

use super::complements::Complements;
use super::halves::{Batch, Half};
use super::layout::{Join, Layout};
use super::sieve::Sieve;
use super::strips::Room;
use super::subsets::{ascending, binomial};
use crate::{Budget, Result};

/// A unit holds about this many classes of splits. Checkpoints depend on it.
const CLASSES: usize = 16;

impl Layout {
    pub fn splits(&self) -> usize {
        binomial(self.columns, self.halves[0].len())
    }

    pub fn units(&self) -> usize {
        self.splits().div_ceil(CLASSES * self.group.len())
    }
}

/// What all threads share.
pub struct Engine<'a> {
    layout: &'a Layout,
    halves: [Half<'a>; 2],
    batch: usize,
}

/// What each thread has to itself.
pub struct Worker<'a> {
    engine: &'a Engine<'a>,
    batches: [Batch; 2],
    matcher: Matcher<'a>,
}

enum Matcher<'a> {
    Sieve(Sieve<'a>),
    Complements(Complements, u64),
}

impl<'a> Engine<'a> {
    /// Keeps up to `caches` bytes of strips, and matches about `batch` halves at a time.
    pub fn new(layout: &'a Layout, caches: usize, batch: usize) -> Self {
        let room = Room::new(caches);
        let halves = layout.halves.each_ref().map(|rows| Half::new(layout, rows, &room));
        Self { layout, halves, batch }
    }

    pub fn worker(&'a self) -> Worker<'a> {
        let matcher = match &self.layout.join {
            Join::Disjoint(crossing) => Matcher::Sieve(Sieve::new(crossing)),
            Join::Complement(all) => Matcher::Complements(Complements::default(), *all),
        };
        Worker { engine: self, batches: Default::default(), matcher }
    }
}

impl Worker<'_> {
    pub fn count(&mut self, unit: usize, budget: &Budget) -> Result<u128> {
        let Engine { layout, halves: [top, bottom], batch } = self.engine;
        let Self { batches: [tops, bottoms], matcher, .. } = self;
        let (length, mut total) = (CLASSES * layout.group.len(), 0);
        for split in ascending(layout.columns, layout.halves[0].len(), unit * length).take(length) {
            let weight = u128::from(layout.weight(split) * layout.factor);
            if weight == 0 {
                continue;
            }
            budget.check()?;
            bottom.each_batch(
                split ^ layout.all_columns(),
                *batch,
                bottoms,
                budget,
                |bottoms| {
                    top.each_batch(split, *batch, tops, budget, |tops| {
                        let pairs = match matcher {
                            Matcher::Sieve(sieve) => sieve.count(tops, bottoms, budget)?,
                            Matcher::Complements(complements, all) => {
                                complements.count(tops, bottoms, *all)
                            }
                        };
                        total += weight * u128::from(pairs);
                        budget.check()
                    })
                },
            )?;
        }
        Ok(total)
    }
}
