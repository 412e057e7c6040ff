//! A placement as text, in each of the formats of `list`.

use wazir::count::Placement;
use wazir::{Board, Piece, render};

use crate::failure::Result;
use crate::output::{JsonLine, colour, note, stdout};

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

/// The letters that board files know, and their pieces.
const LETTERS: [(char, &str); 14] = [
    ('K', "K"),
    ('Q', "Q"),
    ('R', "R"),
    ('B', "B"),
    ('N', "N"),
    ('P', "pawn"),
    ('W', "W"),
    ('F', "F"),
    ('D', "D"),
    ('A', "A"),
    ('H', "H"),
    ('C', "C"),
    ('Z', "Z"),
    ('G', "G"),
];
/// For the other kinds of an army, of which there may be 24.
const SPARE_LETTERS: &str = "EIMOSTUVYeimostuvy!$%&+=";

pub struct Printer {
    format: Format,
    /// The letter and the name of each kind.
    kinds: Vec<(char, String)>,
    is_army: bool,
    has_printed: bool,
}

fn letter(piece: &Piece) -> Option<char> {
    let is_it = |(_, text): &(char, &str)| {
        text.parse().is_ok_and(|known: Piece| known.name() == piece.name())
    };
    LETTERS.into_iter().find(is_it).map(|(letter, _)| letter)
}

impl Printer {
    pub fn new(format: Format, pieces: &[&Piece], is_army: bool) -> Self {
        let mut spare = SPARE_LETTERS.chars();
        let kind = |piece: &Piece| {
            let name = piece.name().map_or_else(|| piece.to_string(), String::from);
            let letter = letter(piece).unwrap_or_else(|| {
                let letter = spare.next().filter(|_| is_army).unwrap_or('@');
                if is_army && format != Format::Json {
                    note(format_args!("{letter} stands for the {}", piece.noun(false)));
                }
                letter
            });
            (letter, name)
        };
        let kinds = pieces.iter().copied().map(kind).collect();
        Self { format, kinds, is_army, has_printed: false }
    }

    pub fn print(&mut self, board: &Board, placement: &Placement) -> Result {
        let squares = placement.squares();
        let kinds = placement.kinds().iter().map(|&kind| &self.kinds[kind]);
        let mut letters = kinds.clone().map(|&(letter, _)| letter);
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
                for (index, (square, (letter, _))) in squares.iter().zip(kinds).enumerate() {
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
                let line = JsonLine::of_board(board).placement(board, squares);
                let names = || kinds.map(|(_, name)| name.as_str()).collect::<serde_json::Value>();
                if self.is_army { line.raw("pieces", names()) } else { line }.print()
            }
        }
    }
}
