//! Threads that outlive a call, each with the library's thread pool, so that no call starts any.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::Python;
use wazir::Budget;

use crate::error::{Error, Result};

/// As much as the library gives its own threads.
const STACK_BYTES: usize = 64 << 20;
const MOST_IDLE: usize = 4;
/// Waking a sleeping thread takes longer than many a whole call.
pub const STAY_AWAKE: Duration = Duration::from_micros(100);

type Job = Box<dyn FnOnce() + Send>;

/// Its thread ends once it is dropped and its job is done.
pub struct Worker {
    jobs: Sender<Job>,
    threads: Option<usize>,
    pub budget: Budget,
    process: u32,
}

/// Python forks with the GIL held, so a child never finds this locked.
fn idle(_: Python) -> MutexGuard<'static, Vec<Worker>> {
    static IDLE: Mutex<Vec<Worker>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Worker {
    /// One whose budget has this many threads; `None` stands for all cores.
    pub fn hire(py: Python, threads: Option<usize>) -> Result<Self> {
        let mut idle = idle(py);
        if idle.first().is_some_and(Self::is_lost) {
            idle.drain(..).for_each(std::mem::forget);
        }
        if let Some(place) = idle.iter().rposition(|worker| worker.threads == threads) {
            return Ok(idle.remove(place));
        }
        let (jobs, queue) = channel::<Job>();
        let work = move || {
            while let Some(job) = awake_for(&queue, STAY_AWAKE).or_else(|| queue.recv().ok()) {
                job();
            }
        };
        let builder = std::thread::Builder::new().name("wazir".into()).stack_size(STACK_BYTES);
        builder
            .spawn(work)
            .map_err(|error| Error::limit(format!("can't start a thread: {error}")))?;
        let budget = Budget::for_machine(None, threads);
        Ok(Self { jobs, threads, budget, process: std::process::id() })
    }

    pub fn give(&self, job: Job) {
        // If the thread is gone the job is dropped, and the one who waits for it finds that out.
        _ = self.jobs.send(job);
    }

    /// Keeps it for another call. Its job must be done.
    pub fn release(self, py: Python) {
        let mut idle = idle(py);
        if idle.len() == MOST_IDLE {
            idle.remove(0);
        }
        idle.push(self);
    }

    /// Whether this is a forked child, which has none of the parent's threads.
    pub fn is_lost(&self) -> bool {
        self.process != std::process::id()
    }
}

/// A message that comes within `patience`, waited for without sleeping.
pub fn awake_for<T>(receiver: &Receiver<T>, patience: Duration) -> Option<T> {
    let start = Instant::now();
    loop {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) if start.elapsed() < patience => std::thread::yield_now(),
            received => return received.ok(),
        }
    }
}
