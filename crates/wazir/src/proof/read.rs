//! Hands a certificate to the checker, and puts its verdict into this library's terms.

use std::io::{BufRead, Write};

use wazir_check::{Limits, Statement, Verdict};

use crate::{
    Board, Budget, Cell, Domination, Error, ErrorKind, Fixed, Move, Piece, Problem, Question,
    Result, Shape, Square, limits,
};

/// What a sound certificate settles. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settled {
    /// The board and the piece.
    pub problem: Problem,
    /// What was asked about them.
    pub question: Question,
    /// The optimum; `None` when no placement guards the board.
    pub answer: Option<u64>,
}

/// Verifies a certificate with the `wazir-check` crate, which shares no code with the solvers.
///
/// A wrong one fails with [`ErrorKind::Check`], and the message names the line.
pub fn check(certificate: impl BufRead, budget: &Budget) -> Result<Settled> {
    within(budget, |limits| wazir_check::check(certificate, limits))
}

/// As [`check`], and writes the problem to `opb` and the proof to `pbp` for VeriPB 3.
pub fn check_and_export(
    certificate: impl BufRead,
    opb: impl Write,
    pbp: impl Write,
    budget: &Budget,
) -> Result<Settled> {
    within(budget, |limits| wazir_check::check_and_export(certificate, limits, opb, pbp))
}

fn within(
    budget: &Budget,
    run: impl FnOnce(&Limits) -> std::result::Result<Verdict, wazir_check::Error>,
) -> Result<Settled> {
    let stop = || budget.check().is_err();
    let mut limits = Limits::default();
    (limits.memory, limits.file_bytes, limits.stop) =
        (budget.memory(), limits::CERTIFICATE_BYTES, &stop);
    let verdict = run(&limits).map_err(|error| match error.kind {
        wazir_check::ErrorKind::Stopped => {
            budget.check().err().unwrap_or(Error::limit(error.message))
        }
        wazir_check::ErrorKind::Write => Error::new(ErrorKind::Write, error.message),
        wazir_check::ErrorKind::Unreadable => Error::input(error.to_string()),
        wazir_check::ErrorKind::Limit => Error::limit(error.to_string()),
        _ => Error::new(ErrorKind::Check, error.to_string()),
    })?;
    let statement = &verdict.statement;
    Ok(Settled {
        problem: problem(statement)?,
        question: question(statement),
        answer: verdict.answer,
    })
}

fn problem(statement: &Statement) -> Result<Problem> {
    let cell = |&mark: &u8| match mark {
        b'.' => Cell::Free,
        b'x' => Cell::Hole,
        b'#' => Cell::Wall,
        letter => Fixed::from_letter(letter.into()).map_or(Cell::Placed, Cell::Fixed),
    };
    let shape = match statement.shape {
        wazir_check::Shape::Cylinder => Shape::Cylinder,
        wazir_check::Shape::Torus => Shape::Torus,
        _ => Shape::Plane,
    };
    let cells = statement.marks.iter().map(cell).collect();
    let board = Board::from_cells(statement.rows as usize, statement.cols as usize, cells);
    let moves =
        statement.moves.iter().map(|m| Move { down: m.down, right: m.right, steps: m.steps });
    Ok(Problem::new(board.with_shape(shape), Piece::new(moves)?))
}

fn question(statement: &Statement) -> Question {
    let wazir_check::Question::Dominate { independent, total } = statement.question else {
        return Question::Max;
    };
    let targets = statement.targets.iter().map(|&(row, col)| Square::new(row, col));
    Question::Dominate(Domination { independent, total, targets: vec![] }.with_targets(targets))
}
