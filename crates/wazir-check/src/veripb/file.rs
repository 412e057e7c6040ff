//! An exported file, held to the limits of size and time.

use std::fmt::Arguments;
use std::io::Write;

use crate::board::Board;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Meter;

pub(super) struct File<'a> {
    out: &'a mut dyn Write,
    meter: &'a Meter<'a>,
    room: u64,
    text: String,
}

impl<'a> File<'a> {
    pub fn new(out: &'a mut dyn Write, meter: &'a Meter<'a>) -> Self {
        Self { out, meter, room: meter.limits.file_bytes, text: String::new() }
    }

    /// Lets `write!` and `writeln!` return our own error.
    pub fn write_fmt(&mut self, text: Arguments) -> Result<()> {
        self.text.clear();
        let _infallible = std::fmt::write(&mut self.text, text);
        let bytes = self.text.len() as u64;
        self.require_room(bytes)?;
        self.room -= bytes;
        self.meter.spend(bytes)?;
        self.out.write_all(self.text.as_bytes()).map_err(write_failed)
    }

    pub fn require_room(&self, bytes: u64) -> Result<()> {
        let too_large = || Error::limit("a file for VeriPB would pass the size limit");
        (bytes <= self.room).then_some(()).ok_or_else(too_large)
    }

    /// The variable of each square, after `prefix`.
    pub fn terms(
        &mut self,
        prefix: &str,
        mut squares: impl Iterator<Item = u32>,
        board: &Board,
    ) -> Result<()> {
        squares.try_for_each(|square| write!(self, " {prefix}{}", variable(square, board)))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(write_failed)
    }
}

fn write_failed(error: std::io::Error) -> Error {
    Error::new(ErrorKind::Write, error.to_string())
}

pub(super) fn variable(square: u32, board: &Board) -> String {
    format!("x{}", board.name(square).replace(',', "_"))
}
