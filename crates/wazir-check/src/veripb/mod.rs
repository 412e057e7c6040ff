//! Translates a checked certificate for VeriPB, format 3.0.
//!
//! Variable `x3_4` is a piece on row 3, column 4.

mod file;
mod lemma;
mod linear;
mod problem;
mod replay;

use std::io::Write;
use std::rc::Rc;

use file::{File, variable};
use lemma::Writer;
use problem::{in_play, sign, spare_literal};
use replay::{Instance, Replay};

use crate::board::Board;
use crate::error::Result;
use crate::lemmas::{Lemmas, Step};
use crate::limits::Meter;

pub(crate) struct Export<'a> {
    opb: File<'a>,
    pbp: File<'a>,
    replay: Replay,
}

impl<'a> Export<'a> {
    pub fn new(opb: &'a mut dyn Write, pbp: &'a mut dyn Write, meter: &'a Meter<'a>) -> Self {
        Self { opb: File::new(opb, meter), pbp: File::new(pbp, meter), replay: Replay::default() }
    }

    pub fn problem(&mut self, board: &Board) -> Result<()> {
        problem::write(&mut self.opb, board)?;
        writeln!(self.pbp, "pseudo-Boolean proof version 3.0\n@l0 rup >= 0 ;")
    }

    pub fn drop_square(&mut self, square: u32, better: u32, board: &Board) -> Result<()> {
        let (from, to) = (variable(square, board), variable(better, board));
        writeln!(self.pbp, "red 1 ~{from} >= 1 : {from} -> 0 {to} -> 1 ;")
    }

    /// Writes the newest balance: a placement that breaks it can be reflected.
    pub fn balance(&mut self, reflection: usize, board: &Board, lemmas: &Lemmas) -> Result<()> {
        let (number, map) = (lemmas.balances.len(), &lemmas.symmetries[reflection - 1]);
        write!(self.pbp, "@b{number} red")?;
        for (square, weight) in (0..).zip(&lemmas.balances[number - 1]).filter(|own| *own.1 != 0) {
            write!(self.pbp, " {} {}", -weight, variable(square, board))?;
        }
        write!(self.pbp, " >= 0")?;
        self.witness(map, board)
    }

    /// Writes that no square of the orbit holds a piece unless the anchor does. The `steps` are
    /// those by which the orbit was reached.
    pub fn anchor(
        &mut self,
        steps: &[(usize, usize)],
        board: &Board,
        lemmas: &Lemmas,
    ) -> Result<()> {
        board.meter.require_memory((4 * lemmas.orbit.len() * board.open.len()) as u64)?;
        let mut maps = vec![Vec::from_iter(board.squares())];
        for (&(earlier, symmetry), &square) in steps.iter().zip(&lemmas.orbit[1..]) {
            let then = &lemmas.symmetries[symmetry];
            let map = Vec::from_iter(maps[earlier].iter().map(|&to| then[to as usize]));
            let [anchor, other] = [lemmas.orbit[0], square].map(|square| variable(square, board));
            write!(self.pbp, "red 1 {anchor} 1 ~{other} >= 1")?;
            self.witness(&map, board)?;
            maps.push(map);
        }
        Ok(())
    }

    /// Ends a `red` line: each square takes what its image held.
    fn witness(&mut self, map: &[u32], board: &Board) -> Result<()> {
        write!(self.pbp, " :")?;
        let moved = |&(from, &to): &(u32, &u32)| from != to && board.open[from as usize];
        for (from, &to) in (0..).zip(map).filter(moved) {
            write!(self.pbp, " {} -> {}", variable(from, board), variable(to, board))?;
        }
        writeln!(self.pbp, " ;")
    }

    /// Writes the newest lemma, after the images of earlier ones that it needs.
    pub fn lemma(&mut self, step: Step, board: &Board, lemmas: &Lemmas) -> Result<()> {
        let step = Rc::new(step);
        if !lemmas.symmetries.is_empty() && lemmas.balances.is_empty() {
            self.replay.keep(step.clone());
        }
        let cited = self.replay.cited(&step, 0, lemmas);
        let mut waiting = cited.clone();
        while let Some(&instance) = waiting.last() {
            if self.replay.is_written(instance) {
                waiting.pop();
                continue;
            }
            let (step, before) = (self.replay.step(instance.0), waiting.len());
            let cited = self.replay.cited(&step, instance.1, lemmas);
            waiting.extend(cited.iter().filter(|&&cited| !self.replay.is_written(cited)));
            if waiting.len() == before {
                self.writer(instance, board, lemmas).step(&step, &cited)?;
                self.replay.note_written(instance);
                board.meter.require_memory(lemmas.bytes() + self.replay.bytes())?;
            }
        }
        board.meter.require_memory(lemmas.bytes() + self.replay.bytes())?;
        self.writer((lemmas.next_id() - 1, 0), board, lemmas).step(&step, &cited)
    }

    fn writer<'b>(
        &'b mut self,
        instance: Instance,
        board: &'b Board<'b>,
        lemmas: &'b Lemmas,
    ) -> Writer<'a, 'b> {
        Writer { pbp: &mut self.pbp, instance, map: self.replay.map(instance.1), board, lemmas }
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
