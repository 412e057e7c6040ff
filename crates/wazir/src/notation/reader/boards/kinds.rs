//! Tells prose, FEN and lists from the rows of a grid.

use crate::notation::reader::frame::{Line, closing, column_labels, offset, opening};
use crate::notation::reader::meaning::{Legend, one_mark};
use crate::{Cell, Fixed};

/// Whether the line holds a word, is less than half marks, and starts no board.
pub fn is_wordy(line: &str, legend: &Legend) -> bool {
    let has_word = words(line).any(|word| word.chars().any(|c| !legend.is_mark(c)));
    let signs = || line.chars().filter(|&c| !legend.is_separator(c));
    let is_array =
        line.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['[', '"']));
    has_word
        && 2 * signs().filter(|&c| legend.is_mark(c)).count() < signs().count()
        && !is_array
        && !is_whole_fen(line, legend)
}

/// As [`is_wordy`], where neither `rnbqk` nor `True` is a word.
pub fn is_prose(line: &str, legend: &Legend) -> bool {
    let is_word =
        |word: &str| one_mark(word).is_none() && word.chars().any(|c| legend.cell(c).is_none());
    words(line).any(is_word) && is_wordy(line, legend)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().nth(1).is_some())
}

/// Whether a line that is not the file's first is a title. One that is as wide as a row beside it
/// is taken for a row, and one with several slashes for FEN, so that their typos are reported.
pub fn is_later_title(line: &str, beside: [Option<&Line>; 2], legend: &Legend) -> bool {
    let is_as_wide = |row: &Line| {
        !line.contains(' ')
            && legend.width(row.text) == legend.width(line)
            && !is_prose(row.text, legend)
    };
    is_prose(line, legend)
        && column_labels(line, legend).is_none_or(|_| line.len() > 2 * legend.width(line))
        && !beside.into_iter().flatten().any(is_as_wide)
        && !(starts_fen(line, legend)
            && fen_field(line, legend).0.split('/').skip(2).any(|rank| !rank.is_empty())
            && !line.contains("//"))
}

pub fn starts_fen(line: &str, legend: &Legend) -> bool {
    line.contains('/') && !legend.is_mark('/') && !fen_field(line, legend).0.contains([',', ';'])
}

/// Whether the line is FEN, and not a title with a slash in it.
fn is_whole_fen(line: &str, legend: &Legend) -> bool {
    let field = fen_field(line, legend).0;
    let is_known =
        |c: char| "/~".contains(c) || c.is_ascii_digit() || fen_cell(c, legend).is_some();
    starts_fen(field, legend) && !line.starts_with('/') && field.chars().all(is_known)
}

/// The board's field of a FEN line, and the pocket in brackets after it.
pub fn fen_field<'a>(line: &'a str, legend: &Legend) -> (&'a str, &'a str) {
    let field = line.split_whitespace().next().unwrap_or("").trim_matches('"');
    let pocket = field.strip_suffix(']').and_then(|field| field.split_once('['));
    pocket.filter(|_| !legend.is_mark('[')).unwrap_or((field, ""))
}

pub fn fen_cell(mark: char, legend: &Legend) -> Option<Cell> {
    let small_letter = || Fixed::from_letter(mark.to_ascii_uppercase()).map(Cell::Fixed);
    let wall = (mark == '*').then_some(Cell::Wall);
    legend.given(mark).or(wall).or(legend.cell(mark)).or_else(small_letter)
}

/// The FEN after a label, as in `FEN: 8/8`, `[FEN "8/8"]` or `position fen 8/8`.
pub fn labelled_fen<'a>(line: &Line<'a>) -> Option<Line<'a>> {
    let label =
        line.text.as_bytes().windows(3).position(|word| word.eq_ignore_ascii_case(b"fen"))?;
    let after = &line.text[label + 3..];
    let text = after.trim_start_matches([' ', '\t', ':', '=', '"']);
    let field = text.split([' ', '"']).next()?;
    (text.len() < after.len() && field.contains('/')).then_some(Line { text: field, ..*line })
}

/// The list that opens on `line`, as a slice of the file's `text`; none inside if it never closes.
pub fn list<'a>(text: &'a str, line: &Line, legend: &Legend) -> Option<Option<&'a str>> {
    let rest = &text[offset(text, line.text) + opening(line.text)?..];
    (!rest.starts_with(|c| legend.is_mark(c))).then(|| closing(rest).map(|length| &rest[..length]))
}
