//! Finds the squares of a list, and the numbers and words above them.

use super::columns::{Columns, fields};
use super::spot::Spot;
use crate::error::quoted;
use crate::notation::reader::frame::{self, Item, Items, Line, OPENERS, closing, offset};
use crate::notation::reader::meaning::{Legend, whole_number};
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::Reader;
use crate::{Error, Result};

/// What numerical programs write for a missing number.
const MISSING: [&str; 7] = ["nan", "na", "n/a", "null", "none", "inf", "infinity"];

/// A square, and its line.
pub type Entry = (Spot, u32);

#[derive(Default)]
pub struct Entries {
    pub spots: Vec<Entry>,
    /// The numbers above the squares, and their first line.
    pub header: (Vec<u64>, u32),
    /// Whether the first line is two bare numbers, as a header is.
    pub starts_bare: bool,
    pub notes: Notes,
    columns: Option<Columns>,
    /// The word before the first list, which all others must share.
    name: Option<String>,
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
        if entries.columns.is_some_and(|columns| columns.are_axes) {
            entries.note_axes();
        }
        Ok(entries)
    }

    /// Reads the line that starts `rest`, and returns how much of `rest` it has used.
    fn take(&mut self, line: Line, rest: &str, has_header: bool) -> Result<usize> {
        let (text, comment) = split_comment(line.text);
        let text = text.strip_prefix("- ").or(text.strip_prefix("* ")).unwrap_or(text);
        let is_above = self.spots.is_empty();
        if is_above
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
        let listed = text
            .find(OPENERS)
            .map(|at| self.take_lists(line, text, &rest[offset(rest, text)..], at));
        match listed {
            Some(Ok(length)) => Ok(offset(rest, text) + length),
            _ if is_above && self.spots.is_empty() && is_title(text) => {
                self.name = None;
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

    /// Reads lists such as `holes = [[1, 2]]` or `block(1,2).`; the first opens at `at` in `text`,
    /// which starts `rest`. Returns where they end.
    fn take_lists(&mut self, line: Line, text: &str, rest: &str, at: usize) -> Result<usize> {
        let length =
            closing(&rest[at..]).ok_or_else(|| line.error("a bracket or a quote never closes"))?;
        let after = rest[at + length..].lines().next().unwrap_or("");
        let end =
            at + length + split_comment(after).0.len() + (after.len() - after.trim_start().len());
        let name = text[..at].trim();
        if *self.name.get_or_insert_with(|| name.into()) != name {
            return Err(
                line.error("this list has another name than the one above; keep one of them")
            );
        }
        if name.contains(|c: char| c.is_ascii_digit()) && !name.ends_with(['=', ':']) {
            return Err(no_square(text, line.number));
        }
        for (number, item) in (Items { text: &rest[at..end], line: line.number }).iter() {
            if !item.atom().is_some_and(|word| word == "." || word == name) {
                self.take_item(item, number)?;
            }
        }
        Ok(end)
    }

    fn take_item(&mut self, item: Item, line: u32) -> Result<()> {
        let Item::List(list) = item else {
            let text = item.atom().unwrap_or_default();
            // NumPy prints `array([…], dtype=int32)`.
            if !text.starts_with("dtype=") {
                self.spots.push((Spot::read(text).ok_or_else(|| no_square(text, line))?, line));
            }
            return Ok(());
        };
        if list.is_object() {
            return self.take_object(list);
        }
        let atoms =
            Vec::from_iter(list.iter().take(3).map(|(_, item)| item.atom().map(String::from)));
        match &atoms[..] {
            [Some(first), rest @ ..] if Spot::read(first).is_none() => {
                let spot = if let [Some(col)] = rest { Spot::pair(first, col) } else { None };
                self.spots.push((spot.ok_or_else(|| no_square(list.text.trim(), line))?, line));
                Ok(())
            }
            _ => list.iter().try_for_each(|(line, item)| self.take_item(item, line)),
        }
    }

    /// An object is a square, or holds one list of them.
    fn take_object(&mut self, object: Items) -> Result<()> {
        let atom = |(key, value): (String, Item)| Some((key, value.atom()?.to_owned()));
        if let Some((spot, are_axes)) =
            Columns::of_members(&Vec::from_iter(object.members().filter_map(atom)))
        {
            self.spots.push((spot, object.line));
            if are_axes {
                self.note_axes();
            }
            return Ok(());
        }
        let mut lists =
            object.members().filter(|(key, value)| value.atom().is_none() && key != "size");
        match (lists.next(), lists.next()) {
            (Some((_, list)), None) => self.take_item(list, object.line),
            _ => Err(Error::input(format!(
                "line {}: an object must have whole numbers for 'row' and 'col', or one list of squares",
                object.line
            ))),
        }
    }

    fn note_axes(&mut self) {
        self.notes.add("axes", || "x is read as the column, and y as the row from the top".into());
    }
}

/// The line before its comment, and the comment. `#N/A,2` is a spreadsheet's error, and no comment.
fn split_comment(line: &str) -> (&str, &str) {
    let is_error = |at: &usize| {
        let word = line[at + 1..].split([',', ';', '\t']).next().unwrap_or("");
        word == "N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase)
    };
    let is_outside = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    let starts = [
        line.find('#').filter(|at| !is_error(at)),
        line.find("//"),
        line.find(['%', '$']).filter(|&at| at == 0),
    ];
    let (text, comment) =
        line.split_at(starts.into_iter().flatten().filter(is_outside).min().unwrap_or(line.len()));
    (text.trim(), comment.trim_start_matches(['#', '/', '%', '$', ' ']))
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    fields(text).into_iter().map(whole_number).collect()
}

/// Whether the line holds a word, and is not a square with a damaged field.
fn is_title(text: &str) -> bool {
    let fields = fields(text);
    let has_word =
        text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some());
    let is_missing = |field: &&str| MISSING.contains(&field.to_lowercase().as_str());
    let is_data = |field: &&str| whole_number(field).is_some() || Spot::read(field).is_some();
    let is_delimited = text.contains([',', ';', '\t', '|']);
    let is_list = text.contains("[[")
        || text.starts_with('{')
        || text.ends_with(['[', '{'])
        || text.contains("[(");
    let is_damaged = fields.iter().any(is_missing) || is_delimited && fields.iter().any(is_data);
    has_word && !is_list && !is_damaged
}

fn no_square(text: &str, line: u32) -> Error {
    Error::input(format!(
        "line {line}: {} is no square; write row,col in whole numbers as in 3,4, or a name such as a1",
        quoted(text)
    ))
}
