//! Cliques that lie side by side in one word, as numbers do in the lanes of a vector register.

/// The lowest and the highest bit of each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lanes {
    pub lows: u64,
    pub highs: u64,
}

impl Lanes {
    /// The highest bit of each lane in which `word` has a bit.
    #[inline(always)]
    pub fn occupied(self, word: u64) -> u64 {
        ((word & !self.highs).wrapping_add(!self.highs) | word) & self.highs
    }

    /// `word` without the lowest of its bits in each lane.
    #[inline(always)]
    pub fn thinned(self, word: u64) -> u64 {
        let lowered = (word | self.highs).wrapping_sub(self.lows & !self.highs);
        word & (lowered ^ ((word ^ !self.lows) & self.highs))
    }

    /// All bits of the first lane among those whose highest bits are given.
    #[inline(always)]
    pub fn first(self, highs: u64) -> u64 {
        let up_to = highs ^ highs.wrapping_sub(1);
        up_to & u64::MAX << (self.lows & up_to | 1).ilog2()
    }
}
