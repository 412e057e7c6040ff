//! Everything that the person has chosen, as the page's form and a link hold it.

use serde::{Deserialize, Serialize};
use wazir::notation::parse_square;
use wazir::render::{self, Layers, Picture};
use wazir::{Board, Cell, Shape, Size, Square};

use crate::board::{self, sides};
use crate::failure::{Failure, Result};

/// The names and the defaults are the link format, version 1. See `docs/page.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub size: String,
    pub piece: String,
    pub shape: Edges,
    /// As FEN, with `@` for the person's own pieces; empty for a plain board.
    pub board: String,
    /// The moves of the letters that the board defines, as in `A=BN;C=RN`.
    pub fixed: String,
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
    pub title: String,
    pub layers: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Edges {
    Plane,
    Cylinder,
    Torus,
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
        }
    }
}

impl TryFrom<Shape> for Edges {
    type Error = Failure;

    fn try_from(shape: Shape) -> Result<Self> {
        let known = [Self::Plane, Self::Cylinder, Self::Torus];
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
            board: String::new(),
            fixed: String::new(),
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
        crate::family::example(&self.sizes.parse()?)?;
        self.layers.parse::<Layers>()?;
        Ok(self)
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
        Ok(board.with_shape(self.shape.into()))
    }

    /// Takes the size and the marks of `board`, and the targets that still make sense on it.
    pub fn set_board(&mut self, board: &Board, mut targets: Vec<Square>) -> Result<()> {
        sides(board.size())?;
        self.size = board.size().to_string();
        self.board = if board.is_plain() { String::new() } else { render::fen(board, &[], '@')? };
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
        Ok(picture.with_title(&self.title).with_layers(self.layers.parse()?))
    }
}
