//! Hexagons as people draw them: a space between cells, and each row half a cell from the next.
//!
//! ```text
//!   .             .##
//!  . x     ─▶     .x#
//! . . @           ..@
//! ```

use crate::{Error, Result};

/// The text with each such drawing as rows and columns, in which all that was not drawn is a wall.
/// The lines keep their numbers.
pub fn straightened(text: &str) -> Result<String> {
    let is_spaced = |line: &str| {
        !line.trim().is_empty()
            && !line.contains('\t')
            && line.split_whitespace().all(|mark| mark.chars().count() == 1)
    };
    let (lines, mut straight) = (Vec::from_iter(text.lines().enumerate()), String::new());
    for block in lines.chunk_by(|a, b| is_spaced(a.1) && is_spaced(b.1)) {
        let indent = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
        if block.iter().all(|line| indent(line.1) == indent(block[0].1)) {
            block.iter().for_each(|(_, line)| straight.extend([line, "\n"]));
            continue;
        }
        // Twice the column of a cell is its place in the line, plus its row.
        let marks = |&(row, line): &(usize, &str)| {
            let all = line.chars().enumerate().filter(|(_, mark)| !mark.is_whitespace());
            Vec::from_iter(all.map(|(at, mark)| (at + row, mark)))
        };
        let rows = Vec::from_iter(block.iter().map(marks));
        let places = || rows.iter().flatten().map(|&(at, _)| at);
        let (first, last) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        for (row, &(number, _)) in rows.iter().zip(block) {
            let mut cells = vec!['#'; (last - first) / 2 + 1];
            for &(at, mark) in row {
                if at % 2 != rows[0][0].0 % 2 {
                    let cause = "each row of hexagons must stand half a cell from the next";
                    return Err(Error::input(format!("line {}: {cause}", number + 1)));
                }
                cells[(at - first) / 2] = mark;
            }
            straight.extend(cells.into_iter().chain(['\n']));
        }
    }
    Ok(straight)
}
