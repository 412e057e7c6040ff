//! A board with a placement on it, as a board file or as FEN.

use std::fmt::Write;

use crate::{Board, Budget, Cell, Optimum, Result, Square};

/// The marks of the board in reading order, with `@` on `pieces`, and its number of columns.
pub(super) fn marks(board: &Board, pieces: &[Square]) -> Result<(Vec<u8>, usize)> {
    marks_with(board, pieces.iter().map(|&square| (square, '@')))
}

/// As [`marks`], with a letter for each piece.
pub(super) fn marks_with(
    board: &Board,
    pieces: impl Iterator<Item = (Square, char)>,
) -> Result<(Vec<u8>, usize)> {
    let (rows, cols) = board.listed_sides()?;
    let mut marks: Vec<u8> = board.marks().iter().map(|cell| cell.mark() as u8).collect();
    marks.resize(rows * cols, Cell::Free.mark() as u8);
    for (&wall, &clue) in board.rules().clues.iter().filter(|clue| *clue.1 < 10) {
        marks[wall as usize] = b'0' + clue as u8;
    }
    for (piece, letter) in pieces {
        let (row, col) = (piece.row as usize, piece.col as usize);
        if !(1..=rows).contains(&row) || !(1..=cols).contains(&col) {
            return Err(board.off_board(piece));
        }
        marks[(row - 1) * cols + col - 1] = letter as u8;
    }
    Ok((marks, cols.max(1)))
}

/// Fails unless the text of `board`, and a placement on it, fit the limits.
pub fn require_room(board: &Board, budget: &Budget) -> Result<()> {
    let (rows, cols) = board.listed_sides()?;
    budget.require_per_square(rows, cols, 8)
}

/// The board file of `board` with `@` on `pieces`. Each row ends with a line feed.
///
/// Hexagons are staggered, and a blank line parts the layers of a box. For a graph it is one line,
/// with the names of the vertices that hold pieces.
///
/// ```
/// use wazir::{Board, Square};
///
/// assert_eq!(wazir::render::board(&Board::new(2, 2), &[Square::new(1, 2)])?, ".@\n..\n");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn board(board: &Board, pieces: &[Square]) -> Result<String> {
    lettered(board, pieces.iter().map(|&square| (square, '@')))
}

/// As [`board`] for the best placement that is known. The pieces of armies have their [`letters`](super::letters).
pub fn best(optimum: &Optimum, budget: &Budget) -> Result<String> {
    require_room(optimum.problem().board(), budget)?;
    lettered(optimum.problem().board(), with_letters(optimum, budget)?)
}

pub(super) fn with_letters(
    optimum: &Optimum,
    budget: &Budget,
) -> Result<impl Iterator<Item = (Square, char)>> {
    let letters = super::letters(&optimum.problem().kinds());
    let letters = optimum.kinds().into_iter().map(move |kind| letters[kind]);
    Ok(optimum.placement(budget)?.into_iter().zip(letters.chain(std::iter::repeat('@'))))
}

pub(super) fn lettered(
    board: &Board,
    pieces: impl Iterator<Item = (Square, char)>,
) -> Result<String> {
    let (marks, cols) = marks_with(board, pieces)?;
    if board.graph().is_some() {
        let pieces = (1..).zip(&marks).filter(|at| !b".x#".contains(at.1));
        let names = Vec::from_iter(pieces.map(|(vertex, &mark)| {
            match (board.name(Square::new(1, vertex)), mark) {
                (name, b'@') => name,
                (name, letter) => format!("{name}={}", char::from(letter)),
            }
        }));
        return Ok(names.join(" ") + "\n");
    } else if board.form().is_hexagonal() {
        let lines = super::rows::lines(
            board,
            &Vec::from_iter(marks.iter().map(|&mark| char::from(mark))),
            1,
        );
        return Ok(lines.iter().flat_map(|line| [line, "\n"]).collect());
    }
    let layer = usize::try_from(board.span().rows).unwrap_or(usize::MAX);
    let mut text = String::with_capacity(marks.len() + marks.len() / cols);
    for (index, row) in marks.chunks(cols).enumerate() {
        if !board.is_flat() && index > 0 && index % layer == 0 {
            text.push('\n');
        }
        text.push_str(&String::from_utf8_lossy(row));
        text.push('\n');
    }
    Ok(text)
}

/// The first field of a FEN line, with `letter` on `pieces` and on the placed pieces.
/// A wall is `*` and a hole `x`. A board of one row ends with `/`, so that it reads back as FEN.
///
/// ```
/// use wazir::{Board, Square};
///
/// assert_eq!(wazir::render::fen(&Board::new(2, 3), &[Square::new(1, 2)], 'Q')?, "1Q1/3");
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn fen(board: &Board, pieces: &[Square], letter: char) -> Result<String> {
    let (marks, cols) = marks(board, pieces)?;
    let mut text = String::new();
    for row in marks.chunks(cols) {
        for run in row.chunk_by(|&a, &b| a == b'.' && b == b'.') {
            let _infallible = match run[0] {
                b'.' => write!(text, "{}", run.len()),
                b'#' | b'0'..=b'9' => text.write_char('*'),
                b'@' => text.write_char(letter),
                mark => text.write_char(mark.into()),
            };
        }
        text.push('/');
    }
    if marks.len() > cols {
        text.pop();
    }
    Ok(text)
}
