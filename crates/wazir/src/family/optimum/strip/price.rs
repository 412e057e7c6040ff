//! Whether a strip is in the sweep's reach, and if it is not, which width would be.
//!
//! The states grow by about the same factor with each row. So narrow strips, which are quick to
//! explore, tell the size of a wide one.

use super::attacks::Strip;
use super::automaton::{Automata, BYTES_PER_STATE, Frontier};
use super::survey::LANES;
use crate::{Budget, Error, Result};

/// The states that are explored without asking whether it is worth it.
const TRIAL_STATES: u64 = 400_000;
/// About the nanoseconds to find one state.
const EXPLORING: u64 = 100;
/// A strip is in reach if the quota pays for so many columns, which leaves room for a late period.
const COLUMNS: u64 = 512;

/// About the nanoseconds to find the states, and to sweep so many columns.
pub(super) fn of_columns(strip: &Strip, automata: &Automata, columns: u64) -> u64 {
    let price = automata.parts.iter().map(|part| {
        let batches = part.may_end.len().div_ceil(LANES) as u64;
        // Round a ring, each later start begins again.
        let per_state = if strip.is_ring { 8 * batches } else { 2 };
        part.states() * (EXPLORING + per_state * columns)
    });
    price.sum()
}

pub(super) fn automata_in_reach(strip: &Strip, quota: u64, budget: &Budget) -> Result<Automata> {
    let most = (quota / (EXPLORING + 2 * COLUMNS)).min(budget.memory() / BYTES_PER_STATE);
    // The greater of the shares of the quota and of the states allowed.
    let share = |strip: &Strip, automata: &Automata| {
        let time = of_columns(strip, automata, COLUMNS) as f64 / quota as f64;
        time.max(automata.states() as f64 / most as f64)
    };
    let explore = |most: u64| {
        Ok(Automata::explore(strip, most, budget)?.filter(|automata| share(strip, automata) <= 1.0))
    };
    if let Some(automata) = explore(most.min(TRIAL_STATES))? {
        return Ok(automata);
    }

    let mut shares: Vec<f64> = Vec::new();
    let mut is_measured = true;
    for width in 1..=strip.width {
        let narrower = strip.with_width(width, budget).ok().flatten();
        let Some(narrower) = narrower.filter(|narrower| Frontier::new(narrower).is_some()) else {
            break;
        };
        let explored =
            is_measured.then(|| Automata::explore(&narrower, most.min(TRIAL_STATES), budget));
        let share = match explored.transpose()?.flatten() {
            Some(automata) => share(&narrower, &automata),
            None => {
                is_measured = false;
                forecast(&shares).max(most.min(TRIAL_STATES) as f64 / most as f64)
            }
        };
        if share >= 1.0 || share.is_nan() {
            break;
        }
        shares.push(share);
    }
    if shares.len() == strip.width as usize
        && let Some(automata) = explore(most)?
    {
        return Ok(automata);
    }
    shares.truncate(strip.width.saturating_sub(1) as usize);
    let advice = match shares.iter().rposition(|&share| share < 0.5) {
        Some(index) => format!("width {} would do", index + 1),
        None => "no width would do".into(),
    };
    Err(Error::limit(format!(
        "the sweep has too many states on width {}, and {advice}",
        strip.width
    )))
}

/// The next term. Odd and even widths may grow differently, so the step is taken from two back.
fn forecast(terms: &[f64]) -> f64 {
    match *terms {
        [.., a, b, c] => (b * c / a).max(c * c / b),
        [b, c] => c * c / b,
        _ => 0.0,
    }
}
