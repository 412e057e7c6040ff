//! Linear programs that guide a search, and the exact bounds that come of them.
//!
//! A [`Program`] packs or covers: it seeks the greatest Σ x with each row's sum at most its limit,
//! or the least with each at least its limit, over 0 ≤ x ≤ 1. Its numbers are inexact, so a caller
//! rounds the duals to [`Multipliers`] before it believes a bound.

mod cover;
mod dive;
mod multipliers;
mod pass;
mod program;
#[cfg(test)]
mod tests;

pub(crate) use cover::Cover;
pub(crate) use dive::scramble;
pub(crate) use multipliers::{Multipliers, UNIT};
pub(crate) use program::{ABSENT, Point, Program, Sense};
