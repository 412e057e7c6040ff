//! A count cut into numbered units, which can run anywhere and in any order, and add up.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use num_bigint::BigUint;

use super::{Job, Method};
use crate::sweep::{Counts, Ring};
use crate::{Budget, Error, Result};

/// The cut depends on the question alone: never on the processor, the threads or the memory.
pub(crate) trait Split: Send + Sync {
    /// Names the cut in checkpoints and parts. A name must keep its meaning for good.
    fn scheme(&self) -> String;

    fn units(&self) -> usize;

    /// How the units' values make the count.
    fn total(&self) -> Total;

    /// The time of all units together, as a multiple of the job's price.
    fn effort(&self) -> f64 {
        1.0
    }

    /// The least memory that a unit needs, as a multiple of the job's.
    fn room(&self) -> f64 {
        1.0
    }

    /// Gives the value of each of `units`, which ascend, to `journal`, using all threads.
    fn run(&self, units: &[usize], journal: &dyn Journal, budget: &Budget) -> Result<()>;
}

/// Cuts a job's next round. Most jobs have one; the sums of all rounds add up.
pub(crate) type Cutter = dyn Fn(&Cutting) -> Result<Cut> + Send + Sync;

/// All that a cut may depend on, besides the question.
pub(crate) struct Cutting<'a> {
    /// This repeats a count by the same method, and must go another way about it.
    pub again: bool,
    pub parts: u64,
    /// From 0.
    pub round: usize,
    /// The scheme under which an earlier run began this round.
    pub resumed: Option<&'a str>,
    /// The most pieces of the placements that this part has found so far.
    pub largest: Option<usize>,
    /// A job that could only guess its cost gives up before a round of more seconds than this.
    pub patience: f64,
    pub budget: &'a Budget,
}

pub(crate) enum Cut {
    Units(Arc<dyn Split>),
    /// There are no more rounds for this part.
    Done,
    /// The next job is to be tried. If one part gives up, all must.
    GivenUp,
}

impl<'a> Cutting<'a> {
    pub fn first(parts: u64, again: bool, budget: &'a Budget) -> Self {
        let patience = f64::INFINITY;
        Self { again, parts, round: 0, resumed: None, largest: None, patience, budget }
    }
}

/// Each unit's value is a list of numbers. The lists are summed term by term, and then:
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Total {
    /// The sums are taken modulo this. So remainders modulo primes add up, each times the number
    /// that is 1 modulo its prime and 0 modulo the others.
    pub modulus: Option<BigUint>,
    /// A sum above this shows a fault.
    pub ceiling: Option<BigUint>,
    /// The first sum counts placements of this many pieces, the next of one more, and so on.
    pub first_size: usize,
}

/// Where finished units go, and the working state of a long one.
pub(crate) trait Journal: Sync {
    /// Takes a unit's value, from any thread.
    fn finish(&self, unit: usize, value: Vec<BigUint>) -> Result<()>;

    /// Whether working states are saved at all.
    fn keeps_state(&self) -> bool {
        false
    }

    /// Called between the steps of a long unit, and with `stopping` when the budget has run out.
    /// Calls `write` if it is time to save.
    fn offer_state(
        &self,
        _unit: usize,
        _stopping: bool,
        _write: &mut dyn FnMut(&mut dyn Write) -> std::io::Result<()>,
    ) -> Result<()> {
        Ok(())
    }

    /// The unit whose working state was saved last, and that state.
    fn saved_state(&self) -> Result<Option<(usize, Box<dyn Read + '_>)>> {
        Ok(None)
    }

    /// Says that the saved state of `unit` can't be used, so that the unit starts again.
    fn reject_state(&self, _unit: usize) {}
}

/// A journal that keeps only the sums.
#[derive(Default)]
struct Sums(Mutex<Vec<BigUint>>);

impl Journal for Sums {
    fn finish(&self, _: usize, value: Vec<BigUint>) -> Result<()> {
        let mut sums = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let length = sums.len().max(value.len());
        sums.resize(length, BigUint::ZERO);
        sums.iter_mut().zip(value).for_each(|(sum, term)| *sum += term);
        Ok(())
    }
}

impl Total {
    pub fn counts(&self, sums: Vec<BigUint>, ring: &Ring) -> Result<Counts> {
        let reduce = |sum| self.modulus.iter().fold(sum, |sum, modulus| sum % modulus);
        let sums: Vec<BigUint> = sums.into_iter().map(reduce).collect();
        if self.ceiling.as_ref().is_some_and(|ceiling| sums.iter().any(|sum| sum > ceiling)) {
            return Err(Error::fault("the remainders of a count disagree"));
        }
        Ok(ring.collect([vec![BigUint::ZERO; self.first_size], sums].concat()))
    }
}

impl Job {
    /// A job of units. `cut(again)` makes them; with `again`, to confirm a count by another route.
    pub fn of_units(
        method: Method,
        seconds: f64,
        bytes: f64,
        ring: Ring,
        cut: impl Fn(bool) -> Arc<dyn Split> + Send + Sync + 'static,
    ) -> Self {
        let cut = Arc::new(cut);
        let own_cut = Arc::clone(&cut);
        let job = Self::new(method, seconds, bytes, move |attempt| {
            let (split, sums) = (own_cut(attempt.again), Sums::default());
            split.run(&Vec::from_iter(0..split.units()), &sums, attempt.budget)?;
            split.total().counts(sums.0.into_inner().unwrap_or_else(PoisonError::into_inner), &ring)
        });
        job.with_cut(move |cutting| {
            Ok(if cutting.round == 0 { Cut::Units(cut(cutting.again)) } else { Cut::Done })
        })
    }

    pub fn with_cut(self, cut: impl Fn(&Cutting) -> Result<Cut> + Send + Sync + 'static) -> Self {
        Self { cut: Some(Box::new(cut)), ..self }
    }
}
