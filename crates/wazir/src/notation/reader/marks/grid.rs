//! A board with one row a line: marks side by side, split by separators, or in boxes.

use crate::notation::reader::frame::{Gap, Inside, Line, inside, offset};
use crate::notation::reader::meaning::{Rows, one_mark, whole_part};
use crate::{Cell, Error, Result};

pub fn read_grid(lines: &[Line], rows: &mut Rows) -> Result<()> {
    let Inside { rows: inner, columns, is_boxed } = inside(lines, rows.legend, &mut rows.notes);
    if let [row] = inner[..]
        && is_boxed
        && row.text.split(|c| rows.legend.is_bar(c)).all(|part| rows.legend.width(part) > 1)
    {
        return Err(row.error("these bars may end rows; put each row on a line of its own"));
    }
    rows.start_board(inner.iter().map(|line| line.text));
    for line in &inner {
        let read = if is_boxed { read_boxes } else { read_marks };
        read(line.text, line.number, rows)
            .and_then(|()| rows.end_row())
            .map_err(|e| line.blame(e))?;
    }
    if let Some((line, count)) = columns.filter(|&(_, count)| count != rows.width()) {
        let width = rows.width();
        return Err(
            line.error(format!("this line labels {count} columns, but the rows have {width}"))
        );
    }
    rows.end_board(lines[0].number, false)
}

/// Reads lines that are too many to be searched for a frame.
pub fn read_bare<'a>(lines: impl Iterator<Item = Line<'a>>, rows: &mut Rows) -> Result<()> {
    for line in lines {
        if line.gap != Gap::None && rows.height() > 0 {
            return Err(line.blame(Error::limit(
                "a file of several boards may have 16 million lines at most",
            )));
        }
        read_marks(line.text, line.number, rows)
            .and_then(|()| rows.end_row())
            .map_err(|e| line.blame(e))?;
    }
    rows.end_board(1, false)
}

/// Adds the marks of `text` to the row in hand.
pub(super) fn read_marks(text: &str, line: u32, rows: &mut Rows) -> Result<()> {
    if whole_part(text).is_none() && rows.push_known(text, line)? {
        return Ok(());
    }
    let legend = rows.legend;
    let is_split = legend.fields(text).nth(1).is_some();
    if is_split && text.ends_with([',', ';']) && !text.ends_with(|c| legend.is_mark(c)) {
        rows.notes.add("empty end", || {
            format!("line {line} ends with an empty field, which is not read as a square")
        });
    }
    let (mut end, mut first_delimiter) = (None, None);
    for field in legend.fields(text) {
        // An empty or a longer field would shift the rest of its row.
        let start = offset(text, field);
        let mut delimiters = text[end.unwrap_or(0)..start].matches([',', ';', '\t']);
        let delimiter = end.and_then(|_| delimiters.next());
        if delimiters.next().is_some() {
            return Err(rows.not_one_mark(""));
        }
        if delimiter.is_some_and(|delimiter| *first_delimiter.get_or_insert(delimiter) != delimiter)
        {
            rows.notes.add("delimiters", || {
                format!("line {line} mixes separators, and each is read as splitting two squares")
            });
        }
        end = Some(start + field.len());
        let quoted = field.strip_prefix('\'').and_then(|field| field.strip_suffix('\''));
        let field = quoted.filter(|_| !legend.is_mark('\'')).unwrap_or(field);
        match (whole_part(field), is_split) {
            (Some(digit), _) => rows.push_mark(digit, line)?,
            (None, true) => read_square(field, line, rows)?,
            (None, false) => field.chars().try_for_each(|mark| rows.push_mark(mark, line))?,
        }
    }
    Ok(())
}

/// Adds the square of a field that must hold just one.
pub(super) fn read_square(field: &str, line: u32, rows: &mut Rows) -> Result<()> {
    let mark = if field.is_empty() { Some(' ') } else { one_mark(field) };
    match mark.filter(|&mark| !rows.legend.is_separator(mark)) {
        Some(mark) => rows.push_mark(mark, line),
        None => Err(rows.not_one_mark(field)),
    }
}

/// Bars stand round each square, where an empty box is free, or only round blocks of squares.
fn read_boxes(text: &str, line: u32, rows: &mut Rows) -> Result<()> {
    let legend = rows.legend;
    let boxes = || text.split(|c| legend.is_bar(c));
    let is_floor = |c: char| c.is_whitespace() || c == '_' && !legend.is_mark(c);
    let has_blocks = boxes().all(|text| legend.width(text.trim_matches(is_floor)) > 1);
    for text in boxes().map(|text| text.trim_matches(is_floor)) {
        match text {
            "" => rows.push_as(' ', legend.given(' ').unwrap_or(Cell::Free), line)?,
            _ if has_blocks && one_mark(text).is_none() => read_marks(text, line, rows)?,
            _ => read_square(text, line, rows)?,
        }
    }
    Ok(())
}
