//! What no placement on a strip can beat.

use crate::error::{Result, ensure};

/// For each length the most pieces that can fit, or the fewest that can guard; `None` where no
/// placement does.
pub(super) struct Bound {
    /// Nothing is known of a shorter strip.
    pub shortest: u32,
    /// From this length on, a period adds `gain`.
    pub start: u32,
    pub gain: u64,
    /// By length from 0, up to the end of the first period.
    pub values: Vec<Option<u64>>,
}

impl Bound {
    pub fn constant(shortest: u32, value: Option<u64>) -> Self {
        Self { shortest, start: 0, gain: 0, values: vec![value] }
    }

    pub fn period(&self) -> u32 {
        self.values.len() as u32 - self.start
    }

    pub fn at(&self, length: u32) -> Result<Option<u64>> {
        ensure!(length >= self.shortest, "the bound holds only from length {}", self.shortest);
        let periods = length.saturating_sub(self.start) / self.period();
        let value = self.values[(length - periods * self.period()) as usize];
        Ok(value.map(|value| value + u64::from(periods) * self.gain))
    }
}
