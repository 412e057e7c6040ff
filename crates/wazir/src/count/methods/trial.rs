//! The forecast of a sweep whose states no formula predicts: its first steps are really taken.

use libm::{log, pow};

use crate::{Budget, Result};

/// The most states that a trial meets, over all its steps.
const LONGEST: f64 = 6e5;

/// How the states are taken to go on, at the rate of the trial's second half.
#[derive(Clone, Copy)]
pub(super) enum Growth {
    Exponential,
    /// As a power of the steps, since only a few things may go amiss.
    Polynomial,
}

/// The states of all `steps` together, and the most at one time. `take` takes a step, and gives the
/// states after it. The trial ends once it has met `enough`, and one that fails forecasts no end.
pub(super) fn states(
    steps: usize,
    growth: Growth,
    enough: f64,
    budget: &Budget,
    mut take: impl FnMut(usize) -> Result<usize>,
) -> Result<(f64, f64)> {
    let (mut sizes, mut total) = (vec![1.0], 0.0);
    while sizes.len() <= steps && (total < enough.min(LONGEST) || sizes.len() < 4) {
        let Ok(size) = take(sizes.len() - 1).map(|size| size.max(1) as f64) else {
            return budget.check().map(|()| (f64::INFINITY, 0.0));
        };
        sizes.push(size);
        total += size;
    }
    let (last, half) = (sizes.len() - 1, sizes.len() / 2);
    let rate = (sizes[last] / sizes[half]).max(1.0);
    let later = |step: usize| {
        let doublings = match growth {
            Growth::Exponential => (step - last) as f64 / (last - half) as f64,
            Growth::Polynomial => log(step as f64 / last as f64) / log(last as f64 / half as f64),
        };
        (sizes[last] * pow(rate, doublings)).min(1e100)
    };
    let all = sizes.iter().copied().chain((last + 1..=steps).map(later));
    Ok(all.fold((0.0, 0.0), |(total, peak), size| (total + size, size.max(peak))))
}
