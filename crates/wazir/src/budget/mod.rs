//! Time, memory, threads, cancelling and progress: all that the library knows of its host.

mod assumption;
mod bytes;
mod machine;
mod threads;

use std::sync::Arc;
use std::time::{Duration, Instant};

use assumption::Assumption;
pub(crate) use bytes::Bytes;
use threads::{Job, Threads};

use crate::{Error, ErrorKind, Result};

/// How far a computation has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The optimum is known to lie in `lower..=upper`.
    Bounds {
        /// The answer is at least this.
        lower: u64,
        /// The answer is at most this.
        upper: u64,
    },
    /// This share of the work, from 0 to 1, is done.
    Share(f64),
}

/// What a computation may spend.
///
/// The default has no time limit, 4 GiB of memory and every core. The clock is read only when a
/// time limit is set, and one thread means the caller's own.
///
/// ```
/// use std::time::Duration;
/// use wazir::Budget;
///
/// let budget = Budget::default().with_time_limit(Duration::from_secs(10)).with_threads(1);
/// assert_eq!(budget.threads(), 1);
/// ```
#[derive(Clone)]
pub struct Budget {
    deadline: Option<Instant>,
    memory: u64,
    threads: Arc<Threads>,
    cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    assumption: Option<Arc<Assumption>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            deadline: None,
            memory: 4 << 30,
            threads: Arc::default(),
            cancelled: None,
            progress: None,
            assumption: None,
        }
    }
}

impl Budget {
    /// Stops the work this long after now.
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Refuses work that needs more than this many bytes.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Uses this many threads, from 1 to 1024. Answers don't depend on it.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: Arc::new(Threads::new(threads.clamp(1, 1024))), ..self }
    }

    /// Stops the work once `cancelled` returns true. It is called often, from any thread.
    pub fn with_cancel(self, cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { cancelled: Some(Arc::new(cancelled)), ..self }
    }

    /// Reports progress to `listener`, from any thread.
    pub fn with_progress(self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(listener)), ..self }
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The seconds until the time limit, if there is one.
    pub(crate) fn seconds_left(&self) -> Option<f64> {
        Some(self.deadline?.saturating_duration_since(Instant::now()).as_secs_f64())
    }

    /// Fails once the time is up or the work is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.as_ref().is_some_and(|cancelled| cancelled()) {
            return Err(Error::new(ErrorKind::Cancelled, "interrupted"));
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::limit("the time limit was reached"));
        }
        Ok(())
    }

    /// Fails unless `bytes` fit. `work` names what needs them, as in "listing a 9x9 board".
    pub(crate) fn require(&self, bytes: u64, work: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.real_memory() {
            return Ok(());
        }
        let (need, have) = (Bytes(bytes as f64), Bytes(self.real_memory() as f64));
        let error = Error::limit(format!("{} needs about {need}, and the limit is {have}", work()));
        self.note_shortage(bytes, &error);
        Err(error)
    }

    /// As [`Self::require`], for work that takes `per_square` bytes on each square of a board.
    /// The message names the largest board that fits.
    pub(crate) fn require_per_square(
        &self,
        rows: usize,
        cols: usize,
        per_square: u64,
    ) -> Result<()> {
        let bytes = (rows as u64).saturating_mul(cols as u64).saturating_mul(per_square);
        self.require(bytes, || format!("this problem on {rows}x{cols}")).map_err(|error| {
            let side = (self.real_memory() / per_square).isqrt();
            Error::limit(format!("{error}; the largest square board that fits is {side}x{side}"))
        })
    }

    /// The budget that is left while `bytes` are held.
    pub(crate) fn less(&self, bytes: u64) -> Self {
        self.clone().with_memory(self.memory.saturating_sub(bytes))
    }

    /// The budget for the first of two tries.
    pub(crate) fn with_half_the_time(&self) -> Self {
        let halfway = |end: Instant| end - end.saturating_duration_since(Instant::now()) / 2;
        Self { deadline: self.deadline.map(halfway), ..self.clone() }
    }

    /// For a small piece of work that must finish, so that what was found can be shown.
    pub(crate) fn without_deadline(&self) -> Self {
        Self { deadline: None, cancelled: None, ..self.clone() }
    }

    pub(crate) fn report(&self, progress: Progress) {
        if let Some(listener) = &self.progress {
            listener(progress);
        }
    }

    /// `work` on each item, on all threads, with the results in order.
    pub(crate) fn map<T: Send, R: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        let work: &(dyn Fn(T) -> R + Sync) = &work;
        match (items.len() > 1).then(|| self.threads.pool()).flatten() {
            Some(pool) => threads::map(pool, items, work),
            None => items.into_iter().map(work).collect(),
        }
    }

    /// Both jobs, side by side where there are threads.
    pub(crate) fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let (mut first, mut second) = (Job::new(first), Job::new(second));
        let pool = self.threads.pool();
        threads::join(pool, &mut || first.apply(|job| job()), &mut || second.apply(|job| job()));
        (first.result(), second.result())
    }

    /// Frees `value` on another thread where there is one, so that a stop need not wait for it.
    pub(crate) fn discard(&self, value: impl Send + 'static) {
        if let Some(pool) = self.threads.pool() {
            pool.spawn(move || drop(value));
        }
    }
}

impl std::fmt::Debug for Budget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget")
            .field("deadline", &self.deadline)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
