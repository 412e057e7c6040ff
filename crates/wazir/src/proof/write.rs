//! The text of a proof about one board.

use std::fmt::Display;
use std::io::Write;

use super::lemmas::{Lemma, Proof, Sum};
use super::refutation::Refutation;
use super::statement::SQUARES_A_LINE;
use crate::geometry::{AnyGrid, Reach};
use crate::model::{Embedding, NONE};
use crate::scan::tally;
use crate::text::Text;
use crate::{Budget, Move, Piece, Problem, Question, Result, Square};

/// Writes the certificate of `placement`, or of there being none.
pub(crate) fn write(
    out: &mut dyn Write,
    (problem, question): (&Problem, &Question),
    placement: Option<&[Square]>,
    proof: Proof,
    budget: &Budget,
) -> Result<()> {
    certificate(out, (problem, question), proof.is_extended(), budget, |text| {
        text.body((problem, question), placement, proof)
    })
}

/// The same for a problem with rules. The `pieces` have their kinds, and reach the `answer`.
pub(crate) fn write_refutation(
    out: &mut dyn Write,
    (problem, question): (&Problem, &Question),
    (pieces, answer): (&[(Square, Option<u8>)], impl Display),
    refutation: &Refutation,
    budget: &Budget,
) -> Result<()> {
    certificate(out, (problem, question), false, budget, |text| {
        for line in pieces.chunks(SQUARES_A_LINE) {
            text.word("pieces");
            line.iter().for_each(|&piece| text.piece(piece));
            text.end_line()?;
        }
        let last = refutation.write(text)?;
        text.line(format_args!("claim {answer} by {last}"))
    })
}

/// The statement, and then a `body`.
fn certificate(
    out: &mut dyn Write,
    (problem, question): (&Problem, &Question),
    has_new_rules: bool,
    budget: &Budget,
    body: impl FnOnce(&mut Text) -> Result<()>,
) -> Result<()> {
    let board = problem.board();
    let is_extended =
        has_new_rules || !board.is_classic() || board.has_rules() || problem.has_rules();
    let version = if is_extended { wazir_check::EXTENDED_VERSION } else { wazir_check::VERSION };
    Text::certificate(out, version, budget, |text| {
        let (_, cols) = board.listed_sides()?;
        text.question(question)?;
        text.form(board)?;
        for (kind, piece) in board.defined() {
            text.word(&format!("fixed {}", kind.letter())).end_with_moves(piece)?;
        }
        for row in board.marks().chunks(cols.max(1)) {
            text.word("row ").buffer.extend(row.iter().map(|cell| cell.mark() as u8));
            text.end_line()?;
        }
        if board.graph().is_none() {
            text.moves(problem.piece())?;
        }
        if let Some(variant) = question.domination() {
            text.squares("targets", &variant.targets)?;
        }
        text.rules(problem)?;
        body(text)
    })
}

impl Text<'_> {
    /// The lines from `open` to the claim.
    pub fn body(
        &mut self,
        (problem, question): (&Problem, &Question),
        placement: Option<&[Square]>,
        mut proof: Proof,
    ) -> Result<()> {
        let grid = &problem.board().any_grid(self.budget)?;
        let open = grid.choices(problem.piece(), question.forbids_conflicts(), self.budget)?;
        self.line(format_args!("open {}", tally(&open, |&open| open)))?;
        self.squares("pieces", placement.unwrap_or_default())?;

        let (sum, verb) = match question {
            Question::Max => (" cover depth ", " holds "),
            Question::Dominate(_) => (" pack depth ", " needs "),
        };
        let mut lemmas = Lemmas { text: self, grid, piece: problem.piece(), sum, verb };
        for &(square, better) in &proof.drops {
            lemmas.word("drop").square(square).word(" for").square(better).text.end_line()?;
        }
        for &symmetry in &proof.symmetries {
            lemmas.word("symmetry").cycles(symmetry).text.end_line()?;
        }
        if let Some(anchor) = proof.anchor {
            lemmas.word("anchor").square(anchor).text.end_line()?;
        }
        for (reflection, weights) in &proof.balances {
            lemmas.word("balance under ").number(*reflection);
            for &(square, weight) in weights {
                lemmas.square(square).word(":").number(weight);
            }
            lemmas.text.end_line()?;
        }
        proof.trim();
        for (id, step) in (1u32..).zip(&proof.steps) {
            lemmas.number(id).step(step).text.end_line()?;
        }
        let answer = placement.map_or("none".into(), |placement| placement.len().to_string());
        self.line(format_args!("claim {answer} by {}", proof.conclusion))
    }
}

/// Writes steps, whose squares are indices of `grid`.
struct Lemmas<'a, 'b> {
    text: &'a mut Text<'b>,
    grid: &'a AnyGrid<'a>,
    piece: &'a Piece,
    /// The words that start a sum.
    sum: &'static str,
    /// The word before a bound.
    verb: &'static str,
}

impl Lemmas<'_, '_> {
    fn step(&mut self, step: &Lemma) -> &mut Self {
        match *step {
            Lemma::Pair(first, second) if first == second => self.word(" clique").square(first),
            Lemma::Pair(first, second) => self.word(" clique").square(first).square(second),
            Lemma::Clique(ref squares) => {
                squares.iter().fold(self.word(" clique"), |text, &square| text.square(square))
            }
            Lemma::Line { from, down, right, length } => {
                let lattice = self.grid.lattice;
                self.word(" line").square(from).word(" along");
                self.text.vector(lattice, Move { down, right, steps: None });
                self.word(" for ").number(length)
            }
            Lemma::Target(square) => self.word(" target").square(square),
            Lemma::Spread(ref cases) => {
                cases.iter().fold(self.word(" spread"), |text, &case| text.word(" ").number(case))
            }
            Lemma::Sum(ref sum) => self.sum(sum),
            Lemma::Branch { square, without, with, bound } => {
                self.word(" branch").square(square).word(" without ").number(without);
                self.word(" with ").number(with).bound(bound)
            }
            Lemma::Given { square, lemma, bound } => {
                self.word(" given").square(square).word(" in ").number(lemma).bound(bound)
            }
            Lemma::Lines(bound) => {
                self.word(" lines along");
                for along in Reach::new(self.grid, self.piece).lines {
                    self.text.vector(self.grid.lattice, along);
                }
                self.bound(bound)
            }
            Lemma::Residues(bound) => self.word(" residues").bound(bound),
            Lemma::Orbit { without, with, bound } => self
                .word(" orbit without ")
                .number(without)
                .word(" with ")
                .number(with)
                .bound(bound),
            Lemma::Image { lemma, symmetry } => {
                self.word(" image of ").number(lemma).word(" under ").number(symmetry)
            }
        }
    }

    /// Squares that stay in place, or that go off the board, are left out.
    fn cycles(&mut self, symmetry: usize) -> &mut Self {
        let (grid, mut between) = (self.grid, "");
        let mut is_named = vec![false; grid.area()];
        for first in 0..grid.area() as u32 {
            if is_named[first as usize] {
                continue;
            }
            let next = |&at: &u32| (at != NONE).then(|| grid.tiling.mapped(symmetry, at));
            let others = std::iter::successors(next(&first), next).take_while(|&at| at != first);
            let cycle = Vec::from_iter(std::iter::once(first).chain(others));
            if cycle.len() > 1 && !cycle.contains(&NONE) {
                self.word(std::mem::replace(&mut between, " ;"));
                for square in cycle {
                    is_named[square as usize] = true;
                    self.square(square);
                }
            }
        }
        self
    }

    fn sum(&mut self, sum: &Sum) -> &mut Self {
        self.word(self.sum).number(sum.depth).word(" of");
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
        if let Some(tilt) = &sum.tilt {
            self.word(" tilt ").number(tilt.balances as u32).word(" taken");
            tilt.taken.iter().for_each(|&square| _ = self.square(square));
        }
        if let Some(rest) = sum.rest {
            self.word(" rest ").number(rest);
        }
        self.bound(sum.bound)
    }

    fn bound(&mut self, bound: u32) -> &mut Self {
        self.word(self.verb).number(bound)
    }

    fn square(&mut self, index: u32) -> &mut Self {
        self.text.square(self.grid.square(index as usize));
        self
    }

    fn number(&mut self, number: u32) -> &mut Self {
        self.text.number(number);
        self
    }

    fn word(&mut self, word: &str) -> &mut Self {
        self.text.word(word);
        self
    }
}
