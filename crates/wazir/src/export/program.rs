//! What every format writes, and the measuring that precedes the writing.

use crate::model::{LazyModel, Vertex};
use crate::{Budget, Error, Result, limits};

/// Which weight of placement is sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    Most,
    Fewest,
}

/// A model with a goal. Vertex `v` is variable `v + 1`.
pub(super) struct Program<'a> {
    pub model: LazyModel<'a>,
    pub goal: Goal,
    /// A sentence that says what the problem is.
    pub subject: String,
    /// The name of a vertex's square, and of its kind in an army.
    pub name: &'a dyn Fn(&Vertex) -> String,
}

impl Program<'_> {
    pub fn is_weighted(&self) -> bool {
        self.model.rest.vertices.iter().any(|vertex| vertex.weight != 1)
    }

    /// What the objective adds up, for a comment.
    pub fn measure(&self) -> &'static str {
        if self.is_weighted() { "the total weight" } else { "the number of pieces" }
    }
}

/// Counts the lines of a file before any is written, and refuses too many terms.
pub(super) struct Tally<'a> {
    pub lines: u64,
    terms: u64,
    next_check: u64,
    budget: &'a Budget,
}

impl<'a> Tally<'a> {
    /// The map back to squares is counted too.
    pub fn new(program: &Program, budget: &'a Budget) -> Self {
        Self { lines: 0, terms: 2 * program.model.rest.len() as u64, next_check: 0, budget }
    }

    pub fn add(&mut self, terms: usize) -> Result<()> {
        self.lines += 1;
        self.terms += terms.max(1) as u64;
        if self.terms > limits::EXPORT_TERMS {
            return Err(too_large());
        }
        if self.terms >= self.next_check {
            self.next_check = self.terms + (1 << 14);
            self.budget.check()?;
        }
        Ok(())
    }
}

pub(super) fn too_large() -> Error {
    Error::limit(format!(
        "this export is too large: the limit is {} terms, which take some gigabytes",
        limits::EXPORT_TERMS
    ))
}
