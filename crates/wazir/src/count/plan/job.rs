//! Where a model came from.

use crate::count::model::{Frame, Symmetry};

/// Where a model came from.
#[derive(Clone, Debug)]
pub(in crate::count) struct Setting {
    pub frame: Frame,
    /// Its vertices are the orbits of this.
    pub fold: Symmetry,
    /// The symmetries of the whole board, of which a search may use those that keep the model.
    pub group: Vec<Symmetry>,
}
