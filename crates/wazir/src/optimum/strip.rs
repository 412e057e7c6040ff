//! Why the optimum is right on every long strip, as data.

/// The fixed side is the width, and the one that grows is the length.
#[derive(Clone, Debug)]
pub(crate) struct StripArgument {
    pub width: u32,
    /// Whether the rows are what grows.
    pub is_upright: bool,
    /// Whether the two ends are joined.
    pub is_ring: bool,
    pub bound: StripBound,
    /// From this length on, a period adds `gain` pieces.
    pub start: u32,
    pub gain: u64,
    /// For each length of the first period that has a placement: its pieces, and the length of its
    /// block that may be repeated.
    pub patterns: Vec<Option<(usize, u32)>>,
}

/// Why no placement is better.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StripBound {
    /// From every state, `period` more than `start` columns change the optimum by `gain` at best.
    /// The `parts` repeat after `split` columns, and have so many `states` in all.
    Sweep { start: u32, period: u32, gain: u64, split: u32, parts: usize, states: u64 },
    /// A ride advances so many columns a step, and each of its lines holds one piece.
    Lines { step: u32 },
    /// A piece guards so many squares of another row at most, so no long row may be empty.
    EmptyRow { in_a_row: u32 },
    /// The pieces must attack each other, and must not.
    Contradiction,
}
