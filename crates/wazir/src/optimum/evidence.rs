//! What an engine keeps, so that a placement, a proof or an argument can be made on demand.

use super::{Argument, Method};
use crate::proof::{Proof, Refutation};
use crate::{BigUint, Budget, Problem, Result, Square};

pub(crate) trait Evidence: Send + Sync {
    fn method(&self) -> Method;

    fn has_placement(&self) -> bool {
        true
    }

    /// The best placement with the kind of each piece, where its size is not the answer.
    fn listed(&self) -> Option<&[(Square, u8)]> {
        None
    }

    /// The number of those pieces.
    fn size(&self) -> Option<&BigUint> {
        None
    }

    /// What takes the place of [`Self::proof`] for a problem with rules.
    fn refutation(&self, _problem: &Problem, _budget: &Budget) -> Result<Option<Refutation>> {
        Ok(None)
    }

    /// The best placement, in reading order. It is not empty, and is small enough to list.
    fn placement(&self, problem: &Problem, budget: &Budget) -> Result<Vec<Square>>;

    /// The proof of a final answer, on a board that can be listed.
    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof>;

    /// Why the final answer is right. It has groups only where the board will be `drawn`.
    fn argument(&self, problem: &Problem, drawn: bool, budget: &Budget) -> Result<Argument>;
}
