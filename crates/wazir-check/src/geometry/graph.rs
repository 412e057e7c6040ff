//! Any graph. Its vertices are numbered from 1, and attack along its edges alone.

use super::{Geometry, Vector};
use crate::error::{Result, ensure, wrong};
use crate::reader::number;
use crate::statement::{Graph, Move};

/// The neighbours of each vertex.
pub(super) struct Edges(Vec<Vec<u32>>);

impl Edges {
    pub fn new(graph: &Graph, vertices: u32) -> Self {
        let mut around = vec![Vec::new(); vertices as usize];
        for &(a, b) in &graph.edges {
            around[a as usize - 1].push(b - 1);
            around[b as usize - 1].push(a - 1);
        }
        Self(around)
    }
}

impl Geometry for Edges {
    fn square(&self, word: &str) -> Result<u32> {
        let vertex: u32 = number(word)?;
        ensure!((1..=self.0.len()).contains(&(vertex as usize)), "there is no vertex {vertex}");
        Ok(vertex - 1)
    }

    fn name(&self, square: u32) -> String {
        (square + 1).to_string()
    }

    fn step(&self, _: u32, _: &mut Move) -> Option<u32> {
        None
    }

    fn leaps(&self, _: i32, _: i32) -> Result<Vec<Vector>> {
        Err(wrong!("a graph has no fixed pieces"))
    }

    fn alike(&self, _: Vector) -> Vec<Vector> {
        Vec::new()
    }

    fn neighbours(&self, square: u32) -> &[u32] {
        &self.0[square as usize]
    }
}
