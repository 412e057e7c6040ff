//! The format of the second DIMACS challenge, and the variant of PACE whose edges have no `e`.

use super::{Line, at, numbered_edge};
use crate::error::quoted;
use crate::{Graph, Result};

/// `p edge 5 7`, or the same with another word for the problem.
pub(super) fn is_header(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_some_and(|first| first.eq_ignore_ascii_case("p"))
        && words.next().is_some_and(|kind| kind.chars().all(char::is_alphabetic))
        && words.clone().count() == 2
        && words.all(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    notes: &mut Vec<String>,
) -> Result<Graph> {
    let (mut header, mut edges, mut has_weights) = (None, Vec::new(), false);
    for (number, line) in lines.filter(|(_, line)| !line.starts_with(['c', 'C'])) {
        let mut words = line.split_whitespace();
        let words = [(); 4].map(|()| words.next().unwrap_or_default());
        match (words, header) {
            ([_, kind, vertices, count], None) if is_header(line) => {
                if ["cnf", "wcnf", "sat"].contains(&kind) {
                    return Err(at(number, "this file holds clauses, and not a graph"));
                }
                let [vertices, count] = [vertices, count].map(|n| n.parse().unwrap_or(u64::MAX));
                Graph::require_room(vertices, 0)
                    .map_err(|e| e.at(format_args!("line {number}")))?;
                header = Some((number, vertices, count));
            }
            _ if is_header(line) => {
                return Err(at(number, "this is a second `p` line; give one graph"));
            }
            (_, None) => return Err(at(number, "only comments may come before the `p` line")),
            (["e" | "E" | "a", a, b, weight], Some((_, vertices, _))) if !b.is_empty() => {
                edges.push(numbered_edge(number, [a, b], vertices)?);
                has_weights |= !weight.is_empty();
            }
            (["n" | "v" | "d" | "x", ..], _) => has_weights = true,
            ([a, b, "", _], Some((_, vertices, _)))
                if a.parse::<u64>().is_ok() && !b.is_empty() =>
            {
                edges.push(numbered_edge(number, [a, b], vertices)?);
            }
            _ => {
                return Err(at(number, format_args!("{} is no edge, as `e 1 2` is", quoted(line))));
            }
        }
        Graph::require_room(0, edges.len() as u64)?;
    }
    let ((line, vertices, stated), given) = (header.unwrap_or_default(), edges.len() as u64);
    let graph = Graph::new(vertices as usize, edges)?;
    let distinct = graph.edges().count() as u64;
    if stated != given && stated != distinct {
        notes.push(format!("line {line} announces {stated} edges, but the file has {distinct}"));
    }
    notes.extend(has_weights.then(|| "the weights and other data in the file are left out".into()));
    Ok(graph)
}
