//! A list of edges: two vertices on each line, or one that has no edge.

use hashbrown::HashMap;

use super::{Line, at, loop_at, numbered_edge};
use crate::error::quoted;
use crate::{Error, Graph, Result};

const HEADERS: [[&str; 2]; 10] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["node1", "node2"],
    ["node_1", "node_2"],
    ["vertex1", "vertex2"],
    ["id_1", "id_2"],
    ["start", "end"],
    ["fromnodeid", "tonodeid"],
    ["head", "tail"],
];

/// The fields of a line, without a comment or NetworkX's `{'weight': 1}` at its end.
fn fields(line: &str) -> Vec<&str> {
    let line =
        [" #", "\t#", " {"].iter().fold(line, |line, end| line.split(end).next().unwrap_or(line));
    let line = line.trim_end().trim_end_matches([',', ';']);
    let bracketed = line.strip_prefix(['(', '[']).and_then(|line| line.strip_suffix([')', ']']));
    let line = bracketed.filter(|inner| !inner.contains(['(', '['])).unwrap_or(line);
    // A vertex may be a pair in brackets, or a name in quotes, with a separator inside.
    let (mut depth, mut is_quoted) = (0, false);
    let is_outside = |&(_, c): &(usize, char)| {
        is_quoted ^= c == '"';
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && !is_quoted && ",;\t ".contains(c)
    };
    let breaks = Vec::from_iter(line.char_indices().filter(is_outside));
    let separator = ['\t', ';', ',', ' '].into_iter().find(|&c| breaks.iter().any(|at| at.1 == c));
    let ends =
        breaks.iter().filter(|at| Some(at.1) == separator).map(|at| at.0).chain([line.len()]);
    let mut start = 0;
    let fields = ends.map(|end| line[std::mem::replace(&mut start, end + 1)..end].trim());
    let fields = fields.map(|field| field.trim_matches(['"', '\'']).trim());
    fields.filter(|field| !["", "-", "--", "->", "–"].contains(field)).collect()
}

pub(super) fn read<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    notes: &mut Vec<String>,
) -> Result<Graph> {
    let (first_line, first) =
        lines.clone().next().ok_or_else(|| Error::input("the file has no edges"))?;
    let (first, rest) = (fields(first), lines.clone().skip(1));
    let number = |field: &str| field.parse::<u64>().ok();
    let is_numbered = || {
        rest.clone().all(|(_, line)| fields(line).into_iter().take(2).all(|f| number(f).is_some()))
    };
    let is_named =
        |names: &[&str; 2]| names.iter().zip(&first).all(|(a, b)| a.eq_ignore_ascii_case(b));
    let has_rest = rest.clone().next().is_some();
    let has_names = first.len() >= 2
        && (HEADERS.iter().any(is_named)
            || first.iter().all(|field| number(field).is_none()) && has_rest && is_numbered());
    if let [vertices, count] = first[..]
        && let (Some(vertices), Some(count)) = (number(vertices), number(count))
        && count == rest.clone().count() as u64
        && count > 0
        && let Some(graph) = announced(vertices, rest.clone())
    {
        notes.push(format!(
            "line {first_line} is taken for the numbers of vertices and edges; if it is an edge, put it last"
        ));
        return graph;
    }
    if first.first() == Some(&"e") && first.len() == 3
        || first.first() == Some(&"c") && first.len() > 3
    {
        return Err(at(first_line, "a DIMACS file needs its line `p edge VERTICES EDGES`"));
    }

    let (mut names, mut numbers, mut edges) = (Vec::new(), HashMap::new(), Vec::new());
    let mut weighted = None;
    for (line, text) in lines.skip(has_names.into()) {
        let fields = fields(text);
        match fields[..] {
            [a, b, ..] if a == b => return Err(loop_at(line, a)),
            [_] | [_, _] if weighted.is_none() || fields.len() == 1 => {}
            [_, _, ref more @ ..]
                if has_names
                    || more.len() == 1
                        && more[0].parse::<f64>().is_ok()
                        && (weighted.is_some() || edges.is_empty()) =>
            {
                weighted.get_or_insert(line);
            }
            _ => {
                return Err(at(
                    line,
                    format_args!("{} is not one edge like the others", quoted(text)),
                ));
            }
        }
        let ends = Vec::from_iter(fields.into_iter().take(2).map(|name| {
            *numbers.entry(name).or_insert_with(|| {
                names.push(name);
                names.len() as u32 - 1
            })
        }));
        edges.extend(ends.get(1).map(|&b| (ends[0], b)));
        Graph::require_room(names.len() as u64, edges.len() as u64)?;
    }
    notes.extend(
        weighted.map(|line| format!("from line {line}, all after the second field is left out")),
    );
    // Numbered vertices keep the order of their numbers.
    let mut order = Vec::from_iter(0..names.len());
    if names.iter().all(|name| number(name).is_some()) {
        order.sort_by_key(|&v| number(names[v]));
        let [least, most] =
            [order.first(), order.last()].map(|v| v.and_then(|&v| number(names[v])));
        if let Some((least @ 0..=1, most)) =
            least.zip(most).filter(|&(a, b)| b - a >= names.len() as u64)
        {
            notes.push(format!(
                "some numbers from {least} to {most} are in no edge, and so are no vertices; give a vertex with no edge a line of its own"
            ));
        }
    }
    let mut place = vec![0; names.len()];
    order.iter().zip(0..).for_each(|(&v, at)| place[v] = at);
    let edges = edges.into_iter().map(|(a, b)| (place[a as usize], place[b as usize]));
    Graph::new(names.len(), edges)?.with_names(order.iter().map(|&v| names[v].into()).collect())
}

/// The graph of a contest, whose so many `vertices` count from 1 or from 0. `None` if they don't.
fn announced<'a>(vertices: u64, lines: impl Iterator<Item = Line<'a>>) -> Option<Result<Graph>> {
    let mut edges = Vec::new();
    for (line, text) in lines {
        let [a, b] = <[&str; 2]>::try_from(fields(text)).ok()?;
        if a == b {
            return Some(Err(loop_at(line, a)));
        }
        edges.push((a.parse::<u32>().ok()?, b.parse::<u32>().ok()?));
    }
    let first = u32::from(edges.iter().all(|&(a, b)| a.min(b) > 0));
    let are_in = edges.iter().all(|&(a, b)| u64::from(a.max(b) - first) < vertices);
    are_in.then(|| {
        Graph::require_room(vertices, 0)?;
        let graph =
            Graph::new(vertices as usize, edges.into_iter().map(|(a, b)| (a - first, b - first)))?;
        graph.with_names((first..).take(vertices as usize).map(|v| v.to_string()).collect())
    })
}

/// A Matrix Market file, whose first line has the numbers of rows, columns and entries.
pub(super) fn read_matrix<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Graph> {
    let (line, text) = lines.next().unwrap_or((1, ""));
    let vertices = match fields(text)[..] {
        [rows, cols, _] if rows == cols => rows.parse().ok(),
        _ => None,
    };
    let vertices =
        vertices.ok_or_else(|| at(line, "a graph needs a square matrix of coordinates"))?;
    Graph::require_room(vertices, 0)?;
    let edge = |(line, text): Line| match fields(text)[..] {
        [a, b, ..] => numbered_edge(line, [a, b], vertices),
        _ => Err(at(line, "an entry needs a row and a column")),
    };
    Graph::new(vertices as usize, lines.map(edge).collect::<Result<Vec<_>>>()?)
}
