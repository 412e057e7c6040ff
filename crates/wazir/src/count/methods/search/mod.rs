//! Backtracking on bit masks, for riders, armies and small covers.
//!
//! One *stage* finds the placements of a given number of pieces. It starts from *openings*, which are
//! nodes near the root that can be searched apart. Memory: a bit for each pair of vertices.

mod beam;
mod covering;
mod lagrangian;
mod lanes;
mod masks;
mod offer;
mod openings;
mod packing;
mod pairs;
mod setup;
mod stage;
#[cfg(test)]
mod tests;
mod tree;

pub(in crate::count) use offer::{forecast, offer, offer_if_quick};
pub(in crate::count) use setup::Search;
pub(in crate::count) use tree::{Found, Tree, walk};
