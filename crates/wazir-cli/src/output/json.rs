//! One JSON object a line. Sizes and answers outgrow every JSON library's numbers, so the line is
//! written by hand.

use std::fmt::{Display, Write};

use wazir::family::Sizes;
use wazir::{Board, Piece, Size, Square};

use super::stdout;
use crate::failure::Result;

pub struct JsonLine(String);

impl JsonLine {
    pub fn new(size: &Size) -> Self {
        Self(format!("{{\"rows\":{},\"cols\":{}", size.rows, size.cols))
    }

    /// A box and an outline have their sides too, and a graph only its number of vertices.
    pub fn of_board(board: &Board) -> Self {
        let sides = board.label().replace('x', ",");
        match board.sides().len() {
            _ if board.graph().is_some() => Self(format!("{{\"vertices\":{sides}")),
            2 => Self::new(board.size()),
            _ => Self::new(board.size()).raw("sides", format_args!("[{sides}]")),
        }
    }

    pub fn of_family(sizes: &Sizes) -> Self {
        Self(format!("{{\"family\":\"{sizes}\""))
    }

    /// A number, a boolean or other text that is JSON as it stands.
    pub fn raw(mut self, key: &str, value: impl Display) -> Self {
        let _infallible = write!(self.0, ",\"{key}\":{value}");
        self
    }

    /// A string, or null.
    pub fn text(self, key: &str, value: Option<impl Display>) -> Self {
        self.raw(key, serde_json::Value::from(value.map(|value| value.to_string())))
    }

    /// A list of strings.
    pub fn texts(self, key: &str, items: impl IntoIterator<Item = impl ToString>) -> Self {
        self.raw(key, serde_json::Value::from_iter(items.into_iter().map(|item| item.to_string())))
    }

    /// The names of the `pieces` that stand on the squares of a placement, by their `kinds`.
    pub fn kinds(self, pieces: &[&Piece], kinds: &[usize]) -> Self {
        let name = |piece: &Piece| piece.name().map_or_else(|| piece.to_string(), String::from);
        self.texts("pieces", kinds.iter().map(|&kind| name(pieces[kind])))
    }

    pub fn squares(self, key: &str, board: &Board, squares: &[Square]) -> Self {
        if board.graph().is_some() {
            return self.texts(key, squares.iter().map(|&square| board.name(square)));
        }
        let is_flat = board.form().dimensions() == 2;
        let mut line = self.raw(key, '[');
        for (index, square) in squares.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            let _infallible = match is_flat {
                true => write!(line.0, "{comma}[{square}]"),
                false => write!(line.0, "{comma}[{}]", board.name(*square)),
            };
        }
        line.0.push(']');
        line
    }

    pub fn print(self) -> Result {
        stdout::line(self.0 + "}")
    }
}
