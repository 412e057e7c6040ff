//! The lines of a certificate as they are written, and those that state a problem.

use std::fmt::Display;
use std::io::Write;

use super::lemmas::Proof;
use crate::{Budget, Error, Piece, Question, Result, Shape, Square, limits};

const SQUARES_A_LINE: usize = 16;

pub(crate) struct Text<'a> {
    out: &'a mut dyn Write,
    pub(super) buffer: Vec<u8>,
    written: u64,
    pub budget: &'a Budget,
}

impl<'a> Text<'a> {
    /// A whole certificate: the line of the `version`, what `write` writes, and the `end` line.
    pub fn write(
        out: &'a mut dyn Write,
        version: u32,
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut text = Self { out, buffer: Vec::new(), written: 0, budget };
        text.line(format_args!("wazir certificate {version}"))?;
        write(&mut text)?;
        text.line("end")?;
        text.flush()?;
        text.out.flush().map_err(Error::write)
    }

    pub fn line(&mut self, line: impl Display) -> Result<()> {
        write!(self.buffer, "{line}").map_err(Error::write)?;
        self.end_line()
    }

    /// As many lines that start with `keyword` as the squares need.
    pub fn squares(&mut self, keyword: &str, squares: &[Square]) -> Result<()> {
        squares.chunks(SQUARES_A_LINE).try_for_each(|line| {
            line.iter().fold(self.word(keyword), |text, &square| text.square(square)).end_line()
        })
    }

    pub fn question(&mut self, question: &Question) -> Result<()> {
        match question {
            Question::Max => self.word("question max"),
            Question::Dominate(variant) => self
                .word("question dominate")
                .word(if variant.independent { " independent" } else { "" })
                .word(if variant.total { " total" } else { "" }),
        }
        .end_line()
    }

    pub fn board(&mut self, rows: impl Display, cols: impl Display, shape: Shape) -> Result<()> {
        self.line(format_args!("board {rows} {cols} {}", shape.keyword()))
    }

    pub fn moves(&mut self, piece: &Piece) -> Result<()> {
        self.word("moves").end_with_moves(piece)
    }

    /// Ends the line with the moves of `piece`.
    pub(super) fn end_with_moves(&mut self, piece: &Piece) -> Result<()> {
        for m in piece.moves() {
            self.word(&format!(" {},{}", m.down, m.right));
            match m.steps {
                Some(1) => continue,
                Some(cap) => self.word("*").number(cap),
                None => self.word("*"),
            };
        }
        self.end_line()
    }

    pub(super) fn square(&mut self, square: Square) -> &mut Self {
        self.word(" ").number(square.row).word(",").number(square.col)
    }

    pub(super) fn number(&mut self, number: u32) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    pub(super) fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self
    }

    pub(super) fn end_line(&mut self) -> Result<()> {
        self.buffer.push(b'\n');
        if self.buffer.len() < 1 << 16 {
            return Ok(());
        }
        self.budget.check()?;
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        self.written += self.buffer.len() as u64;
        if self.written > limits::CERTIFICATE_BYTES {
            return Err(Proof::too_large());
        }
        self.out.write_all(&self.buffer).map_err(Error::write)?;
        self.buffer.clear();
        Ok(())
    }
}
