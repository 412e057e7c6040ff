//! Boards, pieces and arguments as text, and as pictures.

mod board;
mod explanation;
mod groups;
mod letters;
mod picture;
mod piece;
mod puzzles;
mod rows;

pub use board::{best, board, fen, require_room};
pub use explanation::explanation;
pub use letters::letters;
pub use picture::{Layers, Picture};
pub use piece::moves;
