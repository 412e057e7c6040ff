//! A step, and how often a piece may repeat it.

/// One direction of attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Rows down the board in one step; forward is negative.
    pub down: i32,
    /// Columns to the right in one step.
    pub right: i32,
    /// The most steps: 1 for a leap, `None` for a rider without a cap.
    pub steps: Option<u32>,
}

impl Move {
    /// The rotations and reflections of a vector, each once.
    pub(crate) fn all_ways(a: i32, b: i32, steps: Option<u32>) -> Vec<Self> {
        let ways = [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)];
        let mut moves: Vec<_> = ways.map(|(down, right)| Self { down, right, steps }).into();
        moves.sort_unstable();
        moves.dedup();
        moves
    }

    pub(crate) fn reversed(self) -> Self {
        Self { down: -self.down, right: -self.right, ..self }
    }

    pub(crate) fn is_leap(self) -> bool {
        self.steps == Some(1)
    }
}
