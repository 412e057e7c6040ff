//! What a checkpoint holds, and when it is saved.

mod file;

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use file::{LockedFile, Window};

use super::record::{Document, Entry, Reader, Record, Status, Subtotals, Writer};
use crate::job::WriteState;
use crate::{Error, Result};

const INTERVAL: Duration = Duration::from_secs(30);
/// The work between two saves takes at least this many times as long as the first of them.
const SPACING: u32 = 6;
/// A finished count is saved at once, unless the last save was this recent.
const RECENT: Duration = Duration::from_secs(1);
/// A working state is read only by the version that wrote it.
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(super) struct Store {
    pub name: String,
    pub interval: Duration,
    pub listener: Box<dyn Fn(&str) + Send + Sync>,
    pub records: Vec<Record>,
    file: LockedFile,
    state: Option<(Label, Window)>,
    /// The count in hand: the place of its record, and whether it is the second.
    current: (usize, bool),
    /// Whether the count in hand has work from an earlier run.
    is_resumed: bool,
    is_dirty: bool,
    /// When the last save ended, and how long it took. `None` until the file has a record.
    last_save: Option<(Instant, Duration)>,
}

/// Whose working state it is.
#[derive(Clone)]
struct Label {
    version: String,
    /// As by [`Store::owner`].
    owner: String,
    unit: usize,
}

impl Store {
    pub fn open(path: &Path) -> Result<Self> {
        let file = LockedFile::open(path)?;
        let ((text, rest), mut records, mut state) = (file.read()?, Vec::new(), None);
        if !text.is_empty() {
            let mut lines = Reader::new(Document::Checkpoint, &mut Reader::lines(&text))?;
            while lines.has("problem") {
                records.push(Record::read(&mut lines)?);
            }
            if lines.has("state of") {
                let (owner, unit) = (lines.parsed("state of")?, lines.parsed("unit")?);
                let label = Label { owner, unit, version: lines.parsed("version")? };
                state = Some((label, rest.verified()?));
            } else if !rest.is_empty() {
                return Err(Document::Checkpoint.damaged("something follows its checksum"));
            }
            lines.finish()?;
        }
        file.prepare()?;
        Ok(Self {
            name: path.display().to_string(),
            interval: INTERVAL,
            listener: Box::new(|_| ()),
            last_save: (!records.is_empty()).then(|| (Instant::now(), Duration::ZERO)),
            records,
            file,
            state,
            current: (0, false),
            is_resumed: false,
            is_dirty: false,
        })
    }

    pub fn note(&self, text: &str) {
        (self.listener)(&format!("{}: {text}", self.name));
    }

    /// Takes one count of a record in hand, and says what of it is resumed.
    pub fn begin(&mut self, place: usize, is_second: bool, subtotals: &Subtotals) {
        self.current = (place, is_second);
        let version =
            self.state.as_ref().map(|(label, _)| label.version.escape_debug().to_string());
        if let Some(version) = version.filter(|version| self.has_state() && version != VERSION) {
            self.drop_state();
            self.note(&format!(
                "one unit starts again, as its working state is that of wazir {version}"
            ));
        }
        self.is_resumed = self.has_state() || subtotals.has_work();
        if self.is_resumed {
            let done =
                subtotals.entries.iter().find_map(Entry::done).filter(|done| !done.is_empty());
            let mut text = format!("resuming {}", self.records[place].title());
            text.extend(is_second.then_some(", in the second count"));
            text.extend(done.map(|done| format!(", after unit {}", done.len())));
            text.extend(self.has_state().then_some(", from a working state"));
            self.note(&text);
        }
    }

    /// Takes the `subtotals` of the plan that will run, and says what it does not keep of `held`.
    pub fn replanned(&mut self, held: &Subtotals, subtotals: &Subtotals) -> Result<()> {
        let kept = held.entries.iter().zip(&subtotals.entries).take_while(|(a, b)| a == b).count();
        if let Some(lost) = held.entries.get(kept).filter(|lost| lost.status != Status::Waiting) {
            self.discard(lost, "the count now takes another plan");
        }
        self.changed(subtotals)
    }

    /// Forgets the working state, and says `why` the work of an earlier run is lost from `entry` on.
    pub fn discard(&mut self, entry: &Entry, why: &str) {
        if std::mem::take(&mut self.is_resumed) {
            let Entry { symmetry, region, .. } = entry;
            self.note(&format!("{why}, so it starts again at region {region}, for the {symmetry}"));
        }
        if self.has_state() {
            self.drop_state();
        }
    }

    /// Saves if it is time to.
    pub fn changed(&mut self, subtotals: &Subtotals) -> Result<()> {
        self.is_dirty = true;
        if !self.is_due(self.interval) {
            return Ok(());
        }
        self.put(subtotals);
        self.save(None)
    }

    /// Ends the work on the count in hand, and saves it unless it is finished and a save was recent.
    pub fn end(&mut self, subtotals: &Subtotals) -> Result<()> {
        self.put(subtotals);
        self.records.retain(|record| record.first != Subtotals::default());
        let may_wait = subtotals.is_finished() && !self.is_due(self.interval.min(RECENT));
        if may_wait { Ok(()) } else { self.flush() }
    }

    pub fn flush(&mut self) -> Result<()> {
        if self.is_dirty { self.save(None) } else { Ok(()) }
    }

    /// The first save is at once: it claims the file for this problem, and shows a full disk.
    fn is_due(&self, interval: Duration) -> bool {
        self.last_save.is_none_or(|(end, length)| {
            interval.is_zero() || end.elapsed() >= interval.max(length * SPACING)
        })
    }

    fn put(&mut self, subtotals: &Subtotals) {
        let (record, is_second) = (&mut self.records[self.current.0], self.current.1);
        match is_second {
            true => {
                record.second = Some(subtotals.clone()).filter(|all| *all != Subtotals::default())
            }
            false => record.first.clone_from(subtotals),
        }
        if subtotals.is_finished() && self.has_state() {
            self.drop_state();
        }
    }

    /// With a new working state, or else the one that it has.
    fn save(&mut self, new: Option<(Label, WriteState)>) -> Result<()> {
        let (start, old) = (Instant::now(), self.state.clone());
        let mut copy = |out: &mut dyn Write| {
            old.iter().try_for_each(|(_, window)| io::copy(&mut window.reader(), out).map(drop))
        };
        let (label, write): (_, WriteState) = match new {
            Some((label, write)) => (Some(label), write),
            None => (old.as_ref().map(|(label, _)| label.clone()), &mut copy),
        };
        let mut out = Writer::new(Document::Checkpoint);
        self.records.iter().for_each(|record| record.write(&mut out));
        if let Some(Label { version, owner, unit }) = &label {
            out.line("state of", owner);
            out.line("unit", unit);
            out.line("version", version);
        }
        // After a failure nothing more is tried, and the old file stays.
        self.is_dirty = false;
        let saved = self.file.replace(&(out.finish() + "\n"), label.is_some().then_some(write));
        let window = saved.map_err(|error| Error::write(error).at(&self.name))?;
        self.state = label.map(|label| (label, window));
        self.last_save = Some((Instant::now(), start.elapsed()));
        Ok(())
    }

    /// The name of a `round` of the count in hand.
    fn owner(&self, round: &str) -> String {
        let count = if self.current.1 { "second" } else { "first" };
        format!("problem {}, {count} count, {round}", self.current.0 + 1)
    }

    /// Whether the count in hand has a working state.
    pub fn has_state(&self) -> bool {
        self.state.as_ref().is_some_and(|(label, _)| label.owner.starts_with(&self.owner("")))
    }

    pub fn saved_state(&self, round: &str, unit: usize) -> Option<&Window> {
        let (label, window) = self.state.as_ref()?;
        (label.unit == unit && label.owner == self.owner(round)).then_some(window)
    }

    /// Saves with a new working state if it is time to, or if the work is `stopping`.
    pub fn offer_state(
        &mut self,
        subtotals: &Subtotals,
        round: &str,
        unit: usize,
        stopping: bool,
        write: WriteState,
    ) -> Result<()> {
        if !stopping && !self.is_due(self.interval) {
            return Ok(());
        }
        self.put(subtotals);
        self.save(Some((Label { version: VERSION.into(), owner: self.owner(round), unit }, write)))
    }

    pub fn drop_state(&mut self) {
        self.state = None;
        // The next save will be a quick one.
        self.last_save.iter_mut().for_each(|(_, length)| *length = Duration::ZERO);
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            _ = self.flush();
        }
    }
}
