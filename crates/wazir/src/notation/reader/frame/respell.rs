//! Rewrites a file's odd characters and unwritten squares. Every line keeps its number.

use std::borrow::Cow;

use super::lines::map_lines;
use super::{decode, markup};
use crate::notation::reader::meaning::{Legend, is_invisible};
use crate::notation::reader::notes::Notes;
use crate::{Result, limits};

/// What word processors and phones put in place of the keys that were typed.
const CORRECTIONS: [(char, &str); 6] =
    [('…', "..."), ('×', "x"), ('“', "\""), ('”', "\""), ('‘', "'"), ('’', "'")];

/// The text of a file, with the lines to be skipped left empty.
pub fn text<'a>(bytes: &'a [u8], legend: &Legend, notes: &mut Notes) -> Result<Cow<'a, str>> {
    // DOS ended a file with Ctrl-Z, and old contests' inputs still do.
    let has_end_mark = bytes.ends_with(b"\n\x1A") && bytes.is_ascii();
    let mut text = decode(&bytes[..bytes.len() - usize::from(has_end_mark)])?;
    if legend.reader.skipped_lines > 0 {
        let skipped = text.split_inclusive('\n').take(legend.reader.skipped_lines);
        let (count, length) = skipped.fold((0, 0), |(n, sum), line| (n + 1, sum + line.len()));
        text = ("\n".repeat(count) + &text[length..]).into();
    }
    if !text.is_ascii() {
        let visible = text.chars().filter(|&c| !is_invisible(c));
        text = visible.map(|c| if legend.is_mark(c) { c } else { narrow(c) }).collect();
        if CORRECTIONS.iter().any(|&(sign, _)| text.contains(sign)) {
            text = map_lines(&text, |line| as_typed(line, legend)).into();
        }
    }
    text = markup::strip(text, legend);
    if legend.is_mark(' ')
        && let Some(filled) = empty_fields(&text, legend).or_else(|| padded(&text, legend, notes))
    {
        text = filled.into();
    }
    Ok(text)
}

/// The ASCII twin of a full-width character.
fn narrow(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c }
}

/// Undoes the corrections, except in a line with a word, which may be a title.
fn as_typed<'a>(line: &'a str, legend: &Legend) -> Cow<'a, str> {
    let is_word = |run: &str| run.chars().nth(1).is_some() && !legend.is_row(run);
    if line.split(|c: char| !c.is_alphabetic()).any(is_word) {
        return line.into();
    }
    let corrections = CORRECTIONS.iter().filter(|(sign, _)| !legend.is_mark(*sign));
    corrections.fold(line.into(), |line, &(sign, keys)| line.replace(sign, keys).into())
}

/// Where a space is a mark, a spreadsheet's empty cell is that mark.
fn empty_fields(text: &str, legend: &Legend) -> Option<String> {
    let delimiter = [",", ";", "\t"].into_iter().find(|delimiter| {
        let shifts =
            |line: &str| line.trim_end_matches(delimiter).split(delimiter).any(str::is_empty);
        let mut rows =
            text.lines().map(|line| legend.trim(line)).filter(|line| !legend.is_blank(line));
        !delimiter.contains(|c| legend.is_mark(c)) && rows.any(shifts)
    })?;
    Some(map_lines(text, |line| match line.contains(delimiter) {
        true => {
            let fields =
                line.split(delimiter).map(|field| if field.is_empty() { " " } else { field });
            Vec::from_iter(fields).join(delimiter).into()
        }
        false => line.into(),
    }))
}

/// Where a space is a mark, an editor may have cut the spaces off the ends of rows.
fn padded(text: &str, legend: &Legend, notes: &mut Notes) -> Option<String> {
    let rows = text.trim_matches(['\r', '\n']);
    let widths = || rows.lines().map(|line| line.chars().count());
    let width = widths().max()?;
    let is_drawing =
        rows.lines().flat_map(str::chars).all(|c| legend.is_mark(c) && !c.is_ascii_digit());
    let fits = widths().count().saturating_mul(width) as u64 <= limits::BOARD_AREA;
    (is_drawing && fits && widths().any(|other| other != width)).then(|| {
        notes.add("padded", || format!("short rows are filled up with spaces to {width} squares"));
        let pad = |line: &str| line.to_owned() + &" ".repeat(width - line.chars().count());
        text[..super::offset(text, rows)].to_owned() + &map_lines(rows, |line| pad(line).into())
    })
}
