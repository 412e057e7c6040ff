//! The kind of board: its cells, its outline, its dimensions and its joined edges.

use num_bigint::BigUint;
use pyo3::prelude::*;
use wazir::notation::Boxes;
use wazir::{Shape, Size};

use crate::board::Board;
use crate::convert;
use crate::error::{Error, Result};

const SHAPES: [(&str, Shape); 5] = [
    ("plane", Shape::Plane),
    ("cylinder", Shape::Cylinder),
    ("torus", Shape::Torus),
    ("moebius", Shape::Moebius),
    ("klein", Shape::Klein),
];

pub fn shape_named(name: &str) -> Result<Shape> {
    let known = SHAPES.into_iter().find(|known| known.0 == name).map(|known| known.1);
    known.ok_or_else(|| {
        Error::input("shape: give 'plane', 'cylinder', 'torus', 'moebius' or 'klein'")
    })
}

/// The arguments of [`Form::new`].
pub type Keywords = (Option<&'static str>, bool, Option<&'static str>, usize);

pub fn keywords(form: &wazir::Form) -> Keywords {
    let shape = SHAPES.into_iter().find(|known| known.1 == form.shape()).map(|known| known.0);
    (shape, form.is_hexagonal(), form.outline().map(wazir::Outline::name), form.dimensions())
}

#[pyclass(frozen, module = "wazir._core")]
pub struct Form(pub wazir::Form);

#[pymethods]
impl Form {
    #[new]
    fn new(shape: &str, hex: bool, outline: Option<&str>, dim: &Bound<PyAny>) -> Result<Self> {
        let dimensions = convert::word(dim, "dim")?.try_into().unwrap_or(usize::MAX);
        let mut form =
            wazir::Form::default().with_shape(shape_named(shape)?).with_dimensions(dimensions);
        if let Some(outline) = outline {
            form = form.with_outline(outline.parse()?);
        }
        let form = if hex { form.hexagonal() } else { form };
        form.check()?;
        Ok(Self(form))
    }

    /// The board that `layers` draw, or else a plain one. It has the `sides`, if any are given.
    fn board(&self, layers: Vec<PyRef<Board>>, sides: Vec<Bound<PyAny>>) -> Result<Board> {
        let sides =
            sides.iter().map(|side| convert::whole(side, "size")).collect::<Result<Vec<_>>>()?;
        let boards = Vec::from_iter(layers.iter().map(|layer| layer.board.clone()));
        let mut board = Board::from(self.0.board_from(&boards, &sides)?);
        for (layer, index) in layers.iter().zip(0..) {
            let above = index * u32::try_from(&layer.board.size().rows).unwrap_or(0);
            board
                .targets
                .extend(layer.targets.iter().map(|at| wazir::Square::new(above + at.row, at.col)));
            board.doubt.clone_from(&layer.doubt);
        }
        Ok(board)
    }
}

/// The sides in a size such as `8`, `3x7` or `3x4x5`.
#[pyfunction]
pub fn sides(text: &str) -> Result<Vec<BigUint>> {
    match Boxes::read(text)?.map(|boxes| Vec::from_iter(boxes.take(2))) {
        Some(mut boxes) if boxes.len() == 1 => Ok(boxes.remove(0)),
        _ => Ok(text.parse().map(|size: Size| vec![size.rows, size.cols])?),
    }
}
