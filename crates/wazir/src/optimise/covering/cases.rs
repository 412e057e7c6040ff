//! The cases of a covering: each is closed by a linear program, or split on one vertex.

use super::balance::{Balance, images};
use super::batch::{LANES, Lanes};
use super::endgame::Endgame;
use super::node::{Node, State};
use crate::lp::Point;
use crate::model::Indexed;
use crate::optimise::tree::{Batch, Branching, Link, Tree};
use crate::{Budget, Error, Result};

/// What every node of a component refers to.
pub(super) struct Cases<'a> {
    pub model: &'a Indexed,
    pub symmetries: &'a [Vec<u32>],
    /// A tree has these or symmetries, and never both.
    pub balances: &'a [Balance],
    pub endgame: Option<&'a Endgame>,
    /// Whether to go on past a placement, and count them. None may have room to spare.
    pub counts: bool,
}

impl Branching for Cases<'_> {
    type Node = Node;
    type Row = u32;
    const BATCH: usize = LANES;
    const WIDENING: usize = 24;

    fn link(node: &mut Node) -> &mut Link {
        &mut node.link
    }

    fn node_bytes(&self, _: &Node) -> u64 {
        let points = 4 * self.balances.len() * (self.model.len() + self.model.targets.len());
        (size_of::<Node>() + 6 * self.model.len() + 8 * self.model.targets.len() + points) as u64
    }

    fn batch_bytes(&self) -> u64 {
        3 * self.model.covers.bytes()
            + (40 * LANES * (self.model.len() + self.model.targets.len())) as u64
    }

    /// A node is split within the smallest part whose program is in doubt.
    fn expand(
        &self,
        nodes: Vec<Node>,
        batch: &mut Batch<Node, u32>,
        budget: &Budget,
    ) -> Result<()> {
        let (mut nodes, roomy): (Vec<_>, _) = nodes.into_iter().partition(|node| !node.is_roomy());
        let Self { model, symmetries, .. } = *self;
        for level in (1..=self.balances.len()).rev() {
            let (balances, lanes) = (&self.balances[..level], std::mem::take(&mut nodes));
            for (node, spare) in
                (Lanes { model, symmetries, balances }).bound(lanes, batch, budget)?
            {
                let Some(node) = self.settled(node, batch) else { continue };
                match node.pivot_within(model, balances, spare) {
                    Some(pivot) => self.split(node, pivot, batch),
                    None => nodes.push(node),
                }
            }
        }
        let bounded = Lanes { model, symmetries, balances: &[] }.bound(nodes, batch, budget)?;
        for node in bounded.into_iter().map(|(node, _)| node).chain(roomy) {
            let Some(node) = self.settled(node, batch) else { continue };
            let pivot = node
                .pivot(model, self.balances)
                .ok_or_else(|| Error::fault("an open node has no guard"))?;
            self.split(node, pivot, batch);
        }
        Ok(())
    }
}

impl<'a> Cases<'a> {
    pub fn new(model: &'a Indexed) -> Self {
        Self { model, symmetries: &[], balances: &[], endgame: None, counts: false }
    }

    /// The search for a placement of `room` pieces or fewer. Its programs start from `point`.
    pub fn tree(&self, point: &Point, room: usize, is_recorded: bool) -> Tree<Node, u32> {
        let sizes = [self.symmetries.len(), self.balances.len()];
        Tree::new(Node::root(self.model, sizes, point, room), is_recorded)
    }

    fn split(&self, node: Node, pivot: u32, batch: &mut Batch<Node, u32>) {
        for child in node.split(self.model, self.symmetries, pivot, &mut batch.record) {
            let child = self.settled(child, batch);
            batch.open.extend(child);
        }
    }

    /// The node after its forced moves, unless those or the endgame decide it.
    fn settled(&self, mut node: Node, batch: &mut Batch<Node, u32>) -> Option<Node> {
        let progress = &mut batch.progress;
        progress.work += 8 * node.point.duals.len() as u64 + 200;
        match node.settle(self.model, self.symmetries, &mut batch.record) {
            State::Closed => return None,
            State::Solved => {}
            State::Open => {
                let Some(endgame) = self.endgame.filter(|_| Endgame::suits(&node)) else {
                    return Some(node);
                };
                node.chosen.append(&mut endgame.finish(&node, &mut progress.work)?);
            }
        }
        if self.counts {
            progress.count += images(self.balances, &node.chosen);
        } else if !std::mem::replace(&mut progress.is_found, true) {
            progress.placement = node.chosen;
        }
        None
    }
}
