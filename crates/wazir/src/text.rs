//! Long text on its way to a writer: buffered, and heeding the budget.

use std::fmt::Display;
use std::io::Write;

use crate::{Board, Budget, Error, Result, Square};

const CHUNK: usize = 1 << 16;

pub(crate) struct Text<'a> {
    pub buffer: Vec<u8>,
    pub budget: &'a Budget,
    /// The board whose cells are written, unless a row and a column name them.
    pub board: Option<Board>,
    out: &'a mut dyn Write,
    /// The bytes that may still be written, and the refusal of more.
    room: Option<(u64, Error)>,
}

impl<'a> Text<'a> {
    pub fn new(out: &'a mut dyn Write, budget: &'a Budget) -> Self {
        Self { buffer: Vec::new(), budget, board: None, out, room: None }
    }

    pub fn at_most(self, bytes: u64, refusal: Error) -> Self {
        Self { room: Some((bytes, refusal)), ..self }
    }

    #[inline]
    pub fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self
    }

    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    /// A space, and then the square.
    pub fn square(&mut self, square: Square) -> &mut Self {
        let Some(numbers) = self.board.as_ref().map(|board| board.coordinates(square)) else {
            return self.word(" ").number(square.row).word(",").number(square.col);
        };
        let marks = std::iter::once(" ").chain(std::iter::repeat(","));
        marks.zip(numbers).fold(self, |text, (mark, number)| text.word(mark).number(number))
    }

    /// Ends the line with `last`.
    pub fn line(&mut self, last: impl Display) -> Result<()> {
        write!(self.buffer, "{last}").map_err(Error::write)?;
        self.end_line()
    }

    #[inline]
    pub fn end_line(&mut self) -> Result<()> {
        self.word("\n").spill()
    }

    /// Passes the text on once there is enough of it.
    #[inline]
    pub fn spill(&mut self) -> Result<()> {
        if self.buffer.len() < CHUNK {
            return Ok(());
        }
        self.budget.check()?;
        self.pass_on()
    }

    pub fn finish(mut self) -> Result<()> {
        self.pass_on()?;
        self.out.flush().map_err(Error::write)
    }

    fn pass_on(&mut self) -> Result<()> {
        if let Some((room, refusal)) = &mut self.room {
            *room = room.checked_sub(self.buffer.len() as u64).ok_or_else(|| refusal.clone())?;
        }
        self.out.write_all(&self.buffer).map_err(Error::write)?;
        self.buffer.clear();
        Ok(())
    }
}
