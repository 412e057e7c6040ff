//! Rules beyond attack: weights, regions, quotas, clues and armies.

use std::collections::BTreeMap;

use super::Move;

/// What a statement asks beyond attacks and guards. Squares are places in its marks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// One for each square, or none. With them, the answer is the total weight of the pieces.
    pub weights: Vec<u64>,
    /// The number of each square's region, or none.
    pub regions: Vec<u32>,
    /// The least and the most pieces in each row, column and region. A region of walls has no quota.
    pub quotas: [Option<(u32, u32)>; 3],
    /// Walls, each with the number of pieces on the squares that share a side with it.
    pub clues: BTreeMap<u32, u32>,
    /// The number and the moves of each kind in an army. The answer is then a number of copies.
    pub army: Vec<(u32, Vec<Move>)>,
    /// The colours of peaceable armies. The answer is then the number of pieces in each.
    pub colours: Option<u32>,
}

impl Rules {
    pub(crate) fn has_armies(&self) -> bool {
        !self.army.is_empty() || self.colours.is_some()
    }

    /// Whether they bear on the answer, which regions alone don't.
    pub(crate) fn apply(&self) -> bool {
        let has_limits = self.quotas.iter().any(Option::is_some) || !self.clues.is_empty();
        has_limits || self.has_armies() || !self.weights.is_empty()
    }
}
