//! One method's offer to count one thing.

mod method;
pub(crate) mod units;

pub use method::Method;
use units::Cutter;

use crate::sweep::Counts;
use crate::{Budget, Progress, Result};

/// Work of this many core-seconds, a century, is refused.
pub(crate) const HOPELESS: f64 = 3e9;

/// How a job is to run.
pub(crate) struct Attempt<'a> {
    /// This repeats a count by the same method, and must go another way about it.
    pub again: bool,
    /// A job that could only guess its cost gives up before a stage of more seconds than this.
    pub patience: f64,
    pub budget: &'a Budget,
}

type Run = dyn Fn(&Attempt) -> Result<Option<Counts>> + Send + Sync;

pub(crate) struct Job {
    pub method: Method,
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
    /// Gives `None` when it gives up, and the next job is to be tried.
    pub run: Box<Run>,
    /// The same count in units, for parts and checkpoints. Without it the job is one unit.
    pub cut: Option<Box<Cutter>>,
}

impl Job {
    /// A job that never gives up.
    pub fn new(
        method: Method,
        seconds: f64,
        bytes: f64,
        run: impl Fn(&Attempt) -> Result<Counts> + Send + Sync + 'static,
    ) -> Self {
        Self::tentative(method, seconds, bytes, move |attempt| run(attempt).map(Some))
    }

    /// A job that gives `None` when it gives up.
    pub fn tentative(
        method: Method,
        seconds: f64,
        bytes: f64,
        run: impl Fn(&Attempt) -> Result<Option<Counts>> + Send + Sync + 'static,
    ) -> Self {
        Self { method, seconds, bytes, run: Box::new(run), cut: None }
    }

    #[cfg(test)]
    pub fn count(
        &self,
        again: bool,
        _: &crate::sweep::Ring,
        budget: &Budget,
    ) -> Result<Option<Counts>> {
        (self.run)(&Attempt { again, patience: HOPELESS, budget })
    }
}

impl Budget {
    /// The core-seconds that are refused: a century for each part.
    pub(crate) fn hopeless(&self) -> f64 {
        HOPELESS * self.machines() as f64
    }

    /// The same budget for the stage that takes the whole work from `from` to `to`.
    pub(crate) fn stage(&self, from: f64, to: f64) -> Self {
        let whole = self.clone();
        self.clone().with_progress(move |progress| {
            if let Progress::Share(share) = progress {
                whole.report(Progress::Share(from + share * (to - from)));
            }
        })
    }

    /// `work` on each of `0..jobs`, on all threads, with progress. Stops at the first failure.
    pub(crate) fn each<R: Send>(
        &self,
        jobs: usize,
        work: impl Fn(usize) -> Result<R> + Send + Sync,
    ) -> Result<Vec<R>> {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        let next = AtomicUsize::new(0);
        let worker = |()| {
            let mut done = Vec::new();
            loop {
                let job = next.fetch_add(1, Relaxed);
                if job >= jobs {
                    return Ok(done);
                }
                self.report(Progress::Share(job as f64 / jobs as f64));
                let result = self.check().and_then(|()| work(job));
                done.push((job, result.inspect_err(|_| next.store(jobs, Relaxed))?));
            }
        };
        let mut all = Vec::new();
        for done in self.map(vec![(); self.threads().min(jobs)], worker) {
            all.extend(done.map_err(|error: crate::Error| error)?);
        }
        all.sort_unstable_by_key(|&(job, _)| job);
        Ok(all.into_iter().map(|(_, result)| result).collect())
    }
}
