//! Arguments that several calls share. Numbers pass through the library's readers, which have the
//! limits and the messages.

use num_bigint::{BigInt, BigUint};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use wazir::notation::parse_number;
use wazir::{Square, limits};

use crate::error::{Error, Result};

pub type Pair = (u32, u32);

pub fn pair(square: Square) -> Pair {
    (square.row, square.col)
}

fn digits(number: &Bound<PyAny>) -> Result<String> {
    let number: BigInt = number.extract()?;
    // Writing out a far longer one would take minutes.
    if number.bits() > 8 * limits::DIGITS as u64 {
        return Err(Error::limit(format!("a number may have {} digits at most", limits::DIGITS)));
    }
    Ok(number.to_string())
}

/// An integer of 0 or more, for the argument `name`.
pub fn whole(number: &Bound<PyAny>, name: &str) -> Result<BigUint> {
    match number.extract::<u64>() {
        Ok(small) => Ok(small.into()),
        Err(_) => {
            digits(number).and_then(|text| Ok(parse_number(&text)?)).map_err(|error| error.at(name))
        }
    }
}

/// As [`whole`], within a machine word.
pub fn word(number: &Bound<PyAny>, name: &str) -> Result<u64> {
    let too_large = |_| Error::input(format!("{name}: this must be below 2**64"));
    whole(number, name)?.try_into().map_err(too_large)
}

/// A square as the command would be given it, from its name or its coordinates.
pub fn square_text(square: &Bound<PyAny>) -> Result<String> {
    if square.is_instance_of::<PyString>() {
        return Ok(square.extract()?);
    }
    let Some(numbers) = square.extract::<Vec<Bound<PyAny>>>().ok().filter(|all| all.len() > 1)
    else {
        let message = format!("a square is (row, col) or a name such as 'a1', not {square:?}");
        return Err(PyTypeError::new_err(message).into());
    };
    Ok(numbers.iter().map(digits).collect::<Result<Vec<_>>>()?.join(","))
}
