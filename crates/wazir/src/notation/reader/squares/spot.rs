//! One square as it is written, before the board's size is known.

use num_traits::ToPrimitive;

use crate::error::quoted;
use crate::notation::parse_square;
use crate::notation::reader::meaning::whole_number;
use crate::notation::reader::options::{Reader, Switch};
use crate::{Error, Result, Size, Square};

/// What people call a square's column.
pub const COLUMN: [&str; 7] = ["col", "cols", "column", "columns", "c", "j", "x"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A row and a column, from the top left.
    Pair(u64, u64),
    /// A file and a rank, from 1 at the bottom left.
    Named(u64, u64),
}

/// A field without the space and the quotes round it.
pub fn bare(field: &str) -> &str {
    field.trim().trim_matches(['"', '\'']).trim()
}

/// Files after `z` are `aa`, `ab` and so on.
pub fn file(letters: &str) -> Option<u64> {
    let is_file =
        (1..=8).contains(&letters.len()) && letters.bytes().all(|b| b.is_ascii_alphabetic());
    is_file.then(|| letters.bytes().fold(0, |file, letter| file * 26 + u64::from(letter & 31)))
}

impl Spot {
    /// Reads `3,4`, `3 4`, `(3, 4)`, `r3c4`, `row 3, col 4` or `d6`.
    pub fn read(text: &str) -> Option<Self> {
        let text = bare(text.trim().trim_end_matches([',', ';']));
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        if !letters.is_empty() && digits.starts_with(|c: char| c.is_ascii_digit()) {
            return match (letters, digits.split_once(['c', 'C'])) {
                ("r" | "R", Some((row, col))) => {
                    Some(Self::Pair(row.parse().ok()?, col.parse().ok()?))
                }
                _ => Some(Self::Named(file(letters)?, digits.parse().ok()?)),
            };
        }
        if letters.len() > 2 {
            return Self::worded(text);
        }
        let inner =
            text.strip_prefix(['(', '[', '|']).and_then(|text| text.strip_suffix([')', ']', '|']));
        let text = inner.unwrap_or(text).trim();
        let (row, col) =
            text.split_once([',', ';', '|']).or_else(|| text.split_once(char::is_whitespace))?;
        Self::pair(row, col)
    }

    fn worded(text: &str) -> Option<Self> {
        let words = text.split([' ', ',', ';', '=', ':']).filter(|word| !word.is_empty());
        let [first, a, second, b] = words.take(5).collect::<Vec<_>>()[..] else { return None };
        let is = |names: &[&str], word: &str| names.contains(&word.to_lowercase().as_str());
        match (
            is(&["row"], first) && is(&COLUMN, second),
            is(&COLUMN, first) && is(&["row"], second),
        ) {
            (true, _) => Self::pair(a, b),
            (_, true) => Self::pair(b, a),
            _ => None,
        }
    }

    pub fn pair(row: &str, col: &str) -> Option<Self> {
        Some(Self::Pair(whole_number(bare(row))?, whole_number(bare(col))?))
    }

    /// The square on a board of `size`.
    pub fn on(self, size: &Size, reader: &Reader) -> Result<Square> {
        let [rows, cols] = [&size.rows, &size.cols].map(|side| side.to_u64().unwrap_or(u64::MAX));
        let shift = u64::from(reader.counts_from_zero);
        let (row, col) = match self {
            Self::Pair(row, col) => (row.saturating_add(shift), col.saturating_add(shift)),
            Self::Named(file, rank) => (rows.saturating_add(1).saturating_sub(rank), file),
        };
        if !(1..=rows).contains(&row) || !(1..=cols).contains(&col) {
            let hint = match self {
                Self::Named(..) => String::new(),
                Self::Pair(..) if reader.counts_from_zero => {
                    "; rows and columns count from 0".into()
                }
                Self::Pair(..) if row.min(col) > 0 => String::new(),
                Self::Pair(..) => {
                    let origin = reader.wording.set(Switch::Origin, 0);
                    format!("; rows and columns count from 1, unless you use {origin}")
                }
            };
            return Err(Error::input(format!(
                "square {} is off the {size} board{hint}",
                self.shown()
            )));
        }
        let square = row.to_u32().zip(col.to_u32()).map(|(row, col)| Square::new(row, col));
        square.ok_or_else(|| {
            Error::limit(format!("square {} lies past row or column {}", self.shown(), u32::MAX))
        })
    }

    pub fn shown(self) -> String {
        quoted(&match self {
            Self::Pair(row, col) => format!("{row},{col}"),
            Self::Named(file, rank) => {
                let rests =
                    std::iter::successors(file.checked_sub(1), |rest| (rest / 26).checked_sub(1));
                let letters =
                    Vec::from_iter(rests.map(|rest| char::from(b'a' + (rest % 26) as u8)));
                format!("{}{rank}", String::from_iter(letters.iter().rev()))
            }
        })
    }
}

impl Reader {
    /// As [`parse_square`], where `row,col` counts from this reader's origin.
    pub fn square(&self, text: &str, size: &Size) -> Result<Square> {
        match Spot::read(text) {
            Some(spot @ Spot::Pair(..)) => spot.on(size, self),
            _ => parse_square(text, size),
        }
    }
}
