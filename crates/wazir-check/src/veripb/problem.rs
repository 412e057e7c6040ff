//! The problem in the OPB format.

use std::collections::BTreeSet;

use super::file::{File, variable};
use crate::board::Board;
use crate::error::Result;
use crate::statement::Question;

enum Constraint {
    Placed(u32),
    Conflict(u32, u32),
    Target(u32, BTreeSet<u32>),
}

pub(super) fn write(opb: &mut File, board: &Board) -> Result<()> {
    write_header(opb, board)?;
    write!(opb, "* x3_4 is a piece on the square that the certificate calls 3,4\nmin:")?;
    opb.terms(&format!("{} ", sign(board)), in_play(board), board)?;
    writeln!(opb, " ;")?;
    if let Some(spare) = spare_literal(board) {
        writeln!(opb, "1 {spare} >= 1 ;")?;
    }
    for_each_constraint(board, |constraint| {
        match constraint {
            Constraint::Placed(square) => write!(opb, "1 {}", variable(square, board))?,
            Constraint::Conflict(square, other) => {
                write!(opb, "@e{square}_{other}")?;
                opb.terms("1 ~", [square, other].into_iter(), board)?;
            }
            Constraint::Target(square, guards) => {
                write!(opb, "@t{square}")?;
                opb.terms("1 ", guards.into_iter(), board)?;
            }
        }
        writeln!(opb, " >= 1 ;")
    })?;
    opb.flush()
}

/// `intsize` is the bits in the largest sum of the magnitudes in a constraint or the objective.
fn write_header(opb: &mut File, board: &Board) -> Result<()> {
    let spare = usize::from(spare_literal(board).is_some());
    let variables = in_play(board).count() + spare;
    let (mut constraints, mut largest_sum) = (spare as u64, variables + spare);
    for_each_constraint(board, |constraint| {
        constraints += 1;
        let terms = match constraint {
            Constraint::Placed(_) => 1,
            Constraint::Conflict(..) => 2,
            Constraint::Target(_, guards) => guards.len(),
        };
        largest_sum = largest_sum.max(terms + 1);
        // Each takes more than eight bytes, and counting must not outlast writing.
        opb.require_room(8 * constraints)
    })?;
    let bits = largest_sum.ilog2() + 1;
    writeln!(opb, "* #variable= {variables} #constraint= {constraints} #equal= 0 intsize= {bits}")
}

fn for_each_constraint(
    board: &Board,
    mut visit: impl FnMut(Constraint) -> Result<()>,
) -> Result<()> {
    for square in board.squares() {
        board.poll()?;
        if board.mark(square) == b'@' {
            visit(Constraint::Placed(square))?;
        }
        if board.open[square as usize] && board.forbids_conflicts() {
            let later = board.conflicts(square).filter(|&s| s > square && board.open[s as usize]);
            for other in BTreeSet::from_iter(later) {
                visit(Constraint::Conflict(square, other))?;
            }
        }
        if board.unguarded.get(square as usize) == Some(&true) {
            visit(Constraint::Target(square, board.guards_of(square).collect()))?;
        }
    }
    Ok(())
}

/// The squares that have a variable.
pub(super) fn in_play(board: &Board) -> impl Iterator<Item = u32> {
    board.squares().filter(|&square| board.open[square as usize] || board.mark(square) == b'@')
}

/// VeriPB takes an empty solution for none, so a board with no square in play gets a variable.
pub(super) fn spare_literal(board: &Board) -> Option<&'static str> {
    in_play(board).next().is_none().then_some("~spare")
}

/// What a piece adds to the objective, which VeriPB minimises.
pub(super) fn sign(board: &Board) -> i64 {
    match board.statement.question {
        Question::Max => -1,
        Question::Dominate { .. } => 1,
    }
}
