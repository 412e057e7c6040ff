//! A number for each size: a line each, a table, or a b-file for the OEIS.

use std::fmt::{Display, Write};

use wazir::BigUint;

use super::{note, stdout};
use crate::failure::{Failure, Result};

/// The OEIS takes no longer term in a b-file.
const MOST_DIGITS: usize = 1000;

/// An index, one space and a term on each line.
pub struct BFile {
    index: i128,
    has_long_term: bool,
}

impl BFile {
    /// The first index is `offset`, or else the one that the sizes imply.
    pub fn new(offset: Option<i64>, implied: Option<BigUint>) -> Result<Self> {
        let implied = implied.and_then(|index| i128::try_from(index).ok());
        match offset.map(i128::from).or(implied).filter(|&index| index < i128::MAX / 2) {
            Some(index) => Ok(Self { index, has_long_term: false }),
            None => Err(Failure::input(
                "--bfile needs the index of its first term here; pass --offset N",
            )),
        }
    }

    pub fn term(&mut self, term: impl Display) -> Result {
        let (index, term) = (self.index, term.to_string());
        self.index += 1;
        stdout::line(format_args!("{index} {term}"))?;
        if term.len() > MOST_DIGITS && !std::mem::replace(&mut self.has_long_term, true) {
            note(format_args!(
                "term {index} has over 1,000 digits, which is more than the OEIS takes in a b-file"
            ));
        }
        Ok(())
    }
}

/// A row of a table, held back so that no note or progress bar splits its line.
#[derive(Default)]
pub struct Row(String);

impl Row {
    /// Outside a table, each answer is the last of its row.
    pub fn push(&mut self, answer: impl Display, is_last: bool) -> Result {
        if !is_last {
            let _infallible = write!(self.0, "{answer} ");
            return Ok(());
        }
        stdout::line(format_args!("{}{answer}", std::mem::take(&mut self.0)))
    }
}

/// What was answered before a failure is still printed.
impl Drop for Row {
    fn drop(&mut self) {
        if !self.0.is_empty() {
            _ = stdout::line(self.0.trim_end());
        }
    }
}
