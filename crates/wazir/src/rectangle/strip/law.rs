//! How the count on a sample goes on as rows are put into it.

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use super::extreme::Optima;
use super::recurrence::Cycle;
use super::sample::Sample;
use super::transfer::Transfer;
use crate::algebra::Rational;
use crate::algebra::modular::Prime;
use crate::query::Task;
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
        budget: &Budget,
    ) -> Result<Self> {
        let keep = task.ring.keep;
        let transfer = Transfer::new(sample, &Ring::exact(keep), budget)?;
        let (series, optima) = match (keep, prime) {
            (Keep::Total, Some(prime)) => {
                (vec![Cycle::from(transfer).series_modulo(prime, budget)?], None)
            }
            (Keep::Total, None) => (vec![Cycle::from(transfer).series(budget)?], None),
            (Keep::UpTo(most), _) => {
                (transfer.by_pieces([task.only.unwrap_or(0), most], budget)?, None)
            }
            (Keep::Most | Keep::Fewest, _) => {
                let (series, optima) =
                    transfer.extremes(if keep == Keep::Most { 1 } else { -1 }, budget)?;
                (vec![series], Some(optima))
            }
        };
        Ok(Self { series, optima })
    }

    /// The counts with so many repeats.
    pub(super) fn at(&self, repeats: &BigUint, task: &Task, budget: &Budget) -> Result<Counts> {
        // Among several numbers of pieces, a true 0 must be told from a multiple of the modulus.
        let modulus =
            task.ring.modulus.as_ref().filter(|_| self.series.len() == 1 || task.only.is_some());
        let terms = self.series.iter().map(|series| series.term(repeats, modulus, budget));
        self.counts(repeats, terms.collect::<Result<_>>()?, &task.ring)
    }

    fn counts(&self, repeats: &BigUint, terms: Vec<BigInt>, ring: &Ring) -> Result<Counts> {
        let terms =
            terms.into_iter().map(BigUint::try_from).collect::<std::result::Result<Vec<_>, _>>();
        let mut terms = terms.map_err(|_| Error::fault("a recurrence gave a negative count"))?;
        let Some(optima) = &self.optima else { return Ok(ring.collect(terms)) };
        if let Some(modulus) = ring.modulus.as_ref().filter(|_| terms[0].is_zero()) {
            terms[0].clone_from(modulus);
        }
        Ok(optima.at(repeats).map_or_else(Counts::default, |size| Counts { size, terms }))
    }
}
