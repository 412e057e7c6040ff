//! Boards, pieces and arguments as text, and as pictures.

mod board;
mod explanation;
mod groups;
mod picture;
mod piece;
mod rows;

pub use board::{board, fen, require_room};
pub use explanation::explanation;
pub use picture::{Layers, Picture};
pub use piece::moves;
