//! The vertices of up to four models as the points of one space.

use super::census::{Bounds, Point, Space};
use crate::model::{Model, Neighbours};

/// A point is a vertex and the number of its model. Each model has a term to itself.
pub(super) struct Listed<'a> {
    models: Vec<(&'a Model, Neighbours<'a>)>,
    /// Whether a cluster is met from its last vertex, rather than its first.
    backwards: bool,
}

impl<'a> Listed<'a> {
    pub fn new(models: impl IntoIterator<Item = &'a Model>, backwards: bool) -> Self {
        let models = models.into_iter().map(|model| (model, Neighbours::new(model))).collect();
        Self { models, backwards }
    }
}

impl Space for Listed<'_> {
    fn roots(&self) -> usize {
        self.models.iter().map(|(model, _)| model.len()).sum()
    }

    fn root(&self, mut index: usize) -> Point {
        let mut number = 0;
        while let Some(later) = index.checked_sub(self.models[number].0.len()) {
            (index, number) = (later, number + 1);
        }
        (index as i32, number as i32)
    }

    fn around(&self, root: Point, (vertex, number): Point, out: &mut Vec<Point>) {
        let near = self.models[number as usize].1.of(vertex as u32).map(|v| (v as i32, number));
        out.extend(near.filter(|&point| if self.backwards { point < root } else { point > root }));
    }

    fn weight(&self, (vertex, number): Point) -> u32 {
        self.models[number as usize].0.vertices[vertex as usize].weight
    }

    fn terms(&self, [(_, number), _]: Bounds) -> Option<[u64; 4]> {
        Some([0, 1, 2, 3].map(|term| u64::from(term == number)))
    }
}
