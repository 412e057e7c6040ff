//! The lemmas accepted so far, and their weighted sums.

pub(crate) mod set;
mod step;

use set::{Ranking, Set};
pub(crate) use step::{Step, Term, Tilt, weighted};

use crate::error::{Result, ensure, wrong};
use crate::limits::Meter;

/// For a maximum: a legal placement with pieces on all of `given` has at most `bound` on `set`.
/// For domination: one with no piece on `given` and one on all of `taken` has at least `bound` on `set`.
#[derive(Clone, Copy)]
pub(crate) struct Lemma<S> {
    pub set: S,
    pub given: S,
    pub taken: S,
    pub bound: u64,
}

impl Lemma<Set> {
    /// One piece on `set`, with no assumption.
    pub fn single(set: Set) -> Self {
        Self { set, given: Set::new(), taken: Set::new(), bound: 1 }
    }
}

pub(crate) struct Lemmas {
    pub ranking: Ranking,
    /// Confirmed maps, each as the image of every square.
    pub symmetries: Vec<Vec<u32>>,
    /// The orbit of the anchor, which comes first. An `orbit` lemma speaks only of placements that
    /// have a piece on the anchor or none in its orbit.
    pub orbit: Vec<u32>,
    /// Whether a lemma may be false for the images of the placements that it speaks of.
    pub is_one_sided: bool,
    /// For each balance, a weight on every square. Lemmas speak only of placements that weigh 0 at most.
    pub balances: Vec<Vec<i64>>,
    /// The runs of every lemma's `set`, `given` and `taken`, one after another.
    runs: Vec<u32>,
    entries: Vec<Entry>,
}

struct Entry {
    start: usize,
    lengths: [u32; 2],
    bound: u32,
}

/// Lemmas added up with their weights.
pub(crate) struct Sum {
    /// From each rank on, the weight of the lemmas whose sets hold it.
    loads: Vec<(u32, i64)>,
    pub total: i64,
    pub given: Set,
    pub taken: Set,
}

impl Sum {
    /// The squares with a positive load that passes `test`.
    pub fn squares(&self, test: impl Fn(i64) -> bool) -> Set {
        self.loaded(|load| load > 0 && test(load))
    }

    /// The squares whose load passes `test`, which a load of 0 must fail.
    pub fn loaded(&self, test: impl Fn(i64) -> bool) -> Set {
        let mut squares = Set::new();
        for &(rank, load) in &self.loads {
            set::flip(&mut squares, rank, test(load));
        }
        squares
    }
}

impl Lemmas {
    /// Lemma 0 is there from the start: the empty set, with bound 0.
    pub fn new(area: usize) -> Self {
        let entries = vec![Entry { start: 0, lengths: [0; 2], bound: 0 }];
        let (symmetries, orbit, is_one_sided, balances, runs) = Default::default();
        Self {
            ranking: Ranking::new(area),
            symmetries,
            orbit,
            is_one_sided,
            balances,
            runs,
            entries,
        }
    }

    /// The number that the next lemma takes.
    pub fn next_id(&self) -> usize {
        self.entries.len()
    }

    pub fn bytes(&self) -> u64 {
        let maps = self.symmetries.first().map_or(0, Vec::len)
            * (self.symmetries.len() + 2 * self.balances.len());
        ((self.runs.len() + maps) * 4 + self.entries.len() * size_of::<Entry>()) as u64
    }

    pub fn push(&mut self, lemma: &Lemma<Set>) -> Result<()> {
        let bound = u32::try_from(lemma.bound).map_err(|_| wrong!("the bound is too large"))?;
        let lengths = [lemma.set.len() as u32, lemma.given.len() as u32];
        self.entries.push(Entry { start: self.runs.len(), lengths, bound });
        self.runs.extend(lemma.set.iter().chain(&lemma.given).chain(&lemma.taken));
        Ok(())
    }

    pub fn get(&self, id: usize) -> Lemma<&[u32]> {
        let entry = &self.entries[id];
        let end = self.entries.get(id + 1).map_or(self.runs.len(), |next| next.start);
        let (set, assumed) = self.runs[entry.start..end].split_at(entry.lengths[0] as usize);
        let (given, taken) = assumed.split_at(entry.lengths[1] as usize);
        Lemma { set, given, taken, bound: entry.bound.into() }
    }

    pub fn sum(&self, terms: &[Term], meter: &Meter) -> Result<Sum> {
        // Below this limit no load, total or product with a bound can overflow.
        const LIMIT: u128 = 1 << 60;
        let (mut changes, mut given, mut taken) =
            (Vec::<(u32, i64)>::new(), Set::new(), Set::new());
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
            if !lemma.taken.is_empty() {
                meter.spend((lemma.taken.len() + taken.len()) as u64)?;
                taken = set::union(&taken, lemma.taken);
            }
        }
        // Many changes on few squares are added up in less time than they are sorted.
        if self.ranking.len() < 4 * changes.len() {
            let mut by_rank = vec![0; self.ranking.len() + 1];
            changes.drain(..).for_each(|(rank, change)| by_rank[rank as usize] += change);
            changes.extend((0..).zip(by_rank).filter(|&(_, change)| change != 0));
        }
        changes.sort_unstable_by_key(|&(rank, _)| rank);
        let mut load = 0;
        let loads = changes.chunk_by(|a, b| a.0 == b.0).map(|same_rank| {
            load += same_rank.iter().map(|&(_, change)| change).sum::<i64>();
            (same_rank[0].0, load)
        });
        Ok(Sum { loads: loads.collect(), total: total as i64, given, taken })
    }

    /// Takes the first so many `balances` off the loads of `sum`, and the loads of the `taken` squares
    /// off its total. Those squares and the balances' must have ranks.
    pub fn tilt(&self, sum: &mut Sum, balances: usize, taken: &[u32], meter: &Meter) -> Result<()> {
        let balances = self.balances.get(..balances);
        let balances = balances.ok_or_else(|| wrong!("there are not so many balances"))?;
        let end = self.ranking.len() as u32;
        meter.spend(u64::from(end) * (1 + balances.len() as u64))?;
        let (mut old, mut load) = (std::mem::take(&mut sum.loads).into_iter().peekable(), 0);
        for (rank, square) in (0..).zip(self.ranking.squares(&[0, end])) {
            load = old.next_if(|change| change.0 == rank).map_or(load, |change| change.1);
            let mut own =
                load - balances.iter().map(|weights| weights[square as usize]).sum::<i64>();
            if set::contains(taken, rank) {
                let total = sum.total.checked_sub(std::mem::take(&mut own));
                sum.total = total.ok_or_else(|| wrong!("the weights are too large"))?;
            }
            sum.loads.push((rank, own));
        }
        sum.loads.push((end, 0));
        sum.taken = set::union(&sum.taken, taken);
        Ok(())
    }
}
