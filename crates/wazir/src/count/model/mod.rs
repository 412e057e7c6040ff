//! SHIM: use `crate::model` and `crate::geometry`.

pub(super) use crate::geometry::{Rectangle as Frame, Symmetry};
use crate::model::Model;
pub(super) use crate::model::Neighbours;
use crate::query::Query;
use crate::{Budget, Result};

pub(super) fn split(model: Model, budget: &Budget) -> Result<Vec<(Model, usize)>> {
    model.distinct_parts(budget)
}

impl Frame {
    pub fn orbit(self, symmetry: Symmetry, mut index: u32) -> [(u32, u32); 4] {
        [(); 4].map(|()| {
            index = self.image(symmetry, index);
            (index / self.cols as u32, index % self.cols as u32)
        })
    }
}

impl Symmetry {
    pub fn permutation(self, model: &Model, frame: Frame) -> Option<Vec<u32>> {
        model.permutation(|square| frame.image(self, square))
    }
}

impl Query {
    pub(crate) fn frame(&self) -> Result<Frame> {
        self.board.rectangle()
    }
}
