//! What the engines' tests share: seeded random problems, the rules written a second time, and
//! the real VeriPB.

mod expect;
mod models;
mod most;
mod random;
mod rules;
// A link to the checker's file, so that the packaged crate holds a copy.
pub(crate) mod veripb;

pub(crate) use expect::{assert_refused, for_all};
pub(crate) use models::{EVERY_RULE, model_placements, random_model};
pub(crate) use most::{certified, most_by_brute_force};
pub(crate) use random::{Rng, random_piece, random_problem, seeded};
pub(crate) use rules::Rules;
