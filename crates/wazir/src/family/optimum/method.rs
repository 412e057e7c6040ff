//! What a method of proof is given, and what it hands back.

use std::ops::Range;

use crate::family::{Base, Family, Formula};
use crate::optimum::Groups;
use crate::text::Text;
use crate::{Budget, Optimum, Piece, Problem, Question, Result, Shape, Square};

/// A question about all plain boards of some sizes.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub base: Base,
    pub shape: Shape,
    pub piece: Piece,
    pub question: Question,
}

impl Claim {
    pub fn family(&self) -> Family {
        Family::new(self.base.into(), self.piece.clone()).with_shape(self.shape)
    }
}

/// `Ok(None)` where a method does not apply, and a limit's error where the problem is out of its
/// reach. In both cases the next method is tried.
type Outcome<T> = Result<Option<T>>;

pub(super) struct Method {
    pub prove: fn(&Claim, &Budget) -> Outcome<Box<dyn Induction>>,
    /// For a plain board without targets. It applies only where it beats the engines for one board.
    pub single: fn(&Problem, &Question, &Budget) -> Outcome<Optimum>,
}

/// A finished proof of a [`Claim`].
pub(crate) trait Induction: Send + Sync {
    fn formula(&self, budget: &Budget) -> Result<Formula>;

    /// Writes the certificate from the `by` line to the last before `end`.
    fn write(&self, text: &mut Text) -> Result<()>;

    /// The argument as a person would write it.
    fn paragraphs(&self, budget: &Budget) -> Result<Vec<String>>;

    /// One board that shows how the placement grows; `None` where no board has a placement.
    fn illustration(&self, budget: &Budget) -> Result<Option<Illustration>>;
}

pub(crate) struct Illustration {
    pub problem: Problem,
    pub pieces: Vec<Square>,
    /// They do not overlap.
    pub regions: Vec<Region>,
    /// The rows and the columns, from 0, that the placement repeats, where no region shows them.
    pub bands: [Range<u32>; 2],
    /// The dominoes that the regions split into, where they are few.
    pub dominoes: Option<Groups>,
    /// A sentence or two on what the regions show.
    pub reason: String,
}

/// Squares that hang together by their sides.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub squares: Vec<Square>,
    /// For the legend, in which regions of one name share a line.
    pub name: String,
    /// Whether larger boards have more copies of it.
    pub repeats: bool,
}

impl Optimum {
    /// Writes the lines of its certificate from `open` to the claim.
    pub(crate) fn write_body(&self, text: &mut Text) -> Result<()> {
        let proof = self.proof(text.budget)?;
        let placement = self.pieces().map(|_| self.placement(text.budget)).transpose()?;
        text.body((&self.problem, &self.question), placement.as_deref(), proof)
    }
}
