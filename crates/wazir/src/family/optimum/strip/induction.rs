//! The proof for every length of a strip: its formula, its certificate and its picture.

use std::ops::Range;

use super::Solution;
use super::attacks::{Place, Strip};
use super::pattern::Pattern;
use crate::algebra::Regularity;
use crate::family::Formula;
use crate::family::optimum::{Illustration, Induction, Region};
use crate::optimum::StripBound;
use crate::text::Text;
use crate::{Budget, Error, Optimum, Result, explain, solve};

/// The most work on one short board, in units of about a nanosecond.
const QUOTA: u64 = 3_000_000_000;
/// A picture shows the block twice if it is then no longer than this.
const ROOMY_PICTURE: u32 = 24;

pub(super) struct StripInduction {
    strip: Strip,
    solution: Solution,
    /// From length 1, the boards that the bound does not settle.
    alone: Vec<Optimum>,
}

impl StripInduction {
    pub fn new(strip: Strip, solution: Solution, budget: &Budget) -> Result<Self> {
        let solve = |length: u32| {
            let problem = strip.problem(length);
            let optimum = solve::optimum(&problem, &strip.claim.question, QUOTA, budget)?;
            budget.check()?;
            optimum.is_proved().then_some(optimum).ok_or_else(|| {
                let (size, start) = (problem.board().size(), solution.repetition.start);
                Error::limit(format!(
                    "the answer is known from n = {start} on, but {size} is too hard to settle; a narrower strip may do"
                ))
            })
        };
        // The longest come first, since a refusal should be quick.
        let lengths = (1..solution.repetition.start - solution.known.len() as u32).rev();
        let mut alone: Vec<_> = lengths.map(solve).collect::<Result<_>>()?;
        alone.reverse();
        Ok(Self { strip, solution, alone })
    }

    fn write_pieces(&self, text: &mut Text, pieces: &[Place]) -> Result<()> {
        text.squares("pieces", &self.strip.squares(pieces.iter().copied()))
    }

    fn region(&self, cols: Range<u32>, name: &str, repeats: bool) -> Region {
        let places = cols.flat_map(|col| (0..self.strip.width).map(move |row| (row, col)));
        Region { squares: self.strip.squares(places), name: name.into(), repeats }
    }
}

impl Induction for StripInduction {
    fn formula(&self, budget: &Budget) -> Result<Formula> {
        let Solution { repetition, known, .. } = &self.solution;
        let alone = self.alone.iter().map(|optimum| optimum.value().cloned());
        let known = known.iter().map(|pieces| pieces.as_ref().map(|pieces| pieces.len().into()));
        let short = Vec::from_iter([Some(0u8.into())].into_iter().chain(alone).chain(known));
        let regularity = Regularity {
            start: repetition.start.into(),
            period: repetition.period().into(),
            degree: 1,
        };
        let value = |_, n: u64| {
            Ok(short
                .get(n as usize)
                .cloned()
                .unwrap_or_else(|| repetition.value(&n.into()))
                .map(Into::into))
        };
        Formula::quasi_polynomial(1, regularity, value, budget)
    }

    fn write(&self, text: &mut Text) -> Result<()> {
        let Solution { bound, repetition, known } = &self.solution;
        match *bound {
            StripBound::Sweep { start, period, split, .. } => {
                text.line(format_args!("by sweep\nbound from {start} every {period} split {split}"))
            }
            StripBound::Lines { .. } | StripBound::EmptyRow { .. } | StripBound::Contradiction => {
                text.line("by lines")
            }
        }?;
        let (start, period, gain) = (repetition.start, repetition.period(), repetition.gain);
        text.line(format_args!("answers from {start} every {period} add {gain}"))?;
        for (length, optimum) in (1..).zip(&self.alone) {
            text.line(format_args!("length {length} alone"))?;
            optimum.write_body(text)?;
        }
        for (length, pieces) in (self.alone.len() + 1..).zip(known) {
            text.line(format_args!("length {length}"))?;
            self.write_pieces(text, pieces.as_deref().unwrap_or_default())?;
        }
        (start..).zip(&repetition.patterns).try_for_each(|(length, pattern)| {
            let Some(pattern) = pattern else { return text.line(format_args!("length {length}")) };
            let (first, last) = (pattern.block.start + 1, pattern.block.end);
            text.line(format_args!("length {length} repeat {first}..{last}"))?;
            self.write_pieces(text, &pattern.pieces)
        })
    }

    fn paragraphs(&self, _: &Budget) -> Result<Vec<String>> {
        let claim = &self.strip.claim;
        Ok(explain::strip::of_family(
            &self.solution.argument(&self.strip),
            &claim.piece,
            &claim.question,
        ))
    }

    fn illustration(&self, _: &Budget) -> Result<Option<Illustration>> {
        let patterns = self.solution.repetition.patterns.iter().flatten();
        let lacks_an_end =
            |shown: &&Pattern| shown.block.start == 0 || shown.block.end == shown.length;
        let pattern = patterns.filter(|_| self.strip.width > 0).min_by_key(lacks_an_end);
        let Some(pattern) = pattern else { return Ok(None) };
        let (span, block) = (pattern.span(), &pattern.block);
        let more = if pattern.length + span <= ROOMY_PICTURE { span } else { 0 };
        let shown = pattern.stretched(pattern.length + more);
        let mut regions = vec![
            self.region(0..block.start, "start and end", false),
            self.region(block.clone(), "block that repeats", true),
            self.region(block.end..block.end + more, "block that repeats", true),
            self.region(block.end + more..shown.length, "start and end", false),
        ];
        regions.retain(|region| !region.squares.is_empty());
        let reason = explain::strip::of_block(
            self.strip.is_upright,
            span,
            pattern.gain(),
            &self.strip.claim.piece,
        );
        let (problem, pieces) =
            (self.strip.problem(shown.length), self.strip.squares(shown.pieces));
        Ok(Some(Illustration {
            problem,
            pieces,
            regions,
            bands: [0..0, 0..0],
            dominoes: None,
            reason,
        }))
    }
}
