//! What parts and checkpoints hold, and its text. `docs/long-runs.md` describes the format.
//!
//! Nothing here runs a method: [`Subtotals`] carry all the arithmetic that turns their sums into
//! the answer, so any later version can finish the job.

mod identity;
mod lines;
mod ranges;
mod reading;
mod subtotals;
mod text;

use std::fmt;

pub(super) use identity::Identity;
pub(super) use lines::{Document, Reader, Writer};
pub(super) use ranges::Ranges;
pub(super) use reading::Reading;
pub(super) use subtotals::{Entry, Status, StoredCut, Subtotals};

use crate::{Error, Result};

/// One count, or one part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Record {
    pub identity: Identity,
    /// `None` for the whole count.
    pub part: Option<PartNumber>,
    pub first: Subtotals,
    /// The count that confirms the first.
    pub second: Option<Subtotals>,
}

impl Record {
    /// The record before any work.
    pub fn new(identity: Identity, part: Option<PartNumber>) -> Self {
        Self { identity, part, first: Subtotals::default(), second: None }
    }

    /// As in "part 3 of 16 of wazirs on the 36x36 board".
    pub fn title(&self) -> String {
        PartNumber::of(self.part, &self.identity.words)
    }
}

/// Part `index` of `parts`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PartNumber {
    pub index: u64,
    pub parts: u64,
}

impl PartNumber {
    pub const ALL: Self = Self { index: 1, parts: 1 };

    pub fn new(index: u64, parts: u64) -> Result<Self> {
        if parts == 0 {
            return Err(Error::input("a count has 1 part or more"));
        }
        if !(1..=parts).contains(&index) {
            return Err(Error::input(format!(
                "there is no part {index}: the parts are numbered from 1 to {parts}"
            )));
        }
        Ok(Self { index, parts })
    }

    /// `count`, or this part of it, in words.
    pub fn of(part: Option<Self>, count: &str) -> String {
        part.map_or_else(|| count.into(), |part| format!("part {part} of {count}"))
    }

    /// Its units among `units`, when they are dealt like cards and `dealt` have gone before.
    pub fn units(self, units: usize, dealt: u64) -> impl Iterator<Item = usize> {
        let (own, next) = (self.index - 1, dealt % self.parts);
        let first = if own >= next { own - next } else { self.parts - (next - own) };
        let narrow = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        (narrow(first)..units).step_by(narrow(self.parts))
    }
}

impl fmt::Display for PartNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.index, self.parts)
    }
}
