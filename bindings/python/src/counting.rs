//! Counts: whole or in parts, with or without a checkpoint.

use std::cell::RefCell;
use std::path::PathBuf;

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::count::{self, Checkpoint, Count, Part, Verification};
use wazir::notation::decode;
use wazir::request::{Control, Counter, Request};

use crate::convert;
use crate::error::{Error, Result};
use crate::host::{Limits, Task};
use crate::query::Query;
use crate::source::Source;

/// The values, whether there is one for each size, and how a second count confirmed them.
type Counted = (Vec<BigUint>, bool, Option<Confirmed>);

/// The words, whether the methods were others, and a remainder's modulus, point and value.
type Confirmed = (String, bool, Option<(u64, Option<u64>, u64)>);

thread_local! {
    /// With one counter, a loop over sizes goes by their formula, as a range does in the command.
    static KEPT: RefCell<Option<Counter>> = const { RefCell::new(None) };
}

fn counted(count: Count, is_each: bool, how: Option<Verification>) -> Counted {
    let confirmed = how.map(|how| {
        let remainder = how.remainder().map(|r| (r.modulus(), r.point(), r.value()));
        (how.to_string(), how.used_other_methods(), remainder)
    });
    (count.values().into(), is_each, confirmed)
}

/// Opens the checkpoint if there is one, and closes it after `work`.
fn with_counter<T>(
    request: &Request,
    checkpoint: Option<PathBuf>,
    work: impl FnOnce(&mut Counter) -> wazir::Result<T>,
) -> Result<T> {
    let mut counter = request.counter(checkpoint.map(Checkpoint::open).transpose()?);
    let result = work(&mut counter)?;
    counter.close()?;
    Ok(result)
}

#[pyfunction(name = "count")]
pub fn whole(
    py: Python,
    query: &Query,
    checkpoint: Option<PathBuf>,
    limits: &Limits,
) -> Result<Counted> {
    let (query, request) = (query.query.clone(), query.request.clone());
    limits.run(py, move |budget| {
        let is_plain = query.board().is_plain() && !request.has(Control::Verify);
        let (count, how) = match checkpoint {
            None if is_plain => KEPT.with_borrow_mut(|kept| {
                kept.get_or_insert_with(|| request.counter(None)).count(&query, budget)
            })?,
            _ => with_counter(&request, checkpoint, |c| c.count(&query, budget))?,
        };
        Ok(counted(count, request.counts_each_size(), how))
    })
}

/// The text of a part. `share` is its index and the number of parts.
#[pyfunction]
pub fn count_part(
    py: Python,
    query: &Query,
    share: [Bound<PyAny>; 2],
    checkpoint: Option<PathBuf>,
    stop_file: Option<PathBuf>,
    limits: &Limits,
) -> Result<String> {
    let (index, parts) = (convert::word(&share[0], "index")?, convert::word(&share[1], "parts")?);
    let (query, request) = (query.query.clone(), query.request.clone());
    let task = Task::start(py, limits, 1, move |budget, _| {
        let part =
            with_counter(&request, checkpoint, |c| c.count_part(&query, index, parts, budget));
        Ok(Some(format!("{}\n", part?)))
    });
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
