//! Pictures as SVG and TikZ.

use pyo3::prelude::*;
use wazir::count::{Army, Query};
use wazir::{Square, render};

use crate::board::{Board, squares};
use crate::convert::Pair;
use crate::error::{Result, guarded};
use crate::host::Limits;
use crate::numbering::Numbering;
use crate::optimum::Optimum;
use crate::piece::Piece;

#[pyclass(frozen, module = "wazir._core")]
pub struct Picture(pub render::Picture);

#[pymethods]
impl Picture {
    /// Without a piece, `pieces` are plain discs.
    #[staticmethod]
    fn of_board(board: &Board, piece: Option<&Piece>, pieces: Vec<Pair>) -> Result<Self> {
        guarded(|| {
            Ok(Self(match piece {
                None => render::Picture::of_board(&board.board, &squares(pieces))?,
                Some(piece) => {
                    render::Picture::of_problem(&board.problem(piece)?, &squares(pieces))?
                }
            }))
        })
    }

    /// A sheet. Each piece of a placement has its place among the `kinds`.
    #[staticmethod]
    fn of_placements(
        board: &Board,
        kinds: Vec<PyRef<Piece>>,
        placements: Vec<Vec<(Pair, usize)>>,
    ) -> Result<Self> {
        let placement = |pieces: Vec<(Pair, _)>| {
            pieces.into_iter().map(|((row, col), kind)| (Square::new(row, col), kind)).collect()
        };
        let army = Army::new(kinds.iter().map(|kind| (kind.0.clone(), 1u8.into())))?;
        let (query, placements) = (
            Query::army(board.board.clone(), army),
            Vec::from_iter(placements.into_iter().map(placement)),
        );
        guarded(|| Ok(Self(render::Picture::of_placements(&query, &placements)?)))
    }

    #[staticmethod]
    fn of_optimum(py: Python, optimum: &Optimum, limits: &Limits) -> Result<Self> {
        let optimum = optimum.0.clone();
        limits.run(py, move |budget| Ok(Self(render::Picture::of_optimum(&optimum, budget)?)))
    }

    #[staticmethod]
    fn of_numbering(numbering: &Numbering) -> Result<Self> {
        guarded(|| Ok(Self(render::Picture::of_numbering(&numbering.numbering)?)))
    }

    fn svg(&self, title: &str, layers: &str) -> Result<String> {
        guarded(|| Ok(self.styled(title, layers)?.svg()))
    }

    fn tikz(&self, title: &str, layers: &str) -> Result<String> {
        guarded(|| Ok(self.styled(title, layers)?.tikz()?))
    }
}

impl Picture {
    fn styled(&self, title: &str, layers: &str) -> Result<render::Picture> {
        Ok(self.0.clone().with_title(title).with_layers(layers.parse()?))
    }
}
