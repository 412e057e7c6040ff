//! Rules beyond attack: weights, regions, quotas and clues.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Result};

/// How many pieces a row, a column or a region holds. Parses from `2`, `..2`, `2..` or `1..3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quota {
    pub(crate) least: u32,
    /// `u32::MAX` for no limit.
    pub(crate) most: u32,
}

impl Quota {
    /// Just so many.
    pub fn exactly(pieces: u32) -> Self {
        Self { least: pieces, most: pieces }
    }

    pub(crate) fn allows(self, pieces: usize) -> bool {
        (self.least as usize..=self.most as usize).contains(&pieces)
    }
}

impl FromStr for Quota {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        let number = |text: &str, default| match text.trim() {
            "" => Some(default),
            digits => digits.parse().ok(),
        };
        match (number(least, 0), number(most, u32::MAX)) {
            (Some(least), Some(most)) if least > most => {
                Err(Error::input(format!("the quota {} runs backwards", quoted(text))))
            }
            (Some(least), Some(most)) if text.contains(|c: char| c.is_ascii_digit()) => {
                Ok(Self { least, most })
            }
            _ => Err(Error::input(format!(
                "{} is no quota; give 2 for exactly two, ..2 for at most two, or 2.. for at least two",
                quoted(text)
            ))),
        }
    }
}

/// As it parses.
impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, u32::MAX) => write!(f, "{least}.."),
            (least, most) if least == most => write!(f, "{least}"),
            (0, most) => write!(f, "..{most}"),
            (least, most) => write!(f, "{least}..{most}"),
        }
    }
}

/// What a [`Quota`] is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Per {
    /// Each row.
    Row,
    /// Each column.
    Column,
    /// Each region, but for one of walls alone.
    Region,
}

impl Per {
    pub(crate) const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Region];

    pub(crate) fn noun(self) -> &'static str {
        ["row", "column", "region"][self as usize]
    }
}

/// Where pieces are counted: a row, a column or a region by its number from 0, or round a clue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    Each(Per, u32),
    Clue(u32),
}

/// Cells are numbered in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// One for each cell, or none.
    pub weights: Vec<u64>,
    /// The same. Regions are numbered from 0 as they are first met.
    pub regions: Vec<u32>,
    pub quotas: [Option<Quota>; 3],
    /// Walls, each with the pieces on its neighbours.
    pub clues: BTreeMap<u32, u32>,
}

impl Rules {
    /// Whether they rule out some placements.
    pub fn has_limits(&self) -> bool {
        self.quotas.iter().any(Option::is_some) || !self.clues.is_empty()
    }
}
