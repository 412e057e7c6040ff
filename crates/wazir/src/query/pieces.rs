//! The number of pieces that a query asks for, and how it is written.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::notation::parse_number;
use crate::{Error, Result};

/// How many pieces a placement has. Placed pieces are among them, and fixed pieces are not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pieces {
    /// Any number, 0 included.
    #[default]
    Any,
    /// This many.
    Exactly(BigUint),
    /// As many as the board's shorter side has squares.
    ShorterSide,
    /// As many as any placement has.
    Most,
    /// As few as any placement has.
    Fewest,
    /// Any number, with a count for each.
    Each,
}

/// Reads a number, `n`, `max`, `min` or `each`.
impl FromStr for Pieces {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "n" => Self::ShorterSide,
            "max" => Self::Most,
            "min" => Self::Fewest,
            "each" => Self::Each,
            _ => Self::Exactly(parse_number(text).map_err(|error| {
                error.reworded(|cause| format!("{cause}; give a number, n, max, min or each"))
            })?),
        })
    }
}
