//! Optima on strips: boards with one fixed side.
//!
//! A bound holds for every length, from a [`sweep`] or from a rider's [`lines`]. Placements with a
//! block of columns that may be repeated then meet it on every length from some start.

mod attacks;
mod automaton;
mod costs;
mod induction;
mod lines;
mod parts;
mod pattern;
mod price;
mod single;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;

use attacks::{Place, Strip};
use induction::StripInduction;
use pattern::Repetition;

use super::{Claim, Induction, Method};
use crate::optimum::{StripArgument, StripBound};
use crate::{Budget, Result};

pub(super) const METHOD: Method = Method { prove, single: single::single };

/// The most work on one family, in units of about a nanosecond.
const QUOTA: u64 = 40_000_000_000;

/// All about the long strips.
struct Solution {
    bound: StripBound,
    repetition: Repetition,
    /// Placements that meet the bound, for the last lengths before the start; `None` where the
    /// bound rules out every placement.
    known: Vec<Option<Vec<Place>>>,
}

fn prove(claim: &Claim, budget: &Budget) -> Result<Option<Box<dyn Induction>>> {
    let Some(strip) = Strip::new(claim, budget)? else { return Ok(None) };
    let Some(solution) = Solution::find(&strip, QUOTA, budget)? else { return Ok(None) };
    Ok(Some(Box::new(StripInduction::new(strip, solution, budget)?)))
}

impl Solution {
    fn find(strip: &Strip, quota: u64, budget: &Budget) -> Result<Option<Self>> {
        let rules = strip.rules();
        if rules.guards && rules.conflicts && !rules.own_square && strip.width > 0 {
            let repetition = Repetition { start: 1, gain: 0, patterns: vec![None] };
            Ok(Some(Self { bound: StripBound::Contradiction, repetition, known: Vec::new() }))
        } else if strip.endless.is_empty() {
            sweep::solve(strip, quota, budget).map(Some)
        } else {
            lines::solve(strip, quota, budget)
        }
    }

    fn argument(&self, strip: &Strip) -> StripArgument {
        let Repetition { start, gain, ref patterns } = self.repetition;
        let sizes = patterns
            .iter()
            .map(|pattern| pattern.as_ref().map(|pattern| (pattern.pieces.len(), pattern.span())));
        let Strip { width, is_upright, is_ring, .. } = *strip;
        StripArgument {
            width,
            is_upright,
            is_ring,
            bound: self.bound,
            start,
            gain,
            patterns: sizes.collect(),
        }
    }
}
