//! `max`, `dominate`, attempts and certificates.

use std::sync::Arc;

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::family::{self, Checked};
use wazir::{Question, Size, render};

use crate::board::Board;
use crate::cells::Nodes;
use crate::convert::{self, Pair};
use crate::error::{Error, Result};
use crate::family::Formula;
use crate::host::Limits;
use crate::piece::Piece;
use crate::puzzles::Forced;
use crate::request::Request;
use crate::source::Source;

/// A tuple of two integers, and its place in a list.
const BYTES_A_SQUARE: u64 = 160;

/// `independent`, `total` and the targets.
type Domination = (bool, bool, Vec<Pair>);

fn variant(question: &Question) -> Option<Domination> {
    let Question::Dominate(variant) = question else { return None };
    let targets = variant.targets.iter().copied().map(convert::pair);
    Some((variant.independent, variant.total, targets.collect()))
}

#[pyclass(frozen, module = "wazir._core")]
pub struct Optimum(pub wazir::Optimum, Option<Arc<Nodes>>);

#[pymethods]
impl Optimum {
    #[getter]
    fn bounds(&self) -> Option<(&BigUint, &BigUint)> {
        self.0.bounds()
    }

    #[getter]
    fn stopped(&self) -> Option<String> {
        self.0.stopped().map(ToString::to_string)
    }

    #[getter]
    fn method(&self) -> &str {
        self.0.method()
    }

    #[getter]
    fn board(&self) -> Board {
        Board { nodes: self.1.clone(), ..self.0.problem().board().clone().into() }
    }

    #[getter]
    fn piece(&self) -> Piece {
        Piece(self.0.problem().piece().clone())
    }

    #[getter]
    fn variant(&self) -> Option<Domination> {
        variant(self.0.question())
    }

    fn placement(&self, py: Python, limits: &Limits) -> Result<Vec<Pair>> {
        let count = self.0.pieces().map_or(0, |count| count.try_into().unwrap_or(u64::MAX));
        limits.require(count, BYTES_A_SQUARE, "pieces in a placement")?;
        let optimum = self.0.clone();
        limits.run(py, move |budget| {
            Ok(optimum.placement(budget)?.into_iter().map(convert::pair).collect())
        })
    }

    /// The kinds of piece, and for an army the place among them of each piece of the placement.
    fn kinds(&self) -> (Vec<Piece>, Vec<usize>) {
        (self.0.problem().kinds().into_iter().cloned().map(Piece).collect(), self.0.kinds())
    }

    fn forced(&self, py: Python, limits: &Limits) -> Result<Option<Forced>> {
        let optimum = self.0.clone();
        limits.run(py, move |budget| Ok(optimum.forced(budget)?.map(Forced)))
    }

    fn explain(&self, py: Python, limits: &Limits) -> Result<String> {
        let optimum = self.0.clone();
        limits.run(py, move |budget| Ok(render::explanation(&optimum, budget)?))
    }

    fn certificate(&self, py: Python, limits: &Limits) -> Result<String> {
        let optimum = self.0.clone();
        limits.run(py, move |budget| Ok(optimum.certificate(budget.memory() / 3, budget)?))
    }
}

/// The maximum or the domination number.
#[pyfunction]
pub fn solve(
    py: Python,
    request: &Request,
    board: &Board,
    piece: &Piece,
    limits: &Limits,
) -> Result<Optimum> {
    let (problem, targets) = (request.problem(board, piece)?, request.targets(board)?);
    let (request, nodes) = (request.request.clone(), board.nodes.clone());
    limits.run(py, move |budget| Ok(Optimum(request.optimum(&problem, targets, budget)?, nodes)))
}

/// The number placed, the optimum with and without them, and the verdict in words.
#[pyfunction]
pub fn judge(
    py: Python,
    board: &Board,
    piece: &Piece,
    limits: &Limits,
) -> Result<(u64, Optimum, Optimum, String)> {
    let (problem, nodes) =
        (wazir::notation::letters_as_attempt(board.problem(piece)?), board.nodes.clone());
    limits.run(py, move |budget| {
        let attempt = wazir::judge(&problem, budget)?;
        let words = attempt.to_string();
        Ok((
            attempt.placed,
            Optimum(attempt.completed, nodes.clone()),
            Optimum(attempt.best, nodes),
            words,
        ))
    })
}

type Settled =
    (Board, Piece, Option<Domination>, Option<u64>, Option<(String, Formula)>, Armies, String);
/// The kinds of an army with their numbers, and the colours of peaceable armies.
type Armies = (Vec<(Piece, BigUint)>, Option<usize>);

/// The problem, the variant of domination, the answer, and all that in words.
///
/// A family has an empty board of its shape, and for an answer its sizes and formula.
#[pyfunction]
pub fn check(py: Python, source: Source, limits: &Limits) -> Result<Settled> {
    limits.run(py, move |budget| {
        let checked = family::check(source.reader("the certificate")?, budget);
        let checked = checked.map_err(|error| source.blame(error))?;
        let words = checked.to_string();
        let (problem, question, answer, formula) = match checked {
            Checked::Board(settled) => (settled.problem, settled.question, settled.answer, None),
            Checked::Family(settled) => {
                let formula = (settled.family.sizes().to_string(), Formula(settled.formula.into()));
                (settled.family.problem(Size::new(0, 0)), settled.question, None, Some(formula))
            }
            _ => return Err(Error::fault("the package does not know this kind of certificate")),
        };
        let (board, piece) = (problem.board().clone(), problem.piece().clone());
        let army = problem
            .army()
            .into_iter()
            .flat_map(|army| army.kinds())
            .map(|(piece, n)| (Piece(piece.clone()), n.clone()));
        Ok((
            board.into(),
            Piece(piece),
            variant(&question),
            answer,
            formula,
            (army.collect(), problem.colours()),
            words,
        ))
    })
}
