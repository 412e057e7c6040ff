//! The frontier sweep, which serves maxima, minima and counts.
//!
//! Vertices are decided one at a time. All that the decided ones mean for the rest is a *state*:
//! which later vertices they block, which unfinished targets they guard, and how many each
//! unfinished limit holds. Placements with equal states merge, so the work follows the width of the
//! frontier and not the number of placements. The sweep honours every rule of a model.
//!
//! ```text
//!     . W . . W .      decided
//!     W . . x x .      x: blocked, and so in the state
//!     x . . . . .
//! ```
//!
//! | Step | Item |
//! | --- | --- |
//! | Order the vertices | [`best_order`], then `Model::reordered` or `Model::induced` |
//! | See what it would cost | [`width`] in slots, [`Forecast`] in states |
//! | Keep every layer, to list or draw placements | [`Diagram`] |
//! | Or keep one layer, and add up | [`tally`] |

mod bits;
mod counter;
mod counts;
mod diagram;
mod forecast;
mod frontier;
mod heaviest;
mod layout;
mod machine;
mod order;
mod pass;
mod run;
mod shard;
mod slice;
mod snapshot;
mod step;
mod tally;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use bits::Bits;
pub(crate) use counts::{Counts, Keep, Ring};
pub(crate) use diagram::Diagram;
pub(crate) use forecast::Forecast;
pub(crate) use frontier::{Fact, width, width_in};
pub(crate) use heaviest::{Heaviest, Route};
pub(crate) use layout::{Adder, Layout};
pub(crate) use machine::Machine;
pub(crate) use order::best_order;
pub(crate) use shard::Successors;
pub(crate) use slice::{Slice, lasting_slots};
pub(crate) use snapshot::Saving;
pub(crate) use tally::{WIDEST, tally, tally_unit};
pub(crate) use words::{read_words, write_words};
