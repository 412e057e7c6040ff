//! All that an engine may learn of the board: orders in which to sweep it, and its symmetries.

use super::Model;
use crate::{Budget, Result};

/// How the squares of a model lie on their board. Engines take it as advice and confirm what they
/// rely on, so a poor one costs time and never an answer.
pub(crate) trait Embedding: Sync {
    /// The number of directions in which a frontier can cross the board.
    fn directions(&self) -> usize;

    /// A key that sorts the squares as the frontier in `direction` meets them.
    fn rank(&self, direction: usize, square: u32) -> (i64, i64);

    /// The number of the board's symmetries, with or without the `shifts` round joined edges.
    /// Either set is a group. Number 0 is the identity, and those that shift come last.
    fn symmetries(&self, shifts: bool) -> usize;

    /// Where a symmetry takes `square`.
    fn mapped(&self, symmetry: usize, square: u32) -> u32;
}

impl Model {
    /// The orders of the vertices that may keep a frontier short: one in each direction, and one
    /// outwards from a far vertex, which follows corridors and needs no board.
    pub fn orders<'a>(
        &'a self,
        embedding: &'a dyn Embedding,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Vec<u32>>> {
        let straight = (0..embedding.directions()).map(move |direction| {
            let mut order: Vec<u32> = (0..self.len() as u32).collect();
            order.sort_by_cached_key(|&v| embedding.rank(direction, self.square(v)));
            budget.check().map(|()| order)
        });
        straight.chain(std::iter::once_with(|| {
            let outwards = self.components(0..self.len() as u32, budget)?;
            let far = outwards.iter().filter_map(|part| part.last().copied());
            Ok(self.components(far, budget)?.iter().flatten().copied().collect())
        }))
    }
}
