//! The methods. A new one is a file with a `start` function, and a row here.

use super::method::{Claim, Findings, Round, Started};
use super::{covering, matching, packing, sweep};
use crate::lp::Sense;
use crate::model::Rule;
use crate::optimum::Method;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Result};

type Start = fn(&Round, &mut Findings, &Budget) -> Started;
type Prove = fn(Claim, &mut Proof, &Budget) -> Result<LemmaId>;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A round takes the stages in order while the bounds are apart, and the methods of one stage
    /// side by side. Every component gets stage 0 before any gets more.
    pub stage: u8,
    pub name: Method,
    /// Called when its stage is first reached.
    pub start: Start,
    /// Writes the lemma for a bound that the method gave.
    pub prove: Prove,
}

pub(super) struct Table {
    /// The rules that all its methods honour.
    pub honours: &'static [Rule],
    pub entries: &'static [Entry],
    /// Writes the lemma for a bound that no method gave.
    pub prove: Prove,
}

const fn entry(stage: u8, name: Method, start: Start, prove: Prove) -> Entry {
    Entry { stage, name, start, prove }
}

fn of_the_board(round: &Round, _: &mut Findings, _: &Budget) -> Started {
    Ok(round.hints.method.and_then(|start| start(round)))
}

const PACKING: Table = Table {
    honours: &[Rule::Edges],
    entries: &[
        entry(0, Method::Cliques, packing::first_bounds, packing::prove_by_cliques),
        entry(1, Method::Cliques, matching::start, matching::prove),
        entry(2, Method::Sweep, sweep::start, sweep::prove),
        entry(3, Method::Seams, of_the_board, packing::prove),
        entry(4, Method::BranchAndCut, packing::branch_and_cut, packing::prove),
        entry(4, Method::LocalSearch, packing::local_search, packing::prove),
    ],
    prove: packing::prove,
};

const COVERING: Table = Table {
    honours: &[Rule::Edges, Rule::Targets],
    entries: &[
        entry(0, Method::LinearProgram, covering::first_bounds, covering::prove),
        entry(1, Method::LinearProgram, covering::relax, covering::prove),
        entry(1, Method::LocalSearch, covering::local_search, covering::prove),
        entry(1, Method::Sweep, sweep::start, covering::prove_swept),
        entry(1, Method::EmptyLines, covering::search_lines, covering::prove),
        entry(1, Method::BranchAndBound, covering::branch_and_bound, covering::prove),
        entry(1, Method::Balanced, covering::balanced, covering::prove_balanced),
    ],
    prove: covering::prove_unsearched,
};

pub(super) fn table(sense: Sense) -> &'static Table {
    match sense {
        Sense::Packing => &PACKING,
        Sense::Covering => &COVERING,
    }
}
