//! A job of one unit, whose working state is a list of numbers.
//!
//! The state is words, lowest byte first: the job's cost, which tells it from other jobs of its
//! method; the steps taken; how many numbers there are; and each number after its length in bytes.

use std::io::{Read, Write};

use num_bigint::BigUint;

use super::{Cut, Cutting, Journal, Round, Work};
use crate::sweep::{Counts, read_words, write_words};
use crate::{Budget, Result};

pub(super) struct Whole<F> {
    pub seconds: f64,
    pub run: F,
}

impl<F: Fn(&Attempt) -> Result<Counts>> Work for Whole<F> {
    fn cut(&self, &Cutting { again, .. }: &Cutting) -> Result<Cut<'_>> {
        Ok(Cut::Round(Round::new(Attempt::SCHEME.into(), 1, move |_, journal, budget| {
            let saving = journal.keeps_state().then_some((journal, self.seconds.to_bits()));
            journal.finish(0, (self.run)(&Attempt { again, budget, saving })?)
        })))
    }
}

/// One run of a job of one unit.
pub(crate) struct Attempt<'a> {
    /// This repeats a count by the same method, and must go another way about it.
    pub again: bool,
    pub budget: &'a Budget,
    saving: Option<(&'a dyn Journal, u64)>,
}

/// A first count that saves nothing.
impl<'a> From<&'a Budget> for Attempt<'a> {
    fn from(budget: &'a Budget) -> Self {
        Self { again: false, budget, saving: None }
    }
}

impl Attempt<'_> {
    /// The scheme of a round that is one unit. Its value is the same by any method.
    pub const SCHEME: &'static str = "the whole";

    /// The steps and the numbers of the last [`Self::pause`] that an earlier run saved.
    pub fn saved(&self) -> Option<(usize, Vec<BigUint>)> {
        let (journal, job) = self.saving?;
        let saved = read(&mut journal.saved_state(0)?, job);
        if saved.is_none() {
            journal.reject_state();
        }
        saved
    }

    /// To be called between steps, in place of [`Budget::check`]. Saves `numbers` if it is time to.
    pub fn pause(&self, steps: usize, numbers: impl Fn() -> Vec<BigUint>) -> Result<()> {
        let going = self.budget.check();
        let Some((journal, job)) = self.saving else { return going };
        let mut write = |out: &mut dyn Write| {
            let numbers = numbers();
            write_words(out, [job, steps as u64, numbers.len() as u64])?;
            numbers.iter().map(BigUint::to_bytes_le).try_for_each(|bytes| {
                write_words(out, [bytes.len() as u64]).and(out.write_all(&bytes))
            })
        };
        journal.offer_state(0, going.is_err(), &mut write).and(going)
    }
}

fn read(from: &mut dyn Read, job: u64) -> Option<(usize, Vec<BigUint>)> {
    let [_, steps, numbers] = read_words(from).ok().filter(|head| head[0] == job)?;
    let numbers = (0..numbers).map(|_| {
        let ([length], mut bytes) = (read_words(from).ok()?, Vec::new());
        from.take(length).read_to_end(&mut bytes).ok().map(|_| BigUint::from_bytes_le(&bytes))
    });
    Some((steps as usize, numbers.collect::<Option<_>>()?))
}
