//! How the count on a sample goes on as rows are put into it.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::Loop;
use super::extreme::Optima;
use super::recurrence::Cycle;
use super::sample::Sample;
use super::transfer::Transfer;
use crate::algebra::Rational;
use crate::algebra::modular::Prime;
use crate::query::Task;
use crate::rectangle::saving::Saving;
use crate::sweep::{Counts, Keep, Ring};
use crate::{Budget, Error, Result};

/// Series in the number of times that the sample's middle is repeated.
pub(crate) struct Law {
    /// One for each number of pieces from 0 if those are told apart, and otherwise one in all.
    pub series: Vec<Rational>,
    /// Where the most or the fewest pieces are asked for, how many those are.
    pub optima: Option<Optima>,
}

impl Law {
    /// With a `prime`, a total is right only modulo that.
    pub(super) fn new(
        sample: &Sample,
        task: &Task,
        prime: Option<Prime>,
        saving: &Saving,
        budget: &Budget,
    ) -> Result<Self> {
        let keep = task.ring.keep;
        let transfer = Transfer::new(sample, &Ring::exact(keep), budget)?;
        let (series, optima) = match (keep, prime) {
            (Keep::Total, Some(prime)) => {
                (vec![Cycle::from(transfer).series_modulo(prime, saving, budget)?], None)
            }
            (Keep::Total, None) => (vec![Cycle::from(transfer).series(saving, budget)?], None),
            (Keep::UpTo(most), _) => {
                (transfer.by_pieces([task.only.unwrap_or(0), most], saving, budget)?, None)
            }
            (Keep::Most | Keep::Fewest, _) => {
                let (series, optima) =
                    transfer.extremes(if keep == Keep::Most { 1 } else { -1 }, saving, budget)?;
                (vec![series], Some(optima))
            }
        };
        Ok(Self { series, optima })
    }

    /// The counts with so many repeats.
    pub(super) fn at(
        mut self,
        repeats: &BigUint,
        task: &Task,
        saving: &Saving,
        budget: &Budget,
    ) -> Result<Counts> {
        if self.series.len() == 1 {
            let size = match self.optima.map(|optima| optima.at(repeats)) {
                Some(None) => return Ok(Counts::default()),
                size => size.flatten(),
            };
            let far = FarTerm { series: self.series.remove(0), index: repeats.clone(), size };
            return far.counts(&task.ring, saving, budget);
        }
        // Among several numbers of pieces, a true 0 must be told from a multiple of the modulus.
        let modulus = task.ring.modulus.as_ref().filter(|_| task.only.is_some());
        let terms = self.series.iter().map(|series| count(series.term(repeats, modulus, budget)?));
        Ok(task.ring.collect(terms.collect::<Result<_>>()?))
    }
}

/// A count that is one term of a series.
pub(super) struct FarTerm {
    series: Rational,
    index: BigUint,
    /// The pieces in each placement, where the most or the fewest are asked for.
    size: Option<BigUint>,
}

impl FarTerm {
    pub fn resume(saving: &Saving) -> Option<Self> {
        let [numerator, mut denominator, index, size] = saving.resume(Loop::Halving as usize)?;
        // Modulo 1 it was saved as 0.
        *denominator.first_mut()? = 1.into();
        let [index, size] = [index, size].map(|list| list.first().and_then(BigInt::to_biguint));
        Some(Self { series: Rational::new(numerator, denominator), index: index?, size })
    }

    pub fn counts(self, ring: &Ring, saving: &Saving, budget: &Budget) -> Result<Counts> {
        let pause = |index: &BigUint, [above, below]: &[Vec<BigInt>; 2]| {
            saving.pause(Loop::Halving as usize, || {
                let size = Vec::from_iter(self.size.clone().map(Into::into));
                [above.clone(), below.clone(), vec![index.clone().into()], size]
            })
        };
        let modulus = ring.modulus.as_ref();
        let term = count(self.series.pausing_term(&self.index, modulus, pause, budget)?)?;
        let Some(size) = self.size else { return Ok(ring.collect(vec![term])) };
        // The best placements exist, even if their number is a multiple of the modulus.
        let term = modulus.filter(|_| term.is_zero()).cloned().unwrap_or(term);
        Ok(Counts { size, terms: vec![term] })
    }
}

fn count(term: BigInt) -> Result<BigUint> {
    term.try_into().map_err(|_| Error::fault("a recurrence gave a negative count"))
}
