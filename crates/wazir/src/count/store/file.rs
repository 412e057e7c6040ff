//! The checkpoint on disk: text, then perhaps a working state with a checksum of its own.
//!
//! The file itself is locked, so there is no lock file to go stale. A save writes a draft beside
//! it, locks that, and renames it over the old one: the name is never without a locked file.

use std::fs::{self, File, TryLockError};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use same_file::Handle;
use twox_hash::XxHash64;

use crate::count::record::Document;
use crate::job::{WriteState, locked};
use crate::{Error, Result};

/// A process that was just killed holds its lock while its memory is freed.
const LOCK_TRIES: u32 = 40;
const LOCK_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_TEXT: u64 = 1 << 30;
const BUFFER: usize = 1 << 20;

pub(super) struct LockedFile {
    path: PathBuf,
    file: Arc<Mutex<File>>,
    /// Whether we made it, and have saved nothing yet.
    is_placeholder: bool,
}

/// Some bytes of a checkpoint. They stay readable after it is replaced.
#[derive(Clone)]
pub(in crate::count) struct Window {
    file: Arc<Mutex<File>>,
    start: u64,
    end: u64,
}

impl LockedFile {
    pub fn open(path: &Path) -> Result<Self> {
        let refuse =
            |error: io::Error| Error::input(format!("can't use it as a checkpoint: {error}"));
        for _ in 0..LOCK_TRIES {
            let existing = fs::metadata(path).ok();
            if existing.as_ref().is_some_and(|found| !found.is_file()) {
                return Err(Error::input("a checkpoint must be an ordinary file"));
            }
            let mut options = File::options();
            let file = options.read(true).write(true).create(true).open(path).map_err(refuse)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(error)) => return Err(refuse(error)),
                // Its owner may have replaced it between our opening and our locking.
                Ok(()) if !is_at(&file, path) => {}
                Ok(()) => {
                    let is_empty = file.metadata().map_err(refuse)?.len() == 0;
                    // A link is followed, so that it stays a link.
                    let path = fs::canonicalize(path).map_err(refuse)?;
                    let is_placeholder = existing.is_none() && is_empty;
                    return Ok(Self { path, file: Arc::new(Mutex::new(file)), is_placeholder });
                }
            }
        }
        Err(Error::input("this checkpoint is in use by another run"))
    }

    /// Its text, which is empty for an empty file, and what follows that.
    pub fn read(&self) -> Result<(String, Window)> {
        let end = locked(&self.file).metadata().map_err(unreadable)?.len();
        let whole = Window { file: self.file.clone(), start: 0, end };
        let (mut reader, mut text) = (BufReader::new(whole.clone()).take(100), Vec::new());
        loop {
            let start = text.len();
            if reader.read_until(b'\n', &mut text).map_err(unreadable)? == 0 {
                break;
            }
            let line = String::from_utf8_lossy(&text[start..]);
            if start == 0 {
                Document::Checkpoint.check_start(line.trim_start_matches('\u{feff}').trim())?;
                reader.set_limit(LONGEST_TEXT);
            } else if Document::is_last(&line) {
                break;
            }
        }
        let rest = Window { start: text.len() as u64, ..whole };
        let text =
            String::from_utf8(text).map_err(|_| Document::Checkpoint.damaged("it is not text"))?;
        Ok((text, rest))
    }

    /// Clears away the draft of a run that was killed, and fails unless there can be another.
    pub fn prepare(&self) -> Result<()> {
        let tried = self.create_draft().and_then(|_| fs::remove_file(self.draft()));
        tried.map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Error::write(error),
            _ => Error::input(format!("can't write in the folder of this checkpoint: {error}")),
        })
    }

    /// Always the same name, so that drafts can't pile up. The lock guards it too.
    fn draft(&self) -> PathBuf {
        let mut name = std::ffi::OsString::from(".");
        name.extend([self.path.file_name().unwrap_or_default(), ".wazir-draft".as_ref()]);
        self.path.with_file_name(name)
    }

    fn create_draft(&self) -> io::Result<File> {
        _ = fs::remove_file(self.draft());
        File::options().read(true).write(true).create_new(true).open(self.draft())
    }

    /// Replaces the file, or leaves it as it was. Gives the place of the new state.
    pub fn replace(&mut self, text: &str, state: Option<WriteState>) -> io::Result<Window> {
        let (file, end) = self.write_draft(text, state).inspect_err(|_| {
            _ = fs::remove_file(self.draft());
        })?;
        (self.file, self.is_placeholder) = (Arc::new(Mutex::new(file)), false);
        // The rename must outlast a power cut too. Not every system can sync a folder.
        _ = self
            .path
            .parent()
            .map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
        Ok(Window { file: self.file.clone(), start: text.len() as u64, end })
    }

    fn write_draft(&self, text: &str, state: Option<WriteState>) -> io::Result<(File, u64)> {
        let mut file = self.create_draft()?;
        file.try_lock()?;
        // Some file systems have no permissions to set.
        _ = locked(&self.file).metadata().and_then(|old| file.set_permissions(old.permissions()));
        file.write_all(text.as_bytes())?;
        let mut end = text.len() as u64;
        if let Some(write) = state {
            let mut out = BufWriter::with_capacity(BUFFER, Hashing::new(&file));
            write(&mut out)?;
            let checksum = out.into_inner()?.hasher.finish();
            end = file.stream_position()?;
            file.write_all(&checksum.to_le_bytes())?;
        }
        file.sync_all()?;
        fs::rename(self.draft(), &self.path)?;
        Ok((file, end))
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        if self.is_placeholder {
            _ = fs::remove_file(&self.path);
        }
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let own = file.try_clone().and_then(Handle::from_file);
    own.is_ok_and(|own| Handle::from_path(path).is_ok_and(|named| named == own))
}

fn unreadable(error: io::Error) -> Error {
    Error::input(format!("can't read this checkpoint: {error}"))
}

impl Window {
    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    /// The state that these bytes hold before their checksum, if that matches.
    pub fn verified(self) -> Result<Self> {
        let damaged =
            || Document::Checkpoint.damaged("its working state does not match its checksum");
        let end = self.end.checked_sub(8).filter(|&end| end >= self.start).ok_or_else(damaged)?;
        let (state, mut checksum) = (Self { end, ..self.clone() }, [0; 8]);
        Self { start: end, ..self }.read_exact(&mut checksum).map_err(unreadable)?;
        let mut hashing = Hashing::new(io::sink());
        io::copy(&mut state.reader(), &mut hashing).map_err(unreadable)?;
        if hashing.hasher.finish().to_le_bytes() == checksum { Ok(state) } else { Err(damaged()) }
    }

    pub fn reader(&self) -> BufReader<Self> {
        BufReader::with_capacity(BUFFER, self.clone())
    }
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = locked(&self.file);
        file.seek(SeekFrom::Start(self.start))?;
        let read = (&*file).take(self.end.saturating_sub(self.start)).read(buffer)?;
        self.start += read as u64;
        Ok(read)
    }
}

struct Hashing<W> {
    out: W,
    hasher: XxHash64,
}

impl<W> Hashing<W> {
    fn new(out: W) -> Self {
        Self { out, hasher: XxHash64::with_seed(0) }
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
