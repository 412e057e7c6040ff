//! Everything that the person has chosen, as the page's form and a link hold it.

use serde::{Deserialize, Serialize};
use wazir::notation::parse_square;
use wazir::render::{self, Layers, Picture};
use wazir::{Board, Cell, Form, Outline, Shape, Size, Square};

use crate::board::{self, sides, squares};
use crate::failure::{Failure, Result};

/// The names and the defaults are the link format, version 1. See `docs/page.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub size: String,
    pub piece: String,
    pub shape: Edges,
    pub form: Cells,
    /// As FEN, with `@` for the person's own pieces; empty for a plain board.
    pub board: String,
    /// The moves of the letters that the board defines, as in `A=BN;C=RN`.
    pub fixed: String,
    /// As [`Grid`](crate::rules::Grid) writes them.
    pub weights: String,
    pub regions: String,
    /// Each a square and its number, as in `2,3-1`.
    pub clues: String,
    pub per_row: String,
    pub per_col: String,
    pub per_region: String,
    /// The squares whose pieces belong to a puzzle, and not to the person.
    pub given: String,
    /// Whether the question is asked of all the plain boards of `sizes`, and not of this board.
    pub every: bool,
    pub sizes: String,
    pub ask: Ask,
    pub targets: String,
    pub independent: bool,
    pub total: bool,
    pub among: Among,
    /// As `-k`; empty for any number.
    pub k: String,
    pub distinct: bool,
    /// Whether the person's own pieces are part of the problem.
    pub keep: bool,
    /// Whether the answer is shown.
    pub solve: bool,
    /// Whether the answer shows the forced squares, or else the solution of this number.
    pub forced: bool,
    pub nth: String,
    pub title: String,
    pub layers: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    Plane,
    Cylinder,
    Torus,
    Moebius,
    Klein,
}

/// The kind of cell and the outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cells {
    Squares,
    Triangle,
    Aztec,
    Hex,
    HexTriangle,
    Hexagon,
}

impl From<Cells> for Form {
    fn from(cells: Cells) -> Self {
        let (squares, hexagons) = (Self::default(), Self::default().hexagonal());
        match cells {
            Cells::Squares => squares,
            Cells::Triangle => squares.with_outline(Outline::Triangle),
            Cells::Aztec => squares.with_outline(Outline::Aztec),
            Cells::Hex => hexagons,
            Cells::HexTriangle => hexagons.with_outline(Outline::Triangle),
            Cells::Hexagon => hexagons.with_outline(Outline::Hexagon),
        }
    }
}

impl TryFrom<&Board> for Cells {
    type Error = Failure;

    fn try_from(board: &Board) -> Result<Self> {
        let known = [
            Self::Squares,
            Self::Triangle,
            Self::Aztec,
            Self::Hex,
            Self::HexTriangle,
            Self::Hexagon,
        ];
        let is_it = |&cells: &Self| Form::from(cells).with_shape(board.shape()) == *board.form();
        let cells = known.into_iter().find(is_it).filter(|_| board.graph().is_none());
        cells.ok_or_else(|| Failure("the page can't show a box or a graph".into()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ask {
    Max,
    Dominate,
    Count,
    Number,
}

/// The placements that are counted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Among {
    Peaceful,
    Maximal,
    Dominating,
}

impl From<Edges> for Shape {
    fn from(edges: Edges) -> Self {
        match edges {
            Edges::Plane => Self::Plane,
            Edges::Cylinder => Self::Cylinder,
            Edges::Torus => Self::Torus,
            Edges::Moebius => Self::Moebius,
            Edges::Klein => Self::Klein,
        }
    }
}

impl TryFrom<Shape> for Edges {
    type Error = Failure;

    fn try_from(shape: Shape) -> Result<Self> {
        let known = [Self::Plane, Self::Cylinder, Self::Torus, Self::Moebius, Self::Klein];
        let edges = known.into_iter().find(|&edges| Shape::from(edges) == shape);
        edges.ok_or_else(|| Failure("the page can't show a board of this shape".into()))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: "5x5".into(),
            piece: "wazir".into(),
            shape: Edges::Plane,
            form: Cells::Squares,
            board: String::new(),
            fixed: String::new(),
            weights: String::new(),
            regions: String::new(),
            clues: String::new(),
            per_row: String::new(),
            per_col: String::new(),
            per_region: String::new(),
            given: String::new(),
            every: false,
            sizes: "n".into(),
            ask: Ask::Max,
            targets: String::new(),
            independent: false,
            total: false,
            among: Among::Peaceful,
            k: String::new(),
            distinct: false,
            keep: false,
            solve: false,
            forced: false,
            nth: String::new(),
            title: String::new(),
            layers: "board,pieces,proof".into(),
        }
    }
}

impl Settings {
    /// Fails unless the page can show these settings.
    pub fn checked(self) -> Result<Self> {
        self.attempt()?;
        self.targets()?;
        self.nth()?;
        crate::rules::Grid::parse(&self.weights)?;
        crate::family::example(&self.sizes.parse()?)?;
        self.layers.parse::<Layers>()?;
        Ok(self)
    }

    pub fn form(&self) -> Form {
        Form::from(self.form).with_shape(self.shape.into())
    }

    pub fn nth(&self) -> Result<Option<usize>> {
        let nth = Some(&self.nth)
            .filter(|nth| !nth.is_empty())
            .map(|nth| nth.parse::<std::num::NonZero<usize>>());
        Ok(nth
            .transpose()
            .map_err(|_| Failure("solutions are numbered from 1".into()))?
            .map(Into::into))
    }

    /// With no marks but the walls outside its outline.
    pub fn bare_board(&self) -> Result<Board> {
        let size: Size = self.size.parse()?;
        sides(&size)?;
        Ok(self.form().board_from(&[size.into()], &[])?)
    }

    pub fn board(&self) -> Result<Board> {
        let size: Size = self.size.parse()?;
        sides(&size)?;
        let board = match self.board.as_str() {
            "" => size.clone().into(),
            fen => board::parse(fen, &self.fixed)?,
        };
        if *board.size() != size {
            return Err(Failure(format!("the size is {size}, but the board is {}", board.size())));
        }
        self.with_rules(self.with_givens(self.form().board_from(&[board], &[])?)?)
    }

    pub fn with_givens(&self, mut board: Board) -> Result<Board> {
        self.givens()?.into_iter().try_for_each(|square| board.mark(square, Cell::Placed))?;
        Ok(board)
    }

    /// Takes the size, the marks and the clues of `board`, and the targets and givens that still make sense on it.
    pub fn set_board(&mut self, board: &Board, mut targets: Vec<Square>) -> Result<()> {
        sides(board.size())?;
        let givens =
            self.givens()?.into_iter().filter(|&square| board.get(square) == Some(Cell::Placed));
        self.given = Vec::from_iter(givens.map(|square| square.to_string())).join(" ");
        let clues =
            squares(board)?.filter_map(|square| Some(format!("{square}-{}", board.clue(square)?)));
        self.clues = Vec::from_iter(clues).join(" ");
        self.size = board.size().to_string();
        let bare = self.bare_board()?;
        let is_bare = squares(board)?.all(|square| board.get(square) == bare.get(square));
        self.board = if is_bare { String::new() } else { render::fen(board, &[], '@')? };
        self.fixed = board.definitions().join(";");
        targets.retain(|&target| board.get(target).is_some_and(|cell| cell != Cell::Wall));
        targets.sort_unstable();
        self.targets = Vec::from_iter(targets.iter().map(Square::to_string)).join(" ");
        Ok(())
    }

    pub fn targets(&self) -> Result<Vec<Square>> {
        let size = self.size.parse()?;
        self.targets.split_whitespace().map(|target| Ok(parse_square(target, &size)?)).collect()
    }

    /// With the chosen title and layers.
    pub fn styled(&self, picture: Picture) -> Result<Picture> {
        Ok(picture
            .with_tints(&self.tints()?)
            .with_title(&self.title)
            .with_layers(self.layers.parse()?))
    }
}
