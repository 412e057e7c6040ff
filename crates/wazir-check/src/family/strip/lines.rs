//! The constant bound for a piece that rides along the strip.

use super::{Bound, Strip};
use crate::error::{Result, ensure, wrong};
use crate::statement::Question;

pub(super) fn bound(strip: &Strip) -> Result<Bound> {
    ensure!(strip.width > 0, "a strip without rows has no lines");
    match strip.statement.question {
        Question::Max => most(strip),
        // Each piece would have to be attacked by another, and so be in conflict with it.
        Question::Dominate { independent: true, total: true } => Ok(Bound::constant(1, None)),
        Question::Dominate { total, .. } => fewest(strip, total),
    }
}

/// A ride that advances s columns a step has lines that start in the first s columns. They cover
/// the strip, and each holds one piece.
fn most(strip: &Strip) -> Result<Bound> {
    let step = strip.endless.iter().map(|m| m.right.unsigned_abs()).min();
    let step = step.ok_or_else(|| wrong!("the piece does not ride along the strip"))?;
    Ok(Bound::constant(1, Some(u64::from(step) * u64::from(strip.width))))
}

/// With fewer pieces than rows, some row is empty. On a long strip they can't guard all of it.
fn fewest(strip: &Strip, total: bool) -> Result<Bound> {
    ensure!(strip.endless.iter().all(|m| m.down == 0), "the piece rides through every row");
    let mut most_in_a_row = 0;
    for (row, attacks) in (0..).zip(&strip.attacks) {
        let other_rows = attacks.chunk_by(|a, b| a.0 == b.0).filter(|same| same[0].0 != row);
        most_in_a_row = other_rows.map(|same| same.len() as u32).fold(most_in_a_row, u32::max);
    }
    // In total domination a lone piece would lack a guard.
    let pieces = strip.width.max(1 + u32::from(total));
    Ok(Bound::constant(most_in_a_row * (strip.width - 1) + 1, Some(pieces.into())))
}
