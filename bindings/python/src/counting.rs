//! Counts: whole or in parts, with or without a checkpoint.

use std::path::PathBuf;

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::Budget;
use wazir::count::{self, Checkpoint, Count, Part, Verification};
use wazir::notation::decode;

use crate::convert;
use crate::error::{Error, Result};
use crate::host::{Limits, Task};
use crate::query::Query;
use crate::source::Source;

/// The values, whether there is one for each size, and how a second count confirmed them.
type Counted = (Vec<BigUint>, bool, Option<(String, bool)>);

fn counted(count: Count, is_each: bool, how: Option<Verification>) -> Counted {
    (count.values().into(), is_each, how.map(|how| (how.to_string(), how.used_other_methods())))
}

#[pyfunction(name = "count")]
pub fn whole(
    py: Python,
    query: &Query,
    verify: bool,
    checkpoint: Option<PathBuf>,
    limits: &Limits,
) -> Result<Counted> {
    let (query, is_each) = (query.query.clone(), query.is_each);
    limits.run(py, move |budget| {
        let Some(path) = checkpoint else {
            let count = query.count(budget)?;
            let how = verify.then(|| query.verify(&count, budget)).transpose()?;
            return Ok(counted(count, is_each, how));
        };
        let mut checkpoint = Checkpoint::open(path)?;
        let count = checkpoint.count(&query, budget)?;
        let how = verify.then(|| checkpoint.verify(&query, &count, budget)).transpose()?;
        checkpoint.close()?;
        Ok(counted(count, is_each, how))
    })
}

/// The text of a part. `share` is its index and the number of parts.
#[pyfunction]
pub fn count_part(
    py: Python,
    query: &Query,
    share: [Bound<PyAny>; 2],
    verify: bool,
    checkpoint: Option<PathBuf>,
    stop_file: Option<PathBuf>,
    limits: &Limits,
) -> Result<String> {
    let (index, parts) = (convert::word(&share[0], "index")?, convert::word(&share[1], "parts")?);
    let query = query.query.clone();
    let work = move |budget: &Budget| {
        let Some(path) = checkpoint else {
            let part = query.count_part(index, parts, budget)?;
            return if verify { query.verify_part(&part, budget) } else { Ok(part) };
        };
        let mut checkpoint = Checkpoint::open(path)?;
        let part = checkpoint.count_part(&query, index, parts, budget)?;
        let part = if verify { checkpoint.verify_part(&query, &part, budget)? } else { part };
        checkpoint.close().map(|()| part)
    };
    let task =
        Task::start(py, limits, 1, move |budget, _| Ok(Some(format!("{}\n", work(budget)?))));
    task?.with_stop_file(stop_file).only(py)
}

#[pyfunction]
pub fn merge(py: Python, sources: Vec<Source>) -> Result<Counted> {
    Limits::default().run(py, move |budget| {
        let mut parts = Vec::new();
        for (source, position) in sources.iter().zip(1..) {
            budget.check()?;
            let origin = source.name().unwrap_or_else(|| format!("item {position}"));
            let bytes = source.bytes("a part")?;
            let text = decode(&bytes).map_err(|error| Error::from(error).at(&origin))?;
            parts.extend(Part::read_all(&text, &origin)?);
        }
        let count = count::merge(&parts)?;
        Ok(counted(count, parts.iter().any(Part::counts_each_size), count::verify_merged(&parts)?))
    })
}
