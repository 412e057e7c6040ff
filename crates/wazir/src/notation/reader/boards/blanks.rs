//! Whether the blank lines in a run of rows split it into boards.

use crate::notation::reader::frame::{Gap, Line, column_labels};
use crate::notation::reader::meaning::Legend;
use crate::notation::reader::notes::Notes;

/// The boards in `rows`. `sides` are the numbers above them.
pub fn split_at_blanks<'a>(
    rows: &'a [Line<'a>],
    sides: &[usize],
    legend: &Legend,
    notes: &mut Notes,
) -> Vec<&'a [Line<'a>]> {
    let blocks = blocks(rows, Gap::Blank, legend);
    let [first, second, ..] = blocks[..] else { return blocks };
    let line = second[0].number;
    if blocks.iter().all(|block| block.len() == 1) {
        notes.add("spaced", || {
            "the rows have blank lines between them, and are read as one board".into()
        });
        let is_evenly_spaced = rows[1..].iter().all(|row| row.gap == second[0].gap);
        return if is_evenly_spaced { vec![rows] } else { self::blocks(rows, Gap::Wide, legend) };
    }
    let width = legend.width(first[0].text);
    let is_boxed = first[0].text.contains(|c| legend.is_bar(c));
    if is_boxed || blocks.iter().any(|block| legend.width(block[0].text) != width) {
        return blocks;
    }
    let is_uneven = blocks.iter().any(|block| block.len() != first.len());
    let has_lone_row = blocks.iter().any(|block| block.len() == 1);
    let is_stated = matches!(*sides, [side] if side == width && side == rows.len())
        || sides == [rows.len(), width];
    if is_stated || is_uneven && (has_lone_row || rows.len() == width) {
        notes.add("stray", || {
            format!("the blank line above line {line} is skipped, and the rows are one board")
        });
        return vec![rows];
    }
    if blocks.iter().any(|block| block.len() != width) {
        notes.add("split", || {
            format!("the blank line above line {line} is taken to start another board")
        });
    }
    blocks
}

/// Splits at each gap of `least` or more. A lone line of column labels stays with its board.
fn blocks<'a>(rows: &'a [Line<'a>], least: Gap, legend: &Legend) -> Vec<&'a [Line<'a>]> {
    let has_gap = |index: usize| rows.get(index).is_none_or(|row| row.gap >= least);
    let is_lone_labels = |index: usize| {
        let text = rows[index].text;
        has_gap(index + 1) && !legend.is_row(text) && column_labels(text, legend).is_some()
    };
    let (mut blocks, mut start) = (Vec::new(), 0);
    for index in (1..rows.len()).filter(|&index| has_gap(index)) {
        let is_below_head = index == start + 1 && is_lone_labels(start);
        let is_foot = is_lone_labels(index) && (index + 1 == rows.len() || !is_lone_labels(start));
        if !is_below_head && !is_foot {
            blocks.push(&rows[start..index]);
            start = index;
        }
    }
    blocks.push(&rows[start..]);
    blocks
}
