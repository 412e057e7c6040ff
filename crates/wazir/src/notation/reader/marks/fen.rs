//! A board as the first field of a FEN line.

use crate::error::quoted;
use crate::notation::reader::boards::{fen_cell, fen_field};
use crate::notation::reader::frame::Line;
use crate::notation::reader::meaning::Rows;
use crate::{Cell, Error, Result};

pub fn read_fen(line: Line, rows: &mut Rows) -> Result<()> {
    let (ranks, bracketed) = fen_field(line.text, rows.legend);
    if !ranks.contains('/') {
        return Err(line.error("this has a '/' as FEN does, but its rows are split by spaces"));
    }
    if !bracketed.is_empty() {
        rows.notes.add("pocket", || left_out(line, bracketed));
    }
    // A board of one row is written with a slash after it.
    let mut ranks = ranks.strip_suffix('/').unwrap_or(ranks).split('/').zip(1..).peekable();
    while let Some((rank, row)) = ranks.next() {
        // Lichess writes the pieces in hand as one more row below a square board.
        let is_extra = ranks.peek().is_none() && rows.height() == rows.width() && rows.height() > 2;
        if is_extra && rank.bytes().all(|b| b"PNBRQpnbrq".contains(&b)) {
            if rank.len() != rows.width() {
                rows.notes.add("pocket", || left_out(line, rank));
                break;
            }
            rows.notes.add("pocket or row", || {
                let rank = quoted(rank);
                format!(
                    "line {}: {rank} is read as row {row}; if it is a pocket, remove it",
                    line.number
                )
            });
        }
        let place = format_args!("line {}, FEN row {row}", line.number);
        read_rank(rank, line.number, rows).map_err(|error| error.at(place))?;
    }
    rows.end_board(line.number, true)
}

fn left_out(line: Line, pocket: &str) -> String {
    format!(
        "line {}: the pocket {} is not on the board, and is left out",
        line.number,
        quoted(pocket)
    )
}

fn read_rank(mut rank: &str, line: u32, rows: &mut Rows) -> Result<()> {
    while let Some(mark) = rank.chars().next() {
        let digits = rank.bytes().take_while(u8::is_ascii_digit).count();
        let (token, rest) = rank.split_at(digits.max(mark.len_utf8()));
        match (mark, fen_cell(mark, rows.legend)) {
            ('0', _) => return Err(Error::input("a run of free squares starts with 0")),
            ('1'..='9', _) => rows.push(Cell::Free, token.parse().unwrap_or(usize::MAX))?,
            // In FEN a star is a wall beyond doubt.
            ('*', Some(cell)) if rows.legend.given(mark).is_none() => rows.push(cell, 1)?,
            (_, Some(cell)) => rows.push_as(mark, cell, line)?,
            // A tilde says that the piece before it was a pawn once.
            ('~', None) if rows.place() > 1 => {}
            ('+', None) => {
                return Err(Error::input(
                    "'+' promotes a shogi piece; give that piece a letter of its own",
                ));
            }
            (_, None) => return Err(rows.unknown(mark)),
        }
        rank = rest;
    }
    rows.end_row()
}
