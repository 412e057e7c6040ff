//! Finds the squares of a list, and the numbers and words above them.

use super::columns::{Columns, fields};
use super::spot::Spot;
use super::words::{is_size_label, is_title, split_comment, split_label, without_bullet};
use crate::error::quoted;
use crate::notation::reader::frame::{self, Line, OPENERS, offset};
use crate::notation::reader::meaning::{Legend, whole_number};
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::{Reader, Switch};
use crate::{Error, Result, Size};

/// A square, and its line.
pub type Entry = (Spot, u32);

#[derive(Default)]
pub struct Entries {
    pub spots: Vec<Entry>,
    /// The numbers above the squares, and their first line.
    pub header: (Vec<u64>, u32),
    /// A size such as `5x6` above the squares, and its line.
    pub size: Option<(Size, u32)>,
    /// Whether the first line is two bare numbers, as a header is.
    pub starts_bare: bool,
    pub notes: Notes,
    columns: Option<Columns>,
    /// The word before the first list, which all others must share.
    pub name: Option<String>,
    /// Why the first title that has a digit is no square, for a file that has nothing else.
    doubt: Option<Error>,
}

impl Entries {
    pub fn read(bytes: &[u8], reader: &Reader) -> Result<Self> {
        let mut entries = Self::default();
        let unmarked = Reader { marks: Default::default(), ..reader.clone() };
        let legend = Legend::new(&unmarked)?;
        let text = frame::text(bytes, &legend, &mut entries.notes)?;
        let mut end = 0;
        for line in frame::lines(&text, &legend, &mut entries.notes) {
            let start = offset(&text, line.text);
            if start >= end {
                end = start + entries.take(line, &text[start..], reader.has_header)?;
            }
        }
        let is_empty = entries.spots.is_empty() && entries.header.0.is_empty();
        if let Some(doubt) = entries.doubt.take().filter(|_| is_empty && entries.columns.is_none())
        {
            return Err(doubt);
        }
        if let [_, .., (Spot::Pair(0, 0), line)] = entries.spots[..]
            && !reader.counts_from_zero
            && entries.header.0.last() != Some(&(entries.spots.len() as u64))
        {
            entries.spots.pop();
            entries.notes.add("end", || {
                let origin = reader.wording.set(Switch::Origin, 0);
                format!(
                    "line {line}, '0,0', is taken to end the list; if it is a square, use {origin}"
                )
            });
        }
        if entries.columns.is_some_and(|columns| columns.are_axes) {
            entries.note_axes();
        }
        Ok(entries)
    }

    /// Reads the line that starts `rest`, and returns how much of `rest` it has used.
    fn take(&mut self, line: Line, rest: &str, has_header: bool) -> Result<usize> {
        let (text, comment) = split_comment(line.text);
        let text = without_bullet(text);
        let is_above = self.spots.is_empty();
        if is_above
            && text.contains(['x', 'X', '×'])
            && let Ok(size) = text.parse()
        {
            self.size = Some((size, line.number));
            return Ok(0);
        }
        let is_end = || fields(text).iter().all(|field| *field == "-1") && rest.trim() == text;
        if !is_above && text.starts_with('-') && is_end() {
            return Ok(0);
        }
        if is_above && is_size_label(text) {
            self.notes.title(line.number, text);
            return Ok(0);
        }
        if is_above
            && Spot::read(text).is_none()
            && let Some(columns) = Columns::named(if text.is_empty() { comment } else { text })
                .filter(|_| !text.contains(['{', '[']))
        {
            self.columns = Some(columns);
            return Ok(0);
        }
        if !text.contains(|c: char| c.is_alphanumeric() || OPENERS.contains(&c))
            || self.take_header(text, line.number, has_header)
        {
            return Ok(0);
        }
        let one = match self.columns {
            Some(columns) => columns.spot(text, self.spots.len()),
            None => Spot::read(text),
        };
        if let Some(spots) = one.map(|spot| vec![spot]).or_else(|| self.several(text)) {
            self.starts_bare |= is_above
                && spots.len() == 1
                && self.columns.is_none()
                && !text.starts_with(OPENERS);
            self.spots.extend(spots.into_iter().map(|spot| (spot, line.number)));
            return Ok(0);
        }
        if let Some((label, squares)) = split_label(text).filter(|_| !text.contains(OPENERS))
            && let Some(spots) = Spot::read(squares).map(|one| vec![one]).or(self.several(squares))
            && !spots.is_empty()
        {
            self.confirm_name(label, line)?;
            self.notes.add("label", || {
                format!("line {}: what follows {} is read as squares", line.number, quoted(label))
            });
            self.spots.extend(spots.into_iter().map(|spot| (spot, line.number)));
            return Ok(0);
        }
        let listed = text
            .find(OPENERS)
            .map(|at| self.take_lists(line, text, &rest[offset(rest, text)..], at));
        match listed {
            Some(Ok(length)) => Ok(offset(rest, text) + length),
            _ if is_above && self.spots.is_empty() && is_title(text) => {
                self.name = None;
                if text.contains(|c: char| c.is_ascii_digit()) {
                    self.doubt.get_or_insert_with(|| no_square(text, line.number));
                }
                if fields(text).len() == 2 && text.contains([',', ';', '\t', '|']) {
                    self.notes.add("unknown columns", || {
                        "two numbers are read as the row and then the column; for the other \
                         order, name them col,row"
                            .into()
                    });
                }
                self.notes.title(line.number, text);
                Ok(0)
            }
            Some(Err(error)) => Err(error),
            None => Err(no_square(text, line.number)),
        }
    }

    /// Takes numbers that can't be a square, or that are known to be a header.
    fn take_header(&mut self, text: &str, line: u32, has_header: bool) -> bool {
        if self.spots.len() > 1 || self.columns.is_some() && !has_header {
            return false;
        }
        let Some(numbers) = numbers(text) else { return false };
        let (header, first_line) = &mut self.header;
        match (&self.spots[..], numbers.len()) {
            // The number of squares stands on a line of its own, below the size.
            (&[(Spot::Pair(rows, cols), above)], 1) if header.is_empty() && self.starts_bare => {
                (*header, *first_line, self.starts_bare) = (vec![rows, cols], above, false);
                self.spots.clear();
            }
            ([], 1) if header.len() < 3 => {}
            ([], 3) if header.is_empty() => {}
            ([], 2) if header.is_empty() && has_header => {}
            _ => return false,
        }
        if header.is_empty() {
            *first_line = line;
        }
        header.extend(numbers);
        true
    }

    /// The squares of `1,2 3,4` or `a1, b2`; and of `1 2 3 4`, where a header confirms their number.
    fn several(&self, text: &str) -> Option<Vec<Spot>> {
        if self.columns.is_some() {
            return None;
        }
        let split = |at: &[char]| {
            let parts = text.split(at).filter(|part| !part.trim().is_empty());
            parts.map(Spot::read).collect::<Option<Vec<_>>>()
        };
        let pairs = || {
            let numbers =
                numbers(text).filter(|all| all.len() % 2 == 0 && !self.header.0.is_empty())?;
            Some(numbers.chunks(2).map(|pair| Spot::Pair(pair[0], pair[1])).collect())
        };
        split(&[' ', '\t']).or_else(|| split(&[';'])).or_else(|| split(&[','])).or_else(pairs)
    }

    pub fn note_axes(&mut self) {
        self.notes.add("axes", || "x is read as the column, and y as the row from the top".into());
    }
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    fields(text).into_iter().map(whole_number).collect()
}

pub fn no_square(text: &str, line: u32) -> Error {
    Error::input(format!(
        "line {line}: {} is no square; write row,col in whole numbers as in 3,4, or a name such as a1",
        quoted(text)
    ))
}
