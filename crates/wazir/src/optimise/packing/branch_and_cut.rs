//! Upper bounds by branch and cut.
//!
//! A linear program over cliques is tightened by cuts. Then a tree of cases asks whether the bound
//! can be reached: either it finds such a placement, or the bound falls by one and it asks again.

use std::sync::Arc;

use super::cases::Cases;
use super::cliques::covering_edges;
use super::node::Node;
use super::placements::{by_falling_value, greedy};
use super::root::Root;
use super::row::{Origin, Row};
use crate::lp::Multipliers;
use crate::model::{Group, Model};
use crate::optimise::method::{Claim, Findings, Hints, Relaxation, Round, Started, Tighten};
use crate::optimise::tree::Tree;
use crate::proof::{LemmaId, Proof};
use crate::{Budget, Error, Result};

/// The cases begin once this many rounds of cuts have gained little.
const IDLE_ROUNDS: u64 = 2;
/// A round of cuts gains little when it closes less than this share of the gap, or of 10.
const GOOD_GAIN: f64 = 0.12;
/// A huge program gets fewer passes between cuts, which gain more for their time.
const WORK_OF_PASSES: u64 = 500_000_000;
/// While trees grow no faster for each piece, each aims twice as far below the bound as the last.
const SLOW_GROWTH: usize = 3;
/// A round of cases does at least this much work.
const WORK_OF_CASES: u64 = 1 << 23;

#[derive(Default)]
struct BranchAndCut {
    root: Root,
    is_recorded: bool,
    singles: Vec<Arc<Row>>,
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
    /// The rows that the tree was begun with.
    tree_rows: Vec<Arc<Row>>,
    /// The bound that the tree is to prove, and the level at which it was begun.
    begun: (usize, f64),
    /// How far below the bound the next tree aims, and the size of the last.
    stride: usize,
    last_tree: usize,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    Ok(Some(Box::new(BranchAndCut::new(round.model, round.hints, budget)?)))
}

/// The search again, recorded.
pub(in crate::optimise) fn prove(
    claim: Claim,
    proof: &mut Proof,
    budget: &Budget,
) -> Result<LemmaId> {
    let (graph, most) = (claim.model, claim.pieces);
    let singles = (0..graph.len() as u32).map(|v| Row::new([v], 1, Origin::Clique)).collect();
    let mut search = BranchAndCut {
        is_recorded: true,
        singles,
        ..BranchAndCut::new(graph, claim.hints, budget)?
    };
    let (mut group, mut patience) = (Group::default(), Some(claim.patience));
    loop {
        if patience.take_if(|patience| search.work[1] >= *patience).is_some() {
            group = claim.symmetries(budget)?;
            search.tree.take_if(|_| !group.is_empty());
        }
        let mut found = Findings::default();
        if search.cuts_are_due() && search.upper > most {
            search.cut(graph, most, &mut found, budget)?;
        } else if let Some(tree) = search.branch((graph, &group), most, &mut found, budget)? {
            return tree.record.into_lemma(
                (claim, &group),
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
            found.placements.push(greedy(graph, by_falling_value(&self.root.point.values)));
        } else {
            self.tree.take_if(|_| self.begun.0 < round.lower);
            let aim = self.upper.saturating_sub(self.stride).max(round.lower).min(self.upper - 1);
            let most = self.tree.as_ref().map_or(aim, |_| self.begun.0);
            if let Some(tree) =
                self.branch((graph, round.symmetries(budget)?), most, found, budget)?
            {
                // Where a tree is not much larger than the last, the small ones between are a waste.
                let growth = SLOW_GROWTH.saturating_pow((self.upper - most) as u32);
                let is_slow = tree.batches <= self.last_tree.saturating_mul(growth);
                self.stride = if is_slow { 2 * self.stride } else { 1 };
                (self.upper, self.last_tree) = (most, tree.batches);
            } else if found.placements.iter().any(|placement| placement.len() > most) {
                (self.tree, self.stride) = (None, 1);
            }
        }
        (found.bound, found.work) = (Some(self.upper), self.last_work);
        Ok(())
    }

    fn pace(&self) -> Option<u64> {
        // A placement that has stood through a long tree is seldom bettered by more of the same.
        let share = if self.work[1] > 100 * WORK_OF_CASES { 16 } else { 4 };
        Some(if self.cuts_are_due() { self.last_work } else { self.last_work / share })
    }
}

impl BranchAndCut {
    fn new(graph: &Model, hints: &Hints, budget: &Budget) -> Result<Self> {
        let root = Root::new(graph.len(), covering_edges(graph, hints.lines, budget)?, budget)?;
        let (upper, last_work) = (graph.len(), 100 * root.entries());
        Ok(Self { root, upper, level: f64::MAX, last_work, stride: 1, ..Self::default() })
    }

    /// Cuts come first. Later they get a share of the work that shrinks while they gain little.
    fn cuts_are_due(&self) -> bool {
        let [cuts, cases] = self.work;
        self.idle < IDLE_ROUNDS || cases > cuts.saturating_mul(self.idle * self.idle) / 2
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
        let program = self.root.program(budget)?;
        budget.require(40 * program.cost(), || "the linear program".into())?;
        let passes = (WORK_OF_PASSES / program.cost()).clamp(96, 300) as usize;
        let watch = |best: &Multipliers, estimate: f64| {
            found.bound = Some(best.bound());
            // It is near enough, for what the bound must still fall.
            (best.level() - estimate).abs() < 0.05 * (best.level() - (lower + 1) as f64)
        };
        let (cover, passes) = program.solve(&mut self.root.point, lower, passes, budget, watch)?;
        self.upper = self.upper.min(cover.bound());
        self.last_work = separating + passes * program.cost();
        self.work[0] += self.last_work;

        let gap = cover.level() - lower as f64;
        let gained = self.level - cover.level() > GOOD_GAIN * gap.min(10.0);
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

    /// A round of cases. Returns the tree once it has ruled out more than `most` pieces.
    fn branch(
        &mut self,
        (graph, symmetries): (&Model, &[Vec<u32>]),
        most: usize,
        found: &mut Findings,
        budget: &Budget,
    ) -> Result<Option<Tree<Node, Arc<Row>>>> {
        let tree = self.tree.get_or_insert_with(|| {
            (self.begun, self.tree_rows) = ((most, self.level), self.root.rows.clone());
            let (point, symmetries) =
                (self.root.point.clone(), (0..symmetries.len() as u32).collect());
            Tree::new(Node { point, symmetries, ..Node::default() }, self.is_recorded)
        });
        let cases =
            Cases { graph, rows: &self.tree_rows, singles: &self.singles, symmetries, most };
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
