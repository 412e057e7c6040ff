//! Conflict-driven clause learning, for models with limits, weights or armies.
//!
//! Every rule is a row: enough of some literals must hold. The search decides a vertex, propagates
//! the rows, and learns a clause from each conflict. Clauses can't count, so it also asks the linear
//! program for a sum of rows that the decisions so far break, or nearly break. Each step can be
//! recorded, and is then a line of a certificate.

mod analysis;
mod bounds;
mod order;
mod rows;
mod search;
#[cfg(test)]
mod tests;
mod trail;

pub(crate) use rows::covering_cliques;
pub(crate) use search::Solver;
