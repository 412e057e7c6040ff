//! The text of a certificate.

use std::io::Write;

use super::lemmas::{Proof, Step, Sum};
use crate::problem::Grid;
use crate::{Budget, Cell, Error, Problem, Question, Result, Shape, Square, limits};

const SQUARES_A_LINE: usize = 16;

/// Writes the certificate of `placement`, or of there being none.
pub(crate) fn write(
    out: &mut dyn Write,
    (problem, question): (&Problem, &Question),
    placement: Option<&[Square]>,
    mut proof: Proof,
    budget: &Budget,
) -> Result<()> {
    let grid = problem.board().grid(budget)?;
    let verb = if *question == Question::Max { ("cover", "holds") } else { ("pack", "needs") };
    let mut text = Text { out, buffer: Vec::new(), written: 0, grid: &grid, verb, budget };
    text.statement(problem, question)?;
    text.squares("pieces", placement.unwrap_or_default())?;
    for &(square, better) in &proof.drops {
        text.word("drop").index(square).word(" for").index(better).end_line()?;
    }
    proof.trim();
    for (id, step) in (1u32..).zip(&proof.steps) {
        text.number(id).step(step).end_line()?;
    }
    let answer = placement.map_or("none".into(), |placement| placement.len().to_string());
    text.word(&format!("claim {answer} by {}\nend", proof.conclusion)).end_line()?;
    text.flush()?;
    text.out.flush().map_err(Error::write)
}

struct Text<'a> {
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    written: u64,
    grid: &'a Grid<'a>,
    /// The name of a sum, and the word before a bound.
    verb: (&'static str, &'static str),
    budget: &'a Budget,
}

impl Text<'_> {
    fn statement(&mut self, problem: &Problem, question: &Question) -> Result<()> {
        let grid = self.grid;
        self.word("wazir certificate ").number(wazir_check::VERSION).end_line()?;
        match question {
            Question::Max => self.word("question max"),
            Question::Dominate(variant) => self
                .word("question dominate")
                .word(if variant.independent { " independent" } else { "" })
                .word(if variant.total { " total" } else { "" }),
        };
        let shape = match grid.shape {
            Shape::Plane => "plane",
            Shape::Cylinder => "cylinder",
            Shape::Torus => "torus",
        };
        self.word(&format!("\nboard {} {} {shape}", grid.rows, grid.cols)).end_line()?;
        for row in problem.board().marks().chunks(grid.cols.max(1)) {
            self.word("row ").buffer.extend(row.iter().map(|cell| cell.mark() as u8));
            self.end_line()?;
        }
        self.word("moves");
        for m in problem.piece().moves() {
            self.word(&format!(" {},{}", m.down, m.right));
            match m.steps {
                Some(1) => continue,
                Some(cap) => self.word("*").number(cap),
                None => self.word("*"),
            };
        }
        self.end_line()?;
        if let Question::Dominate(variant) = question {
            self.squares("targets", &variant.targets)?;
        }
        let open = match question {
            Question::Dominate(variant) if !variant.independent => {
                grid.cells.iter().filter(|&&cell| cell == Cell::Free).count()
            }
            _ => grid
                .open_squares(problem.piece(), self.budget)?
                .iter()
                .filter(|&&open| open)
                .count(),
        };
        self.word("open ").number(open as u32).end_line()
    }

    fn squares(&mut self, keyword: &str, squares: &[Square]) -> Result<()> {
        squares.chunks(SQUARES_A_LINE).try_for_each(|line| {
            line.iter().fold(self.word(keyword), |text, &square| text.square(square)).end_line()
        })
    }

    fn step(&mut self, step: &Step) -> &mut Self {
        match *step {
            Step::Pair(first, second) if first == second => self.word(" clique").index(first),
            Step::Pair(first, second) => self.word(" clique").index(first).index(second),
            Step::Clique(ref squares) => {
                squares.iter().fold(self.word(" clique"), |text, &s| text.index(s))
            }
            Step::Line { from, down, right, length } => {
                self.word(" line").index(from).word(&format!(" along {down},{right} for {length}"))
            }
            Step::Target(square) => self.word(" target").index(square),
            Step::Spread(ref cases) => {
                cases.iter().fold(self.word(" spread"), |text, &case| text.word(" ").number(case))
            }
            Step::Sum(ref sum) => self.sum(sum),
            Step::Branch { square, without, with, bound } => {
                self.word(" branch").index(square).word(" without ").number(without);
                self.word(" with ").number(with).bound(bound)
            }
            Step::Given { square, lemma, bound } => {
                self.word(" given").index(square).word(" in ").number(lemma).bound(bound)
            }
        }
    }

    fn sum(&mut self, sum: &Sum) -> &mut Self {
        let rule = self.verb.0;
        self.word(" ").word(rule).word(" depth ").number(sum.depth).word(" of");
        for run in sum.terms.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
            let (first, weight) = run[0];
            self.word(" ");
            if weight != 1 {
                self.number(weight).word("*");
            }
            self.number(first);
            if let [_, .., (last, _)] = *run {
                self.word("..").number(last);
            }
        }
        if let Some(rest) = sum.rest {
            self.word(" rest ").number(rest);
        }
        self.bound(sum.bound)
    }

    fn bound(&mut self, bound: u32) -> &mut Self {
        let verb = self.verb.1;
        self.word(" ").word(verb).word(" ").number(bound)
    }

    fn index(&mut self, index: u32) -> &mut Self {
        self.square(self.grid.square(index as usize))
    }

    fn square(&mut self, square: Square) -> &mut Self {
        self.word(" ").number(square.row).word(",").number(square.col)
    }

    fn number(&mut self, number: u32) -> &mut Self {
        self.word(itoa::Buffer::new().format(number))
    }

    fn word(&mut self, word: &str) -> &mut Self {
        self.buffer.extend_from_slice(word.as_bytes());
        self
    }

    fn end_line(&mut self) -> Result<()> {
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
