//! A board, with the targets and the doubts of its file.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use wazir::notation::{Reader, read_graph};
use wazir::{Cell, Graph, Per, Problem, Size, Square, limits, render};

use crate::cells::Nodes;
use crate::convert::{self, Pair};
use crate::error::{Error, Result};
use crate::form::{Keywords, keywords, shape_named};
use crate::host::Limits;
use crate::piece::Piece;
use crate::source::Source;

const PERS: [Per; 3] = [Per::Row, Per::Column, Per::Region];

/// The weights and the regions in reading order, and the quotas for rows, columns and regions.
type Rules = (Option<Vec<u64>>, Option<Vec<u32>>, [Option<String>; 3]);

#[pyclass(frozen, eq, hash, module = "wazir._core")]
#[derive(Clone)]
pub struct Board {
    pub board: wazir::Board,
    /// The squares that domination must guard, in reading order.
    pub targets: Vec<Square>,
    /// Why no rider may use it: its file had marks that could be holes or walls.
    #[pyo3(get)]
    pub doubt: Option<String>,
    pub nodes: Option<Arc<Nodes>>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let has_same_nodes = match (&self.nodes, &other.nodes) {
            (Some(own), Some(others)) => {
                Python::attach(|py| own.all.bind(py).eq(&others.all).unwrap_or(false))
            }
            _ => true,
        };
        self.board == other.board && self.targets == other.targets && has_same_nodes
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
        Self { board, targets: Vec::new(), doubt: None, nodes: None }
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
    fn read_graph(py: Python, source: Source) -> Result<(Self, Vec<String>)> {
        Limits::default().run(py, move |_| {
            let (graph, notes) =
                read_graph(&source.bytes("the graph")?).map_err(|error| source.blame(error))?;
            Ok((wazir::Board::from(graph).into(), notes))
        })
    }

    #[staticmethod]
    fn of_graph(nodes: Bound<PyTuple>, edges: Vec<[Bound<PyAny>; 2]>) -> Result<Self> {
        let numbers = PyDict::new(nodes.py());
        nodes.iter().zip(0u32..).try_for_each(|(node, number)| numbers.set_item(node, number))?;
        let number = |node: &Bound<PyAny>| numbers.as_any().get_item(node)?.extract::<u32>();
        let edge = |[first, second]: &[Bound<PyAny>; 2]| match (number(first)?, number(second)?) {
            (from, to) if from == to => Err(Error::input(format!("the node {first:?} has a loop"))),
            ends => Ok(ends),
        };
        let graph = Graph::new(nodes.len(), edges.iter().map(edge).collect::<Result<Vec<_>>>()?)?;
        let nodes = Nodes { all: nodes.unbind(), numbers: numbers.unbind() };
        Ok(Self { nodes: Some(nodes.into()), ..wazir::Board::from(graph).into() })
    }

    /// Each that is given takes the place of the board's own.
    fn with_rules(&self, rules: Rules) -> Result<Self> {
        let ((weights, regions, quotas), mut board) = (rules, self.board.clone());
        board = weights.into_iter().try_fold(board, wazir::Board::with_weights)?;
        board = regions.into_iter().try_fold(board, wazir::Board::with_regions)?;
        for ((per, quota), name) in
            PERS.into_iter().zip(quotas).zip(["per_row", "per_col", "per_region"])
        {
            let Some(quota) = quota else { continue };
            board =
                board.with_quota(per, quota.parse().map_err(|error| Error::from(error).at(name))?);
        }
        Ok(Self { board, ..self.clone() })
    }

    fn rules(&self) -> Rules {
        let first = Square::new(1, 1);
        let weights = self
            .board
            .weight(first)
            .map(|_| self.all().flat_map(|at| self.board.weight(at)).collect());
        let regions = self
            .board
            .region(first)
            .map(|_| self.all().flat_map(|at| self.board.region(at)).collect());
        (weights, regions, PERS.map(|per| self.board.quota(per).map(|quota| quota.to_string())))
    }

    /// Whether it has quotas or clues.
    #[getter]
    fn has_limits(&self) -> bool {
        PERS.into_iter().any(|per| self.board.quota(per).is_some()) || self.has_clues()
    }

    #[getter]
    fn has_clues(&self) -> bool {
        self.board.marked().any(|(square, _)| self.board.clue(square).is_some())
    }

    /// The marks and clues of every cell, as the file of a plain rectangle.
    fn array(&self) -> String {
        let clue = |square| char::from_digit(self.board.clue(square)?, 10);
        let mark = |square: Square| {
            let line_feed = (square.col == 1).then_some('\n');
            line_feed
                .into_iter()
                .chain(clue(square).or(Some(self.board.get(square).unwrap_or(Cell::Wall).mark())))
        };
        self.all().flat_map(mark).collect()
    }

    /// The holes, the walls and the placed pieces, if the board has no other marks, and only a few.
    fn few_marks(&self) -> Option<[Vec<Pair>; 3]> {
        let marks = Vec::from_iter(self.board.marked().take(limits::MARKS + 1));
        let lists = [Cell::Hole, Cell::Wall, Cell::Placed].map(|cell| {
            let own = marks.iter().filter(|mark| mark.1 == cell);
            Vec::from_iter(own.map(|mark| convert::pair(mark.0)))
        });
        let is_all = lists.iter().map(Vec::len).sum::<usize>() == marks.len();
        (is_all && marks.len() <= limits::MARKS && !self.has_clues()).then_some(lists)
    }

    /// The edges, by the numbers of their ends from 0, if it is a graph.
    fn edges(&self) -> Option<Vec<Pair>> {
        self.board.graph().map(|graph| graph.edges().collect())
    }

    /// Whether cells are known by their row and column.
    #[getter]
    fn is_flat(&self) -> bool {
        self.board.graph().is_none() && self.board.form().dimensions() == 2
    }

    fn named<'py>(&self, py: Python<'py>, pairs: Vec<Pair>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        squares(pairs).into_iter().map(|square| self.name(py, square)).collect()
    }

    fn located(&self, cells: Vec<Bound<PyAny>>) -> Result<Vec<Pair>> {
        let reader = Reader::default();
        cells.iter().map(|cell| self.cell(cell, &reader).map(convert::pair)).collect()
    }

    #[getter]
    fn sides(&self) -> Vec<BigUint> {
        self.board.sides()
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
        self.board.label()
    }

    #[getter]
    fn form(&self) -> Keywords {
        keywords(self.board.form())
    }

    #[getter]
    fn is_plain(&self) -> bool {
        self.board.is_plain()
    }

    fn mark(&self, square: &Bound<PyAny>) -> Result<Option<char>> {
        Ok(self.board.get(self.cell(square, &Reader::default())?).map(Cell::mark))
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
    /// The squares of a board that is small enough to list, in reading order.
    fn all(&self) -> impl Iterator<Item = Square> + use<> {
        let [rows, cols] = [&self.board.size().rows, &self.board.size().cols]
            .map(|side| side.try_into().unwrap_or(0));
        (1..=rows).flat_map(move |row| (1..=cols).map(move |col| Square::new(row, col)))
    }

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
