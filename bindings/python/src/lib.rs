//! `wazir._core`: the library's calls, for the Python code beside it to give a public face.
//!
//! `wazir/_core.pyi` declares all that is here.

mod board;
mod cells;
mod convert;
mod counting;
mod error;
mod export;
mod family;
mod form;
mod host;
mod numbering;
mod optimum;
mod picture;
mod piece;
mod puzzles;
mod query;
mod reader;
mod request;
mod source;
mod table;

use pyo3::prelude::*;

// The idle workers are safe across a fork because only a holder of the GIL touches them.
#[pymodule(gil_used = true)]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::Board,
        counting::{count_part, merge, whole},
        export::{Chunks, conflicts, export},
        family::{Formula, family_sizes, formula, is_family},
        form::{Form, sides},
        host::Limits,
        numbering::Numbering,
        optimum::{Optimum, check, judge, solve},
        picture::Picture,
        piece::{Piece, catalogue},
        puzzles::{Forced, Puzzle, as_attempt, forced, pose, review},
        query::{Placements, Query},
        reader::Reader,
        request::Request,
        table::table_sizes,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `wazir` command, which takes over the process, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| wazir_cli::run(arguments))
    }

    /// Python refuses to print an integer of thousands of digits.
    #[pyfunction]
    fn decimal(number: wazir::BigUint) -> String {
        number.to_string()
    }

    /// A fork must not find the catalogue half built by another thread.
    #[pymodule_init]
    fn init(_module: &Bound<PyModule>) -> PyResult<()> {
        wazir::notation::catalogue();
        Ok(())
    }
}
