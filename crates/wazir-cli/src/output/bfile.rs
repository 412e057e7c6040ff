//! The OEIS b-file format: an index, one space and a term on each line.

use std::fmt::Display;

use super::{note, stdout};
use crate::args::SequenceArgs;
use crate::failure::{Failure, Result};
use crate::input::SizeStream;

/// The OEIS takes no longer term in a b-file.
const MOST_DIGITS: usize = 1000;

pub struct BFile {
    index: i128,
    has_long_term: bool,
}

impl BFile {
    /// None unless `--bfile` was given.
    pub fn new(args: &SequenceArgs, sizes: &SizeStream) -> Result<Option<Self>> {
        let implied = || sizes.first_index().and_then(|index| i128::try_from(index).ok());
        match args.offset.map(i128::from).or_else(implied).filter(|&index| index < i128::MAX / 2) {
            _ if !args.bfile => Ok(None),
            Some(index) => Ok(Some(Self { index, has_long_term: false })),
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
