//! Work that comes in stages or is shared among threads, and its progress.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Budget, Progress, Result};

/// A panic in another thread ends the whole work anyway, so a poisoned lock is of no account.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Budget {
    /// The same budget for the stage that takes the whole work from `from` to `to`.
    pub(crate) fn stage(&self, from: f64, to: f64) -> Self {
        let whole = self.clone();
        self.clone().with_progress(move |progress| {
            if let Progress::Share(share) = progress {
                whole.report(Progress::Share(from + share * (to - from)));
            }
        })
    }

    /// The same budget for stage `index`, from 0, of `stages` equal ones.
    pub(crate) fn nth_stage(&self, index: usize, stages: usize) -> Self {
        self.stage(index as f64 / stages as f64, (index + 1) as f64 / stages as f64)
    }

    /// `work` on each of `0..jobs`, on all threads, with progress. Stops at the first failure.
    pub(crate) fn each<R: Send>(
        &self,
        jobs: usize,
        work: impl Fn(usize) -> Result<R> + Send + Sync,
    ) -> Result<Vec<R>> {
        let next = AtomicUsize::new(0);
        let worker = |()| -> Result<_> {
            let mut done = Vec::new();
            while let Some(job) = Some(next.fetch_add(1, Relaxed)).filter(|&job| job < jobs) {
                self.report(Progress::Share(job as f64 / jobs as f64));
                let result = self.check().and_then(|()| work(job));
                done.push((job, result.inspect_err(|_| next.store(jobs, Relaxed))?));
            }
            Ok(done)
        };
        let mut all = Vec::new();
        for done in self.map(vec![(); self.threads().min(jobs)], worker) {
            all.extend(done?);
        }
        all.sort_unstable_by_key(|&(job, _)| job);
        Ok(all.into_iter().map(|(_, result)| result).collect())
    }
}
