//! The first and last lines of a certificate, and those that state its problem.

use std::fmt::Display;
use std::io::Write;

use super::lemmas::Proof;
use crate::text::Text;
use crate::{Budget, Piece, Question, Result, Shape, Square, limits};

const SQUARES_A_LINE: usize = 16;

impl<'a> Text<'a> {
    /// A whole certificate: the line of the `version`, what `write` writes, and the `end` line.
    pub fn certificate(
        out: &'a mut dyn Write,
        version: u32,
        budget: &'a Budget,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut text =
            Self::new(out, budget).at_most(limits::CERTIFICATE_BYTES, Proof::too_large());
        text.line(format_args!("wazir certificate {version}"))?;
        write(&mut text)?;
        text.line("end")?;
        text.finish()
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
}
