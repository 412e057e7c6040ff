//! Saying why a family has no formula, what is known of it, and which like it are in reach.

use num_traits::ToPrimitive;

use super::{PATIENCE, few_pieces, offers};
use crate::budget::Bytes;
use crate::count::{Need, Pieces, Query, Seconds};
use crate::family::{Base, Sizes, Terms};
use crate::query::Force;
use crate::{Budget, Error, Result, Shape};

/// The widest strip and the most pieces that are tried for advice.
const ADVISED: u64 = 64;

/// Fails unless a proof of this cost on one core is within the limits.
pub(super) fn admit(seconds: f64, bytes: f64, patience: f64, budget: &Budget) -> Result<()> {
    let memory = Bytes(budget.memory() as f64);
    if bytes > memory.0 {
        return Err(Error::limit(format!(
            "the proof needs {}, and the limit is {memory}",
            Need(bytes)
        )));
    }
    if seconds > patience {
        let wait = if seconds < 1e6 { ", which only a time limit as long allows" } else { "" };
        return Err(Error::limit(format!("the proof would take {}{wait}", Seconds(seconds))));
    }
    Ok(())
}

/// The cause to give if no method applies.
pub(super) fn without_method(sizes: &Sizes, query: &Query) -> Error {
    Error::limit(match (few_pieces(query), &query.force) {
        _ if query.has_unusual_classes() => {
            "classes are proved only under a rectangle's symmetries"
        }
        (None, _) => {
            "where both sides grow, a proof needs a given number of pieces that only must not conflict"
        }
        _ if !query.board.is_rectangular() || query.board.outline().is_some() => {
            "on such boards a few pieces have one only if they leap, and the size has one letter"
        }
        (_, Force::Army(_)) => {
            "an army has one only if its pieces leap, or ride along rows and columns"
        }
        _ if query.distinct && sizes.letters() == 2 => {
            "square boards have more symmetries than the others"
        }
        _ if query.distinct => "the classes of riders are proved only on narrow strips",
        _ if query.board.shape() != Shape::Plane => {
            "round joined edges, riders are proved only on narrow strips"
        }
        _ if sizes.letters() == 2 => {
            "the count of riders turns on the ratio of the sides, so ask for n, nx2n or a strip"
        }
        _ => "the pieces are too many",
    })
}

pub(super) fn of(cause: &Error, sizes: &Sizes, query: &Query, budget: &Budget) -> Error {
    // Forecasts are rough, so what is advised must be well within the limit.
    let is_in_reach = |sizes: &Sizes, query: &Query| {
        offers(sizes, query, PATIENCE / 10.0, budget).is_ok_and(|(offers, _)| !offers.is_empty())
    };
    let subject = query.subject();
    let force = subject.rsplit_once(" on ").map_or(&*subject, |(force, _)| force);
    let mut parts = vec![format!("no formula is proved for {force} on {sizes}: {cause}")];
    let (strip, end): (fn(u64) -> Base, _) = match sizes.base() {
        Base::Cols(width) => (Base::Cols, width),
        Base::Rows(width) => (Base::Rows, width),
        Base::Square | Base::Rectangle => (Base::Rows, ADVISED),
    };
    if let Some(width) = last_that(end, |width| {
        query.board.is_flat()
            && query.board.can_stretch()
            && is_in_reach(&strip(width).into(), query)
    }) {
        parts.push(format!("a strip as wide as {} is in reach", Sizes::from(strip(width))));
    }
    if let Pieces::Exactly(asked) = &query.pieces {
        let fewer = |pieces: u64| query.clone().with_pieces(Pieces::Exactly(pieces.into()));
        let most = last_that(asked.to_u64().unwrap_or(ADVISED), |k| is_in_reach(sizes, &fewer(k)));
        parts.extend(most.map(|most| format!("on {sizes}, k = {most} is in reach")));
    }
    parts.extend(Terms::of_counts(sizes, query).first_few(budget));
    Error::limit(parts.join("; "))
}

/// The last number from 1 and below `end` that `fits`, where those that do come first.
fn last_that(end: u64, fits: impl Fn(u64) -> bool) -> Option<u64> {
    let (mut good, mut bad) = (0, end.min(ADVISED));
    while good + 1 < bad {
        let tried = good.midpoint(bad).min(2 * good + 4);
        *if fits(tried) { &mut good } else { &mut bad } = tried;
    }
    (good > 0).then_some(good)
}
