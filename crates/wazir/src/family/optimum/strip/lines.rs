//! The optimum of a piece that rides along the strip, which is the same on all long strips.

use super::Solution;
use super::attacks::{Place, Strip};
use super::pattern::{Pattern, Repetition};
use crate::optimum::StripBound;
use crate::{Budget, Error, Result, solve};

/// For each search for a placement that meets the bound, in units of about a nanosecond.
const QUOTA: u64 = 30_000_000;

/// The bound, its number of pieces, and the length from which it holds.
fn bound(strip: &Strip) -> Option<(StripBound, u32, u32)> {
    let (rules, width) = (strip.rules(), strip.width);
    let takes_whole_rows = strip.endless.iter().all(|m| (m.down, m.right.abs()) == (0, 1));
    if !rules.guards {
        let step = strip.endless.iter().map(|m| m.right.unsigned_abs()).min()?;
        let bound = (StripBound::Lines { step }, step.checked_mul(width)?, 1);
        // Round a ring, any other ride meets other squares as the length changes.
        return (takes_whole_rows || !strip.is_ring).then_some(bound);
    }
    let mut in_a_row = 0;
    for (row, attacks) in (0..).zip(&strip.attacks) {
        let other_rows = attacks.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 != row);
        in_a_row = other_rows.map(|same| same.len() as u32).fold(in_a_row, u32::max);
    }
    // In total domination a lone piece would lack a guard.
    let pieces = width.max(if rules.own_square { 1 } else { 2 });
    let bound = (StripBound::EmptyRow { in_a_row }, pieces, in_a_row * (width - 1) + 1);
    takes_whole_rows.then_some(bound)
}

/// `None` where the piece's rides give no such bound.
pub(super) fn solve(strip: &Strip, quota: u64, budget: &Budget) -> Result<Option<Solution>> {
    let Some((bound, pieces, mut length)) = bound(strip) else { return Ok(None) };
    // Here the pieces have room to stand out of each other's reach.
    let roomy = u64::from(length) + 2 * u64::from(pieces + 1) * u64::from(strip.reach + 2);
    for _ in 0..(quota / QUOTA).min(100) {
        let best = solve::optimum(&strip.problem(length), &strip.claim.question, QUOTA, budget)?;
        budget.check()?;
        if best.pieces() == Some(&pieces.into())
            && let Some(pattern) = padded(strip, strip.places(&best.placement(budget)?), length)
        {
            let repetition =
                Repetition { start: pattern.length, gain: 0, patterns: vec![Some(pattern)] };
            return Ok(Some(Solution { bound, repetition, known: Vec::new() }));
        }
        length += 1 + length / 8;
        if u64::from(length) > roomy.min(u16::MAX.into()) {
            break;
        }
    }
    Err(Error::limit(format!(
        "no placement of {pieces} pieces was found to meet the bound of the lines"
    )))
}

/// The placement with an empty column that can be repeated, since no short move spans it.
fn padded(strip: &Strip, pieces: Vec<Place>, length: u32) -> Option<Pattern> {
    let is_empty = |col: u32| pieces.iter().all(|piece| piece.1 != col % length);
    let pattern = match strip.is_ring {
        true => {
            let gap = (0..length).find(|&col| (col..col + strip.reach.max(1)).all(is_empty))?;
            Pattern { length, pieces, block: gap..gap + 1 }
        }
        false => {
            let length = length + u32::from(!is_empty(length - 1));
            Pattern { length, pieces, block: length - 1..length }
        }
    };
    // The rides must guard every empty square, and so the new columns.
    let is_ridden = |row: u32| {
        let ride = |right: i32| strip.endless.iter().any(|m| m.right == right);
        let cols = pattern.pieces.iter().filter(|piece| piece.0 == row).map(|piece| piece.1);
        cols.min().is_some_and(|first| strip.is_ring || (ride(1) && (ride(-1) || first == 0)))
    };
    (!strip.rules().guards || (0..strip.width).all(is_ridden)).then_some(pattern)
}
