//! A set of numbers that mostly come in runs, written `0-17, 19, 22-23`.

use std::fmt;
use std::str::FromStr;

use rangemap::RangeInclusiveSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::count) struct Ranges(RangeInclusiveSet<u64>);

impl Ranges {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |sum, run| sum.saturating_add(run.end() - run.start()).saturating_add(1))
    }

    pub fn contains(&self, number: u64) -> bool {
        self.0.contains(&number)
    }

    /// False if it was there already.
    pub fn insert(&mut self, number: u64) -> bool {
        let is_new = !self.contains(number);
        self.0.insert(number..=number);
        is_new
    }

    /// The numbers from 1 to `end` that it lacks.
    pub fn missing(&self, end: u64) -> Self {
        Self(self.0.gaps(&(1..=end)).collect())
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |(first, last): (u64, u64)| match last - first {
            0 => first.to_string(),
            1 => format!("{first}, {last}"),
            _ => format!("{first}-{last}"),
        };
        f.write_str(
            &Vec::from_iter(self.0.iter().map(|range| run(range.clone().into_inner()))).join(", "),
        )
    }
}

impl FromStr for Ranges {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let runs = text.split(", ").map(|run| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            Some(first.parse().ok()?..=last.parse().ok()?).filter(|run| !run.is_empty())
        });
        runs.collect::<Option<_>>().map(Self).ok_or(())
    }
}
