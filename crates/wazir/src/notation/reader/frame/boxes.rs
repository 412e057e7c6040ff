//! Takes the labels and borders off the four sides of a diagram.

use super::labels::{column_labels, count_off};
use super::lines::{Gap, Line};
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::Switch;

/// The rows of a diagram, and nothing else.
pub struct Inside<'a> {
    pub rows: Vec<Line<'a>>,
    /// A line of column labels, and their number.
    pub columns: Option<(Line<'a>, usize)>,
    /// Whether bars stand between the squares.
    pub is_boxed: bool,
}

pub fn inside<'a>(mut lines: &[Line<'a>], legend: &Legend, notes: &mut Notes) -> Inside<'a> {
    let mut columns = None;
    if let [top, below @ ..] = lines
        && let Some(count) = column_labels(top.text, legend).filter(|_| !below.is_empty())
    {
        let is_like_row = legend.is_row(top.text) && !top.text.starts_with([',', ';']);
        if is_like_row && legend.width(top.text) == legend.width(below[0].text) {
            notes.add("labels", || {
                let skip = legend.wording().set(Switch::SkipLines, top.number);
                format!("line {} is read as a row; if it names the columns, use {skip}", top.number)
            });
        } else {
            (columns, lines) = (Some((*top, count)), below);
        }
    }
    if let [above @ .., bottom] = lines
        && (columns.is_some() || !legend.is_row(bottom.text) || legend.has_frame(lines[0].text))
        && let Some(count) = column_labels(bottom.text, legend).filter(|_| !above.is_empty())
        && (!legend.is_row(bottom.text) || legend.width(above[0].text) != count)
    {
        (columns, lines) = (Some((*bottom, count)), above);
    }

    let mut rows = lines.to_vec();
    let count = columns.map(|(_, count)| count);
    let has_row_labels = [Side::Left, Side::Right].map(|side| side.peel(&mut rows, count, legend));
    let is_digit = |c: char| c.is_ascii_digit();
    if rows[0].text.contains(is_digit) && columns.is_some() != has_row_labels.contains(&true) {
        notes.add("numbers", || match columns {
            Some((line, _)) => {
                format!("line {} is taken for the names of the columns", line.number)
            }
            None => "the numbers beside the rows are taken for their labels".into(),
        });
    }
    let is_boxed = rows[0].text.contains(|c| legend.is_bar(c));
    if is_boxed {
        drop_padding(&mut rows, legend, notes);
    }
    Inside { rows, columns, is_boxed }
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

impl Side {
    /// Strips this side's border and row labels. Returns whether there were labels.
    fn peel(self, rows: &mut [Line], columns: Option<usize>, legend: &Legend) -> bool {
        let is_bar = |c| legend.is_bar(c);
        if rows.iter().all(|row| self.strip(row.text, is_bar).is_some()) {
            rows.iter_mut().for_each(|row| row.text = self.strip(row.text, is_bar).unwrap_or(""));
        }
        let labels = || rows.iter().map(|row| self.label(row.text, legend).0);
        let are_marks = || labels().all(|label| legend.is_row(label));
        let is_labelled = count_off(labels()).is_some()
            && rows.iter().all(|row| !self.label(row.text, legend).1.is_empty())
            && match columns {
                Some(count) => !are_marks() || legend.width(rows[0].text) > count,
                None => {
                    rows.len() > 1 && !are_marks() && labels().all(|l| l.parse::<u32>().is_ok())
                }
            };
        for row in rows.iter_mut().filter(|_| is_labelled) {
            let rest = self.label(row.text, legend).1;
            let is_delimiter = |c| is_bar(c) || ",;:)".contains(c) && !legend.is_mark(c);
            row.text = self.strip(rest, is_delimiter).unwrap_or(legend.trim(rest));
        }
        is_labelled
    }

    /// The text without one character that passes `test`, and the space outside it.
    fn strip(self, text: &str, test: impl Fn(char) -> bool) -> Option<&str> {
        match self {
            Self::Left => text.trim_start().strip_prefix(test),
            Self::Right => text.trim_end().strip_suffix(test),
        }
    }

    /// The run of characters that pass `test`, and the rest.
    fn take(self, text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
        match self {
            Self::Left => text.split_at(text.len() - text.trim_start_matches(test).len()),
            Self::Right => {
                let (rest, run) = text.split_at(text.trim_end_matches(test).len());
                (run, rest)
            }
        }
    }

    /// The number or word at this end of a row, perhaps quoted or in bold, and the rest.
    fn label<'a>(self, row: &'a str, legend: &Legend) -> (&'a str, &'a str) {
        let row = self.take(row, char::is_whitespace).1;
        let (wrapping, row) = self.take(row, |c| c == '*' || c == '"' && !legend.is_mark(c));
        if !["", "\"", "**"].contains(&wrapping) {
            return ("", row);
        }
        let (label, rest) = match self.take(row, |c| c.is_ascii_digit()) {
            ("", _) => self.take(row, |c| c.is_ascii_alphabetic()),
            number => number,
        };
        let unwrapped = match self {
            Self::Left => rest.strip_prefix(wrapping),
            Self::Right => rest.strip_suffix(wrapping),
        };
        unwrapped.map_or(("", row), |rest| (label, rest))
    }
}

/// Drops the lines of empty boxes that are no rows: those that make boxes tall, and the empty
/// head of a Markdown table.
fn drop_padding(rows: &mut Vec<Line>, legend: &Legend, notes: &mut Notes) {
    let boxes = |row: &Line| {
        Vec::from_iter(row.text.split(|c| legend.is_bar(c)).map(|text| legend.is_empty_box(text)))
    };
    let is_empty = |row: &Line| !boxes(row).contains(&false);
    let ruled: Vec<&[Line]> = rows.chunk_by(|_, next| next.gap == Gap::None).collect();
    let is_tall = |lines: &&[Line]| {
        lines.len() == ruled[0].len() && lines.iter().filter(|line| !is_empty(line)).count() < 2
    };
    if ruled.len() > 1 && ruled.iter().all(is_tall) {
        let fullest = |lines: &&[Line<'_>]| lines.iter().position(|line| !is_empty(line));
        *rows = ruled.iter().map(|lines| lines[fullest(lines).unwrap_or(0)]).collect();
    } else if let [[head], body] = ruled[..]
        && is_empty(head)
    {
        if body.iter().any(|row| boxes(row).contains(&true)) {
            notes.add("head", || {
                let skip = legend.wording().set(Switch::SkipLines, head.number);
                format!("the table's empty head is read as a row; if it is none, use {skip}")
            });
        } else {
            rows.remove(0);
        }
    }
}
