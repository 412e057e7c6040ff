//! What domination may ask.

use super::Square;

/// A variant of domination. By default every free square must be occupied or attacked.
///
/// Guards don't block each other; walls and fixed pieces do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Domination {
    /// No two pieces may conflict.
    pub independent: bool,
    /// Occupied squares must be attacked too.
    pub total: bool,
    /// Only these squares need a guard, and one may be a hole. Empty means all that can be stood on.
    pub targets: Vec<Square>,
}

impl Domination {
    /// The variant in which no two pieces conflict.
    pub fn independent(self) -> Self {
        Self { independent: true, ..self }
    }

    /// The variant in which occupied squares must be attacked too.
    pub fn total(self) -> Self {
        Self { total: true, ..self }
    }

    /// The variant in which only `targets` need a guard.
    pub fn with_targets(self, targets: impl IntoIterator<Item = Square>) -> Self {
        let mut targets = Vec::from_iter(targets);
        targets.sort_unstable();
        targets.dedup();
        Self { targets, ..self }
    }
}
