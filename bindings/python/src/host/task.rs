//! One piece of work on a worker, and the waiting for what it yields.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use pyo3::Python;
use wazir::Budget;

use super::Limits;
use super::worker::{STAY_AWAKE, Worker, awake_for};
use crate::error::{Error, Result, guarded};

const POLL_EVERY: Duration = Duration::from_millis(20);
/// The caller sleeps only in work so long that being woken adds little to it.
const SHORT_WORK: Duration = Duration::from_millis(3);
/// How long interrupted work has to save its state and free its memory: five seconds.
const GRACE_POLLS: u32 = 250;

enum Message<T> {
    Item(T),
    /// With the last item, if it comes this way.
    End(Result<Option<T>>),
}

/// Dropping it cancels the work.
pub struct Task<T> {
    /// None after the end.
    running: Option<(Worker, Receiver<Message<T>>)>,
    cancelled: Arc<AtomicBool>,
    /// How long the next wait stays awake.
    patience: Duration,
    stop_file: Option<PathBuf>,
}

impl<T: Send + 'static> Task<T> {
    /// `work` yields items through its second argument, which says whether more are wanted, and may
    /// return a last one. It runs `ahead` items before the reader at most.
    pub fn start(
        py: Python,
        limits: &Limits,
        ahead: usize,
        work: impl FnOnce(&Budget, &dyn Fn(T) -> bool) -> Result<Option<T>> + Send + 'static,
    ) -> Result<Self> {
        let (worker, cancelled) = (Worker::hire(py, limits.threads)?, Arc::<AtomicBool>::default());
        let flag = cancelled.clone();
        let budget = worker.budget.clone().with_memory(limits.memory);
        let budget = budget.with_cancel(move || flag.load(Relaxed));
        let budget = limits.time.into_iter().fold(budget, Budget::with_time_limit);
        let (sender, receiver) = sync_channel(ahead);
        worker.give(Box::new(move || {
            let end = guarded(|| work(&budget, &|item| sender.send(Message::Item(item)).is_ok()));
            _ = sender.send(Message::End(end));
        }));
        let running = Some((worker, receiver));
        Ok(Self { running, cancelled, patience: SHORT_WORK, stop_file: None })
    }

    /// Cancels the work once this file exists. Only Python's main thread sees a signal, and a file
    /// carries the word to other threads and processes.
    pub fn with_stop_file(mut self, path: Option<PathBuf>) -> Self {
        self.stop_file = path;
        self
    }

    /// The one item of work that returns it.
    pub fn only(mut self, py: Python) -> Result<T> {
        self.next(py)?.ok_or_else(|| Error::fault("the computation gave no result"))
    }

    /// None at the end, and after an error.
    pub fn next(&mut self, py: Python) -> Result<Option<T>> {
        let Some((worker, mut receiver)) = self.running.take() else { return Ok(None) };
        if worker.is_lost() {
            std::mem::forget((worker, receiver));
            return Err(Error::input("an iterator can't be continued in a forked process"));
        }
        let mut message = receiver.try_recv().ok();
        loop {
            match message {
                Some(Message::Item(item)) => {
                    self.running = Some((worker, receiver));
                    return Ok(Some(item));
                }
                Some(Message::End(end)) => {
                    worker.release(py);
                    return end;
                }
                None => {}
            }
            if let Err(raised) = py.check_signals() {
                self.cancelled.store(true, Relaxed);
                wind_down(py, &mut receiver);
                return Err(raised.into());
            }
            if self.stop_file.as_ref().is_some_and(|path| path.exists()) {
                self.cancelled.store(true, Relaxed);
            }
            message = poll(py, &mut receiver, std::mem::replace(&mut self.patience, STAY_AWAKE))?;
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Relaxed);
        // In a forked child a lock of the channel may be held by a thread that is not there.
        std::mem::forget(self.running.take_if(|(worker, _)| worker.is_lost()));
    }
}

/// Waits a moment without the GIL.
fn poll<T: Send>(py: Python, receiver: &mut Receiver<T>, patience: Duration) -> Result<Option<T>> {
    py.detach(move || {
        match awake_for(receiver, patience).map_or_else(|| receiver.recv_timeout(POLL_EVERY), Ok) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Error::fault("the worker thread is gone")),
        }
    })
}

/// Waits for cancelled work to end, unless a second signal comes.
fn wind_down<T: Send>(py: Python, receiver: &mut Receiver<Message<T>>) {
    for _ in 0..GRACE_POLLS {
        if !matches!(poll(py, receiver, Duration::ZERO), Ok(None)) || py.check_signals().is_err() {
            return;
        }
    }
}
