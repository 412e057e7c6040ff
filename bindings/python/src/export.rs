//! The problem for other solvers, and its conflicts for NetworkX.

use std::io::{self, Write};
use std::sync::Mutex;

use pyo3::prelude::*;
use wazir::Question;
use wazir::export::{Format, Model};

use crate::board::Board;
use crate::convert::{self, Pair};
use crate::error::{Error, Result};
use crate::host::{Limits, Task};
use crate::piece::Piece;
use crate::request::Request;

/// What NetworkX takes for a node or an edge, with our lists of them.
const BYTES_A_NODE: u64 = 800;
const BYTES_AN_EDGE: u64 = 400;

/// The text of an export, as it is written.
#[pyclass(module = "wazir._core")]
pub struct Chunks(Mutex<Task<String>>);

#[pymethods]
impl Chunks {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> Result<Option<String>> {
        self.0.get_mut().map_err(Error::fault)?.next(py)
    }
}

struct Sink<'a> {
    give: &'a dyn Fn(String) -> bool,
    /// Counts the bytes that the reader keeps.
    kept: Option<(Limits, u64)>,
    full: Result<()>,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some((limits, kept)) = &mut self.kept {
            *kept += bytes.len() as u64;
            self.full = limits.require(*kept, 2, "characters of text; pass a file to write to");
        }
        match self.full.is_ok() && (self.give)(String::from_utf8_lossy(bytes).into()) {
            true => Ok(bytes.len()),
            false => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `is_kept` says that the reader holds all the text at once.
#[pyfunction]
pub fn export(
    request: &Request,
    board: &Board,
    piece: &Piece,
    format: &str,
    is_kept: bool,
    limits: &Bound<Limits>,
) -> Result<Chunks> {
    let (problem, targets) = (request.problem(board, piece)?, request.targets(board)?);
    let (request, format) = (request.request.clone(), format.parse::<Format>()?);
    let kept = is_kept.then_some((*limits.get(), 0));
    let task = Task::start(limits.py(), limits.get(), 4, move |budget, give| {
        let model = request.model(&problem, targets, budget)?;
        let mut sink = Sink { give, kept, full: Ok(()) };
        let written = model.write(format, &mut sink, budget);
        sink.full?;
        Ok(written.map(|()| None)?)
    })?;
    Ok(Chunks(task.into()))
}

/// The squares, and each conflicting pair as two places in that list.
#[pyfunction]
pub fn conflicts(
    py: Python,
    board: &Board,
    piece: &Piece,
    limits: &Limits,
) -> Result<(Vec<Pair>, Vec<Pair>)> {
    let (problem, room) = (board.problem(piece)?, *limits);
    limits.run(py, move |budget| {
        let model = Model::new(&problem, &Question::Max, budget)?;
        room.require(model.squares().count() as u64, BYTES_A_NODE, "nodes")?;
        let mut edges = Vec::new();
        for [first, second] in model.conflicts() {
            edges.push((first - 1, second - 1));
            if edges.len() % 1024 == 0 {
                budget.check()?;
                room.require(edges.len() as u64, BYTES_AN_EDGE, "edges")?;
            }
        }
        Ok((model.squares().map(convert::pair).collect(), edges))
    })
}
