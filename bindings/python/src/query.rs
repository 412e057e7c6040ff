//! Which placements are meant, what counting them would take, and listing them.

use std::ops::ControlFlow;
use std::sync::Mutex;

use pyo3::prelude::*;

use wazir::count::{self, Placement};

use crate::board::Board;
use crate::convert::{self, Pair};
use crate::error::{Error, Result};
use crate::host::{Limits, Task};
use crate::piece::Piece;
use crate::request::Request;

/// The placements that may wait for the reader hold this many squares at most.
const SQUARES_AHEAD: u64 = 1 << 14;

#[pyclass(frozen, module = "wazir._core")]
pub struct Query {
    pub query: count::Query,
    pub request: wazir::request::Request,
}

#[pymethods]
impl Query {
    #[new]
    fn new(request: &Request, board: &Board, piece: &Piece) -> Result<Self> {
        let query = request.request.query(request.problem(board, piece)?, request.targets(board)?);
        Ok(Self { query, request: request.request.clone() })
    }

    #[getter]
    fn kinds(&self) -> Vec<Piece> {
        self.query.kinds().into_iter().cloned().map(Piece).collect()
    }

    /// The methods, bytes and seconds, all that in words, and whether it is for one stage only.
    fn estimate(
        &self,
        py: Python,
        limits: &Limits,
    ) -> Result<(Vec<String>, f64, f64, String, bool)> {
        let query = self.query.clone();
        limits.run(py, move |budget| {
            let estimate = query.estimate(budget)?;
            let methods = estimate.methods().map(|method| method.to_string()).collect();
            Ok((
                methods,
                estimate.bytes(),
                estimate.seconds(),
                estimate.to_string(),
                estimate.covers_one_stage(),
            ))
        })
    }

    /// All placements, or with a seed endless samples.
    fn placements(
        &self,
        py: Python,
        seed: Option<&Bound<PyAny>>,
        limits: &Limits,
    ) -> Result<Placements> {
        let (query, seed) =
            (self.query.clone(), seed.map(|s| convert::word(s, "seed")).transpose()?);
        let area = u64::try_from(query.board().size().area()).unwrap_or(u64::MAX);
        let ahead = (SQUARES_AHEAD / area.max(64)).max(1) as usize;
        let task = Task::start(py, limits, ahead, move |budget, give| {
            let visit = |placement: &Placement| match give(placement.clone()) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            };
            match seed {
                Some(seed) => query.sample(seed, budget, visit)?,
                None => query.list(budget, visit)?,
            }
            Ok(None)
        })?;
        Ok(Placements(task.into()))
    }
}

/// Gives the squares of each placement, and the kind on each square.
#[pyclass(module = "wazir._core")]
pub struct Placements(Mutex<Task<Placement>>);

#[pymethods]
impl Placements {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> Result<Option<(Vec<Pair>, Vec<usize>)>> {
        let next = self.0.get_mut().map_err(Error::fault)?.next(py)?;
        Ok(next.map(|placement| {
            let squares = placement.squares().iter().copied().map(convert::pair);
            (squares.collect(), placement.kinds().into())
        }))
    }
}
