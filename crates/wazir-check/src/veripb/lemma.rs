//! One lemma as one constraint, proved by contradiction: its negation, added to the lemmas that it
//! cites, fails by unit propagation. Its assumptions enter with a coefficient large enough to switch
//! it off.

use std::rc::Rc;

use super::file::{File, variable};
use super::problem::sign;
use super::replay::{Instance, label};
use crate::board::Board;
use crate::error::{Result, wrong};
use crate::lemmas::{Lemmas, Step, set, weighted};
use crate::statement::Question;

pub(super) struct Writer<'a, 'b> {
    pub pbp: &'b mut File<'a>,
    pub instance: Instance,
    /// The image of every square, unless each is itself.
    pub map: Option<Rc<[u32]>>,
    pub board: &'b Board<'b>,
    pub lemmas: &'b Lemmas,
}

impl Writer<'_, '_> {
    /// `cited` are the instances that the step rests on, in its own order.
    pub fn step(&mut self, step: &Step, cited: &[Instance]) -> Result<()> {
        let (own, mut cases) = (label(self.instance), cited.iter().copied().map(label));
        match *step {
            Step::Clique(_) | Step::Line { .. } => {
                let squares = Vec::from_iter(self.squares(self.lemmas.get(self.instance.0).set));
                return clique(self.pbp, &own, &squares);
            }
            Step::Target(square) => {
                let square = self.image(square);
                return writeln!(self.pbp, "{own} pol @t{square} ;");
            }
            Step::Image { .. } => return writeln!(self.pbp, "{own} pol {} ;", label(cited[0])),
            Step::Lines { .. } | Step::Residues { .. } => {
                return Err(wrong!("this rule has no translation"));
            }
            Step::Spread(_) => return self.spread(cited),
            Step::Sum { .. } | Step::Branch { .. } | Step::Orbit { .. } | Step::Given { .. } => {
                self.open_subproof()?
            }
        }
        // The negation is the constraint just before the subproof's first line.
        let mut negation = 1;
        if let Step::Sum { depth, terms, tilt, .. } = step {
            write!(self.pbp, "pol -1 {depth} *")?;
            for ((weight, _), lemma) in weighted(terms).zip(&mut cases).filter(|term| term.0.0 > 0)
            {
                write!(self.pbp, " {lemma} {weight} * +")?;
            }
            for balance in 1..=tilt.as_ref().map_or(0, |tilt| tilt.balances) {
                write!(self.pbp, " @b{balance} +")?;
            }
            writeln!(self.pbp, " ;")?;
            negation += 1;
        }
        for (offset, case) in (negation..).zip(cases) {
            writeln!(self.pbp, "pol -{offset} {case} + ;")?;
        }
        if let Step::Orbit { .. } = step {
            writeln!(self.pbp, "rup 1 {} >= 1 ;", variable(self.lemmas.orbit[0], self.board))?;
        }
        writeln!(self.pbp, "rup >= 1 ;\nqed : -1 ;")
    }

    fn image(&self, square: u32) -> u32 {
        self.map.as_ref().map_or(square, |map| map[square as usize])
    }

    fn squares(&self, set: &[u32]) -> std::vec::IntoIter<u32> {
        Vec::from_iter(self.lemmas.ranking.squares(set).map(|square| self.image(square)))
            .into_iter()
    }

    fn open_subproof(&mut self) -> Result<()> {
        let (lemma, board) = (self.lemmas.get(self.instance.0), self.board);
        let (assumption, degree) = match board.statement.question {
            Question::Max => (format!("{} ~", set::size(lemma.set) + 1), -(lemma.bound as i64)),
            Question::Dominate { .. } => (format!("{} ", lemma.bound), lemma.bound as i64),
        };
        write!(self.pbp, "{} pbc", label(self.instance))?;
        self.pbp.terms(&format!("{} ", sign(board)), self.squares(lemma.set), board)?;
        self.pbp.terms(&assumption, self.squares(lemma.given), board)?;
        self.pbp.terms(&format!("{} ~", lemma.bound), self.squares(lemma.taken), board)?;
        writeln!(self.pbp, " >= {degree} : subproof")
    }

    /// The negation breaks the assumption of each case, which takes a piece each time.
    fn spread(&mut self, cases: &[Instance]) -> Result<()> {
        self.open_subproof()?;
        for (negation, &case) in (1..).step_by(2).zip(cases) {
            write!(self.pbp, "pol -{negation} {} + ;\nrup", label(case))?;
            self.pbp.terms("1 ", self.squares(self.lemmas.get(case.0).given), self.board)?;
            writeln!(self.pbp, " >= 1 ;")?;
        }
        write!(self.pbp, "pol -{}", 2 * cases.len() + 1)?;
        (0..cases.len()).try_for_each(|case| write!(self.pbp, " -{} +", 2 * case + 1))?;
        writeln!(self.pbp, " ;\nrup >= 1 ;\nqed : -1 ;")
    }
}

/// Grows the clique a square at a time.
pub(super) fn clique(pbp: &mut File, label: &str, squares: &[u32]) -> Result<()> {
    write!(pbp, "{label} pol @l0")?;
    for (size, &new) in squares.iter().enumerate().skip(1) {
        if size > 2 {
            write!(pbp, " {} *", size - 1)?;
        }
        for &old in &squares[..size] {
            write!(pbp, " @e{}_{} +", old.min(new), old.max(new))?;
        }
        write!(pbp, " {size} d")?;
    }
    writeln!(pbp, " ;")
}
