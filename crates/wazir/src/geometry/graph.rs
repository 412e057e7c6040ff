//! Any graph. Its one move rides through the neighbours of a vertex, and no wall stops it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use super::{Point, Tiling};
use crate::model::{Embedding, NONE};
use crate::{Board, Error, Graph, Move, Piece, Result};

/// A point is the vertex from which a ride set out, and the number of its steps so far.
#[derive(Debug)]
pub(super) struct Vertices {
    graph: Arc<Graph>,
    /// The place of each vertex in [`narrow_order`].
    places: OnceLock<Vec<u32>>,
}

impl Vertices {
    pub fn new(board: &Board) -> Result<Self> {
        let graph =
            board.shared_graph().ok_or_else(|| Error::fault("a board has lost its graph"))?;
        Ok(Self { graph, places: OnceLock::new() })
    }
}

impl Tiling for Vertices {
    fn array(&self) -> (usize, usize) {
        (1, self.graph.vertices())
    }

    fn point(&self, cell: usize) -> Point {
        (cell, 0)
    }

    fn cell(&self, (vertex, steps): Point) -> usize {
        steps.checked_sub(1).map_or(vertex, |last| self.graph.neighbours[vertex][last] as usize)
    }

    fn step(&self, (vertex, steps): Point, m: Move) -> Option<Point> {
        (m.right > 0 && steps < self.graph.neighbours[vertex].len()).then_some((vertex, steps + 1))
    }

    fn room(&self, m: Move) -> u64 {
        let degrees = self.graph.neighbours.iter().map(<[u32]>::len).filter(|_| m.right > 0);
        degrees.max().unwrap_or(0) as u64
    }

    fn has_lines(&self, _: Move) -> bool {
        false
    }

    fn keeps(&self, _: usize, _: &Piece) -> bool {
        true
    }

    fn name(&self, cell: usize) -> String {
        self.graph.name(cell)
    }
}

/// A frontier follows the file, or an order that keeps it short.
impl Embedding for Vertices {
    fn directions(&self) -> usize {
        2
    }

    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let places = || self.places.get_or_init(|| narrow_order(&self.graph));
        (if direction == 0 { square } else { places()[square as usize] }.into(), 0)
    }

    fn symmetries(&self, _shifts: bool) -> usize {
        1
    }

    fn mapped(&self, _symmetry: usize, square: u32) -> u32 {
        square
    }
}

/// The place of each vertex, when the next is always that of the frontier which brings the fewest
/// new ones into it. Of equals, the one that has waited longest goes first.
fn narrow_order(graph: &Graph) -> Vec<u32> {
    let (around, count) = (&graph.neighbours, graph.vertices());
    let mut unmet = Vec::from_iter(around.iter().map(<[u32]>::len));
    let (mut places, mut met, mut frontier) =
        (vec![NONE; count], vec![NONE; count], BinaryHeap::new());
    let mut starts = Vec::from_iter(0..count as u32);
    starts.sort_by_key(|&v| unmet[v as usize]);
    let mut starts = starts.into_iter();
    for place in 0..count as u32 {
        let waiting = std::iter::from_fn(|| frontier.pop()).map(|Reverse((_, _, v))| v);
        let Some(v) = waiting.chain(&mut starts).find(|&v| places[v as usize] == NONE) else {
            break;
        };
        places[v as usize] = place;
        for &new in [v].iter().chain(&around[v as usize]) {
            if met[new as usize] != NONE {
                continue;
            }
            met[new as usize] = place;
            around[new as usize].iter().for_each(|&u| unmet[u as usize] -= 1);
            let changed = around[new as usize].iter().chain([&new]);
            let changed =
                changed.filter(|&&u| met[u as usize] != NONE && places[u as usize] == NONE);
            frontier.extend(changed.map(|&u| Reverse((unmet[u as usize], met[u as usize], u))));
        }
    }
    places
}
