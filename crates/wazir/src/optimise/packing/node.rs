//! One case of the search: the pieces put down, and the vertices left.

use super::placements::{by_falling_value, greedy};
use crate::lp::{ABSENT, Point};
use crate::model::Model;
use crate::optimise::tree::Link;

#[derive(Clone, Default)]
pub(super) struct Node {
    pub pieces: Vec<u32>,
    /// Where its linear program starts. A vertex that is decided is [`ABSENT`].
    pub point: Point,
    /// The symmetries under which this case is still the same.
    pub symmetries: Vec<u32>,
    pub link: Link,
}

impl Node {
    pub fn is_live(&self, v: u32) -> bool {
        self.point.values[v as usize] >= 0.0
    }

    /// The pieces put down, and as many more as fit in order of falling value.
    pub fn rounded(&self, graph: &Model) -> Vec<u32> {
        let by_value = by_falling_value(&self.point.values).filter(|&v| self.is_live(v));
        greedy(graph, self.pieces.iter().copied().chain(by_value))
    }

    /// The vertex whose two cases both disturb the point the most.
    pub fn pick(&self, graph: &Model) -> Option<u32> {
        let (values, mut pick, mut best) = (&self.point.values, None, 0.0);
        for (v, &x) in (0..).zip(values) {
            // A vertex without a value is seldom the best, so it is passed over where another will do.
            if x > 0.02 || (x >= 0.0 && pick.is_none()) {
                let around: f32 =
                    graph.around(v).iter().map(|&u| values[u as usize].max(0.0)).sum();
                let score = (x + 1e-3) * (1.001 - x) * (around + 1e-3);
                if score > best {
                    (pick, best) = (Some(v), score);
                }
            }
        }
        pick
    }

    /// The case with `v` and its images empty, and the case with a piece on `v`.
    pub fn split(mut self, v: u32, graph: &Model, all: &[Vec<u32>]) -> [Self; 2] {
        let image = |map: &u32| all[*map as usize][v as usize];
        self.point.values[v as usize] = ABSENT;
        let mut with = self.clone();
        with.pieces.push(v);
        with.symmetries.retain(|map| image(map) == v);
        graph.around(v).iter().for_each(|&u| with.point.values[u as usize] = ABSENT);
        self.symmetries.iter().for_each(|map| self.point.values[image(map) as usize] = ABSENT);
        [self, with]
    }
}
