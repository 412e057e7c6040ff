//! What a method is told, and what it may answer.

use std::sync::{Arc, OnceLock};

use crate::lp::{Multipliers, Point, Program, Sense};
use crate::model::{Embedding, Group, Indexed, Lists, Model};
use crate::optimum::Method;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Result};

pub(crate) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Draws some vertices of a model.
type Draw<'a> = &'a (dyn Fn(&Model, &mut Rng) -> Vec<u32> + Sync);

type OwnMethod<'a> = &'a (dyn Fn(&Round) -> Option<Box<dyn Tighten>> + Sync);

/// What the board can tell the methods. A poor embedding or pattern costs time, never an answer.
#[derive(Clone, Copy)]
pub(crate) struct Hints<'a> {
    pub embedding: &'a dyn Embedding,
    /// A rider's families of lines, each as the number of every square's line.
    pub lines: &'a [&'a [u32]],
    /// Thin placements for a local search to start from.
    pub patterns: Option<Draw<'a>>,
    /// Starts a method that knows the board, where that suits a component.
    pub method: Option<OwnMethod<'a>>,
    /// Whether a symmetry of the embedding keeps the whole problem, so that a proof may cite it.
    pub is_symmetry: &'a (dyn Fn(usize) -> bool + Sync),
}

impl Hints<'_> {
    /// For a model that has no board.
    pub const NONE: Self = Self {
        embedding: &Nowhere,
        lines: &[],
        patterns: None,
        method: None,
        is_symmetry: &|_| false,
    };
}

struct Nowhere;

impl Embedding for Nowhere {
    fn directions(&self) -> usize {
        1
    }

    fn rank(&self, _direction: usize, square: u32) -> (i64, i64) {
        (square.into(), 0)
    }

    fn symmetries(&self, _shifts: bool) -> usize {
        1
    }

    fn mapped(&self, _symmetry: usize, square: u32) -> u32 {
        square
    }
}

/// A method at work on one component.
pub(crate) trait Tighten: Send {
    /// One round of work. What it puts in `found` stands even if it is then stopped.
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()>;

    /// The quota that the others should get beside its next round, if it chooses its own work.
    fn pace(&self) -> Option<u64> {
        None
    }
}

/// A method that has more to do after its start.
pub(super) type Started = Result<Option<Box<dyn Tighten>>>;

/// What is known of a component when a stage begins.
pub(crate) struct Round<'a> {
    pub sense: Sense,
    pub model: &'a Indexed,
    pub hints: &'a Hints<'a>,
    pub(super) group: &'a OnceLock<Result<Group>>,
    pub lower: usize,
    /// While a covering has no placement, more than any could have.
    pub upper: usize,
    pub best: Option<&'a [u32]>,
    /// The method that gave the bound.
    pub bound_by: Method,
    /// Whether some method has said that it leads.
    pub is_led: bool,
    pub relaxation: Option<&'a Relaxation>,
    /// The work for one method in this round, in units of about a nanosecond.
    pub quota: u64,
    /// The work of all rounds so far, and of those before the placement last got better.
    pub spent: u64,
    pub improved: u64,
}

impl Round<'_> {
    /// The symmetries of the component, which are found when first asked for.
    pub fn symmetries(&self, budget: &Budget) -> Result<&Group> {
        let group = self.group.get_or_init(|| Group::new(self.model, self.hints.embedding, budget));
        group.as_ref().map_err(Clone::clone)
    }

    /// Across a narrow gap, a placement that has stood for long is likely the best.
    pub fn is_likely_best(&self) -> bool {
        self.upper - self.lower <= 3 && self.spent + self.quota > 4 * self.improved
    }
}

/// The linear program of a whole component, as far as it has been solved.
pub(crate) struct Relaxation {
    pub program: Arc<Program>,
    pub point: Point,
    pub multipliers: Multipliers,
    /// Whether more passes would hardly move the bound.
    pub is_near: bool,
    /// Tells it from those before it: a packing's rounds of cuts, or a covering's passes.
    pub number: u32,
}

#[derive(Default)]
pub(crate) struct Findings {
    /// No packing has more pieces, or no covering fewer.
    pub bound: Option<usize>,
    pub placements: Vec<Vec<u32>>,
    pub relaxation: Option<Relaxation>,
    /// Whether the method is sure to outdo the tree and the sweep, which should then do little.
    pub is_leading: bool,
    /// The work done, where the method chose it.
    pub work: u64,
}

/// That `pieces` is the optimum of a component, which is to be proved.
#[derive(Clone, Copy)]
pub(super) struct Claim<'a> {
    pub sense: Sense,
    pub model: &'a Indexed,
    pub hints: &'a Hints<'a>,
    pub pieces: usize,
    /// The work for which a tree does without symmetries, so that a short proof stays a plain one.
    pub patience: u64,
    /// Whether it is the only component, so that a placement may be reflected to suit it.
    pub is_alone: bool,
}

impl<'a> Claim<'a> {
    pub fn new(sense: Sense, model: &'a Indexed, hints: &'a Hints<'a>, pieces: usize) -> Self {
        Self { sense, model, hints, pieces, patience: 10_000_000, is_alone: true }
    }

    /// The symmetries that its proof may cite.
    pub fn symmetries(&self, budget: &Budget) -> Result<Group> {
        Group::among(self.model, self.hints.embedding, self.hints.is_symmetry, budget)
    }

    /// The lemma and the bound for vertex `v`, from those for the cases without and with a piece.
    pub fn branch(
        &self,
        v: u32,
        without: (LemmaId, u32),
        with: (LemmaId, u32),
        proof: &mut Proof,
    ) -> (LemmaId, u32) {
        let bound = self.either(without.1, with.1);
        (proof.branch(self.model.square(v), without.0, with.0, bound), bound)
    }

    /// The bound that follows from those of the cases without a piece and with it.
    pub fn either(&self, without: u32, with: u32) -> u32 {
        match self.sense {
            Sense::Packing => without.max(with + 1),
            Sense::Covering => without.min(with + 1),
        }
    }

    /// The lemma that these `cliques` of vertices hold one piece each.
    pub fn cover(&self, cliques: &Lists, proof: &mut Proof) -> LemmaId {
        let squares = |clique: &[u32]| Vec::from_iter(clique.iter().map(|&v| self.model.square(v)));
        let lemmas = Vec::from_iter(cliques.iter().map(|clique| proof.clique(&squares(clique))));
        match lemmas[..] {
            [only] => only,
            _ => proof.sum(1, lemmas.iter().map(|&lemma| (lemma, 1)), lemmas.len() as u32),
        }
    }

    /// Writes that each target needs a guard, and returns the lemma of the first. The others follow.
    pub fn targets(&self, proof: &mut Proof) -> LemmaId {
        let squares = &self.model.target_squares;
        squares.iter().fold(0, |_, &square| proof.target(square)) + 1 - squares.len() as u32
    }
}

/// Looks at the budget once in many quick steps.
pub(super) fn poll(step: usize, budget: &Budget) -> Result<()> {
    if step % 256 == 255 { budget.check() } else { Ok(()) }
}
