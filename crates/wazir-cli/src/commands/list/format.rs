//! A placement as text, in each of the formats of `list`.

use wazir::count::{Placement, Query};
use wazir::{Piece, render};

use crate::failure::Result;
use crate::output::{JsonLine, colour, is_known, note_letters, stdout};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Board files, with a blank line between them
    #[value(alias = "boards")]
    Board,
    /// The first field of a FEN line
    Fen,
    /// The squares as row,col on one line
    Squares,
    /// A JSON object a line
    Json,
}

pub struct Printer {
    format: Format,
    letters: Vec<char>,
    is_army: bool,
    has_printed: bool,
}

impl Printer {
    pub fn new(format: Format, pieces: &[&Piece], is_army: bool) -> Self {
        let mut letters = render::letters(pieces);
        if !is_army && !is_known(letters[0]) {
            letters[0] = '@';
        } else if is_army && format != Format::Json {
            note_letters(pieces);
        }
        Self { format, letters, is_army, has_printed: false }
    }

    pub fn print(&mut self, query: &Query, placement: &Placement) -> Result {
        let (board, squares) = (query.board(), placement.squares());
        let kinds = placement.kinds().iter().map(|&kind| self.letters[kind]);
        let mut letters = kinds.clone();
        let mut lettered = |text: String| -> String {
            let mark = |mark| if mark == '@' { letters.next().unwrap_or(mark) } else { mark };
            text.chars().map(mark).collect()
        };
        let is_first = !std::mem::replace(&mut self.has_printed, true);
        let is_flat = board.graph().is_none() && board.form().dimensions() == 2;
        match self.format {
            Format::Board => {
                let text = render::board(board, squares)?;
                let text = colour::board(board, if self.is_army { lettered(text) } else { text });
                let gap = match board.form().dimensions() {
                    _ if is_first || board.graph().is_some() => "",
                    2 => "\n",
                    _ => "\n\n",
                };
                stdout::answer(|out| write!(out, "{gap}{text}"))
            }
            Format::Fen => stdout::line(lettered(render::fen(board, squares, '@')?)),
            Format::Squares => stdout::answer(|out| {
                for (index, (square, letter)) in squares.iter().zip(kinds).enumerate() {
                    let space = if index == 0 { "" } else { " " };
                    match (self.is_army, is_flat) {
                        (true, _) => write!(out, "{space}{letter}{}", board.name(*square))?,
                        (false, true) => write!(out, "{space}{square}")?,
                        (false, false) => write!(out, "{space}{}", board.name(*square))?,
                    }
                }
                writeln!(out)
            }),
            Format::Json => {
                let line = JsonLine::of_board(board).squares("placement", board, squares);

                if self.is_army { line.kinds(&query.kinds(), placement.kinds()) } else { line }
                    .print()
            }
        }
    }
}
