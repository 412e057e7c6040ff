//! One JSON object a line. Sizes and answers outgrow every JSON library's numbers, so the line is
//! written by hand.

use std::fmt::{Display, Write};

use wazir::family::Sizes;
use wazir::{Size, Square};

use super::stdout;
use crate::failure::Result;

pub struct JsonLine(String);

impl JsonLine {
    pub fn new(size: &Size) -> Self {
        Self(format!("{{\"rows\":{},\"cols\":{}", size.rows, size.cols))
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

    pub fn placement(self, squares: &[Square]) -> Self {
        let mut line = self.raw("placement", '[');
        for (index, square) in squares.iter().enumerate() {
            let _infallible = write!(line.0, "{}[{square}]", if index == 0 { "" } else { "," });
        }
        line.0.push(']');
        line
    }

    pub fn print(self) -> Result {
        stdout::line(self.0 + "}")
    }
}
