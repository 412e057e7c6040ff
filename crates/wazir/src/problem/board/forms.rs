//! Boards of every form: how they are made, and what their cells are called.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Board, Square};
use crate::problem::form::Layers;
use crate::problem::{Cell, Form, Graph, Lattice, Piece, Shape, Size};
use crate::{Error, Result, limits};

impl Form {
    /// The board without marks that has these `sides`: one number, rows and columns, or the three
    /// or more of a box.
    pub fn board(&self, sides: &[BigUint]) -> Result<Board> {
        if let ([rows, cols], false, None, Layers::None) =
            (sides, self.is_hexagonal(), self.outline, &self.layers)
        {
            return Ok(
                Board::from(Size { rows: rows.clone(), cols: cols.clone() }).with_shape(self.shape)
            );
        }
        let (form, size) = match sides {
            [] => return Err(Error::input("a board needs a size")),
            [side] => (self.clone(), Size { rows: side.clone(), cols: side.clone() }),
            [layers @ .., rows, cols] => {
                let is_single = layers.is_empty() && rows == cols;
                let dimensions = self.dimensions();
                if dimensions > 2 && dimensions != sides.len() && !is_single {
                    let given = sides.len();
                    return Err(Error::input(format!(
                        "a box of {dimensions} dimensions takes one side or {dimensions}, and not {given}"
                    )));
                }
                let form = if layers.is_empty() {
                    self.clone()
                } else {
                    self.clone().with_layers(layers)?
                };
                (form, Size { rows: rows.clone(), cols: cols.clone() })
            }
        };
        form.check()?;
        if form.outline.is_some() && size.rows != size.cols {
            return Err(Error::input(format!("an outline takes one number, and not {size}")));
        }
        let board = form.spanning(size);
        board.admit([]).map(|()| board)
    }

    /// The board of this form with the marks of `layers`, which are read as flat boards are. There
    /// is one, or a box has one for each of its layers.
    ///
    /// `sides` are as for [`Self::board`]. They may be empty, unless a box has over 3 dimensions.
    pub fn board_from(&self, layers: &[Board], sides: &[BigUint]) -> Result<Board> {
        let Some(first) = layers.first() else { return self.board(sides) };
        if let Some(at) = layers.iter().position(|layer| layer.size != first.size) {
            let (own, usual) = (&layers[at].size, &first.size);
            return Err(Error::input(format!(
                "layer {} is {own}, but the first is {usual}",
                at + 1
            )));
        }
        let Size { rows, cols } = first.size.clone();
        let drawn = Size { rows: &rows * layers.len(), cols: cols.clone() };
        let board = match (sides, self.dimensions(), self.outline) {
            ([], 2, Some(outline)) => self.board(&[outline.side(&rows)]),
            ([], 2, None) => self.board(&[rows, cols]),
            ([], 3, _) => self.board(&[layers.len().into(), rows, cols]),
            ([], ..) => self.board(&[cols]),
            _ => self.board(sides),
        }?;
        let is_cut_well = layers.len() == 1 || board.span().rows == first.size.rows;
        if board.size != drawn || !is_cut_well {
            let (count, size) = (layers.len(), &first.size);
            let drawn =
                if count == 1 { size.to_string() } else { format!("{count} layers of {size}") };
            let needed =
                if board.outline().is_some() { board.size.to_string() } else { board.label() };
            return Err(Error::input(format!(
                "the board file is {drawn}, but the board is {needed}"
            )));
        }
        if let ([only], None) = (layers, self.outline) {
            let Board { cells, few, rules, .. } = only.clone();
            return Ok(Board { cells, few, rules, ..board }.defining(only.defined.clone()));
        }
        let (rows, cols) = board.listed_sides()?;
        let mut cells = Vec::with_capacity(rows * cols);
        for (layer, count) in layers.iter().zip(1..) {
            cells.extend(layer.marks());
            cells.resize(rows * cols / layers.len() * count, Cell::Free);
        }
        for (index, cell) in cells.iter_mut().enumerate().filter(|at| !board.is_inside(at.0)) {
            if let Cell::Placed | Cell::Fixed(_) = std::mem::replace(cell, Cell::Wall) {
                let (row, col) = (index / cols + 1, index % cols + 1);
                return Err(Error::input(format!(
                    "the piece on {row},{col} is outside the outline"
                )));
            }
        }
        let clues = layers.iter().zip(0..).flat_map(|(layer, above)| {
            let first = (above * rows * cols / layers.len()) as u32;
            layer.rules().clues.iter().map(move |(cell, &pieces)| (first + cell, pieces))
        });
        let board = board.with_rules(|rules| rules.clues = clues.collect());
        Ok(board.with_marks(cells).defining(layers.iter().flat_map(|layer| layer.defined.clone())))
    }

    /// The board whose [`Board::span`] is `size`.
    pub(crate) fn spanning(self, size: Size) -> Board {
        let mut box_sides = match &self.layers {
            Layers::None => Vec::new(),
            Layers::Fixed(layers) => layers.iter().map(|&side| side.into()).collect(),
            Layers::Cube(dimensions) => {
                vec![size.cols.clone(); (*dimensions).clamp(2, limits::DIMENSIONS) - 2]
            }
        };
        let Some(outline) = self.outline else {
            if box_sides.is_empty() {
                return Board { form: self, ..size.into() };
            }
            box_sides.push(size.rows);
            let stacked = Size { rows: box_sides.iter().product(), cols: size.cols.clone() };
            box_sides.push(size.cols);
            return Board { form: self, box_sides, ..stacked.into() };
        };
        let side = outline.rows(&size.rows);
        let square = Board { form: self.clone(), ..Size { rows: side.clone(), cols: side }.into() };
        // `admit` refuses one that is too large to list.
        let Ok((rows, _)) = square.listed_sides() else { return square };
        let cell =
            |at| if outline.holds((at / rows, at % rows), rows) { Cell::Free } else { Cell::Wall };
        Board { form: self, ..Board::from_cells(rows, rows, (0..rows * rows).map(cell).collect()) }
    }
}

impl From<Graph> for Board {
    fn from(graph: Graph) -> Self {
        let row = Self::new(1, graph.vertices() as u64);
        Self { graph: Some(Arc::new(graph)), ..row }
    }
}

impl Board {
    /// Its cells, joined edges and outline.
    pub fn form(&self) -> &Form {
        &self.form
    }

    /// The graph that it was made from, if it was.
    pub fn graph(&self) -> Option<&Graph> {
        self.graph.as_deref()
    }

    pub(crate) fn shared_graph(&self) -> Option<Arc<Graph>> {
        self.graph.clone()
    }

    /// What [`Form::board`] takes to make it: rows and columns, the sides of a box, or the one
    /// number of an outline. For a graph, the number of vertices.
    pub fn sides(&self) -> Vec<BigUint> {
        let Size { rows, cols } = self.span();
        match self.lattice() {
            Lattice::Cubes(_) => self.box_sides.clone(),
            Lattice::Graph => vec![cols],
            Lattice::Squares | Lattice::Hexagons if self.outline().is_some() => vec![cols],
            Lattice::Squares | Lattice::Hexagons => vec![rows, cols],
        }
    }

    /// Those sides as they are written: `3x7`, `3x4x5` or `6`.
    pub fn label(&self) -> String {
        Vec::from_iter(self.sides().iter().map(BigUint::to_string)).join("x")
    }

    /// The numbers of a cell, from 1: its row and column, one for each side of a box, or that of a
    /// vertex.
    pub fn coordinates(&self, square: Square) -> Vec<u32> {
        let mut rest = square.row.saturating_sub(1);
        let mut numbers = match self.lattice() {
            Lattice::Squares | Lattice::Hexagons => vec![square.row],
            Lattice::Graph => Vec::new(),
            Lattice::Cubes(_) => Vec::from_iter(self.box_sides.iter().rev().skip(1).map(|side| {
                let side = side.to_u32().unwrap_or(u32::MAX).max(1);
                let above = rest / side;
                std::mem::replace(&mut rest, above) % side + 1
            })),
        };
        numbers.reverse();
        numbers.push(square.col);
        numbers
    }

    /// The cell with these [`Self::coordinates`], if the board has it.
    pub fn square_at(&self, coordinates: &[u32]) -> Option<Square> {
        let (&col, before) = coordinates.split_last()?;
        let row = match (self.lattice(), before) {
            (Lattice::Squares | Lattice::Hexagons, &[row]) => row,
            (Lattice::Graph, []) => 1,
            (Lattice::Cubes(dimensions), _) if coordinates.len() == dimensions => {
                let row = before.iter().zip(&self.box_sides).try_fold(0u32, |row, (at, side)| {
                    let side = side.to_u32()?;
                    row.checked_mul(side)?.checked_add(at.checked_sub(1).filter(|&at| at < side)?)
                });
                row?.checked_add(1)?
            }
            _ => return None,
        };
        self.get(Square::new(row, col)).map(|_| Square::new(row, col))
    }

    /// What people call a cell: `3,4`, `1,2,3` in a box, or the name of a vertex.
    pub fn name(&self, square: Square) -> String {
        match self.graph() {
            Some(graph) => graph.name(square.col.saturating_sub(1) as usize),
            None => Vec::from_iter(self.coordinates(square).iter().map(u32::to_string)).join(","),
        }
    }

    /// The size that its family gives it: the last two sides of a box, and n×n for an outline.
    pub(crate) fn span(&self) -> Size {
        match (&self.box_sides[..], self.outline()) {
            ([.., rows, cols], _) => Size { rows: rows.clone(), cols: cols.clone() },
            (_, Some(outline)) => {
                let side = outline.side(&self.size.rows);
                Size { rows: side.clone(), cols: side }
            }
            _ => self.size.clone(),
        }
    }

    /// The n of a number of pieces such as n − 1.
    pub(crate) fn shortest_side(&self) -> BigUint {
        self.sides().into_iter().min().unwrap_or_default()
    }

    pub(crate) fn outline(&self) -> Option<crate::Outline> {
        self.form.outline
    }

    /// Whether the cell at `index` in reading order is within the outline.
    pub(crate) fn is_inside(&self, index: usize) -> bool {
        self.outline().is_none_or(|outline| {
            let rows = self.size.rows.to_usize().unwrap_or(0).max(1);
            outline.holds((index / rows, index % rows), rows)
        })
    }

    pub(crate) fn lattice(&self) -> Lattice {
        if self.graph.is_some() { Lattice::Graph } else { self.form.lattice() }
    }

    /// Whether a cell is named by its row and its column.
    pub(crate) fn is_flat(&self) -> bool {
        match self.lattice() {
            Lattice::Squares | Lattice::Hexagons => true,
            Lattice::Cubes(_) | Lattice::Graph => false,
        }
    }

    /// Whether a move is the same number of rows and columns everywhere, as the fast paths need.
    pub(crate) fn is_rectangular(&self) -> bool {
        self.is_flat() && !self.shape().is_twisted()
    }

    /// Whether either of its last two sides can grow alone.
    pub(crate) fn can_stretch(&self) -> bool {
        self.graph.is_none() && self.outline().is_none() && !self.form.is_cube()
    }

    /// Whether it is a whole rectangle of squares, on a plane, a cylinder or a torus.
    pub(crate) fn is_classic(&self) -> bool {
        self.is_rectangular() && !self.form.is_hexagonal() && self.outline().is_none()
    }

    /// Fails unless its form makes sense, and `pieces` and its fixed pieces have moves on it.
    pub(crate) fn admit<'a>(&self, pieces: impl IntoIterator<Item = &'a Piece>) -> Result<()> {
        let admit = |piece: &Piece| {
            if piece.is_laid_among(self.lattice()) && !self.shape().is_twisted() {
                return Ok(());
            }
            let piece = piece.among(self.lattice())?;
            match self.shape().is_twisted() && !piece.is_kept_by(|(down, right)| (-down, right)) {
                true => Err(Error::input(
                    "a board that is joined upside down has no forward, so a piece must move alike up and down",
                )),
                false => Ok(()),
            }
        };
        self.admit_rules()?;
        if self.is_classic() {
            pieces.into_iter().try_for_each(admit)?;
            return self.defined.iter().try_for_each(|defined| admit(&defined.1));
        }
        self.form.check()?;
        if self.outline().is_some() {
            self.listed_sides()?;
        }
        if self.graph.is_some() && self.shape() != Shape::Plane {
            return Err(Error::input("a graph has no edges to join"));
        }
        pieces.into_iter().try_for_each(admit)?;
        self.fixed_kinds().try_for_each(|kind| {
            admit(&self.fixed_piece(kind))
                .map_err(|error| error.at(format_args!("the fixed piece {}", kind.letter())))
        })
    }
}

impl Board {
    /// "the 5x5 torus", with no word of its marks.
    pub(crate) fn bare_words(&self) -> String {
        match self.graph() {
            Some(graph) => {
                let (vertices, edges) = (graph.vertices(), graph.neighbours.total() / 2);
                let noun = if vertices == 1 { "vertex" } else { "vertices" };
                format!(
                    "the graph of {vertices} {noun} and {edges} edge{}",
                    if edges == 1 { "" } else { "s" }
                )
            }
            None => self.form.words(self.label()),
        }
    }
}
