//! Counting as a user asked: whole or in part, once or twice, with or without a checkpoint.

use crate::count::{Checkpoint, Count, Part, Query, Verification};
use crate::family::Batch;
use crate::{Budget, Result};

/// A checkpoint can't save the sweep for a remainder, and each resumed run does it again. So it may
/// take only this many seconds of one core.
const UNSAVED_SECONDS: f64 = 60.0;

/// Counts one query after another. [`Request::counter`](super::Request::counter) makes it.
pub struct Counter {
    checkpoint: Option<Checkpoint>,
    /// The name of the control that asked for a second count, if it did.
    verify: Option<&'static str>,
    batch: Batch,
}

impl Counter {
    pub(super) fn new(checkpoint: Option<Checkpoint>, verify: Option<&'static str>) -> Self {
        Self { checkpoint, verify, batch: Batch::default() }
    }

    /// The count, and how a second one confirmed it if that was asked for.
    pub fn count(
        &mut self,
        query: &Query,
        budget: &Budget,
    ) -> Result<(Count, Option<Verification>)> {
        let count = match &mut self.checkpoint {
            Some(checkpoint) => checkpoint.count(query, budget)?,
            None => self.batch.count(query, budget)?,
        };
        let Some(control) = self.verify else { return Ok((count, None)) };
        let verification = match &mut self.checkpoint {
            Some(checkpoint) => (checkpoint.verify(query, &count, budget))
                .and_then(|how| how.with_remainder_within(UNSAVED_SECONDS, query, &count, budget)),
            None => (query.verify(&count, budget))
                .and_then(|how| how.with_remainder(query, &count, budget)),
        };
        Ok((count, Some(verification.map_err(|error| error.at(control))?)))
    }

    /// Part `index`, from 1, of `parts`, with its share of a second count if that was asked for.
    pub fn count_part(
        &mut self,
        query: &Query,
        index: u64,
        parts: u64,
        budget: &Budget,
    ) -> Result<Part> {
        let part = match &mut self.checkpoint {
            Some(checkpoint) => checkpoint.count_part(query, index, parts, budget)?,
            None => query.count_part(index, parts, budget)?,
        };
        let Some(control) = self.verify else { return Ok(part) };
        let verified = match &mut self.checkpoint {
            Some(checkpoint) => checkpoint.verify_part(query, &part, budget),
            None => query.verify_part(&part, budget),
        };
        verified.map_err(|error| error.at(control))
    }

    /// Saves the checkpoint for the last time.
    pub fn close(self) -> Result<()> {
        self.checkpoint.map_or(Ok(()), Checkpoint::close)
    }
}
