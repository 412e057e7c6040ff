//! The second step: splits a file into its boards, and sets the titles and numbers above each apart.

mod blanks;
mod kinds;
mod numbers;
mod split;

pub(super) use kinds::{fen_cell, fen_field};
pub(super) use numbers::confirm_numbers;
pub(super) use split::{Body, Section, split};
