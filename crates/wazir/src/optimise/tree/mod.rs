//! A tree of cases that finds a placement better than some bound, or shows that there is none.
//!
//! Open nodes wait on a stack. A step takes a number of batches from its top, works on them side
//! by side and files the results in order. That number follows the work done and not the threads,
//! so every run takes the same course.

mod record;

pub(super) use record::{Link, Note, Record};

use crate::{Budget, Result};

/// The most batches in a step.
const WIDEST: usize = 64;

/// How the nodes of a tree are closed or split.
pub(super) trait Branching: Sync {
    type Node: Send + Sync;
    /// What the sums of its proofs are made of.
    type Row: Send + Sync;
    /// The nodes in a batch.
    const BATCH: usize;
    /// A step takes one more batch for every so many that are done.
    const WIDENING: usize;

    fn link(node: &mut Self::Node) -> &mut Link;

    fn node_bytes(&self, node: &Self::Node) -> u64;

    /// The memory that a batch takes while it runs.
    fn batch_bytes(&self) -> u64;

    fn expand(
        &self,
        nodes: Vec<Self::Node>,
        batch: &mut Batch<Self::Node, Self::Row>,
        budget: &Budget,
    ) -> Result<()>;
}

/// Of the sorted vertices that a sum rules out, those whose images under the `members` of a group
/// are all among them. A recorded node must stay as symmetric as its lemma is taken to be.
pub(super) fn whole_orbits(vertices: &[u32], members: &[u32], group: &[Vec<u32>]) -> Vec<u32> {
    let has = |v: u32| vertices.binary_search(&v).is_ok();
    let is_whole = |&v: &u32| members.iter().all(|&member| has(group[member as usize][v as usize]));
    vertices.iter().copied().filter(is_whole).collect()
}

/// What became of some nodes.
pub(super) struct Batch<N, R> {
    pub open: Vec<N>,
    pub record: Record<R>,
    pub progress: Progress,
}

#[derive(Default)]
pub(super) struct Progress {
    /// Whether `placement` is better than the bound. The tree then means nothing any more.
    pub is_found: bool,
    /// Otherwise it is the largest that a packing met.
    pub placement: Vec<u32>,
    /// The placements that it met, where they are counted.
    pub count: u64,
    pub work: u64,
}

pub(super) struct Tree<N, R> {
    stack: Vec<N>,
    pub record: Record<R>,
    /// Those that are done.
    pub batches: usize,
}

impl<N: Send + Sync, R: Send + Sync> Tree<N, R> {
    pub fn new(root: N, is_recorded: bool) -> Self {
        Self { stack: vec![root], record: Record::new(is_recorded), batches: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn step<B>(&mut self, branching: &B, budget: &Budget) -> Result<Progress>
    where
        B: Branching<Node = N, Row = R>,
    {
        budget.check()?;
        let waiting: u64 = self.stack.iter().map(|node| branching.node_bytes(node)).sum();
        let (held, batch_bytes) = (waiting + self.record.bytes(), branching.batch_bytes());
        budget.require(held + batch_bytes, || "the search so far".into())?;
        // Wide steps keep the threads busy; narrow ones reach the leaves sooner, in less memory.
        let affordable = (budget.memory() / 4).saturating_sub(held) / batch_bytes.max(1);
        let width =
            (2 + self.batches / B::WIDENING).min(affordable.clamp(1, WIDEST as u64) as usize);
        let mut top = self.stack.drain(self.stack.len().saturating_sub(width * B::BATCH)..);
        let batches =
            (0..top.len().div_ceil(B::BATCH)).map(|_| top.by_ref().take(B::BATCH).collect());
        let batches: Vec<Vec<N>> = batches.collect();
        drop(top);
        self.batches += batches.len();
        let expand = |nodes| {
            let (record, progress) = (self.record.fork(), Progress::default());
            let mut batch = Batch { open: Vec::new(), record, progress };
            branching.expand(nodes, &mut batch, budget).map(|()| batch)
        };
        let mut all = Progress::default();
        for batch in budget.map(batches, expand) {
            let Batch { mut open, record, progress } = batch?;
            (all.work, all.count) = (all.work + progress.work, all.count + progress.count);
            if !all.is_found
                && (progress.is_found || progress.placement.len() > all.placement.len())
            {
                (all.is_found, all.placement) = (progress.is_found, progress.placement);
            }
            self.record.join(record, open.iter_mut().map(B::link));
            self.stack.append(&mut open);
        }
        self.record.check_size().map(|()| all)
    }
}
