//! Hands a certificate to the checker, and puts its verdict into this library's terms.

use std::io::{BufRead, Write};

use wazir_check::{Cells, Limits, Statement, Verdict};

use crate::problem::lattice::{Atom, Lattice};
use crate::problem::{Army, Quota};
use crate::{
    Board, Budget, Cell, Domination, Error, ErrorKind, Fixed, Form, Graph, Move, Outline, Piece,
    Problem, Question, Result, Shape, Square, limits,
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
    within(budget, |limits| wazir_check::check(certificate, limits)).and_then(Settled::of)
}

/// As [`check`], and writes the problem to `opb` and the proof to `pbp` for VeriPB 3.
pub fn check_and_export(
    certificate: impl BufRead,
    opb: impl Write,
    pbp: impl Write,
    budget: &Budget,
) -> Result<Settled> {
    within(budget, |limits| wazir_check::check_and_export(certificate, limits, opb, pbp))
        .and_then(Settled::of)
}

/// Runs the checker within `budget`.
pub(crate) fn within<T>(
    budget: &Budget,
    run: impl FnOnce(&Limits) -> std::result::Result<T, wazir_check::Error>,
) -> Result<T> {
    let stop = || budget.check().is_err();
    let mut limits = Limits::default();
    (limits.memory, limits.file_bytes, limits.stop) =
        (budget.memory(), limits::CERTIFICATE_BYTES, &stop);
    run(&limits).map_err(|error| match error.kind {
        wazir_check::ErrorKind::Stopped => {
            budget.check().err().unwrap_or(Error::limit(error.message))
        }
        wazir_check::ErrorKind::Write => Error::new(ErrorKind::Write, error.message),
        wazir_check::ErrorKind::Unreadable => Error::input(error.to_string()),
        wazir_check::ErrorKind::Limit => Error::limit(error.to_string()),
        _ => Error::new(ErrorKind::Check, error.to_string()),
    })
}

impl Settled {
    pub(crate) fn of(Verdict { statement, answer, .. }: Verdict) -> Result<Self> {
        let (board, rules) = (board(&statement)?, &statement.rules);
        let piece = stated_piece(&statement, &statement.moves)?;
        let kinds = rules
            .army
            .iter()
            .map(|(number, moves)| Ok((stated_piece(&statement, moves)?, (*number).into())));
        let problem = match (rules.colours, rules.army.len()) {
            (Some(colours), _) => Problem::peaceable(board, piece, colours as usize),
            (None, 0) => Problem::new(board, piece),
            (None, _) => Problem::of_army(board, Army::new(kinds.collect::<Result<Vec<_>>>()?)?),
        };
        problem.board().admit(problem.kinds())?;
        Ok(Self { problem, question: question(statement.question, &statement.targets)?, answer })
    }
}

fn board(statement: &Statement) -> Result<Board> {
    let cell = |&mark: &u8| match mark {
        b'.' => Cell::Free,
        b'x' => Cell::Hole,
        b'#' => Cell::Wall,
        letter => {
            let is_defined = statement.fixed.iter().any(|(defined, _)| *defined == letter);
            let kind = if is_defined { Fixed::definable } else { Fixed::from_letter };
            kind(letter.into()).map_or(Cell::Placed, Cell::Fixed)
        }
    };
    let mut defined = Vec::new();
    for (letter, moves) in &statement.fixed {
        defined
            .extend(Fixed::definable((*letter).into()).zip(Some(stated_piece(statement, moves)?)));
    }
    let cells = statement.marks.iter().map(cell).collect();
    let (mut board, rules) =
        (bare_board(statement)?.with_marks(cells).defining(defined), &statement.rules);
    if !rules.weights.is_empty() {
        board = board.with_weights(rules.weights.clone())?;
    }
    if !rules.regions.is_empty() {
        board = board.with_regions(&rules.regions)?;
    }
    Ok(board.with_rules(|own| {
        own.quotas = rules.quotas.map(|quota| quota.map(|(least, most)| Quota { least, most }));
        own.clues = rules.clues.clone();
    }))
}

fn bare_board(statement: &Statement) -> Result<Board> {
    let mut form = Form::default().with_shape(shape(statement.shape)?);
    let mut sides = vec![statement.rows, statement.cols];
    match &statement.cells {
        Cells::Squares => {}
        Cells::Hexagons => form = form.hexagonal(),
        Cells::Box(all) => sides.clone_from(all),
        Cells::Graph(graph) => {
            let edges = graph.edges.iter().map(|&(a, b)| (a - 1, b - 1));
            let bare = Graph::new(statement.cols as usize, edges)?;
            let name = |word: &String| word.replace("%20", " ").replace("%25", "%");
            let names = Vec::from_iter(graph.names.iter().map(name));
            return Ok(if names.is_empty() { bare } else { bare.with_names(names)? }.into());
        }
        other => return Err(unknown(other)),
    }
    if let Some(outline) = statement.outline {
        let (outline, side) = match outline {
            wazir_check::Outline::Triangle => (Outline::Triangle, statement.rows),
            wazir_check::Outline::Hexagon => (Outline::Hexagon, statement.rows.div_ceil(2)),
            wazir_check::Outline::Aztec => (Outline::Aztec, statement.rows / 2),
            other => return Err(unknown(other)),
        };
        (form, sides) = (form.with_outline(outline), vec![side]);
    }
    form.board(&Vec::from_iter(sides.into_iter().map(Into::into)))
}

/// Among hexagons and in a box, the checker has seen that each move comes with all its images.
fn stated_piece(statement: &Statement, moves: &[wazir_check::Move]) -> Result<Piece> {
    let atom = |(vector, m): (Vec<i32>, &wazir_check::Move)| match statement.cells {
        Cells::Hexagons => {
            Lattice::Hexagons.atom(Move { down: m.down, right: m.right, steps: m.steps })
        }
        _ => Atom::new(vector, m.steps),
    };
    match statement.cells {
        Cells::Squares => piece(moves),
        Cells::Graph(_) => Ok(Piece::default()),
        _ => Ok(Piece::of_atoms(statement.vectors(moves).into_iter().zip(moves).map(atom))),
    }
}

pub(crate) fn piece(moves: &[wazir_check::Move]) -> Result<Piece> {
    Piece::new(moves.iter().map(|m| Move { down: m.down, right: m.right, steps: m.steps }))
}

pub(crate) fn shape(shape: wazir_check::Shape) -> Result<Shape> {
    match shape {
        wazir_check::Shape::Plane => Ok(Shape::Plane),
        wazir_check::Shape::Cylinder => Ok(Shape::Cylinder),
        wazir_check::Shape::Torus => Ok(Shape::Torus),
        wazir_check::Shape::Moebius => Ok(Shape::Moebius),
        wazir_check::Shape::Klein => Ok(Shape::Klein),
        _ => Err(unknown(shape)),
    }
}

pub(crate) fn question(
    question: wazir_check::Question,
    targets: &[(u32, u32)],
) -> Result<Question> {
    let targets = targets.iter().map(|&(row, col)| Square::new(row, col));
    match question {
        wazir_check::Question::Max => Ok(Question::Max),
        wazir_check::Question::Dominate { independent, total } => {
            let variant = Domination { independent, total, targets: Vec::new() };
            Ok(Question::Dominate(variant.with_targets(targets)))
        }
        _ => Err(unknown(question)),
    }
}

/// The checker's enums are open to new kinds, and none of those may pass for an old one.
pub(crate) fn unknown(kind: impl std::fmt::Debug) -> Error {
    Error::fault(format!("the checker speaks of {kind:?}, which the library lacks"))
}
