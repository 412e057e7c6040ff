//! What methods and groups of squares are called.

use std::fmt;

use crate::Optimum;
use crate::optimum::{GroupKind, Method};

impl Optimum {
    /// The method that found it, in a few words for people; they may change between versions.
    pub fn method(&self) -> &str {
        self.evidence.method().name()
    }
}

impl fmt::Debug for Optimum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Optimum({self} by {})", self.method())
    }
}

impl Method {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Theorem => "theorem",
            Self::Blocks => "blocks, and a pattern that repeats",
            Self::SearchToTheorem => "search, and a theorem's bound",
            Self::Counting => "first fit",
            Self::Strip => "induction on the length",
            Self::FewMarks => "a few marks on a large board",
            Self::Dominoes => "matching of two colours",
            Self::Lines => "matching of lines",
            Self::FilledLines => "local search, bounded by lines",
            Self::LocalSearch => "local search",
            Self::Cliques => "reductions and a cover by cliques",
            Self::LinearProgram => "local search, bounded by a linear program",
            Self::Sweep => "frontier sweep",
            Self::BranchAndBound => "branch and bound",
            Self::Balanced => "branch and bound, from the lightest part",
            Self::Seams => "bands of rows, with prices on their seams",
            Self::EmptyLines => "search over the empty lines",
            Self::Flow => "maximum flow",
            Self::ClauseLearning => "clause learning, bounded by a linear program",
            Self::SharedLines => "sharing out the lines",
            Self::BranchAndCut => "local search with branch and cut",
        }
    }
}

impl GroupKind {
    /// What one is called, and what several are.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Dominoes => ("domino", "dominoes"),
            Self::Blocks => ("block", "blocks"),
            Self::Lines => ("line", "lines"),
            Self::Cliques => ("group", "groups"),
            Self::Rings => ("ring", "rings"),
            Self::Bands => ("band", "bands"),
            Self::Regions => ("region", "regions"),
        }
    }
}
