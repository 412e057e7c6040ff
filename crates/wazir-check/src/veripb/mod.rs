//! Translates a checked certificate for VeriPB, format 3.0.
//!
//! Variable `x3_4` is a piece on row 3, column 4. Each lemma becomes one constraint, proved by
//! contradiction: its negation, added to the lemmas that it cites, fails by unit propagation.
//! A lemma's assumptions enter with a coefficient large enough to switch it off.

mod file;
mod linear;
mod problem;

use std::io::Write;

use file::{File, variable};
use problem::{in_play, sign, spare_literal};

use crate::board::Board;
use crate::error::Result;
use crate::lemmas::{Lemmas, Step, set, weighted};
use crate::limits::Meter;
use crate::statement::Question;

pub(crate) struct Export<'a> {
    opb: File<'a>,
    pbp: File<'a>,
}

impl<'a> Export<'a> {
    pub fn new(opb: &'a mut dyn Write, pbp: &'a mut dyn Write, meter: &'a Meter<'a>) -> Self {
        Self { opb: File::new(opb, meter), pbp: File::new(pbp, meter) }
    }

    pub fn problem(&mut self, board: &Board) -> Result<()> {
        problem::write(&mut self.opb, board)?;
        writeln!(self.pbp, "pseudo-Boolean proof version 3.0\n@l0 rup >= 0 ;")
    }

    pub fn drop_square(&mut self, square: u32, better: u32, board: &Board) -> Result<()> {
        let (from, to) = (variable(square, board), variable(better, board));
        writeln!(self.pbp, "red 1 ~{from} >= 1 : {from} -> 0 {to} -> 1 ;")
    }

    /// Writes the newest lemma.
    pub fn lemma(&mut self, step: &Step, board: &Board, lemmas: &Lemmas) -> Result<()> {
        let id = lemmas.next_id() - 1;
        let cases = match *step {
            Step::Clique(_) | Step::Line { .. } => {
                return self
                    .clique(id, &Vec::from_iter(lemmas.ranking.squares(lemmas.get(id).set)));
            }
            Step::Target(square) => return writeln!(self.pbp, "@l{id} pol @t{square} ;"),
            Step::Spread(ref cases) => return self.spread(id, cases, board, lemmas),
            Step::Sum { rest, .. } => Vec::from_iter(rest),
            Step::Branch { without, with, .. } => vec![without, with],
            Step::Given { lemma, .. } => vec![lemma],
        };
        self.open_subproof(id, board, lemmas)?;
        // The negation is the constraint just before the subproof's first line.
        let mut negation = 1;
        if let Step::Sum { depth, terms, .. } = step {
            write!(self.pbp, "pol -1 {depth} *")?;
            for (weight, lemma) in weighted(terms).filter(|&(weight, _)| weight > 0) {
                write!(self.pbp, " @l{lemma} {weight} * +")?;
            }
            writeln!(self.pbp, " ;")?;
            negation += 1;
        }
        for (offset, case) in (negation..).zip(cases) {
            writeln!(self.pbp, "pol -{offset} @l{case} + ;")?;
        }
        writeln!(self.pbp, "rup >= 1 ;\nqed : -1 ;")
    }

    fn open_subproof(&mut self, id: usize, board: &Board, lemmas: &Lemmas) -> Result<()> {
        let lemma = lemmas.get(id);
        let (assumption, degree) = match board.statement.question {
            Question::Max => (format!("{} ~", set::size(lemma.set) + 1), -(lemma.bound as i64)),
            Question::Dominate { .. } => (format!("{} ", lemma.bound), lemma.bound as i64),
        };
        write!(self.pbp, "@l{id} pbc")?;
        self.pbp.terms(&format!("{} ", sign(board)), lemmas.ranking.squares(lemma.set), board)?;
        self.pbp.terms(&assumption, lemmas.ranking.squares(lemma.given), board)?;
        writeln!(self.pbp, " >= {degree} : subproof")
    }

    /// The negation breaks the assumption of each case, which takes a piece each time.
    fn spread(&mut self, id: usize, cases: &[usize], board: &Board, lemmas: &Lemmas) -> Result<()> {
        self.open_subproof(id, board, lemmas)?;
        for (negation, &case) in (1..).step_by(2).zip(cases) {
            write!(self.pbp, "pol -{negation} @l{case} + ;\nrup")?;
            self.pbp.terms("1 ", lemmas.ranking.squares(lemmas.get(case).given), board)?;
            writeln!(self.pbp, " >= 1 ;")?;
        }
        write!(self.pbp, "pol -{}", 2 * cases.len() + 1)?;
        (0..cases.len()).try_for_each(|case| write!(self.pbp, " -{} +", 2 * case + 1))?;
        writeln!(self.pbp, " ;\nrup >= 1 ;\nqed : -1 ;")
    }

    /// Grows the clique a square at a time.
    fn clique(&mut self, id: usize, squares: &[u32]) -> Result<()> {
        write!(self.pbp, "@l{id} pol @l0")?;
        for (size, &new) in squares.iter().enumerate().skip(1) {
            if size > 2 {
                write!(self.pbp, " {} *", size - 1)?;
            }
            for &old in &squares[..size] {
                write!(self.pbp, " @e{}_{} +", old.min(new), old.max(new))?;
            }
            write!(self.pbp, " {size} d")?;
        }
        writeln!(self.pbp, " ;")
    }

    pub fn conclusion(
        &mut self,
        answer: Option<u64>,
        id: usize,
        occupied: &[bool],
        board: &Board,
    ) -> Result<()> {
        let pbp = &mut self.pbp;
        match answer {
            None => writeln!(pbp, "rup >= 1 ;\noutput NONE ;\nconclusion BOUNDS INF INF ;")?,
            Some(answer) => {
                let value = sign(board) * answer as i64;
                write!(pbp, "pbc")?;
                pbp.terms(&format!("{} ", sign(board)), in_play(board), board)?;
                writeln!(pbp, " >= {value} : subproof\npol -1 @l{id} + ;\nrup >= 1 ;\nqed : -1 ;")?;
                write!(pbp, "output NONE ;\nconclusion BOUNDS {value} {value} :")?;
                pbp.terms("", in_play(board).filter(|&square| occupied[square as usize]), board)?;
                pbp.terms("~", in_play(board).filter(|&square| !occupied[square as usize]), board)?;
                writeln!(pbp, " {} ;", spare_literal(board).unwrap_or_default())?;
            }
        }
        writeln!(pbp, "end pseudo-Boolean proof ;")?;
        pbp.flush()
    }
}
