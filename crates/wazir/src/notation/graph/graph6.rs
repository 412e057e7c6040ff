//! McKay's graph6: the number of vertices, and then the upper triangle of the adjacency matrix, six
//! bits to a character. Vertices count from 0.

use super::{Line, at};
use crate::{Graph, Result};

const HEADER: &str = ">>graph6<<";

/// Whether the line is meant as a graph of this family of formats, and not as the name of a vertex.
pub(super) fn is_one(line: &str) -> bool {
    let is_coded = |code: &str| code.bytes().all(|byte| (63..=126).contains(&byte));
    line.starts_with(">>") || is_coded(line.trim_start_matches([':', '&']))
}

pub(super) fn read<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Graph> {
    let (number, line) = lines.next().unwrap_or_default();
    if let Some((second, _)) = lines.next() {
        return Err(at(second, "this is a second graph in graph6, and one is needed"));
    }
    let code = line.strip_prefix(HEADER).unwrap_or(line).bytes();
    let digits: Option<Vec<u8>> =
        code.map(|byte| byte.checked_sub(63).filter(|&d| d < 64)).collect();
    let digits = digits
        .ok_or_else(|| at(number, "this is not graph6; sparse6 and digraph6 are not read"))?;
    let (size, bits) = match &digits[..] {
        [63, 63, rest @ ..] => rest.split_at_checked(6),
        [63, rest @ ..] => rest.split_at_checked(3),
        all => all.split_at_checked(1),
    }
    .ok_or_else(|| at(number, "this graph6 is cut short"))?;
    let vertices = size.iter().fold(0, |size, &digit| size << 6 | u64::from(digit));
    Graph::require_room(vertices, 0)?;
    let needed = (vertices * vertices.saturating_sub(1) / 2).div_ceil(6);
    if bits.len() as u64 != needed {
        let (given, cause) = (bits.len(), "as graph6 this has");
        return Err(at(
            number,
            format_args!(
                "{cause} {vertices} vertices, whose edges take {needed} characters, and not {given}"
            ),
        ));
    }
    let pairs = (1..vertices as u32).flat_map(|b| (0..b).map(move |a| (a, b)));
    let is_edge = |at: usize| bits[at / 6] >> (5 - at % 6) & 1 == 1;
    let edges = pairs.enumerate().filter(|&(at, _)| is_edge(at)).map(|(_, pair)| pair);
    Graph::new(vertices as usize, edges)?.with_names((0..vertices).map(|v| v.to_string()).collect())
}
