//! One step of the search on a few nodes, whose linear programs are solved side by side.
//!
//! A node is closed when the multipliers of its unguarded targets pass what its pieces can guard.
//! Otherwise they rule out the vertices that would waste too much, and the node splits on one.

use std::array::from_fn;

use super::endgame::Endgame;
use super::node::{Node, State};
use crate::lp::{ABSENT, Multipliers, Point, Program, Sense, UNIT};
use crate::model::{Indexed, Lists, NONE};
use crate::optimise::matching::indices_where;
use crate::optimise::tree::{Batch, Branching, Link, Note};
use crate::{Budget, Error, Result};

const LANES: usize = 8;
/// Passes over the program of a node. It starts from its parent's point, so a few go far.
const PASSES: usize = 16;

/// What every node of a component refers to.
pub(super) struct Cases<'a> {
    pub model: &'a Indexed,
    pub symmetries: &'a [Vec<u32>],
    pub endgame: Option<&'a Endgame>,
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
        (size_of::<Node>() + 6 * self.model.len() + 8 * self.model.targets.len()) as u64
    }

    fn batch_bytes(&self) -> u64 {
        3 * self.model.covers.bytes()
            + (40 * LANES * (self.model.len() + self.model.targets.len())) as u64
    }

    fn expand(
        &self,
        nodes: Vec<Node>,
        batch: &mut Batch<Node, u32>,
        budget: &Budget,
    ) -> Result<()> {
        let (nodes, roomy): (Vec<_>, _) = nodes.into_iter().partition(|node| !node.is_roomy());
        for node in self.bound(nodes, batch, budget)?.into_iter().chain(roomy) {
            let Some(node) = self.settled(node, batch) else { continue };
            let pivot =
                node.pivot(self.model).ok_or_else(|| Error::fault("an open node has no guard"))?;
            for child in node.split(self.model, self.symmetries, pivot, &mut batch.record) {
                let child = self.settled(child, batch);
                batch.open.extend(child);
            }
        }
        Ok(())
    }
}

impl Cases<'_> {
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
        if !std::mem::replace(&mut progress.is_found, true) {
            progress.placement = node.chosen;
        }
        None
    }

    /// The nodes that their programs don't close, less the vertices that those rule out.
    fn bound(
        &self,
        nodes: Vec<Node>,
        batch: &mut Batch<Node, u32>,
        budget: &Budget,
    ) -> Result<Vec<Node>> {
        if nodes.is_empty() {
            return Ok(nodes);
        }
        let (vertices, targets, covers) = self.in_play(&nodes);
        let lanes = |items: &[u32], of: fn(&Point) -> &[f32]| {
            let number = |item: u32, lane| {
                nodes.get(lane).map_or(ABSENT, |n: &Node| of(&n.point)[item as usize])
            };
            let all = items.iter().map(|&item| from_fn::<_, LANES, _>(|lane| number(item, lane)));
            Vec::from_iter(all).into_flattened()
        };
        let mut point =
            Point { values: lanes(&vertices, |p| &p.values), duals: lanes(&targets, |p| &p.duals) };
        let (matrix, limits) = ((covers.transposed(targets.len()), covers), vec![1; targets.len()]);
        let program = Program::<LANES>::new(Sense::Covering, matrix, limits, &mut point, budget)?;
        program.improve(&mut point, None, PASSES, |_, _| 1.0, budget);
        batch.progress.work += (PASSES as u64 + 6) * 5 * program.cost();
        let (totals, loads) = program.lagrangian(&point.duals);

        let mut kept = Vec::new();
        for (lane, mut node) in nodes.into_iter().enumerate() {
            let spare = node.room as i64 * i64::from(UNIT) - totals[lane];
            let is_wasteful = |load: &[i64; LANES]| load[lane] < i64::from(UNIT) - spare;
            let wasteful = vertices
                .iter()
                .zip(&loads)
                .filter(|&(&v, load)| spare >= 0 && is_wasteful(load) && node.is_live(v));
            let wasteful = Vec::from_iter(wasteful.map(|(&v, _)| v));
            if spare < 0 || !wasteful.is_empty() {
                let multipliers = || Multipliers::new(&program, &point.duals, lane, UNIT);
                [node.link, _] = batch
                    .record
                    .note(node.link, || sum(&multipliers(), &targets, node.room, spare >= 0));
            }
            if spare >= 0 {
                let Point { values, duals } = &mut node.point;
                for (own, items, numbers) in
                    [(values, &vertices, &point.values), (duals, &targets, &point.duals)]
                {
                    for (&item, number) in items.iter().zip(numbers.as_chunks::<LANES>().0) {
                        let own = &mut own[item as usize];
                        *own = if *own < 0.0 { ABSENT } else { number[lane] };
                    }
                }
                wasteful.into_iter().for_each(|v| node.exclude(self.model, v));
                kept.push(node);
            }
        }
        Ok(kept)
    }

    /// The vertices and the targets that any of the `nodes` has in play, and for each such vertex
    /// the places of its targets in that list.
    fn in_play(&self, nodes: &[Node]) -> (Vec<u32>, Vec<u32>, Lists) {
        let present = |of: fn(&Point) -> &[f32]| {
            let mut any = vec![false; of(&nodes[0].point).len()];
            for node in nodes {
                any.iter_mut()
                    .zip(of(&node.point))
                    .for_each(|(any, &number)| *any |= number >= 0.0);
            }
            indices_where(any.iter().copied())
        };
        let (mut vertices, targets) =
            (present(|point| &point.values), present(|point| &point.duals));
        let mut names = vec![NONE; self.model.targets.len()];
        (0..).zip(&targets).for_each(|(new, &old)| names[old as usize] = new);
        let (mut covers, mut list) = (Lists::default(), Vec::new());
        vertices.retain(|&v| {
            let all = &self.model.covers[v as usize];
            list.resize(list.len().max(all.len()), 0);
            let mut count = 0;
            for &target in all {
                list[count] = names[target as usize];
                count += usize::from(list[count] != NONE);
            }
            if count > 0 {
                covers.push(list[..count].iter().copied());
            }
            count > 0
        });
        (vertices, targets, covers)
    }
}

/// The note that a node with `room` needs more. Where it has no rest, only as many of the
/// `multipliers` are cited as that takes, the largest first.
fn sum(multipliers: &Multipliers, targets: &[u32], room: usize, has_rest: bool) -> Note<u32> {
    let terms = targets.iter().copied().zip(multipliers.of.iter().copied());
    let mut terms = Vec::from_iter(terms.filter(|term| term.1 > 0));
    let surplus = multipliers.total.checked_sub(room as u64 * u64::from(UNIT) + 1);
    if let Some(mut surplus) = surplus.filter(|_| !has_rest) {
        terms.sort_unstable_by_key(|&(target, y)| (!y, target));
        while let Some((_, y)) = terms.pop_if(|term| u64::from(term.1) <= surplus) {
            surplus -= u64::from(y);
        }
    }
    Note::Sum { depth: UNIT, terms: terms.into(), has_rest, bound: room as u32 + 1 }
}
