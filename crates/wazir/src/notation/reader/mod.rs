//! The one reader of board files and square lists.
//!
//! A file passes through four steps, each of which is a folder:
//!
//! | Step | Job |
//! | --- | --- |
//! | `frame` | Decodes the text, and strips fences, rules, borders, labels and brackets. |
//! | `boards` | Splits the lines into boards, each with its titles and its size line. |
//! | `marks` | Splits a grid, a FEN line or a nested list into marks. |
//! | `meaning` | Gives the marks their meaning, and notes where they may have had another. |
//!
//! `squares` reads lists from the same frame, and `overlay` grids of weights and regions.
//! No step takes a character for a frame or a
//! separator when the user has given it a meaning, and no line is dropped that could be a row.

mod board_file;
mod boards;
mod cells;
mod frame;
mod marks;
mod meaning;
mod notes;
mod options;
mod overlay;
mod squares;
#[cfg(test)]
mod tests;

pub use board_file::BoardFile;
pub use frame::decode;
pub use meaning::letters_as_attempt;
pub use options::{Marks, Reader, Switch};
pub use overlay::Overlay;
pub use squares::SquareList;
