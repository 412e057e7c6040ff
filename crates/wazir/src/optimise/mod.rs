//! The best placement of a model, by methods that tighten a lower and an upper bound until they meet.
//!
//! The model is reduced and split into components, and `driver` gives each of those rounds of
//! work by the methods in `table`. A round is an amount of work and never of time, and what the
//! methods find is shared only between stages, so a run that finishes takes the same course on any
//! number of threads.

mod component;
mod covering;
mod driver;
mod flow;
pub(crate) mod matching;
mod method;
mod packing;
pub(crate) mod peaceable;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use covering::Census;
pub(crate) use driver::independent_set;
pub(crate) use driver::{Solution, Task};
pub(crate) use flow::Flow;
pub(crate) use matching::dominoes;
pub(crate) use method::{Findings, Hints, Rng, Round, Tighten};
pub(crate) use packing::{greedy_cliques, merge};
