//! A round of units, and where their values go.

use std::io::{self, Read, Write};

use num_bigint::BigUint;

use crate::sweep::Counts;
use crate::{Budget, Result};

/// A count that comes in rounds. The sums of all rounds add up.
pub(crate) trait Work {
    /// The most rounds that it may take.
    fn rounds(&self) -> usize {
        1
    }

    /// A cut that is stored must never depend on the processor, the threads or the memory.
    fn cut(&self, cutting: &Cutting) -> Result<Cut<'_>>;
}

/// All that a cut may depend on, besides the question.
#[derive(Clone, Copy)]
pub(crate) struct Cutting<'a> {
    /// This repeats a count by the same method, and must go another way about it.
    pub again: bool,
    /// Whether the cut goes into a part or a checkpoint.
    pub is_stored: bool,
    pub parts: u64,
    /// From 0.
    pub round: usize,
    /// The scheme under which an earlier run began this round.
    pub resumed: Option<&'a str>,
    /// The most pieces of the placements that this part has found so far.
    pub largest: Option<usize>,
    /// The seconds that the next method would take. A job that could only guess its own cost gives
    /// up rather than take longer.
    pub patience: f64,
    pub budget: &'a Budget,
}

impl<'a> Cutting<'a> {
    /// The first round of a job that has no rival.
    pub fn first(parts: u64, again: bool, budget: &'a Budget) -> Self {
        let (patience, is_stored) = (f64::INFINITY, true);
        Self { again, is_stored, parts, round: 0, resumed: None, largest: None, patience, budget }
    }
}

pub(crate) enum Cut<'a> {
    Round(Round<'a>),
    /// There are no more rounds for this part.
    Done,
    /// The next job is to be tried. If one part gives up, all must.
    GivenUp,
}

type Run<'a> = dyn Fn(&[usize], &dyn Journal, &Budget) -> Result<()> + 'a;

pub(crate) struct Round<'a> {
    /// Names the cut in checkpoints and parts. A name must keep its meaning for good.
    pub scheme: String,
    pub units: usize,
    /// The sums are taken modulo this, so that units can be remainders: see [`lift`](super::lift).
    pub modulus: Option<BigUint>,
    /// A complete sum above this shows a fault.
    pub ceiling: Option<BigUint>,
    /// The time of all units together, and the least memory of one, as multiples of the job's.
    pub effort: f64,
    pub room: f64,
    /// Gives the value of each of some units, which ascend, to the journal, using all threads. In a
    /// count of one part it may give up, by leaving some out.
    pub run: Box<Run<'a>>,
}

impl<'a> Round<'a> {
    pub fn new(
        scheme: String,
        units: usize,
        run: impl Fn(&[usize], &dyn Journal, &Budget) -> Result<()> + 'a,
    ) -> Self {
        let run = Box::new(run);
        Self { scheme, units, modulus: None, ceiling: None, effort: 1.0, room: 1.0, run }
    }
}

pub(crate) type WriteState<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// Where finished units go, and the working state of a long one.
pub(crate) trait Journal: Sync {
    /// Takes a unit's value, from any thread. Its terms may start at any size, and may end in 0.
    fn finish(&self, unit: usize, value: Counts) -> Result<()>;

    /// Whether working states are saved at all.
    fn keeps_state(&self) -> bool;

    /// Called between the steps of a long unit, and with `stopping` when the budget has run out.
    /// Calls `write` if it is time to save.
    fn offer_state(&self, unit: usize, stopping: bool, write: WriteState) -> Result<()>;

    /// The working state that an earlier run saved for `unit`.
    fn saved_state(&self, unit: usize) -> Option<Box<dyn Read>>;

    /// Says that the saved state can't be used, so that its unit starts again.
    fn reject_state(&self);
}
