//! What each character of a board file means.

use super::definitions;
use super::fields::{is_invisible, whole_part};
use crate::error::quoted;
use crate::notation::reader::options::{Meaning, Reader, Wording};
use crate::{Cell, Error, Fixed, Piece, Result};

/// The usual marks with the user's laid over them.
pub struct Legend<'a> {
    pub reader: &'a Reader,
    ascii: [Option<Cell>; 256],
    given: Vec<(char, Cell)>,
    pub targets: Vec<char>,
    pub clues: Vec<char>,
    pub defined: Vec<(Fixed, Piece)>,
}

impl<'a> Legend<'a> {
    pub fn new(reader: &'a Reader) -> Result<Self> {
        let mut legend = Self {
            reader,
            ascii: [None; 256],
            given: vec![],
            targets: vec![],
            clues: vec![],
            defined: vec![],
        };
        let mut meanings = Vec::from_iter(reader.marks.given.iter().filter(|m| !is_invisible(m.0)));
        meanings.sort_by_key(|&(mark, _)| mark);
        meanings.dedup();
        if let Some(pair) = meanings.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let mark = quoted(&pair[0].0.to_string());
            return Err(Error::input(format!("the mark {mark} is given two meanings")));
        }
        let mut fixed = Vec::new();
        for (mark, meaning) in &meanings {
            match meaning {
                Meaning::Cell(cell) => legend.given.push((*mark, *cell)),
                Meaning::Target => {
                    legend.targets.push(*mark);
                    legend.given.push((*mark, Cell::Free));
                }
                Meaning::Fixed(piece) => fixed.push((*mark, piece)),
            }
        }
        let is_given = |mark| meanings.iter().any(|given| given.0 == mark);
        for (mark, kind, piece) in definitions::settle(&fixed, is_given)? {
            legend.given.push((mark, Cell::Fixed(kind)));
            legend.defined.push((kind, piece));
        }
        let digits = ('0'..='9').filter(|&digit| reader.has_clues && !is_given(digit));
        legend.clues = digits.collect();
        legend.given.extend(legend.clues.iter().map(|&digit| (digit, Cell::Wall)));
        for mark in 0..128u8 {
            legend.ascii[usize::from(mark)] = legend.given(mark.into()).or(match mark {
                b'.' => Some(Cell::Free),
                b'x' | b'X' | b'*' => Some(Cell::Hole),
                b'#' => Some(Cell::Wall),
                b'@' => Some(Cell::Placed),
                letter => Fixed::from_letter(letter.into()).map(Cell::Fixed),
            });
        }
        for (one, other) in [('0', '1'), ('1', '0')] {
            if let (Some(cell), None) = (legend.given(one), legend.given(other)) {
                let is_free = cell == Cell::Free && !legend.targets.contains(&one);
                legend.ascii[other as usize] = Some(if is_free { Cell::Hole } else { Cell::Free });
            }
        }
        Ok(legend)
    }

    /// The moves of a kind of fixed piece.
    pub fn piece(&self, kind: Fixed) -> Piece {
        let defined = self.defined.iter().find(|defined| defined.0 == kind);
        defined.map_or_else(|| kind.piece(), |defined| defined.1.clone())
    }

    pub fn wording(&self) -> Wording {
        self.reader.wording
    }

    /// The meaning of a byte; none for bytes of longer characters.
    #[inline]
    pub fn byte(&self, byte: u8) -> Option<Cell> {
        self.ascii[usize::from(byte)]
    }

    pub fn given(&self, mark: char) -> Option<Cell> {
        self.given.iter().find(|given| given.0 == mark).map(|given| given.1)
    }

    pub fn has_given(&self) -> bool {
        !self.given.is_empty()
    }

    /// Whether `c` is one of our own marks or of the user's, and so never part of a frame.
    pub fn is_mark(&self, c: char) -> bool {
        if c.is_ascii() { self.byte(c as u8).is_some() } else { self.given(c).is_some() }
    }

    /// The meaning of a mark, or of what chess diagrams write for one.
    pub fn cell(&self, mark: char) -> Option<Cell> {
        match mark {
            _ if self.is_mark(mark) && mark.is_ascii() => self.byte(mark as u8),
            _ if self.is_mark(mark) => self.given(mark),
            '·' | '⭘' | '・' => Some(Cell::Free),
            '♔'..='♟' => self.cell(b"KQRBNPkqrbnp"[mark as usize - '♔' as usize].into()),
            'k' | 'q' | 'r' | 'b' | 'n' => {
                Fixed::from_letter(mark.to_ascii_uppercase()).map(Cell::Fixed)
            }
            _ => None,
        }
    }

    pub fn is_separator(&self, c: char) -> bool {
        (c.is_whitespace() || matches!(c, ',' | ';' | '"')) && !self.is_mark(c)
    }

    pub fn is_bar(&self, c: char) -> bool {
        matches!(c, '|' | '│' | '┃' | '║') && !self.is_mark(c)
    }

    pub fn trim<'t>(&self, line: &'t str) -> &'t str {
        line.trim_matches(|c: char| c.is_whitespace() && !self.is_mark(c))
    }

    /// Spreadsheets write an empty row as its separators.
    pub fn is_blank(&self, line: &str) -> bool {
        line.chars().all(|c| self.is_separator(c))
    }

    /// An underscore in a box draws its floor.
    pub fn is_empty_box(&self, text: &str) -> bool {
        text.chars().all(|c| c.is_whitespace() || c == '_' && !self.is_mark(c))
    }

    /// Whether the line is all marks and separators.
    pub fn is_row(&self, line: &str) -> bool {
        line.chars().all(|c| self.is_separator(c) || self.is_mark(c))
    }

    /// Whether a bar or a label may stand in the line.
    pub fn has_frame(&self, line: &str) -> bool {
        line.contains(|c: char| self.is_bar(c) || c.is_ascii_digit() && !self.is_mark(c))
    }

    pub fn fields<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> + Clone {
        line.split(|c| self.is_separator(c)).filter(|field| !field.is_empty())
    }

    /// The number of squares that the line would have as a row.
    pub fn width(&self, line: &str) -> usize {
        let mut fields = self.fields(line);
        match (fields.next(), fields.count()) {
            (Some(only), 0) if whole_part(only).is_none() => only.chars().count(),
            (first, others) => usize::from(first.is_some()) + others,
        }
    }
}
