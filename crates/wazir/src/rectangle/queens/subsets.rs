//! Sets of columns as bit masks. Those of one size are numbered in ascending order.

pub use num_integer::binomial;

use crate::job::ones;

/// The sets of `size` out of `columns`, from the one numbered `first` on.
pub fn ascending(columns: usize, size: usize, first: usize) -> impl Iterator<Item = u32> {
    let (mut set, mut rank) = (0u64, first);
    for left in (1..=size).rev() {
        let column = (0..columns).rfind(|&c| binomial(c, left) <= rank).unwrap_or(0);
        set |= 1 << column;
        rank -= binomial(column, left);
    }
    // Gosper's step.
    let next = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    let sets = std::iter::successors(Some(set), next).map(|set| set as u32);
    sets.take(binomial(columns, size).saturating_sub(first))
}

/// Numbers the sets of one size by two look-ups.
pub struct Ranks {
    low: Vec<usize>,
    high: Vec<usize>,
    low_bits: usize,
}

impl Ranks {
    pub fn new(columns: usize, size: usize) -> Self {
        let low_bits = columns / 2;
        let share = |bits: u32, before: usize| {
            ones(bits).zip(before + 1..).map(|(column, place)| binomial(column, place)).sum()
        };
        let high = |bits: u32| match size.checked_sub(bits.count_ones() as usize) {
            Some(before) => share(bits << low_bits, before),
            None => 0,
        };
        Self {
            low: (0..1 << low_bits).map(|bits| share(bits, 0)).collect(),
            high: (0..1 << (columns - low_bits)).map(high).collect(),
            low_bits,
        }
    }

    #[inline(always)]
    pub fn of(&self, set: u32) -> usize {
        self.low[set as usize & (self.low.len() - 1)] + self.high[set as usize >> self.low_bits]
    }
}
