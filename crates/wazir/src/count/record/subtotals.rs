//! The sums of a count so far, with the arithmetic that makes the answer of them.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::reading::Sizes;
use super::{Ranges, Reading};
use crate::algebra::long_product;
use crate::count::answer::Count;
use crate::count::methods::Method;
use crate::job::Round;
use crate::sweep::{Counts, Keep, Ring};
use crate::{Budget, Error, Result};

/// The entries of one symmetry multiply, and those products add up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::count) struct Subtotals {
    pub reading: Reading,
    pub methods: BTreeSet<Method>,
    /// While it is unfinished, the memory that it was planned for. That gives the same plan again.
    pub planned_for: Option<u64>,
    pub entries: Vec<Entry>,
}

/// The placements that one symmetry fixes, on one region of the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::count) struct Entry {
    pub symmetry: String,
    /// The symmetries that fix equally many.
    pub weight: u32,
    pub region: String,
    /// The regions that are alike.
    pub power: usize,
    /// The rounds that have been begun.
    pub rounds: Vec<StoredCut>,
    /// The sums are taken modulo this.
    pub modulus: Option<BigUint>,
    /// A complete sum above this shows a fault.
    pub ceiling: Option<BigUint>,
    /// For each number of pieces, the sum over the finished units. None is 0.
    pub sums: BTreeMap<BigUint, BigUint>,
    pub status: Status,
}

/// How a round was cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::count) struct StoredCut {
    pub units: usize,
    pub scheme: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::count) enum Status {
    #[default]
    Waiting,
    /// With the units of the last round that are done, by their places among this part's own.
    Running(Method, Ranges),
    Finished,
}

impl Entry {
    pub fn add(&mut self, size: BigUint, count: BigUint) {
        let sum = self.sums.remove(&size).unwrap_or_default() + count;
        let sum = self.modulus.iter().fold(sum, |sum, modulus| sum % modulus);
        if !sum.is_zero() {
            self.sums.insert(size, sum);
        }
    }

    /// The same entry before any work.
    pub fn blank(&self) -> Self {
        let (symmetry, region) = (self.symmetry.clone(), self.region.clone());
        Self { symmetry, region, weight: self.weight, power: self.power, ..Self::default() }
    }

    /// The units of the round in hand that are done.
    pub fn done(&self) -> Option<&Ranges> {
        if let Status::Running(_, done) = &self.status { Some(done) } else { None }
    }

    pub fn begin(&mut self, method: Method, round: &Round) {
        self.rounds.push(StoredCut { units: round.units, scheme: round.scheme.clone() });
        (self.modulus, self.ceiling) = (round.modulus.clone(), round.ceiling.clone());
        self.status = Status::Running(method, Ranges::default());
    }

    /// Whether the round that it began last is cut as `round` is.
    pub fn is_at(&self, round: &Round) -> bool {
        self.rounds
            .last()
            .is_some_and(|cut| (cut.units, &cut.scheme) == (round.units, &round.scheme))
            && (&self.modulus, &self.ceiling) == (&round.modulus, &round.ceiling)
    }

    /// The placements that join one from each region of some finished entries.
    pub fn product(entries: Vec<Self>, ring: &Ring, budget: &Budget) -> Result<Counts> {
        let factors = entries.into_iter().map(|entry| match entry.power {
            1 => entry.counts(ring, budget),
            power => ring.power(&entry.counts(ring, budget)?, &power.into(), budget),
        });
        ring.product(factors.collect::<Result<_>>()?, budget)
    }

    /// The same where only one `size` will be read, which spares most of the last multiplication.
    fn product_at(
        mut entries: Vec<Self>,
        size: usize,
        ring: &Ring,
        budget: &Budget,
    ) -> Result<Counts> {
        if entries.iter().map(|entry| entry.power).sum::<usize>() != 2 {
            return Self::product(entries, ring, budget);
        }
        let mut next = || entries.pop().map(|entry| entry.counts(ring, budget)).transpose();
        let (first, second) = (next()?.unwrap_or_default(), next()?);
        let (second, mut sum) = (second.as_ref().unwrap_or(&first), BigUint::ZERO);
        for (own, ways) in first.terms.iter().enumerate().take(size + 1) {
            sum += long_product(ways, &second.term(size - own), budget)?;
        }
        Ok(ring.single(size, sum))
    }

    fn counts(mut self, ring: &Ring, budget: &Budget) -> Result<Counts> {
        if self.sums.values().any(|sum| self.ceiling.as_ref().is_some_and(|most| sum > most)) {
            return Err(Error::fault("the remainders of a count disagree"));
        }
        let extreme = |found: Option<(BigUint, BigUint)>| {
            found
                .map(|(size, count)| Counts { size, terms: vec![ring.reduce(count)] })
                .unwrap_or_default()
        };
        Ok(match ring.keep {
            Keep::Total => ring.single(0, self.sums.into_values().sum()),
            Keep::Most => extreme(self.sums.pop_last()),
            Keep::Fewest => extreme(self.sums.pop_first()),
            Keep::UpTo(limit) => {
                let mut by_size = Vec::new();
                for (size, count) in self.sums {
                    let size = size.to_usize().unwrap_or(usize::MAX);
                    if size <= limit {
                        budget.require((size as u64).saturating_mul(32), || "the answer".into())?;
                        by_size.resize(size, BigUint::ZERO);
                        by_size.push(count);
                    }
                }
                ring.collect(by_size)
            }
        })
    }
}

impl Subtotals {
    /// Subtotals that were never planned have no method either.
    pub fn is_finished(&self) -> bool {
        !self.methods.is_empty()
            && self.entries.iter().all(|entry| entry.status == Status::Finished)
    }

    /// Whether both are sums of the same regions, read in the same way.
    pub fn has_layout_of(&self, other: &Self) -> bool {
        let blanks = |all: &Self| Vec::from_iter(all.entries.iter().map(Entry::blank));
        self.reading == other.reading && blanks(self) == blanks(other)
    }

    pub fn has_work(&self) -> bool {
        self.entries.iter().any(|entry| match &entry.status {
            Status::Waiting => false,
            Status::Running(_, done) => !done.is_empty() || entry.rounds.len() > 1,
            Status::Finished => true,
        })
    }

    /// Adds a unit's value to an entry, without the sizes that will never be read.
    pub fn add(&mut self, index: usize, value: Counts) {
        let own = &self.entries[index];
        let shares =
            |index| self.entries.get(index).is_some_and(|e: &Entry| e.symmetry == own.symmetry);
        let is_alone = own.power == 1 && !shares(index + 1) && !shares(index.wrapping_sub(1));
        for (more, count) in value.terms.into_iter().enumerate() {
            let size = &value.size + more;
            if !matches!(self.reading.sizes, Sizes::Exactly(only) if is_alone && size != only.into())
            {
                self.entries[index].add(size, count);
            }
        }
    }

    /// Entries are finished in their order.
    pub fn finish(&mut self, index: usize, methods: impl IntoIterator<Item = Method>) {
        self.entries[index].status = Status::Finished;
        self.methods.extend(methods);
        self.planned_for.take_if(|_| index + 1 == self.entries.len());
    }

    /// The weight of each symmetry, and its number of entries.
    fn terms(&self) -> Vec<(u32, usize)> {
        let terms = self.entries.chunk_by(|a, b| a.symmetry == b.symmetry);
        terms.map(|entries| (entries[0].weight, entries.len())).collect()
    }

    fn symmetries(&self) -> u32 {
        self.terms().iter().fold(0, |sum, term| sum.saturating_add(term.0))
    }

    pub fn ring(&self) -> Ring {
        self.reading.ring(self.symmetries())
    }

    /// The answer, once the sums are those of all units.
    pub fn count(self, budget: &Budget) -> Result<Count> {
        if let Sizes::Each { placed } = self.reading.sizes {
            budget.require((placed as u64).saturating_mul(64), || "the answer".into())?;
        }
        let (terms, symmetries, ring) = (self.terms(), self.symmetries(), self.ring());
        let (mut entries, mut sum) = (self.entries.into_iter(), Counts::default());
        for (weight, length) in terms {
            let own = Vec::from_iter(entries.by_ref().take(length));
            let mut product = match self.reading.sizes {
                Sizes::Exactly(size) => Entry::product_at(own, size, &ring, budget)?,
                _ => Entry::product(own, &ring, budget)?,
            };
            product.terms =
                product.terms.into_iter().map(|term| ring.reduce(term * weight)).collect();
            ring.add(&mut sum, product);
        }
        Ok(Count { values: self.reading.values(sum, symmetries)?, methods: self.methods })
    }
}
