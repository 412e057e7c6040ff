//! Graph files: DIMACS, lists of edges, and graph6.

mod dimacs;
mod edges;
mod graph6;
#[cfg(test)]
mod tests;

use super::reader::decode;
use crate::{Error, Graph, Result, limits};

/// A line that is no comment, with its number.
type Line<'a> = (usize, &'a str);

/// The graph of a file in any of the three formats, and remarks on how it was read.
///
/// ```
/// let (path, notes) = wazir::notation::read_graph(b"p edge 3 9\ne 1 2\ne 2 3\n")?;
/// assert_eq!((path.vertices(), path.edges().count()), (3, 2));
/// assert!(notes[0].contains("9 edges"));
/// # Ok::<(), wazir::Error>(())
/// ```
pub fn read_graph(bytes: &[u8]) -> Result<(Graph, Vec<String>)> {
    if bytes.len() as u64 > limits::BOARD_FILE_BYTES {
        return Err(Error::limit("a graph file may hold 1 GiB at most"));
    }
    let (text, mut notes) = (decode(bytes)?, Vec::new());
    let is_read = |(_, line): &Line| {
        !line.is_empty()
            && !line.starts_with(['#', '%'])
            && !line.starts_with("//")
            && !is_fence(line)
    };
    let lines = (1..).zip(text.lines().map(str::trim)).filter(is_read);
    let graph = if text.trim_start().starts_with("%%MatrixMarket") {
        edges::read_matrix(lines)
    } else if lines.clone().any(|(_, line)| dimacs::is_header(line)) {
        dimacs::read(lines, &mut notes)
    } else if lines.clone().next().is_some_and(|(_, line)| graph6::is_one(line))
        && lines.clone().all(|(_, line)| graph6::is_one(line))
    {
        graph6::read(lines)
    } else {
        edges::read(lines, &mut notes)
    };
    Ok((graph?, notes))
}

fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| ["", "text", "csv", "txt"].contains(&language))
}

fn at(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::input(format!("line {line}: {cause}"))
}

/// The edge between two vertices that count from 1 to `vertices`.
fn numbered_edge(line: usize, ends: [&str; 2], vertices: u64) -> Result<(u32, u32)> {
    let [a, b] = ends.map(|end| match end.parse::<u64>() {
        Ok(vertex) if (1..=vertices).contains(&vertex) => Ok(vertex as u32 - 1),
        _ => Err(at(
            line,
            format_args!(
                "{} is no vertex; they count from 1 to {vertices}",
                crate::error::quoted(end)
            ),
        )),
    });
    match (a?, b?) {
        (a, b) if a == b => Err(loop_at(line, ends[0])),
        edge => Ok(edge),
    }
}

fn loop_at(line: usize, vertex: &str) -> Error {
    let vertex = crate::error::quoted(vertex);
    at(line, format_args!("this edge is a loop at {vertex}, and no piece attacks itself"))
}
