//! Any graph, as a board.

use hashbrown::HashMap;

use crate::error::quoted;
use crate::model::Lists;
use crate::{Error, Result, limits};

/// Vertices and the edges between them. An edge is a conflict, and guards both ways.
///
/// It turns into a [`Board`](crate::Board) of one row, with a column for each vertex.
///
/// ```
/// use wazir::{Budget, Graph, Piece, Problem};
///
/// let ring = Graph::new(5, (0..5).map(|vertex| (vertex, (vertex + 1) % 5)))?;
/// let problem = Problem::new(ring.into(), Piece::default());
/// assert_eq!(wazir::max(&problem, &Budget::default())?.to_string(), "2");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub(crate) neighbours: Lists,
    /// Empty where each vertex is called by its number from 1.
    pub(crate) names: Vec<String>,
    numbers: HashMap<String, u32>,
}

impl Graph {
    /// The ends of the `edges` count from 0, and vertices are called 1, 2, 3 and so on. An edge may
    /// come twice, but may not be a loop.
    pub fn new(vertices: usize, edges: impl IntoIterator<Item = (u32, u32)>) -> Result<Self> {
        Self::require_room(vertices as u64, 0)?;
        let mut ends = Vec::new();
        for (a, b) in edges {
            if a == b || a.max(b) as usize >= vertices {
                let fault = if a == b { "is a loop" } else { "leaves the graph" };
                return Err(Error::input(format!("the edge from {a} to {b} {fault}")));
            }
            ends.push((a.min(b), a.max(b)));
            Self::require_room(0, ends.len() as u64)?;
        }
        ends.sort_unstable();
        ends.dedup();
        let mut degrees = vec![0; vertices];
        ends.iter().flat_map(|&(a, b)| [a, b]).for_each(|end| degrees[end as usize] += 1);
        let neighbours = Lists::filled(&degrees, |join| {
            for (a, b) in ends {
                join(a as usize, b);
                join(b as usize, a);
            }
            Ok::<_, Error>(())
        })?;
        Ok(Self { neighbours, names: Vec::new(), numbers: HashMap::new() })
    }

    /// The same graph with a name for each vertex. The names must differ, and be printable.
    pub fn with_names(self, mut names: Vec<String>) -> Result<Self> {
        if names.len() != self.vertices() {
            let (names, vertices) = (names.len(), self.vertices());
            return Err(Error::input(format!("there are {names} names for {vertices} vertices")));
        }
        if names.iter().zip(1u32..).all(|(name, number)| *name == number.to_string()) {
            names.clear();
        }
        let mut numbers = HashMap::new();
        for (name, number) in names.iter().zip(0..) {
            if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
                return Err(Error::input(format!("{} is no name for a vertex", quoted(name))));
            } else if numbers.insert(name.clone(), number).is_some() {
                return Err(Error::input(format!("two vertices are called {}", quoted(name))));
            }
        }
        Ok(Self { names, numbers, ..self })
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.neighbours.len()
    }

    /// Each edge once, in ascending order. Its ends count from 0.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        let lists = self.neighbours.iter().zip(0..);
        lists.flat_map(|(around, a)| around.iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
    }

    pub(crate) fn name(&self, vertex: usize) -> String {
        self.names.get(vertex).map_or_else(|| (vertex + 1).to_string(), String::clone)
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        match self.names.is_empty() {
            true => {
                name.parse::<u32>().ok()?.checked_sub(1).filter(|&v| (v as usize) < self.vertices())
            }
            false => self.numbers.get(name).copied(),
        }
    }

    pub(crate) fn require_room(vertices: u64, edges: u64) -> Result<()> {
        if vertices <= limits::VERTICES && edges <= limits::EDGES {
            return Ok(());
        }
        let (vertices, edges) = (limits::VERTICES, limits::EDGES);
        Err(Error::limit(format!("a graph may have {vertices} vertices and {edges} edges at most")))
    }
}
