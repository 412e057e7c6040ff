//! A person's own placement beside the best one.

use super::Optimum;

/// How a legal placement compares with the best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The number of placed pieces.
    pub placed: u64,
    /// The most that fit when the placed pieces stay where they are.
    pub completed: Optimum,
    /// The most that fit when the placed pieces are taken off first.
    pub best: Optimum,
}
