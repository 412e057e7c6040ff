//! How many placements there are, and which.
//!
//! A [`Query`] says which placements are meant. It can then be counted, verified, priced,
//! listed or sampled. A long count can be cut into [`Part`]s, and kept in a [`Checkpoint`].
//!
//! ```
//! use wazir::count::{Pieces, Query};
//! use wazir::{Board, Budget, Problem};
//!
//! let problem = Problem::new(Board::new(8, 8), "queen".parse()?);
//! let query = Query::new(problem).with_pieces(Pieces::ShorterSide);
//! let budget = Budget::default();
//! assert_eq!(query.count(&budget)?.to_string(), "92");
//! assert_eq!(query.distinct().count(&budget)?.to_string(), "12");
//! # Ok::<(), wazir::Error>(())
//! ```

mod answer;
mod assignment;
mod checkpoint;
mod executor;
mod list;
mod merge;
mod methods;
mod part;
mod plan;
mod record;
mod refusal;
mod remainder;
mod store;
#[cfg(test)]
pub(crate) mod tests;
mod words;

pub use answer::{Count, Estimate, Remainder, Verification};
pub use checkpoint::Checkpoint;
pub use list::Placement;
pub use merge::{merge, verify_merged};
pub use methods::Method;
pub(crate) use methods::learning;
pub use part::Part;
pub(crate) use words::{Need, Seconds};

pub use crate::query::{Army, Pieces, Query};
