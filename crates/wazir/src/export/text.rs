//! Buffered text that heeds the budget, and the comments that every format has.

use std::io::Write;

use super::Program;
use crate::{Budget, Error, Result};

const CHUNK: usize = 1 << 16;
/// Some readers of LP files take no longer line, be it a comment.
pub(super) const LONGEST_LINE: usize = 255;

pub(super) struct Text<'a> {
    buffer: Vec<u8>,
    out: &'a mut dyn Write,
    budget: &'a Budget,
}

impl<'a> Text<'a> {
    pub fn new(out: &'a mut dyn Write, budget: &'a Budget) -> Self {
        Self { buffer: Vec::new(), out, budget }
    }

    pub fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    /// Passes the text on once there is enough of it.
    pub fn spill(&mut self) -> Result<()> {
        if self.buffer.len() >= CHUNK {
            self.budget.check()?;
            self.out.write_all(&self.buffer).map_err(Error::write)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// Ends the line with `last`.
    pub fn line(&mut self, last: &str) -> Result<()> {
        self.word(last).word("\n").spill()
    }

    pub fn finish(self) -> Result<()> {
        self.out.write_all(&self.buffer).and_then(|()| self.out.flush()).map_err(Error::write)
    }

    /// Says what the problem is, how to read its `answer`, and which square each variable is.
    /// `mark` starts a comment, and `prefix` a variable's name.
    pub fn comments(
        &mut self,
        program: &Program,
        mark: &str,
        prefix: &str,
        answer: &str,
    ) -> Result<()> {
        for line in wrapped(&program.subject, LONGEST_LINE - mark.len() - 1).chain([answer]) {
            self.word(mark).word(" ").line(line)?;
        }
        for (square, variable) in program.model.rest.squares().zip(1u32..) {
            self.word(mark).word(" square ").word(prefix).number(variable).word(" ");
            writeln!(self.buffer, "{}", (program.name)(square)).map_err(Error::write)?;
            self.spill()?;
        }
        Ok(())
    }
}

/// Lines of `width` bytes at most. A piece's notation or a number may be longer, and is then cut.
fn wrapped(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let fits = (0..=width.min(text.len())).rfind(|&end| text.is_char_boundary(end))?;
        let space = text[..fits].rfind(' ').filter(|_| fits < text.len());
        let (line, rest) = text.split_at(space.unwrap_or(fits));
        text = rest.trim_start();
        (!line.is_empty()).then_some(line)
    })
}
