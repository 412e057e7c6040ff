//! A search over lines and not squares, for a piece that rides along four families of lines and has
//! no other move (after Östergård and Weakley's argument for queens).
//!
//! Call the two smallest families rows and columns, and the others diagonals. With k pieces, all but
//! k rows and k columns are empty, and the targets where those cross must lie on k diagonals of each
//! kind. Few choices of empty lines allow that, and only for those are pieces placed.

mod families;
mod placing;
mod search;

use self::families::Families;
use self::placing::Ending;
use self::search::search;
use crate::optimise::method::{Claim, Findings, Round, Started, Tighten};
use crate::{Budget, Result};

/// Its work in a round where it leads, in quotas.
const LEADING_SHARE: u64 = 6;
/// The most choices of rows that are searched side by side.
const WIDEST: usize = 64;

struct LineSearch {
    families: Families,
    /// The number of pieces in question, and the first set of occupied rows that is yet to be tried.
    next: (usize, Option<u64>),
    credit: i64,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    let Some(mut families) = Families::new(round.model, round.hints.lines) else { return Ok(None) };
    families.learn(round.symmetries(budget)?);
    Ok(Some(Box::new(LineSearch { families, next: (usize::MAX, None), credit: 0 })))
}

/// Whether the checker's own search over lines can prove the `claim`.
pub(super) fn applies(claim: Claim) -> bool {
    let families = || Families::new(claim.model, claim.hints.lines);
    claim.is_alone && families().is_some_and(|families| families.is_strong(claim.pieces - 1))
}

impl LineSearch {
    /// The set of occupied rows after `rows`: the next of its size, or the first of one fewer.
    fn after(&self, rows: u64) -> Option<u64> {
        let lowest = rows & rows.wrapping_neg();
        let next = (rows + lowest) | ((rows ^ (rows + lowest)) >> 2).checked_div(lowest)?;
        match next >> self.families.sizes[0] {
            0 => Some(next),
            // Independent pieces have a row each, and fewer pieces are ruled out.
            _ if self.families.is_independent => None,
            _ => Some((1 << (rows.count_ones() - 1)) - 1),
        }
    }
}

impl Tighten for LineSearch {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (mut pieces, rows) = (round.lower, self.families.sizes[0]);
        found.is_leading = self.families.is_strong(pieces);
        let quota = round.quota * if found.is_leading { LEADING_SHARE } else { 1 };
        self.credit += quota as i64;
        // One choice of rows must not hold up the other methods. It is tried again when they have
        // done as much.
        let most_work = quota + round.spent;
        while self.credit > 0 && pieces < round.upper.min(rows) {
            if self.next.0 != pieces {
                self.next = (pieces, Some((1 << pieces) - 1));
            }
            let (mut batch, mut next) = (Vec::new(), self.next.1);
            let width = (quota as usize >> 20).clamp(2, WIDEST);
            while let Some(occupied) = next.filter(|_| batch.len() < width && self.credit > 0) {
                let empty = !occupied & ((1 << rows) - 1);
                batch.extend(self.families.is_foremost(empty).then_some(empty));
                (next, self.credit) = (self.after(occupied), self.credit - 30);
            }
            let families = &self.families;
            let mut is_whole = true;
            for outcome in
                budget.map(batch, |empty| search(families, pieces, empty, most_work, budget))
            {
                let (ending, work) = outcome;
                self.credit -= work as i64;
                match ending {
                    Some(Ending::Placed(placement)) => {
                        found.placements.push(placement);
                        return Ok(());
                    }
                    Some(Ending::Unfinished) => is_whole = false,
                    None => {}
                }
            }
            budget.check()?;
            self.next.1 = if is_whole { next } else { self.next.1 };
            if self.next.1.is_none() {
                pieces += 1;
                found.bound = Some(pieces);
            }
        }
        Ok(())
    }
}
