//! Boards that are small enough for the page to show.

use wazir::render::Picture;
use wazir::{Board, Cell, Size, Square};

use crate::failure::{Failure, Result};

/// Rows and columns, if the page can show them.
pub fn sides(size: &Size) -> Result<(u32, u32)> {
    Picture::of_board(&size.clone().into(), &[])?;
    match (u32::try_from(&size.rows), u32::try_from(&size.cols)) {
        (Ok(rows @ 1..), Ok(cols @ 1..)) => Ok((rows, cols)),
        _ => Err(Failure("the page needs at least one row and one column".into())),
    }
}

/// In reading order.
pub fn squares(board: &Board) -> Result<impl Iterator<Item = Square> + use<>> {
    let (rows, cols) = sides(board.size())?;
    Ok((1..=rows).flat_map(move |row| (1..=cols).map(move |col| Square::new(row, col))))
}

/// A board of `size` with `cell` on each square.
pub fn filled(size: Size, cell: impl Fn(Square) -> Option<Cell>) -> Result<Board> {
    let mut board = Board::from(size);
    for square in squares(&board)? {
        board.set(square, cell(square).unwrap_or(Cell::Free))?;
    }
    Ok(board)
}

pub fn has_placed_pieces(board: &Board) -> Result<bool> {
    Ok(squares(board)?.any(|square| board.get(square) == Some(Cell::Placed)))
}
