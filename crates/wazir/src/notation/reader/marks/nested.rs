//! Boards as lists of rows, each a string or a list of marks, and as JSON objects.

use super::fen::read_fen;
use super::grid::{read_grid, read_marks, read_square};
use crate::notation::reader::frame::{Gap, Item, Items, Line};
use crate::notation::reader::meaning::{Rows, one_mark, whole_number};
use crate::{Board, Cell, Error, Result, Square};

/// The keys under which an object may hold its board.
const KEYS: [&str; 7] = ["board", "boards", "grid", "matrix", "map", "cells", "fen"];

/// Reads the lists that stand one after another in a file.
pub fn read_nested(lists: Items, rows: &mut Rows) -> Result<()> {
    let is_row = |(_, item)| matches!(item, Item::List(list) if is_flat(list));
    if lists.iter().nth(1).is_some() && lists.iter().all(is_row) {
        return read_board(lists, rows);
    }
    lists.iter().try_for_each(|(line, item)| read_boards(item, line, rows))
}

/// Whether the list holds squares, and not rows.
fn is_flat(list: Items) -> bool {
    !list.is_object()
        && list.iter().all(|(_, item)| match item {
            Item::List(_) => false,
            Item::Text(text) => text.is_empty() || one_mark(&text).is_some(),
            Item::Word(_) => true,
        })
}

/// Reads a board, or a list of them.
fn read_boards(item: Item, line: u32, rows: &mut Rows) -> Result<()> {
    let Item::List(list) = item else {
        let line = Line { number: line, text: item.atom().unwrap_or_default(), gap: Gap::None };
        return match line.text.contains('/') {
            true => read_fen(line, rows),
            false => Err(line.error("a board must be a list of rows")),
        };
    };
    let is_board = |list: Items| {
        let is_row = |text: &str| !text.is_empty() && one_mark(text).is_none();
        list.is_object()
            || list.iter().all(|(_, item)| {
                matches!(item, Item::List(_)) || matches!(item, Item::Text(text) if is_row(&text))
            })
    };
    match list.first() {
        _ if list.is_object() => read_object(list, rows),
        Some(Item::List(first)) if first.first().is_some() && is_board(first) => {
            list.iter().try_for_each(|(line, item)| read_boards(item, line, rows))
        }
        Some(Item::Word(_)) if list.text.trim().contains([';', '\n']) => read_matrix(list, rows),
        _ => read_board(list, rows),
    }
}

fn read_board(list: Items, rows: &mut Rows) -> Result<()> {
    rows.start_board(std::iter::once(list.text));
    for ((line, row), index) in list.iter().zip(1..) {
        let read = match row {
            Item::Text(marks) => read_marks(&marks, line, rows),
            Item::List(squares) => read_row(squares, rows),
            Item::Word(_) => Err(Error::input("a row must be a string or an array of marks")),
        };
        let place = format_args!("line {line}, row {index}");
        read.and_then(|()| rows.end_row()).map_err(|error| error.at(place))?;
    }
    rows.end_board(list.line, false)
}

fn read_row(squares: Items, rows: &mut Rows) -> Result<()> {
    let bare = squares.text.trim();
    if rows.legend.is_row(bare)
        && !bare.contains(|c: char| c.is_ascii_digit() || "\"',;:".contains(c))
    {
        return read_marks(bare, squares.line, rows);
    }
    squares.iter().try_for_each(|(line, square)| match square.atom() {
        Some(field) => read_square(field, line, rows),
        None => Err(rows.not_one_mark("[…]")),
    })
}

/// MATLAB and Julia end a row with a semicolon or a line.
fn read_matrix(list: Items, rows: &mut Rows) -> Result<()> {
    let lines = list.text.lines().zip(list.line..).flat_map(|(line, number)| {
        line.split(';').map(move |row| Line { number, text: row.trim(), gap: Gap::None })
    });
    let lines: Vec<Line> = lines.filter(|line| !line.text.is_empty()).collect();
    read_grid(&lines, rows)
}

fn read_object(object: Items, rows: &mut Rows) -> Result<()> {
    let blame = |error: Error| error.at(format_args!("line {}", object.line));
    let listed_rows = object.member(&["rows"]).filter(|rows| rows.atom().is_none());
    if let Some(board) = object.member(&KEYS).or(listed_rows) {
        if object.members().nth(1).is_some() {
            rows.notes.add("keys", || "only the board is read from the JSON object".into());
        }
        return read_boards(board, object.line, rows);
    }
    let board = placement(object, rows).map_err(blame)?;
    rows.notes
        .add("placement", || "the JSON object gives a size and a placement, and no holes".into());
    rows.boards.push((board, Vec::new()));
    Ok(())
}

/// The board of one line of our own JSON output.
fn placement(object: Items, rows: &mut Rows) -> Result<Board> {
    let number =
        |item: Item| item.atom().and_then(whole_number).and_then(|n| u32::try_from(n).ok());
    let side = |key| object.member(&[key]).and_then(number);
    let (Some(height), Some(width), Some(Item::List(squares)), None) =
        (side("rows"), side("cols"), object.member(&["placement"]), object.member(&["pieces"]))
    else {
        return Err(Error::input(
            "an object must have the key 'board', or 'rows', 'cols' and a 'placement' of one kind of piece",
        ));
    };
    rows.take_room((height as usize).saturating_mul(width as usize))?;
    let mut board = Board::new(height.into(), width.into());
    for (_, square) in squares.iter() {
        let pair = match square {
            Item::List(pair) => pair.iter().take(3).map(|(_, item)| number(item)).collect(),
            _ => Vec::new(),
        };
        let [Some(row), Some(col)] = pair[..] else {
            return Err(Error::input("a square of the placement must be [row, col]"));
        };
        board.set(Square::new(row, col), Cell::Placed)?;
    }
    Ok(board)
}
