//! What a check may spend, and the meter that holds it to that.

use std::cell::Cell;

use crate::error::{Error, ErrorKind, Result};

/// The work between two questions to [`Limits::stop`]: some microseconds.
const WORK_BETWEEN_POLLS: u64 = 1 << 12;

/// What a check may spend.
#[non_exhaustive]
pub struct Limits<'a> {
    /// Bytes of memory.
    pub memory: u64,
    /// Bytes in the certificate, and in each exported file.
    pub file_bytes: u64,
    /// Asked now and then; true ends the check with [`ErrorKind::Stopped`].
    pub stop: &'a dyn Fn() -> bool,
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self { memory: 4 << 30, file_bytes: 2 << 30, stop: &|| false }
    }
}

/// Every loop that the input can make long reports its work here.
pub(crate) struct Meter<'a> {
    pub limits: &'a Limits<'a>,
    work_until_poll: Cell<u64>,
}

impl<'a> Meter<'a> {
    pub fn new(limits: &'a Limits<'a>) -> Self {
        Self { limits, work_until_poll: Cell::new(0) }
    }

    /// Counts about so many simple operations, and fails if the check is to stop.
    pub fn spend(&self, work: u64) -> Result<()> {
        let left = self.work_until_poll.get().checked_sub(work);
        self.work_until_poll.set(left.unwrap_or(WORK_BETWEEN_POLLS));
        if left.is_none() && (self.limits.stop)() {
            return Err(Error::new(ErrorKind::Stopped, "the check was stopped"));
        }
        Ok(())
    }

    pub fn require_memory(&self, bytes: u64) -> Result<()> {
        if bytes <= self.limits.memory {
            return Ok(());
        }
        let (need, have) = (bytes.div_ceil(1 << 20), self.limits.memory >> 20);
        Err(Error::limit(format!(
            "the check needs {need} MiB or more, and the limit is {have} MiB"
        )))
    }
}
