//! All about a board but its size and its marks: its cells, its joined edges and its outline.

use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::lattice::Lattice;
use crate::error::quoted;
use crate::{Error, Result, limits};

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// None.
    #[default]
    Plane,
    /// Left and right.
    Cylinder,
    /// Left and right, and top and bottom. In a box, every pair of opposite faces.
    Torus,
    /// Left and right, upside down.
    Moebius,
    /// Left and right upside down, and top and bottom plainly.
    Klein,
}

impl Shape {
    /// Its name in certificates and in the fingerprints of stored counts.
    pub(crate) fn keyword(self) -> &'static str {
        match self {
            Self::Plane => "plane",
            Self::Cylinder => "cylinder",
            Self::Torus => "torus",
            Self::Moebius => "moebius",
            Self::Klein => "klein",
        }
    }

    /// Whether the last row is next to the first.
    pub(crate) fn wraps_rows(self) -> bool {
        match self {
            Self::Plane | Self::Cylinder | Self::Moebius => false,
            Self::Torus | Self::Klein => true,
        }
    }

    /// Whether the last column is next to the first.
    pub(crate) fn wraps_cols(self) -> bool {
        match self {
            Self::Plane => false,
            Self::Cylinder | Self::Torus | Self::Moebius | Self::Klein => true,
        }
    }

    /// Whether it is so upside down.
    pub(crate) fn is_twisted(self) -> bool {
        match self {
            Self::Plane | Self::Cylinder | Self::Torus => false,
            Self::Moebius | Self::Klein => true,
        }
    }
}

/// A part of a square board that one number n describes. Parses from `triangle`, `hexagon` or
/// `aztec`. The cells outside it are walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outline {
    /// The cells of n×n whose column is at most their row: a staircase, or a triangle of hexagons.
    Triangle,
    /// A hexagon of hexagons with side n, in 2n − 1 rows.
    Hexagon,
    /// The Aztec diamond of order n, in 2n rows.
    Aztec,
}

impl Outline {
    const ALL: [Self; 3] = [Self::Triangle, Self::Hexagon, Self::Aztec];

    /// The word that it parses from.
    pub fn name(self) -> &'static str {
        ["triangle", "hexagon", "aztec"][self as usize]
    }

    /// The rows and the columns of the outline with this `n`.
    pub(super) fn rows(self, n: &BigUint) -> BigUint {
        match self {
            Self::Triangle => n.clone(),
            Self::Hexagon => (n * 2u8).max(1u8.into()) - 1u8,
            Self::Aztec => n * 2u8,
        }
    }

    /// The n of the outline with so many `rows`.
    pub(super) fn side(self, rows: &BigUint) -> BigUint {
        match self {
            Self::Triangle => rows.clone(),
            Self::Hexagon | Self::Aztec => (rows + 1u8) / 2u8,
        }
    }

    /// Whether a row and a column, from 0, are inside it.
    pub(crate) fn holds(self, (row, col): (usize, usize), rows: usize) -> bool {
        match self {
            Self::Triangle => col <= row,
            Self::Hexagon => row.abs_diff(col) <= rows / 2,
            Self::Aztec => (2 * row + 1).abs_diff(rows) + (2 * col + 1).abs_diff(rows) <= rows,
        }
    }
}

impl FromStr for Outline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|known| text.eq_ignore_ascii_case(known.name()));
        known.ok_or_else(|| {
            Error::input(format!("{} is no outline; give triangle, hexagon or aztec", quoted(text)))
        })
    }
}

/// The sides of a box before its last two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Layers {
    #[default]
    None,
    Fixed(Vec<u32>),
    /// As long as the last, with so many sides in all.
    Cube(usize),
}

/// A kind of board, from which [`Self::board`] makes one of each size. By default it is a flat
/// rectangle of squares.
///
/// ```
/// use wazir::{Budget, Form, Outline, Problem};
///
/// let glinski = Form::default().hexagonal().with_outline(Outline::Hexagon).board(&[6u8.into()])?;
/// let rooks = Problem::new(glinski, "rook".parse()?);
/// assert_eq!(wazir::max(&rooks, &Budget::default())?.to_string(), "11");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Form {
    pub(super) shape: Shape,
    is_hexagonal: bool,
    pub(super) outline: Option<Outline>,
    pub(super) layers: Layers,
}

impl Form {
    /// The same with other edges joined.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// With hexagons for cells. Each row is half a cell to the left of the one above, so a rectangle
    /// becomes a rhombus.
    pub fn hexagonal(self) -> Self {
        Self { is_hexagonal: true, ..self }
    }

    /// With only the cells inside `outline`.
    pub fn with_outline(self, outline: Outline) -> Self {
        Self { outline: Some(outline), ..self }
    }

    /// With a cube of so many `dimensions` for each single size.
    pub fn with_dimensions(self, dimensions: usize) -> Self {
        Self {
            layers: if dimensions == 2 { Layers::None } else { Layers::Cube(dimensions) },
            ..self
        }
    }

    /// Its joined edges.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether its cells are hexagons.
    pub fn is_hexagonal(&self) -> bool {
        self.is_hexagonal
    }

    /// Its outline, if that is no rectangle.
    pub fn outline(&self) -> Option<Outline> {
        self.outline
    }

    /// 2, or the number of sides of a box.
    pub fn dimensions(&self) -> usize {
        match &self.layers {
            Layers::None => 2,
            Layers::Fixed(layers) => layers.len() + 2,
            Layers::Cube(dimensions) => *dimensions,
        }
    }

    /// Fails where its parts don't go together, and says why.
    pub fn check(&self) -> Result<()> {
        let (is_box, outline) = (self.dimensions() > 2, self.outline);
        if self.dimensions() > limits::DIMENSIONS {
            let most = limits::DIMENSIONS;
            return Err(Error::limit(format!("a box may have {most} dimensions at most")));
        }
        let faults = [
            (self.dimensions() < 2, "a board has 2 dimensions or more; for a line, ask for 1 row"),
            (is_box && self.is_hexagonal, "a box is made of cubes, and not of hexagons"),
            (is_box && outline.is_some(), "an outline is flat, so a box can't have one"),
            (
                is_box && !matches!(self.shape, Shape::Plane | Shape::Torus),
                "a box has all its opposite faces joined, as a torus, or none",
            ),
            (
                outline.is_some() && self.shape != Shape::Plane,
                "an outline has no straight edges to join",
            ),
            (
                self.is_hexagonal && self.shape.is_twisted(),
                "rows of hexagons lean, so their ends don't meet upside down",
            ),
            (
                outline == Some(Outline::Hexagon) && !self.is_hexagonal,
                "the outline of a hexagon needs hexagons for cells",
            ),
            (
                outline == Some(Outline::Aztec) && self.is_hexagonal,
                "an Aztec diamond is made of squares, and not of hexagons",
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::input(fault.1)))
    }

    /// The same with these sides before the last two, in place of any that it had.
    pub(crate) fn with_layers(self, layers: &[BigUint]) -> Result<Self> {
        let layers: Option<_> = layers.iter().map(BigUint::to_u32).collect();
        let too_long = || Error::limit(format!("a side of a box may be {} at most", u32::MAX));
        Ok(Self { layers: Layers::Fixed(layers.ok_or_else(too_long)?), ..self })
    }

    /// "the 3xn torus", for a board of this form and these `sides`.
    pub(crate) fn words(&self, sides: impl std::fmt::Display) -> String {
        let noun = match self.shape {
            Shape::Plane if self.dimensions() > 2 => "box",
            Shape::Plane if self.is_hexagonal => "rhombus",
            Shape::Plane => "board",
            Shape::Cylinder => "cylinder",
            Shape::Torus => "torus",
            Shape::Moebius => "Möbius band",
            Shape::Klein => "Klein bottle",
        };
        match (self.outline, self.is_hexagonal) {
            (None, false) => format!("the {sides} {noun}"),
            (None, true) => format!("the {sides} {noun} of hexagons"),
            (Some(Outline::Triangle), false) => format!("the staircase of side {sides}"),
            (Some(Outline::Triangle), true) => format!("the side-{sides} triangle of hexagons"),
            (Some(Outline::Hexagon), _) => format!("the hexagon of side {sides}"),
            (Some(Outline::Aztec), _) => format!("the Aztec diamond of order {sides}"),
        }
    }

    pub(crate) fn is_cube(&self) -> bool {
        matches!(self.layers, Layers::Cube(_))
    }

    pub(super) fn lattice(&self) -> Lattice {
        match self.dimensions() {
            dimensions @ 3..=limits::DIMENSIONS => Lattice::Cubes(dimensions),
            _ if self.is_hexagonal => Lattice::Hexagons,
            _ => Lattice::Squares,
        }
    }
}
