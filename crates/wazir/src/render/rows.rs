//! A text for each cell, laid out as the board is: staggered, in layers, or within an outline.

use std::fmt::Display;

use crate::{Board, Shape, Square};

/// Layers stand side by side while they fit in so many characters.
const WIDTH: usize = 76;

/// The rows of a flat board or a box, with `width` characters for each of the `cells`.
pub(super) fn lines(board: &Board, cells: &[impl Display], width: usize) -> Vec<String> {
    let (rows, cols) = board.listed_sides().unwrap_or_default();
    let is_staggered = board.form().is_hexagonal();
    let pitch = if is_staggered { (width + 1).next_multiple_of(2) } else { width + 1 };
    let line = |row: usize| {
        let indent = " ".repeat(if is_staggered { (rows - 1 - row) * pitch / 2 } else { 0 });
        (row * cols..(row + 1) * cols).fold(indent, |line, cell| match board.is_inside(cell) {
            true => line + &format!("{:<pitch$}", cells[cell].to_string()),
            false => line + &" ".repeat(pitch),
        })
    };
    let lines = Vec::from_iter((0..rows).map(line));
    let margin = lines.iter().map(|line| line.len() - line.trim_start().len()).min().unwrap_or(0);
    let margin = if is_staggered { margin } else { 0 };
    lines.iter().map(|line| line[margin..].trim_end().to_owned()).collect()
}

/// The same for people alone: a box has its layers named, and joined edges have arrows.
pub(super) fn drawing(board: &Board, cells: &[impl Display], width: usize) -> Vec<String> {
    let lines = lines(board, cells, width);
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    if board.is_flat() {
        return with_arrows(lines, board.shape(), width);
    }
    let height = usize::try_from(board.span().rows).unwrap_or(1).max(1);
    let layer =
        |(index, rows): (usize, &[String])| [&[layer_name(board, index * height)], rows].concat();
    let layers = Vec::from_iter(lines.chunks(height).enumerate().map(layer));
    let width = layers.iter().map(|layer| layer[0].len()).fold(width, Ord::max) + 3;
    let beside = |layers: &[Vec<String>]| {
        let line =
            |row: usize| layers.iter().map(|layer| format!("{:width$}", layer[row])).collect();
        Vec::from_iter((0..=height).map(line))
    };
    Vec::from_iter(layers.chunks((WIDTH / width).max(1)).map(beside)).join(&String::new())
}

/// "layer 2", for the layer of a box that has this `row`, from 0.
pub(super) fn layer_name(board: &Board, row: usize) -> String {
    let numbers = board.coordinates(Square::new(row as u32 + 1, 1));
    format!(
        "layer {}",
        Vec::from_iter(numbers[..numbers.len() - 2].iter().map(u32::to_string)).join(",")
    )
}

/// Edges that are joined have like arrows, which meet head to head.
fn with_arrows(mut lines: Vec<String>, shape: Shape, width: usize) -> Vec<String> {
    if !shape.wraps_cols() {
        return lines;
    }
    let (middle, right) = (lines.len() / 2, if shape.is_twisted() { '↓' } else { '↑' });
    for (row, line) in lines.iter_mut().enumerate() {
        let [left, right] = if row == middle { ['↑', right] } else { ['¦'; 2] };
        *line = format!("{left} {line:width$} {right}");
    }
    let ends = shape.wraps_rows().then(|| format!("  {:-^width$}", '»'));
    ends.clone().into_iter().chain(lines).chain(ends).collect()
}
