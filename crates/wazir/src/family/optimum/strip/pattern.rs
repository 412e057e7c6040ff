//! Placements with a block of columns that may be repeated, and the lengths that they reach.
//!
//! ```text
//!     @ │ . . . @ │ .          start, block, end
//!     . │ . @ . . │ .
//! ```

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::attacks::Place;

const LONGEST_PERIOD: u32 = 720;

/// A sequence to which every `period` adds `gain`, from `start` on.
pub(super) struct Periodic {
    pub start: u32,
    pub period: u32,
    pub gain: u64,
    /// From length 0 to the end of the first period, or further.
    pub values: Vec<Option<u64>>,
}

impl Periodic {
    fn at(&self, length: u32) -> Option<u64> {
        let periods = length.saturating_sub(self.start) / self.period;
        let value = self.values[(length - periods * self.period) as usize];
        value.map(|value| value + u64::from(periods) * self.gain)
    }

    /// The same sequence with its shortest period, from as early as `earliest` allows.
    pub fn simplified(self, earliest: u32) -> Self {
        let gain = |period: u32| self.gain * u64::from(period) / u64::from(self.period);
        let grows = |length: u32, period| {
            self.at(length + period) == self.at(length).map(|value| value + gain(period))
        };
        let divisors = (1..=self.period).filter(|&period| self.period.is_multiple_of(period));
        let mut periods = divisors.filter(|&period| {
            (self.start..self.start + self.period).all(|length| grows(length, period))
        });
        let period = periods.next().unwrap_or(self.period);
        let start = (earliest..self.start).rev().take_while(|&length| grows(length, period)).last();
        Self {
            start: start.unwrap_or(self.start),
            period,
            gain: gain(period),
            values: self.values.clone(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Pattern {
    pub length: u32,
    pub pieces: Vec<Place>,
    pub block: Range<u32>,
}

impl Pattern {
    pub fn span(&self) -> u32 {
        self.block.end - self.block.start
    }

    /// The pieces in its block.
    pub fn gain(&self) -> u64 {
        self.pieces.iter().filter(|(_, col)| self.block.contains(col)).count() as u64
    }

    /// With as many more copies of the block as `length` has room for.
    pub fn stretched(&self, length: u32) -> Self {
        let (more, span) = ((length - self.length) / self.span(), self.span());
        let copies = self.pieces.iter().flat_map(|&(row, col)| {
            let [first, last] =
                [self.block.end, self.block.start].map(|edge| if col < edge { 0 } else { more });
            (first..=last).map(move |copy| (row, col + copy * span))
        });
        Self { length, pieces: copies.collect(), block: self.block.clone() }
    }
}

/// A best placement for every length from `start` on.
pub(super) struct Repetition {
    pub start: u32,
    pub gain: u64,
    /// For each length of the first period; `None` where there is no placement.
    pub patterns: Vec<Option<Pattern>>,
}

impl Repetition {
    /// With the shortest period in which `patterns` reach every length that has a placement. They
    /// stand in the order of their lengths, and each meets `bound` and grows at its rate.
    pub fn covering(bound: &Periodic, patterns: Vec<Pattern>) -> Option<Self> {
        let with_period = |period: u32| {
            let reaches = |pattern: &&Pattern, length: u32| {
                period.is_multiple_of(pattern.span())
                    && length
                        .abs_diff(pattern.length)
                        .is_multiple_of(pattern.span().lcm(&bound.period))
            };
            let choose = |length: u32| match bound.at(length) {
                None => Some(None),
                Some(_) => patterns.iter().find(|pattern| reaches(pattern, length)).map(Some),
            };
            let chosen: Vec<_> =
                (bound.start..bound.start + period).map(choose).collect::<Option<_>>()?;
            let of = |length: u32| chosen[((length - bound.start) % period) as usize];
            let is_reached =
                |length: u32| of(length).is_none_or(|pattern| pattern.length <= length);
            let start = (bound.start..).find(|&start| (start..start + period).all(is_reached))?;
            let patterns =
                (start..start + period).map(|length| Some(of(length)?.stretched(length)));
            Some(Self {
                start,
                gain: bound.gain * u64::from(period / bound.period),
                patterns: patterns.collect(),
            })
        };
        (bound.period..=LONGEST_PERIOD).step_by(bound.period as usize).find_map(with_period)
    }

    pub fn period(&self) -> u32 {
        self.patterns.len() as u32
    }

    /// The pattern for a length from the start on, and the whole periods that it lacks.
    pub fn pattern(&self, length: &BigUint) -> Option<(&Pattern, BigUint)> {
        let (periods, residue) = (length - self.start).div_rem(&self.period().into());
        Some((self.patterns[residue.to_usize()?].as_ref()?, periods))
    }

    /// The optimum for a length from the start on.
    pub fn value(&self, length: &BigUint) -> Option<BigUint> {
        self.pattern(length).map(|(pattern, periods)| periods * self.gain + pattern.pieces.len())
    }
}
