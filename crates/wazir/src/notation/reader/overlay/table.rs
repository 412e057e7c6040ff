//! Finds the rows of a grid of numbers or labels, and splits each into its fields.

use std::borrow::Cow;

use super::Kind;
use crate::notation::reader::Switch;
use crate::notation::reader::frame::{self, Item, Items, closing, offset, opening};
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;
use crate::{Error, Result};

/// The keys under which an object may hold its grid.
const KEYS: [&str; 6] = ["grid", "board", "matrix", "map", "cells", "layout"];
const REGION_KEYS: [&str; 6] =
    ["regions", "colorregions", "colors", "colours", "areas", "regiongrid"];

pub(super) struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// Whether each character of a row is a field.
    is_packed: bool,
    /// Whether each row starts with its number.
    is_indexed: bool,
}

pub(super) struct Row<'a> {
    pub line: u32,
    body: Body<'a>,
}

enum Body<'a> {
    Text(Cow<'a, str>),
    List(Items<'a>),
}

impl Row<'_> {
    /// Tabs, semicolons, bars or commas split a row, whichever of them comes first here, or else spaces.
    fn fields(&self) -> Box<dyn Iterator<Item = Cow<'_, str>> + '_> {
        let text = match &self.body {
            Body::Text(text) => {
                text.trim_matches(['|', '│']).trim_end_matches([',', ';', '\t', ' '])
            }
            Body::List(items) => {
                return Box::new(items.iter().map(|(_, item)| match item {
                    Item::Text(text) => text,
                    Item::Word(word) => word.into(),
                    // A colour may be a list of its red, green and blue.
                    Item::List(list) => list.text.replace(char::is_whitespace, "").into(),
                }));
            }
        };
        let bare = |field| Cow::Borrowed(str::trim(field).trim_matches(['"', '\'']));
        match ['\t', ';', '|', '│', ','].into_iter().find(|&sign| text.contains(sign)) {
            Some(sign) => Box::new(text.split(sign).map(bare)),
            None if text.contains(['"', '\'']) || !text.is_ascii() => {
                Box::new(text.split_whitespace().map(bare))
            }
            None => Box::new(text.split_ascii_whitespace().map(Cow::Borrowed)),
        }
    }

    /// The row, if it is text that nothing splits.
    fn word(&self) -> Option<Cow<'_, str>> {
        let mut fields = self.fields();
        fields.next().filter(|_| matches!(self.body, Body::Text(_)) && fields.next().is_none())
    }

    fn numbers(&self) -> Option<Vec<usize>> {
        let numbers =
            |field: Cow<str>| Vec::from_iter(field.split(['x', 'X']).map(|side| side.parse().ok()));
        self.fields().flat_map(numbers).collect()
    }
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str, kind: Kind, legend: &'a Legend, notes: &mut Notes) -> Result<Self> {
        let lines = Vec::from_iter(frame::lines(text, legend, notes));
        let list = lines
            .iter()
            .take(3)
            .find_map(|line| Some((line, offset(text, line.text) + opening(line.text)?)));
        let rows = match list {
            Some((line, start)) => {
                closing(&text[start..]).ok_or_else(|| line.error("this list is never closed"))?;
                listed(Items { text: &text[start..], line: line.number }, kind)?
            }
            None => lines
                .iter()
                .map(|line| Row { line: line.number, body: Body::Text(line.text.into()) })
                .collect(),
        };
        let mut table = Self { rows, is_packed: false, is_indexed: false };
        let Some(last) = table.rows.last() else { return Ok(table) };
        if let Some(word) = last.word() {
            let is_as_long = |row: &Row| row.word().is_some_and(|other| other.len() == word.len());
            let are_digits =
                word.len() > 1 && table.rows.len() > 1 && table.rows[1..].iter().all(is_as_long);
            table.is_packed = kind == Kind::Regions
                || are_digits && word.bytes().all(|byte| byte.is_ascii_digit());
        }
        if list.is_none() {
            if let Some(line) = lines.iter().find(|line| line.text.ends_with([',', ';'])) {
                notes.add("empty end", || {
                    format!(
                        "line {} ends with an empty field, which is not read as a square",
                        line.number
                    )
                });
            }
            table.drop_heading(kind, legend, notes)?;
        }
        if table.is_packed && kind == Kind::Weights {
            notes.add("digits", || {
                "each digit is read as a weight; for one column, give a size line".into()
            });
        } else if table.rows.len() == 1 && list.is_some() && text.matches(['[', '(']).count() == 1 {
            notes.add("flat", || "the list is read as one row".into());
        }
        Ok(table)
    }

    pub fn for_each_field(
        &self,
        row: &Row,
        mut visit: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        match row.word().filter(|_| self.is_packed) {
            Some(word) => word.chars().try_for_each(|mark| visit(mark.encode_utf8(&mut [0; 4]))),
            None => row.fields().skip(self.is_indexed.into()).try_for_each(|field| visit(&field)),
        }
    }

    fn width(&self, row: &Row) -> usize {
        row.word()
            .filter(|_| self.is_packed)
            .map_or_else(|| row.fields().count(), |word| word.chars().count())
    }

    /// Whether the first column counts off the rows, below an empty corner.
    fn has_index(&self) -> bool {
        let mut column = self.rows.iter().map(|row| row.fields().next().unwrap_or_default());
        let is_empty = column.next().is_some_and(|corner| corner.is_empty());
        let numbers = Vec::from_iter(column.map(|label| label.parse().ok()));
        is_empty
            && [0, 1]
                .into_iter()
                .any(|first| (first..).map(Some).take(numbers.len()).eq(numbers.iter().copied()))
    }

    /// Drops titles, a line that gives the size, and the labels of a data frame.
    fn drop_heading(&mut self, kind: Kind, legend: &Legend, notes: &mut Notes) -> Result<()> {
        while let [first, .., last] = &self.rows[..] {
            let (line, height, width) = (first.line, self.rows.len() - 1, self.width(last));
            let (could_be_row, numbers) = (self.width(first) == width, first.numbers());
            let has_word = |field: Cow<str>| {
                field.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2)
            };
            let is_title = match kind {
                Kind::Weights => {
                    first.fields().all(|field| field.parse::<f64>().is_err())
                        || !could_be_row && first.fields().any(has_word)
                }
                Kind::Regions => {
                    !could_be_row
                        && first.word().is_none()
                        && first.fields().any(has_word)
                        && (self.is_packed || !last.fields().any(has_word))
                }
            };
            match numbers.as_deref() {
                _ if could_be_row && self.has_index() => {
                    self.is_indexed = true;
                    notes.add("labels", || {
                        format!("line {line} and the first column are read as labels")
                    });
                }
                Some(&[rows, 1])
                    if rows == height && last.word().is_some() && kind == Kind::Weights =>
                {
                    self.is_packed = false
                }
                // A third number, or a second beside a square's side, is the stars of a puzzle.
                Some(&[rows] | &[rows, _] | &[rows, _, _])
                    if !could_be_row && (rows, rows) == (height, width) => {}
                Some(&[rows, cols] | &[rows, cols, _])
                    if !could_be_row && [(rows, cols), (cols, rows)].contains(&(height, width)) => {
                }
                Some(_) if could_be_row && legend.reader.skipped_lines > 0 => break,
                Some(&[1, 2]) if (height, width) == (1, 2) => {
                    let skip = legend.wording().set(Switch::SkipLines, line);
                    notes.add("size", || {
                        format!("line {line} is read as a row; if it is the size, use {skip}")
                    });
                    break;
                }
                Some(sides @ (&[_] | &[_, _]))
                    if (sides[0], sides[sides.len() - 1]) == (height, width) =>
                {
                    notes.add("size", || {
                        format!("line {line} is read as the size, and not as a row")
                    });
                }
                Some(sides @ (&[_] | &[_, _]))
                    if !could_be_row && self.width(&self.rows[1]) == width && height > 1 =>
                {
                    let (rows, cols) = (sides[0], sides[sides.len() - 1]);
                    return Err(Error::input(format!(
                        "line {line} gives the size {rows}x{cols}, but the grid is {height}x{width}"
                    )));
                }
                Some(row) if width > 1 && row.iter().copied().eq(0..width) => {
                    let skip = legend.wording().set(Switch::SkipLines, line);
                    notes.add("header", || format!("line {line} is read as a row; if it only numbers the columns, use {skip}"));
                    break;
                }
                None if is_title => {
                    notes.title(line, &Vec::from_iter(first.fields()).join(" "));
                    self.rows.remove(0);
                    continue;
                }
                _ => break,
            }
            self.rows.remove(0);
            break;
        }
        Ok(())
    }
}

/// The rows in some lists that stand one after another: one list of rows, an object, or a list a row.
fn listed(lists: Items<'_>, kind: Kind) -> Result<Vec<Row<'_>>> {
    let row = |(line, item)| match item {
        Item::List(items) => Some(Row { line, body: Body::List(items) }),
        Item::Text(text) => Some(Row { line, body: Body::Text(text) }),
        Item::Word(_) => None,
    };
    let all = Vec::from_iter(lists.iter().map_while(|(line, item)| {
        if let Item::List(list) = item { Some((line, list)) } else { None }
    }));
    let [(line, list)] = all[..] else {
        return Ok(all
            .into_iter()
            .map(|(line, list)| Row { line, body: Body::List(list) })
            .collect());
    };
    let own: &[_] = if kind == Kind::Weights { &["weights", "values"] } else { &REGION_KEYS };
    let list = match list.member(own).or_else(|| list.member(&KEYS)) {
        _ if !list.is_object() => list,
        Some(Item::List(grid)) => grid,
        _ => {
            return Err(Error::input(format!(
                "line {line}: this object has no list named \"{}\" or \"grid\"",
                own[0]
            )));
        }
    };
    let is_flat = list.iter().all(|(_, item)| {
        matches!(item, Item::Word(_)) || item.atom().is_some_and(|text| text.chars().count() == 1)
    });
    if is_flat {
        return Ok(vec![Row { line, body: Body::List(list) }]);
    }
    let rows = list.iter().map(|(line, item)| {
        row((line, item))
            .ok_or_else(|| Error::input(format!("line {line}: a row must be a list or a string")))
    });
    rows.collect()
}
