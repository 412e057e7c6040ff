//! SHIM: the old forms, built from the model.

use super::{Grid, Lists, Piece, Reach};
use crate::model::Model;
use crate::{Budget, Result};

#[derive(Clone, Debug)]
pub(crate) struct Graph {
    pub squares: Vec<u32>,
    pub edges: Lists,
}

impl From<Graph> for Model {
    fn from(graph: Graph) -> Self {
        Self::graph(graph.squares, graph.edges)
    }
}

impl Graph {
    fn of(model: Model) -> Self {
        Self { squares: model.squares().collect(), edges: model.edges }
    }

    pub fn new(grid: &Grid, piece: &Piece, open: &[bool], budget: &Budget) -> Result<Self> {
        grid.conflicts(&Reach::pairs(piece), open, budget).map(Self::of)
    }

    pub fn bytes_per_square(grid: &Grid, two_way: &Piece, open: &[bool]) -> u64 {
        grid.edge_bytes(two_way, open)
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    #[inline]
    pub fn around(&self, v: u32) -> &[u32] {
        &self.edges[v as usize]
    }

    pub fn adjacent(&self, u: u32, v: u32) -> bool {
        self.around(u).binary_search(&v).is_ok()
    }

    pub fn components(&self, kept: impl Fn(u32) -> bool) -> Lists {
        Model::from(self.clone()).components_among(kept, &Budget::default()).unwrap()
    }

    pub fn induced(&self, vertices: &[u32]) -> Self {
        Self::of(Model::from(self.clone()).induced(vertices, &Budget::default()).unwrap())
    }
}
