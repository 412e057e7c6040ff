//! The first and last lines of a certificate, and those that state its problem.

use std::fmt::Display;
use std::io::Write;

use super::lemmas::Proof;
use crate::geometry::Tiling;
use crate::problem::{Lattice, Rules};
use crate::text::Text;
use crate::{Board, Budget, Move, Per, Piece, Problem, Question, Result, Shape, Square, limits};

pub(super) const SQUARES_A_LINE: usize = 16;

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

    /// A space, and then the direction of `m`.
    pub(super) fn vector(&mut self, lattice: Lattice, m: Move) -> &mut Self {
        let numbers = Vec::from_iter(lattice.components(m).iter().map(i32::to_string));
        self.word(" ").word(&numbers.join(","))
    }

    /// The lines from `board` to the last before the fixed pieces.
    pub(super) fn form(&mut self, board: &Board) -> Result<()> {
        let ((rows, cols), shape) = (board.listed_sides()?, board.shape().keyword());
        self.board = (!board.is_flat()).then(|| board.clone());
        match board.lattice() {
            Lattice::Squares => self.board(rows, cols, board.shape()),
            Lattice::Hexagons => self.line(format_args!("board {rows} {cols} {shape} hexagons")),
            Lattice::Cubes(_) => {
                self.line(format_args!("board box {} {shape}", board.label().replace('x', " ")))
            }
            Lattice::Graph => self.line(format_args!("board graph {cols}")),
        }?;
        if let Some(graph) = board.graph() {
            for names in graph.names.chunks(SQUARES_A_LINE) {
                let word = |name: &String| name.replace('%', "%25").replace(' ', "%20");
                self.word("names ").line(Vec::from_iter(names.iter().map(word)).join(" "))?;
            }
            for edges in Vec::from_iter(graph.edges()).chunks(SQUARES_A_LINE) {
                let line = self.word("edges");
                let edge = |text, &(a, b): &(u32, u32)| {
                    Self::word(text, " ").number(a + 1).word(",").number(b + 1)
                };
                edges.iter().fold(line, edge).end_line()?;
            }
        }
        board.outline().map_or(Ok(()), |outline| self.word("outline ").line(outline.name()))
    }

    /// The lines for weights, regions, quotas, clues and armies.
    pub(super) fn rules(&mut self, problem: &Problem) -> Result<()> {
        let (Rules { weights, regions, quotas, clues }, tiling) =
            (problem.board().rules(), problem.board().tiling()?);
        let cols = tiling.array().1.max(1);
        for row in weights.chunks(cols) {
            row.iter()
                .fold(self.word("weights"), |text, &weight| text.word(" ").number(weight))
                .end_line()?;
        }
        for row in regions.chunks(cols) {
            row.iter()
                .fold(self.word("regions"), |text, region| text.word(" ").number(region + 1))
                .end_line()?;
        }
        for (per, quota) in Per::ALL.into_iter().zip(quotas) {
            quota.map_or(Ok(()), |quota| self.line(format_args!("per {} {quota}", per.noun())))?;
        }
        for (&wall, &pieces) in clues {
            self.word("clue")
                .square(tiling.square(wall as usize))
                .word(" ")
                .number(pieces)
                .end_line()?;
        }
        for (piece, number) in problem.army().into_iter().flat_map(|army| army.kinds()) {
            self.word(&format!("kind {number}"));
            if problem.board().graph().is_some() {
                self.end_line()
            } else {
                self.end_with_moves(piece)
            }?;
        }
        problem.colours().map_or(Ok(()), |colours| self.line(format_args!("peaceable {colours}")))
    }

    /// Ends the line with the moves of `piece`.
    pub(super) fn end_with_moves(&mut self, piece: &Piece) -> Result<()> {
        for m in piece.moves() {
            self.vector(piece.lattice(), *m);
            match m.steps {
                Some(1) => continue,
                Some(cap) => self.word("*").number(cap),
                None => self.word("*"),
            };
        }
        self.end_line()
    }
}
