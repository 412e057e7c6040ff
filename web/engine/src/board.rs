//! Boards that are small enough for the page to show.

use wazir::notation::{Marks, Reader};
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
pub fn squares(board: &Board) -> Result<impl DoubleEndedIterator<Item = Square> + use<>> {
    let (rows, cols) = sides(board.size())?;
    Ok((1..=rows).flat_map(move |row| (1..=cols).map(move |col| Square::new(row, col))))
}

/// Adds definitions such as `A=archbishop, C=chancellor`. They are split before each `X=`, since a
/// piece may itself hold commas and spaces.
pub fn with_fixed(marks: Marks, text: &str) -> Result<Marks> {
    let letter = |(at, _)| text[..at].trim_end().char_indices().last().map(|(start, _)| start);
    let mut cuts = vec![0];
    cuts.extend(text.match_indices('=').skip(1).filter_map(letter).chain([text.len()]));
    let definitions = cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]);
    let definitions = definitions.map(|text| text.trim().trim_end_matches([',', ';']));
    Ok(definitions.filter(|text| !text.is_empty()).try_fold(marks, Marks::with_fixed)?)
}

/// The board that the library wrote as `text`, with the definitions of its own letters.
pub fn parse(text: &str, fixed: &str) -> Result<Board> {
    let reader = Reader::default().with_marks(with_fixed(Marks::default(), fixed)?);
    Ok(reader.with_riders(true).board(text.as_bytes())?.board)
}

/// A board of these sides, each of whose squares is as on the first of `boards` that has it.
pub fn overlay(rows: u32, cols: u32, boards: [&Board; 2]) -> Result<Board> {
    let cell = |square| boards.iter().find_map(|board| board.get(square)).unwrap_or(Cell::Free);
    // Only the reader can give a letter its own moves, so the board goes through text.
    let line = |row| (1..=cols).map(move |col| cell(Square::new(row, col)).mark()).chain(['\n']);
    let text: String = (1..=rows).flat_map(line).collect();
    let mut board = parse(&text, &boards.map(Board::definitions).concat().join(";"))?;
    for square in squares(&board)? {
        let clue = boards
            .iter()
            .find(|board| board.get(square).is_some())
            .and_then(|board| board.clue(square));
        clue.into_iter().try_for_each(|pieces| board.set_clue(square, pieces))?;
    }
    Ok(board)
}

pub fn without_placed_pieces(mut board: Board) -> Result<Board> {
    // Each step looks for a mark that is left, from the top.
    for square in squares(&board)?.rev() {
        if board.get(square) == Some(Cell::Placed) {
            board.set(square, Cell::Free)?;
        }
    }
    Ok(board)
}

pub fn has_placed_pieces(board: &Board) -> Result<bool> {
    Ok(squares(board)?.any(|square| board.get(square) == Some(Cell::Placed)))
}
