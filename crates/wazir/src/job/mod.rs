//! What a counting method offers: a cost, and its work as rounds of numbered units.
//!
//! The units of a round can run anywhere and in any order, and their values add up. So a method
//! need not know whether it serves a plain run, a checkpoint or a part.

mod arithmetic;
mod round;
mod stages;
mod whole;

pub(crate) use arithmetic::{SHORT, lift, long_decimal, long_quotient};
pub(crate) use round::{Cut, Cutting, Journal, Round, Work, WriteState};
pub(crate) use stages::locked;
pub(crate) use whole::Attempt;

pub(crate) use crate::scan::ones;
use crate::sweep::Counts;
use crate::{Budget, Result};

/// Work of this many core-seconds, a century, is refused.
pub(crate) const HOPELESS: f64 = 3e9;

pub(crate) struct Job {
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
    /// Whether it has more units than one, so that parts can share it.
    pub is_divisible: bool,
    /// Whether no other method is worth asking.
    pub is_unrivalled: bool,
    /// Whether `seconds` is the time of one round, which longer ones may follow.
    pub covers_one_stage: bool,
    pub work: Box<dyn Work>,
}

impl Job {
    pub fn new(seconds: f64, bytes: f64, work: impl Work + 'static) -> Self {
        let work = Box::new(work);
        Self {
            seconds,
            bytes,
            is_divisible: true,
            is_unrivalled: false,
            covers_one_stage: false,
            work,
        }
    }

    /// A job of one unit. If `run` meets a limit of its own, the next method is tried.
    pub fn whole(
        seconds: f64,
        bytes: f64,
        run: impl Fn(&Attempt) -> Result<Counts> + 'static,
    ) -> Self {
        Self { is_divisible: false, ..Self::new(seconds, bytes, whole::Whole { seconds, run }) }
    }

    /// The job of a method that knows at once that there is no placement.
    pub fn nothing() -> Self {
        Self::whole(0.0, 0.0, |_| Ok(Counts::default()))
    }
}

impl Budget {
    /// The core-seconds that are refused: a century for each part.
    pub(crate) fn hopeless(&self) -> f64 {
        HOPELESS * self.machines() as f64
    }
}

/// The hash by which stored files name a question or a cut.
pub(crate) fn digest(bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(0, bytes)
}
