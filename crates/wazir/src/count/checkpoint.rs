//! Counts that survive a kill: their finished units and working state, kept in a file.

use std::path::Path;
use std::time::Duration;

use super::answer::{Count, Verification};
use super::assignment::Assignment;
use super::part::Part;
use super::record::{Identity, PartNumber, Record};
use super::store::Store;
use crate::query::Query;
use crate::{Budget, Error, Result};

/// A file in which counts save their work, so that the same calls resume after any stop.
///
/// It holds a sequence of counts, and they must be asked in the same order each time; more may
/// follow. Work is saved now and then, when a count fails or is cancelled, and on [`Self::close`]
/// or drop. The file is locked until then. Unlike the rest of the library, this reads the clock.
///
/// ```
/// use wazir::count::{Checkpoint, Query};
/// use wazir::{Board, Budget, Piece, Problem};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("run.state");
/// let query = Query::new(Problem::new(Board::new(8, 8), Piece::wazir()));
/// let mut checkpoint = Checkpoint::open(&path)?;
/// assert_eq!(checkpoint.count(&query, &Budget::default())?.to_string(), "660647962955");
/// checkpoint.close()?;
/// # Ok::<(), wazir::Error>(())
/// ```
pub struct Checkpoint {
    store: Store,
    /// The counts that have been answered since it was opened.
    answered: usize,
}

impl Checkpoint {
    /// Opens and locks the file, or starts one. A file that is damaged, of a later format, no
    /// checkpoint or in use is refused with [`ErrorKind::Input`](crate::ErrorKind), and left as it is.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let store =
            Store::open(path.as_ref()).map_err(|error| error.at(path.as_ref().display()))?;
        Ok(Self { store, answered: 0 })
    }

    /// Saves this often, instead of every 30 seconds; but so that saving takes at most about a
    /// seventh of the time. Zero saves at every chance, whatever it costs.
    pub fn with_interval(mut self, interval: Duration) -> Self {
        self.store.interval = interval;
        self
    }

    /// Tells `listener` what a user would want to know: what is resumed, and what is done again.
    pub fn with_notes(mut self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.store.listener = Box::new(listener);
        self
    }

    /// As [`Query::count`]. Fails with [`ErrorKind::Input`](crate::ErrorKind) if the file has another count at this
    /// place in its sequence, and with [`ErrorKind::Write`](crate::ErrorKind) if it can't be saved.
    pub fn count(&mut self, query: &Query, budget: &Budget) -> Result<Count> {
        let count = self.first(query, None, budget)?.first.count(budget)?;
        self.answered += 1;
        Ok(count)
    }

    /// As [`Query::count_part`].
    pub fn count_part(
        &mut self,
        query: &Query,
        index: u64,
        parts: u64,
        budget: &Budget,
    ) -> Result<Part> {
        let record = self.first(query, Some(PartNumber::new(index, parts)?), budget)?;
        self.answered += 1;
        Ok(Part::new(Record { second: None, ..record }))
    }

    /// As [`Query::verify`], for the count that was answered last.
    pub fn verify(
        &mut self,
        query: &Query,
        count: &Count,
        budget: &Budget,
    ) -> Result<Verification> {
        let (query, identity) = query.canonical()?;
        let record = self.second(identity, None, &Assignment::second(&query, count), budget)?;
        count.confirmed_by(&record.second.unwrap_or_default().count(budget)?)
    }

    /// As [`Query::verify_part`], for the part that was answered last.
    pub fn verify_part(&mut self, query: &Query, part: &Part, budget: &Budget) -> Result<Part> {
        let ((query, identity), number) = (query.canonical()?, part.number());
        let assignment = Assignment::second_part(&query, number, budget)?;
        self.second(identity, Some(number), &assignment, budget).map(Part::new)
    }

    /// Saves what is not yet saved, and unlocks the file. Dropping does too, but can't fail.
    pub fn close(mut self) -> Result<()> {
        self.store.flush()
    }

    fn first(
        &mut self,
        query: &Query,
        part: Option<PartNumber>,
        budget: &Budget,
    ) -> Result<Record> {
        let (query, identity) = query.canonical()?;
        self.select(self.answered, Record::new(identity, part))?;
        self.finish(self.answered, false, &Assignment::first(&query, part), budget)
    }

    fn second(
        &mut self,
        identity: Identity,
        part: Option<PartNumber>,
        assignment: &Assignment,
        budget: &Budget,
    ) -> Result<Record> {
        let place = self.answered.checked_sub(1);
        let place =
            place.ok_or_else(|| Error::input("the checkpoint has no count to verify yet"))?;
        self.select(place, Record::new(identity, part))?;
        self.finish(place, true, assignment, budget)
    }

    /// Fails if the sequence has another record at `place` than the `wanted` one. Adds it if the
    /// sequence ends before it.
    fn select(&mut self, place: usize, wanted: Record) -> Result<()> {
        let Some(held) = self.store.records.get(place) else {
            self.store.records.push(wanted);
            return Ok(());
        };
        if (held.identity.fingerprint, held.part) == (wanted.identity.fingerprint, wanted.part) {
            return Ok(());
        }
        let (theirs, ours) = (held.title(), wanted.title());
        let contrast =
            if held.part == wanted.part { held.identity.contrast(&wanted.identity) } else { "" };
        let message = format!(
            "this checkpoint is of another problem: it holds {theirs}, where this run asks for {ours}{contrast}"
        );
        Err(Error::input(message).at(&self.store.name))
    }

    /// The record at `place`, once its first or its second count is finished.
    fn finish(
        &mut self,
        place: usize,
        is_second: bool,
        assignment: &Assignment,
        budget: &Budget,
    ) -> Result<Record> {
        let mut record = self.store.records[place].clone();
        let subtotals =
            if is_second { record.second.get_or_insert_default() } else { &mut record.first };
        if !subtotals.is_finished() {
            self.store.begin(place, is_second, subtotals);
            let outcome = assignment.resume(subtotals, &mut self.store, budget);
            self.store.end(subtotals).and(outcome)?;
        }
        Ok(record)
    }
}

impl std::fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checkpoint").field("file", &self.store.name).finish_non_exhaustive()
    }
}
