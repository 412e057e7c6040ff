//! `time_limit`, `memory` and `threads`.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyString;
use wazir::Budget;
use wazir::notation::parse_memory;

use super::Task;
use crate::convert;
use crate::error::{Error, Result};

#[pyclass(frozen, module = "wazir._core")]
#[derive(Clone, Copy)]
pub struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) memory: u64,
    pub(super) threads: Option<usize>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, memory: Budget::for_machine(None, None).memory(), threads: None }
    }
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (time_limit=None, memory=None, threads=None))]
    fn new(
        time_limit: Option<f64>,
        memory: Option<&Bound<PyAny>>,
        threads: Option<&Bound<PyAny>>,
    ) -> Result<Self> {
        let time = time_limit.map(|seconds| match seconds >= 0.0 {
            true => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            false => Err(Error::input("time_limit: give a number of seconds, such as 10 or 0.5")),
        });
        let threads = threads.map(|threads| match convert::word(threads, "threads")? {
            count @ 1..=1024 => Ok(count as usize),
            count => Err(Error::input(format!("threads: {count} is not in 1..=1024"))),
        });
        let memory = memory.map(|memory| match memory.is_instance_of::<PyString>() {
            true => parse_memory(memory.extract()?).map_err(|e| Error::from(e).at("memory")),
            false => convert::word(memory, "memory"),
        });
        let (time, threads) = (time.transpose()?, threads.transpose()?);
        let memory = Budget::for_machine(memory.transpose()?, threads).memory();
        Ok(Self { time, memory, threads })
    }
}

impl Limits {
    /// Fails unless `count` Python objects of about `bytes` each fit. `things` names them.
    pub fn require(&self, count: u64, bytes: u64, things: &str) -> Result<()> {
        match self.memory / bytes {
            most if count <= most => Ok(()),
            most => Err(Error::limit(format!("the memory limit has room for {most} {things}"))),
        }
    }

    /// The result of `work`, unless a signal handler raises first.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Budget) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        Task::start(py, self, 1, |budget, _| work(budget).map(Some))?.only(py)
    }
}
