//! A list of squares, and how it applies to a board of some size.

use super::entries::{Entries, Entry};
use super::spot::Spot;
use crate::notation::reader::options::{Reader, Switch};
use crate::{Board, Cell, Error, Result, Size, Square};

/// The squares of a file. [`Reader::squares`] makes it.
///
/// Names such as `a1` count from the bottom, and a header is known by the size that it gives, so
/// the squares are settled only when the board is.
#[derive(Clone, Debug)]
pub struct SquareList {
    reader: Reader,
    spots: Vec<Entry>,
    /// The size in the header, and its line.
    size: Option<(Size, u32)>,
    /// Whether the first square could be a header by its form.
    starts_bare: bool,
    notes: Vec<String>,
}

impl Reader {
    /// The squares of a file, which may be none.
    pub fn squares(&self, bytes: &[u8]) -> Result<SquareList> {
        let Entries { spots, header: (header, line), size: stated, starts_bare, mut notes, .. } =
            Entries::read(bytes, self)?;
        let blame = |cause: String| Error::input(format!("line {line}: {cause}"));
        let size = match header[..] {
            [] | [_] if self.has_header && stated.is_none() => {
                let switch = self.wording.name(Switch::Header);
                let cause = "the list must start with the size and the number of squares";
                return Err(Error::input(format!("with {switch}, {cause}")));
            }
            [side] if side != spots.len() as u64 && stated.is_none() => {
                let count = spots.len();
                notes.add("side", || {
                    format!(
                        "line {line} is taken for the board's side, since {count} squares follow"
                    )
                });
                Some((Size::new(side, side), line))
            }
            [.., count] if count != spots.len() as u64 => {
                return Err(blame(format!(
                    "this is read as a header that announces {count} squares, but {} follow",
                    spots.len()
                )));
            }
            [side, _] => Some((Size::new(side, side), line)),
            [rows, cols, _] => Some((Size::new(rows, cols), line)),
            _ => stated,
        };
        let starts_bare = starts_bare && header.is_empty() && size.is_none();
        Ok(SquareList { reader: self.clone(), spots, size, starts_bare, notes: notes.into_vec() })
    }
}

impl SquareList {
    /// The board's size, if the list has a header that gives it.
    pub fn size(&self) -> Option<&Size> {
        self.size.as_ref().map(|(size, _)| size)
    }

    /// The squares on a board of `size`, and remarks on how they were read.
    pub fn on(&self, size: &Size) -> Result<(Vec<Square>, Vec<String>)> {
        let (spots, notes) = self.spots_on(size)?;
        let square = |&(spot, line): &Entry| spot.on(size, &self.reader).map_err(|e| at(e, line));
        Ok((spots.iter().map(square).collect::<Result<_>>()?, notes))
    }

    /// Puts `cell` on each square, which must be free or hold the same. Returns the remarks.
    pub fn mark(&self, board: &mut Board, cell: Cell) -> Result<Vec<String>> {
        let (spots, notes) = self.spots_on(board.size())?;
        for &(spot, line) in spots {
            let square = spot.on(board.size(), &self.reader);
            square.and_then(|square| board.mark(square, cell)).map_err(|error| at(error, line))?;
        }
        Ok(notes)
    }

    fn spots_on(&self, size: &Size) -> Result<(&[Entry], Vec<String>)> {
        if let Some((stated, line)) = self.size.as_ref().filter(|(stated, _)| stated != size) {
            let count = self.spots.len();
            let cause = format!(
                "this header gives the size {stated}, but the board is {size}; {count} squares follow it"
            );
            return Err(at(Error::input(cause), *line));
        }
        let (mut spots, mut notes) = (&self.spots[..], self.notes.clone());
        if let [(first @ Spot::Pair(a, b), line), rest @ ..] = spots
            && self.starts_bare
        {
            let (wording, place) =
                (self.reader.wording, format!("line {line}, {},", first.shown()));
            let is_header = *b == rest.len() as u64 && *size == Size::new(*a, *a);
            let is_size = *size == Size::new(*a, *b);
            if (is_header || is_size) && first.on(size, &self.reader).is_err() {
                spots = rest;
                notes.push(format!("{place} is off the board, and is taken for a header"));
            } else if is_header {
                let switch = wording.name(Switch::Header);
                notes.push(format!("{place} is read as a square; if it is the size and the number of squares, use {switch}"));
            } else if (*a, *b) == (0, 1) && !rest.is_empty() {
                let doubt =
                    format!("{place} is read as a square; if it names the columns, remove it");
                first.on(size, &self.reader).map_err(|e| Error::input(format!("{doubt}: {e}")))?;
                notes.push(doubt);
            } else if is_size && !rest.is_empty() {
                let switch = wording.name(Switch::Header);
                notes.push(format!(
                    "{place} is read as a square; if it is the size, remove it, or add the number of squares and use {switch}"
                ));
            }
        }
        if spots.is_empty() {
            notes.push("the list has no squares".into());
        }
        Ok((spots, notes))
    }
}

fn at(error: Error, line: u32) -> Error {
    error.at(format_args!("line {line}"))
}
