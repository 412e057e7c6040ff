//! The sizes of a table.

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::Size;
use wazir::request::Table;

use crate::error::{Error, Result};
use crate::host::Limits;

/// A size and its answer, each in a list.
const BYTES_AN_ENTRY: u64 = 1000;

/// The rows and columns of each board: in reading order, or those of the whole antidiagonals.
#[pyfunction]
pub fn table_sizes(
    py: Python,
    text: &str,
    by_antidiagonals: bool,
) -> Result<Vec<(BigUint, BigUint)>> {
    let no_table = || Error::input("a table has a range on each side, as in '1..6x1..8'");
    let table = Table::read(text)?.ok_or_else(no_table)?;
    let sizes: Box<dyn Iterator<Item = Size>> = match by_antidiagonals {
        true => Box::new(table.by_antidiagonals()),
        false => Box::new(table.by_rows()),
    };
    let limits = Limits::default();
    let entry = |(size, entries): (Size, u64)| {
        py.check_signals()?;
        limits.require(entries, BYTES_AN_ENTRY, "entries of a table")?;
        Ok((size.rows, size.cols))
    };
    sizes.zip(1..).map(entry).collect()
}
