//! Why an optimum is right, as data. `explain` makes words of it, and `render` pictures.

use super::{DominationTheorem, MaxTheorem, Tiles};
use crate::model::Lists;
use crate::{BigUint, Problem, Square};

/// What gave a bound. The methods of the search stand in order, from the simplest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Method {
    Theorem,
    Blocks,
    /// A search that met the bound of a theorem.
    SearchToTheorem,
    /// Counting the open squares, or the targets that one piece can guard.
    Counting,
    Strip,
    FewMarks,
    Dominoes,
    Lines,
    FilledLines,
    LocalSearch,
    Cliques,
    LinearProgram,
    Sweep,
    BranchAndBound,
    Balanced,
    EmptyLines,
    Seams,
    BranchAndCut,
    Flow,
    ClauseLearning,
    SharedLines,
}

pub(crate) struct Argument {
    pub reason: Reason,
    pub groups: Option<Groups>,
}

impl From<Reason> for Argument {
    fn from(reason: Reason) -> Self {
        Self { reason, groups: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Reason {
    /// The board has no squares.
    Empty,
    /// A closed form, with the partition that bounds it if there is one.
    MaxTheorem(MaxTheorem, Option<Tiles>),
    /// A closed form whose bound is shown by an engine's reason.
    MaxTheoremShownBy(MaxTheorem, Box<Reason>),
    DominationTheorem(DominationTheorem),
    /// The board is one of the long strips that an induction settles.
    Strip(Box<super::StripArgument>),
    /// The board is large, and has a few marks.
    FewMarks(MarksBound),
    /// The closed form of an easier problem, whose bound a search has met.
    MaxBound(MaxTheorem),
    DominationBound(DominationTheorem),
    /// Pairs of squares in conflict and single squares, which cover the open squares.
    Dominoes {
        pairs: usize,
        singles: usize,
    },
    /// The board is cut into blocks whose answers add up to that of a pattern.
    Blocks(Vec<Term>),
    /// A rider's lines, as many as the new pieces, cover the open squares.
    Lines,
    /// As many cliques as the new pieces cover the open squares.
    Cliques,
    /// No piece guards more than so many targets.
    Reach(usize),
    /// No piece guards two of these targets.
    Apart(Vec<Square>),
    /// No piece can guard this target.
    Unguardable(Square),
    /// A search found that there is no placement.
    Exhausted,
    /// All moves are multiples of this step. Each smaller problem has its copies and its answer.
    Scaled(u32, Vec<(Problem, u64, BigUint)>),
    /// The problem has rules beyond attack, and this method settled it.
    Ruled(Method),
    /// Some squares were dropped, and each component of the rest has a method and its bound.
    Search {
        dropped: usize,
        components: Vec<(Method, usize)>,
    },
}

/// What the bound for a large board with a few marks rests on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MarksBound {
    /// The optimum without the marks.
    Plain,
    /// A board with fewer of a rook's lines.
    Lines,
    /// A ferz's diagonals.
    Diagonals,
    Strip,
    Dominoes,
    Zones,
}

/// Equal blocks: rectangles, less a rectangle at the top left.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub sides: (u32, u32),
    pub notch: (u32, u32),
    pub copies: BigUint,
    /// The optimum of each.
    pub answer: u64,
}

/// Sets of squares that an argument speaks of. Only lines overlap.
#[derive(Clone, Debug)]
pub(crate) struct Groups {
    pub kind: GroupKind,
    pub squares: Lists,
    /// In domination: squares of which no piece guards two, one for each group.
    pub witnesses: Vec<u32>,
}

impl Groups {
    pub fn new(kind: GroupKind, squares: Lists) -> Self {
        Self { kind, squares, witnesses: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupKind {
    /// Two squares in conflict, or a single square that is given twice.
    Dominoes,
    Blocks,
    /// Squares in their order along a rider's line.
    Lines,
    /// Any squares that conflict pairwise.
    Cliques,
    /// Squares in their order round a cycle of odd length.
    Rings,
    /// One or two rows that close up into a ring of odd length.
    Bands,
    /// All the squares from which a witness can be guarded.
    Regions,
}
