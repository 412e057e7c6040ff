//! `--forced`, as a board or in a JSON line.

use wazir::{Forced, Used};

use super::{JsonLine, colour, stdout};
use crate::failure::Result;

/// Nothing is printed where there is no placement.
pub fn print(forced: Option<&Forced>) -> Result {
    let text = forced.map(|forced| colour::board(forced.board(), forced.to_string()));
    stdout::answer(|out| out.write_all(text.unwrap_or_default().as_bytes()))
}

pub fn json(line: JsonLine, forced: Option<&Forced>) -> JsonLine {
    let Some(forced) = forced else { return line };
    let lists = [("always", Used::Always), ("sometimes", Used::Sometimes)];
    lists
        .into_iter()
        .fold(line, |line, (key, used)| line.squares(key, forced.board(), &forced.squares(used)))
}
