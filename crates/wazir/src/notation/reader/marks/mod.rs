//! The third step: splits a board into marks, in each of the three ways to write one.

mod fen;
mod grid;
mod nested;

pub(super) use fen::read_fen;
pub(super) use grid::{read_bare, read_grid};
pub(super) use nested::read_nested;
