//! The lines of numbers above a board: its size, the number of boards, or an answer.

use crate::error::quoted;
use crate::notation::reader::frame::{Line, column_labels, count_off};
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;
use crate::notation::reader::options::Switch;
use crate::{Board, Cell, Result, Size};

/// The one to three numbers of a line such as `5`, `5 6` or `5x6`.
pub fn numbers(line: &str) -> Option<Vec<usize>> {
    let line = line.trim_end_matches([',', ';']);
    if !line.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let parts = line.split(|c: char| c.is_whitespace() || ",;xX×".contains(c));
    let numbers = parts.filter(|part| !part.is_empty()).take(4).map(|part| part.parse().ok());
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() <= 3)
}

/// Contest inputs end with a size that no board has.
pub fn is_end_mark(lines: &[Line]) -> bool {
    let [line] = lines else { return false };
    let mut words = line.text.split_whitespace();
    words.clone().count() <= 3 && words.all(|word| matches!(word, "0" | "-1"))
}

/// Others end with a word.
pub fn is_end_word(lines: &[Line], legend: &Legend) -> bool {
    matches!(lines, [line] if matches!(line.text, "END" | "EOF") && !legend.is_row(line.text))
}

/// Whether the first of `lines` stands above a board. Where digits may be marks, it does so only
/// if it can't be a row, or if it describes the rows below.
pub fn stands_above(lines: &[Line], legend: &Legend) -> Result<bool> {
    let [line, below @ ..] = lines else { return Ok(false) };
    let Some(found) = numbers(line.text) else { return Ok(false) };
    let is_row = legend.is_row(line.text);
    if let [rows, cols, _] = found[..]
        && (rows.min(cols) == 0
            || is_row && rows < 10
            || column_labels(line.text, legend).is_some())
    {
        return Ok(false);
    }
    // `1234` and `0 1` name the columns of rows that have labels too.
    let row_labels = below.iter().take(2).filter_map(|row| legend.fields(row.text).next());
    if column_labels(line.text, legend).is_some()
        && count_off(row_labels).is_some_and(|(count, _)| count == 2)
        && found.last() != Some(&legend.width(below[0].text))
        && legend.fields(below[0].text).count() > found.len()
    {
        return Ok(false);
    }
    let signs =
        |line: &Line<'_>| Vec::from_iter(line.text.chars().filter(|&c| !legend.is_separator(c)));
    let is_digits = |line: &Line| signs(line).iter().all(char::is_ascii_digit);
    let is_binary = signs(line).iter().all(|sign| matches!(sign, '0' | '1'));
    if !(is_row || is_binary || is_digits(line) && below.first().is_some_and(is_digits)) {
        return Ok(true);
    }
    let is_count = match below {
        [size, row, ..] if found.len() == 1 && numbers(size.text).is_some() => {
            legend.width(size.text) != legend.width(row.text)
                || !legend.is_row(size.text) && !is_digits(row)
        }
        _ => false,
    };
    let (rows, cols) = (found[0], *found.get(1).unwrap_or(&found[0]));
    let width_below = below.first().map(|below| signs(below).len());
    let fits_as_row = width_below.is_none_or(|below| below == signs(line).len()) && !is_count;
    let has_rows = below.len() == rows || !is_row && !is_binary && below.len() > rows && rows > 0;
    let fits_as_size = width_below == Some(cols) && has_rows;
    if fits_as_row && fits_as_size && is_row {
        return Err(line.error(format!("{} could be the size or the first row", quoted(line.text))));
    }
    Ok(fits_as_size || !fits_as_row)
}

/// Holds the numbers above a board to what they may say. `count` is the number of boards in the
/// file, for its first board.
pub fn confirm_numbers(
    mut lines: &[Line],
    board: &Board,
    count: Option<usize>,
    legend: &Legend,
    notes: &mut Notes,
) -> Result<()> {
    let is_count = |line: &Line| count.is_some_and(|count| numbers(line.text) == Some(vec![count]));
    if lines.len() > 1 && is_count(&lines[0]) {
        lines = &lines[1..];
    }
    let Some(last) = lines.last() else { return Ok(()) };
    let found: Vec<usize> = lines.iter().flat_map(|line| numbers(line.text)).flatten().collect();
    let size = board.size();
    let fits = |rows: usize, cols: usize| *size == Size::new(rows as u64, cols as u64);
    let mut note = |kind, reading: &str| {
        notes.add(kind, || {
            format!("line {}, {}, is taken for {reading}", last.number, quoted(last.text))
        });
    };
    match found[..] {
        [side] if fits(side, side) => {}
        [rows, cols] if fits(rows, cols) => {}
        [cols, rows] if fits(rows, cols) => note("swapped", "the columns and then the rows"),
        [a, b, _] if lines.len() == 1 && (fits(a, b) || fits(b, a)) => {
            note("third", "the size and a number that is not used");
        }
        [_] if count > Some(1) && is_count(last) => {}
        [answer] if answer == board.count(Cell::Placed) => {
            note("answer", "the number of placed pieces")
        }
        [0, 1] | [1, 2] if size.cols == 2u8.into() && last.text.contains([',', ';', '\t']) => {
            note("columns", "the names of the columns");
        }
        _ => {
            let skip = legend.wording().set(Switch::SkipLines, last.number);
            let hint = count.map_or(String::new(), |_| format!("; to ignore it, use {skip}"));
            return Err(match (lines, &found[..]) {
                ([_], &[rows] | &[rows, _, ..]) => last.error(format!(
                    "this line gives the size {rows}x{}, but the board below it is {size}{hint}",
                    found.get(1).unwrap_or(&rows)
                )),
                _ => lines[0].error(format!(
                    "the numbers from here to line {} are not the number of boards and the size {size}{hint}",
                    last.number
                )),
            });
        }
    }
    Ok(())
}
