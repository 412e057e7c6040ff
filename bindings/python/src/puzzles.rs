//! Forced squares, posed puzzles, and reviews of attempts.

use pyo3::prelude::*;
use wazir::{Used, render};

use crate::board::Board;
use crate::convert::{self, Pair};
use crate::error::{Result, guarded};
use crate::host::Limits;
use crate::picture::Picture;
use crate::piece::Piece;
use crate::query::Query;

#[pyclass(frozen, module = "wazir._core")]
pub struct Forced(pub wazir::Forced);

#[pymethods]
impl Forced {
    /// The squares that are used always, sometimes and never.
    fn squares(&self) -> [Vec<Pair>; 3] {
        [Used::Always, Used::Sometimes, Used::Never]
            .map(|used| self.0.squares(used).into_iter().map(convert::pair).collect())
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn picture(&self, piece: Option<&Piece>) -> Result<Picture> {
        guarded(|| Ok(Picture(render::Picture::of_forced(&self.0, piece.map(|piece| &piece.0))?)))
    }
}

#[pyclass(frozen, module = "wazir._core")]
pub struct Puzzle(wazir::Puzzle, Board);

#[pymethods]
impl Puzzle {
    #[getter]
    fn board(&self) -> Board {
        Board { board: self.0.problem.board().clone(), ..self.1.clone() }
    }

    #[getter]
    fn solution(&self) -> Vec<Pair> {
        self.0.solution.iter().copied().map(convert::pair).collect()
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn picture(&self) -> Result<Picture> {
        guarded(|| Ok(Picture(render::Picture::of_puzzle(&self.0)?)))
    }
}

#[pyfunction]
pub fn forced(py: Python, query: &Query, limits: &Limits) -> Result<Option<Forced>> {
    let query = query.query.clone();
    limits.run(py, move |budget| Ok(query.forced(budget)?.map(Forced)))
}

/// `board` is that of the `query`.
#[pyfunction]
pub fn pose(query: &Query, board: &Board, seed: &Bound<PyAny>, limits: &Limits) -> Result<Puzzle> {
    let (query, number) = (query.query.clone(), convert::word(seed, "seed")?);
    Ok(Puzzle(
        limits.run(seed.py(), move |budget| Ok(wazir::pose(&query, number, budget)?))?,
        board.clone(),
    ))
}

/// The faults, the value, and all that in words.
#[pyfunction]
pub fn review(py: Python, query: &Query, limits: &Limits) -> Result<(Vec<String>, u64, String)> {
    let query = query.query.clone();
    limits.run(py, move |budget| {
        let review = wazir::review(&query, budget)?;
        Ok((review.faults.clone(), review.value, review.to_string()))
    })
}

/// The board on which the letters of `piece` are placed pieces, unless it has some already.
#[pyfunction]
pub fn as_attempt(board: &Board, piece: &Piece) -> Result<Board> {
    let problem = wazir::notation::letters_as_attempt(board.problem(piece)?);
    Ok(Board { board: problem.board().clone(), ..board.clone() })
}
