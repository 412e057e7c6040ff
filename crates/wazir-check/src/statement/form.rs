//! The form of a board: its cells, its joined edges and its outline.

/// What a board is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cells {
    /// Rows of squares.
    Squares,
    /// Rows of hexagons, each half a cell to the left of the one above.
    Hexagons,
    /// A box with these sides. The last gives the columns, and the others together the rows.
    Box(Vec<u32>),
    /// The vertices of a graph, in one row.
    Graph(Graph),
}

/// The edges of a graph, and what its vertices are called.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// Pairs of vertices, which count from 1.
    pub edges: Vec<(u32, u32)>,
    /// A word for each vertex, or none. No verdict depends on them.
    pub names: Vec<String>,
}

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// None.
    Plane,
    /// Left and right.
    Cylinder,
    /// Left and right, and top and bottom.
    Torus,
    /// Left and right, upside down.
    Moebius,
    /// Left and right upside down, and top and bottom plainly.
    Klein,
}

/// A part of a square board, outside which every cell is a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outline {
    /// The cells on the main diagonal and below it.
    Triangle,
    /// The cells of a rhombus with an odd side that are less than half of it from the diagonal.
    Hexagon,
    /// The Aztec diamond in a square with an even side.
    Aztec,
}

impl Shape {
    /// Whether top and bottom are joined, and whether left and right are.
    pub(crate) fn joins(self) -> (bool, bool) {
        match self {
            Self::Plane => (false, false),
            Self::Cylinder | Self::Moebius => (false, true),
            Self::Torus | Self::Klein => (true, true),
        }
    }

    pub(crate) fn is_twisted(self) -> bool {
        match self {
            Self::Plane | Self::Cylinder | Self::Torus => false,
            Self::Moebius | Self::Klein => true,
        }
    }
}

impl Outline {
    /// Whether a board of these cells and this `side` can have the outline.
    pub(crate) fn fits(self, cells: &Cells, side: u32) -> bool {
        match self {
            Self::Triangle => matches!(cells, Cells::Squares | Cells::Hexagons),
            Self::Hexagon => *cells == Cells::Hexagons && (side % 2 == 1 || side == 0),
            Self::Aztec => *cells == Cells::Squares && side.is_multiple_of(2),
        }
    }

    /// Whether a row and a column, from 0, are inside.
    pub(crate) fn holds(self, row: u32, col: u32, side: u32) -> bool {
        match self {
            Self::Triangle => col <= row,
            Self::Hexagon => 2 * row.abs_diff(col) < side,
            Self::Aztec => (2 * row + 1).abs_diff(side) + (2 * col + 1).abs_diff(side) <= side,
        }
    }
}
