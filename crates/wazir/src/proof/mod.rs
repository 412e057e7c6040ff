//! Certificates: the lemmas that engines collect, their text, and the way to the checker.

mod lemmas;
mod read;
mod refutation;
mod statement;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use lemmas::{LemmaId, Proof, Tilt};
pub use read::{Settled, check, check_and_export};
pub(crate) use read::{piece, question, shape, unknown, within};
pub(crate) use refutation::{Inference, Literal, Refutation};
pub(crate) use write::{write, write_refutation};
