//! Upper bounds by branch and cut.
//!
//! A linear program over cliques is tightened by cuts. Then a tree of cases asks whether the bound
//! can be reached: either it finds such a placement, or the bound falls by one and it asks again.

use std::sync::Arc;

use super::cases::{Cases, is_near};
use super::cliques::covering_edges;
use super::node::Node;
use super::row::Row;
use crate::lp::Multipliers;
use crate::model::Model;
use crate::optimise::method::{Claim, Findings, Hints, Relaxation, Round, Started, Tighten};
use crate::optimise::tree::Tree;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// The cases begin once this many rounds of cuts have gained little.
const IDLE_ROUNDS: u64 = 2;
/// A round of cuts gains little when it closes less than this share of the gap, or of 2.
const GOOD_GAIN: f64 = 0.12;
/// A huge program gets fewer passes between cuts, which gain more for their time.
const WORK_OF_PASSES: u64 = 500_000_000;
/// A round of cases does at least this much work.
const WORK_OF_CASES: u64 = 1 << 23;

#[derive(Default)]
struct BranchAndCut {
    root: Node,
    is_recorded: bool,
    upper: usize,
    /// The root's bound before rounding.
    level: f64,
    cut_rounds: u32,
    /// The rounds of cuts that gained little, since the last that gained much.
    idle: u64,
    /// The work done on cuts and on cases.
    work: [u64; 2],
    last_work: u64,
    tree: Option<Tree<Node, Arc<Row>>>,
    /// The bound that the tree is to prove, and the level at which it was begun.
    begun: (usize, f64),
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    Ok(Some(Box::new(BranchAndCut::new(round.model, round.hints, budget)?)))
}

/// The search again, recorded. No rule of a certificate stands for a symmetry, so it does without.
pub(in crate::optimise) fn prove(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let (graph, most) = (claim.model, claim.pieces);
    let mut search =
        BranchAndCut { is_recorded: true, ..BranchAndCut::new(graph, claim.hints, budget)? };
    loop {
        let mut found = Findings::default();
        if search.cuts_are_due() && search.upper > most {
            search.cut(graph, most, &mut found, budget)?;
        } else if let Some(tree) =
            search.branch(Cases { graph, symmetries: &[], most }, &mut found, budget)?
        {
            return tree.record.into_lemma(
                claim,
                |row, proof| row.lemma(graph, proof),
                proof,
                budget,
            );
        } else if found.placements.iter().any(|placement| placement.len() > most) {
            return Err(Error::fault("the proof met a better placement than the search"));
        }
    }
}

impl Tighten for BranchAndCut {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let graph = round.model;
        if self.cuts_are_due() {
            self.cut(graph, round.lower, found, budget)?;
            found.placements.push(self.root.rounded(graph));
        } else {
            let cases =
                Cases { graph, symmetries: round.symmetries(budget)?, most: self.upper - 1 };
            self.upper -= usize::from(self.branch(cases, found, budget)?.is_some());
        }
        (found.bound, found.work) = (Some(self.upper), self.last_work);
        Ok(())
    }

    fn pace(&self) -> Option<u64> {
        Some(if self.cuts_are_due() { self.last_work } else { self.last_work / 4 })
    }
}

impl BranchAndCut {
    fn new(graph: &Model, hints: &Hints, budget: &Budget) -> Result<Self> {
        let root = Node::root(graph.len(), covering_edges(graph, hints.lines, budget)?, budget)?;
        let (upper, last_work) = (graph.len(), 100 * root.entries());
        Ok(Self { root, upper, level: f64::MAX, last_work, ..Self::default() })
    }

    /// Cuts come first. Later they get a share of the work that shrinks while they gain little.
    fn cuts_are_due(&self) -> bool {
        let [cuts, cases] = self.work;
        self.idle < IDLE_ROUNDS || cases > cuts.saturating_mul(self.idle * self.idle) / 8
    }

    /// A round of cuts, when a placement of `lower` is known.
    fn cut(
        &mut self,
        graph: &Model,
        lower: usize,
        found: &mut Findings,
        budget: &Budget,
    ) -> Result<()> {
        let separating = match self.cut_rounds {
            0 => 0,
            salt => self.root.add_cuts(graph, salt, self.is_recorded, budget)?,
        };
        self.cut_rounds += 1;
        let program = self.root.program(graph.len(), budget)?;
        budget.require(40 * program.cost(), || "the linear program".into())?;
        let passes = (WORK_OF_PASSES / program.cost()).clamp(96, 300) as usize;
        let watch = |best: &Multipliers, estimate| {
            found.bound = Some(best.bound());
            is_near(best, estimate, lower, 0.05)
        };
        let (cover, passes) = program.solve(&mut self.root.point, lower, passes, budget, watch)?;
        self.upper = self.upper.min(cover.bound());
        self.last_work = separating + passes * program.cost();
        self.work[0] += self.last_work;

        let gap = cover.level() - lower as f64;
        let gained = self.level - cover.level() > GOOD_GAIN * gap.min(2.0);
        self.idle = if gained { 0 } else { self.idle + 1 };
        self.level = self.level.min(cover.level());
        // A tree is begun again when its question is settled, or its root has become much better.
        if (self.begun.0 >= self.upper && !self.is_recorded) || self.begun.1 > self.level + 0.3 {
            self.tree = None;
        }
        found.relaxation = Some(Relaxation {
            program: Arc::new(program),
            point: self.root.point.clone(),
            multipliers: cover,
            is_near: true,
            number: self.cut_rounds,
        });
        Ok(())
    }

    /// A round of cases. Returns the tree once it has ruled out more than `cases.most`.
    fn branch(
        &mut self,
        cases: Cases,
        found: &mut Findings,
        budget: &Budget,
    ) -> Result<Option<Tree<Node, Arc<Row>>>> {
        let tree = self.tree.get_or_insert_with(|| {
            self.begun = (cases.most, self.level);
            let symmetries = (0..cases.symmetries.len() as u32).collect();
            Tree::new(Node { symmetries, ..self.root.clone() }, self.is_recorded)
        });
        let mut best = Vec::new();
        self.last_work = 0;
        while self.last_work < WORK_OF_CASES && best.len() <= cases.most && !tree.is_exhausted() {
            let progress = tree.step(&cases, budget)?;
            self.last_work += progress.work;
            best = std::cmp::max_by_key(best, progress.placement, Vec::len);
        }
        self.work[1] += self.last_work;
        let refuted = self.tree.take_if(|tree| tree.is_exhausted() && best.len() <= cases.most);
        found.placements.push(best);
        Ok(refuted)
    }
}
