//! Saying why a count is refused, and what would fit.

use super::answer::Estimate;
use super::record::PartNumber;
use super::words::{Need, Seconds};
use crate::budget::Bytes;
use crate::query::Query;
use crate::{Budget, Error};

/// The refusal of a count that has this `cost` on one core.
pub(super) fn of(
    query: &Query,
    part: Option<PartNumber>,
    cost: &Estimate,
    budget: &Budget,
) -> Error {
    let (subject, limit) = (PartNumber::of(part, &query.subject()), Bytes(budget.memory() as f64));
    Error::limit(if cost.bytes <= limit.0 {
        format!("counting {subject} would take {}", Seconds(cost.seconds / budget.threads() as f64))
    } else {
        format!("counting {subject} needs {}, and the limit is {limit}", Need(cost.bytes))
    })
}

/// Adds the largest plain board that `fits`, if there is one.
pub(super) fn with_largest_board(
    error: Error,
    query: &Query,
    fits: impl Fn(&Query) -> bool,
) -> Error {
    // A board too large to list names one that can be listed, which may be far too large to count.
    let message = error.to_string();
    let error = message.split("; the largest").next().unwrap_or_default();
    let is_resizable = query.board.is_flat() && query.board.outline().is_none();
    let Some((size, is_as_long)) =
        query.board.size().largest_that(|size| is_resizable && fits(&query.resized(size)))
    else {
        return Error::limit(error);
    };
    let largest = if is_as_long { "widest" } else { "largest square" };
    let plain = if query.board.is_plain() { "" } else { " plain" };
    Error::limit(format!("{error}; the {largest}{plain} board that fits is {size}"))
}
