//! From text to the vocabulary: sizes, squares, pieces, board files and square lists.

mod army;
mod betza;
mod catalogue;
mod directions;
mod graph;
mod memory;
mod numbers;
mod piece;
mod reader;
mod sizes;
mod squares;
#[cfg(test)]
mod tests;

pub use catalogue::{Named, catalogue};
pub use graph::read_graph;
pub use memory::parse_memory;
pub use numbers::parse_number;
pub use piece::piece_note;
pub use reader::{
    BoardFile, Marks, Overlay, Reader, SquareList, Switch, decode, letters_as_attempt,
};
pub use sizes::{Boxes, Sizes};
pub use squares::{parse_coordinates, parse_square};
