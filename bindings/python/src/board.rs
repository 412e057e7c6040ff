//! A board, with the targets and the doubts of its file.

use std::hash::{Hash, Hasher};

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::{Cell, Problem, Shape, Size, Square, render};

use crate::convert::{self, Pair};
use crate::error::{Error, Result};
use crate::host::Limits;
use crate::piece::Piece;

const SHAPES: [(&str, Shape); 3] =
    [("plane", Shape::Plane), ("cylinder", Shape::Cylinder), ("torus", Shape::Torus)];

pub fn shape_named(name: &str) -> Result<Shape> {
    let known = SHAPES.into_iter().find(|known| known.0 == name).map(|known| known.1);
    known.ok_or_else(|| Error::input("shape: give 'plane', 'cylinder' or 'torus'"))
}

#[pyclass(frozen, eq, hash, module = "wazir._core")]
#[derive(Clone)]
pub struct Board {
    pub board: wazir::Board,
    /// The squares that domination must guard, in reading order.
    pub targets: Vec<Square>,
    /// Why no rider may use it: its file had marks that could be holes or walls.
    #[pyo3(get)]
    pub doubt: Option<String>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.targets == other.targets
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The first squares tell most boards apart.
        let corner = (1..=16).flat_map(|row| (1..=16).map(move |col| Square::new(row, col)));
        corner.for_each(|square| self.board.get(square).hash(state));
        (self.board.size(), self.board.shape()).hash(state);
    }
}

impl From<wazir::Board> for Board {
    fn from(board: wazir::Board) -> Self {
        Self { board, targets: Vec::new(), doubt: None }
    }
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn plain(rows: &Bound<PyAny>, cols: &Bound<PyAny>) -> Result<Self> {
        let (rows, cols) = (convert::whole(rows, "size")?, convert::whole(cols, "size")?);
        Ok(wazir::Board::from(Size { rows, cols }).into())
    }

    #[staticmethod]
    fn of_size(text: &str) -> Result<Self> {
        Ok(wazir::Board::from(text.parse::<Size>()?).into())
    }

    fn with_shape(&self, shape: &str) -> Result<Self> {
        let shape = shape_named(shape)?;
        Ok(Self { board: self.board.clone().with_shape(shape), ..self.clone() })
    }

    fn with_doubt(&self, doubt: Option<String>) -> Self {
        Self { doubt, ..self.clone() }
    }

    #[getter]
    fn targets(&self) -> Vec<Pair> {
        self.targets.iter().copied().map(convert::pair).collect()
    }

    /// Those of its fixed pieces, as in `A=BN`, if it defines any.
    #[getter]
    fn definitions(&self) -> Vec<String> {
        self.board.definitions()
    }

    #[getter]
    fn size(&self) -> (BigUint, BigUint) {
        (self.board.size().rows.clone(), self.board.size().cols.clone())
    }

    #[getter]
    fn size_text(&self) -> String {
        self.board.size().to_string()
    }

    #[getter]
    fn shape(&self) -> Option<&'static str> {
        SHAPES.into_iter().find(|known| known.1 == self.board.shape()).map(|known| known.0)
    }

    #[getter]
    fn is_plain(&self) -> bool {
        self.board.is_plain()
    }

    fn mark(&self, square: &Bound<PyAny>) -> Result<Option<char>> {
        Ok(self.board.get(convert::square(square, self.board.size())?).map(Cell::mark))
    }

    /// The board file, with `@` on `pieces`.
    fn text(&self, py: Python, pieces: Vec<Pair>) -> Result<String> {
        let board = self.board.clone();
        Limits::default().run(py, move |budget| {
            render::require_room(&board, budget)?;
            Ok(render::board(&board, &squares(pieces))?)
        })
    }
}

impl Board {
    /// The board, for pieces of which some ride or none does.
    pub fn for_pieces(&self, ride: bool) -> Result<wazir::Board> {
        match &self.doubt {
            Some(doubt) if ride => Err(Error::input(doubt)),
            _ => Ok(self.board.clone()),
        }
    }

    pub fn problem(&self, piece: &Piece) -> Result<Problem> {
        Ok(Problem::new(self.for_pieces(piece.0.rides())?, piece.0.clone()))
    }
}

pub fn squares(pairs: Vec<Pair>) -> Vec<Square> {
    pairs.into_iter().map(|(row, col)| Square::new(row, col)).collect()
}
