//! What Python calls a cell: its row and column, its coordinates in a box, or its node in a graph.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use wazir::Square;
use wazir::notation::Reader;

use crate::board::Board;
use crate::convert;
use crate::error::{Error, Result};

/// The nodes of a graph that came from Python, in the order of its vertices.
pub struct Nodes {
    pub all: Py<PyTuple>,
    /// From each node to its vertex, from 0.
    pub numbers: Py<PyDict>,
}

impl Board {
    pub fn cell(&self, given: &Bound<PyAny>, reader: &Reader) -> Result<Square> {
        let text = match &self.nodes {
            Some(nodes) => {
                let number = nodes.numbers.bind(given.py()).get_item(given)?;
                let number = number
                    .ok_or_else(|| Error::input(format!("the graph has no node {given:?}")))?;
                return Ok(Square::new(1, number.extract::<u32>()? + 1));
            }
            None if self.board.graph().is_some() => given.str()?.to_string(),
            None => convert::square_text(given)?,
        };
        Ok(reader.cell(&text, &self.board)?)
    }

    /// A name in a graph's file that is a number becomes one.
    pub fn name<'py>(&self, py: Python<'py>, square: Square) -> PyResult<Bound<'py, PyAny>> {
        match (&self.nodes, self.board.graph().map(|_| self.board.name(square))) {
            (Some(nodes), _) => nodes.all.bind(py).get_item(square.col as usize - 1),
            (_, Some(name)) => match name.parse::<u64>() {
                Ok(number) if number.to_string() == name => number.into_bound_py_any(py),
                _ => name.into_bound_py_any(py),
            },
            _ => PyTuple::new(py, self.board.coordinates(square))?.into_bound_py_any(py),
        }
    }
}
