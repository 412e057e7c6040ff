//! The pool of threads. Work reaches it as `dyn`, so that rayon is compiled once, not for each caller.

use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::ThreadPool;
use rayon::prelude::*;

/// The searches recurse deeply.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// Threads start at their first use, so that quick answers don't pay for them.
#[derive(Default)]
pub(super) struct Threads {
    count: OnceLock<usize>,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Threads {
    pub(super) fn new(count: usize) -> Self {
        Self { count: count.into(), pool: OnceLock::new() }
    }

    pub(super) fn count(&self) -> usize {
        *self.count.get_or_init(|| std::thread::available_parallelism().map_or(1, Into::into))
    }

    /// None when one thread was asked for, or the host can't start more.
    pub(super) fn pool(&self) -> Option<&ThreadPool> {
        let start = || {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.count());
            (self.count() > 1).then(|| builder.stack_size(STACK_BYTES).build().ok()).flatten()
        };
        self.pool.get_or_init(start).as_ref()
    }
}

/// An input, and then what became of it.
pub(super) struct Job<T, R> {
    input: Option<T>,
    result: Option<R>,
}

impl<T, R> Job<T, R> {
    pub(super) fn new(input: T) -> Self {
        Self { input: Some(input), result: None }
    }

    pub(super) fn apply(&mut self, work: impl FnOnce(T) -> R) {
        self.result = self.input.take().map(work);
    }

    pub(super) fn result(self) -> R {
        self.result.expect("each job runs once before its result is read")
    }
}

pub(super) fn map<T: Send, R: Send>(
    pool: &ThreadPool,
    items: Vec<T>,
    work: &(dyn Fn(T) -> R + Sync),
) -> Vec<R> {
    let jobs = Vec::from_iter(items.into_iter().map(|item| Mutex::new(Job::new(item))));
    // A panic in one job ends the whole call, so no poisoned lock is ever read.
    each_below(pool, jobs.len(), &|index| {
        jobs[index].lock().unwrap_or_else(PoisonError::into_inner).apply(work);
    });
    let done = jobs.into_iter().map(|job| job.into_inner().unwrap_or_else(PoisonError::into_inner));
    done.map(Job::result).collect()
}

fn each_below(pool: &ThreadPool, end: usize, work: &(dyn Fn(usize) + Sync)) {
    pool.install(|| (0..end).into_par_iter().with_max_len(1).for_each(work));
}

pub(super) fn join(
    pool: Option<&ThreadPool>,
    first: &mut (dyn FnMut() + Send),
    second: &mut (dyn FnMut() + Send),
) {
    match pool {
        Some(pool) => _ = pool.join(first, second),
        None => {
            first();
            second();
        }
    }
}
