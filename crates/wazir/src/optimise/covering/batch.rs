//! The linear programs of a few nodes, solved side by side.
//!
//! A node is closed when the multipliers of its unguarded targets pass what its pieces can guard.
//! Otherwise they rule out the vertices that would waste too much.

use super::balance::{Balance, WEIGHT};
use super::node::Node;
use crate::lp::{ABSENT, Multipliers, Point, Program, Sense, UNIT};
use crate::model::{Indexed, Lists, NONE};
use crate::optimise::matching::indices_where;
use crate::optimise::tree::{Batch, Note, whole_orbits};
use crate::proof::Tilt;
use crate::{Budget, Result};

pub(super) const LANES: usize = 8;
/// Passes over the program of a node. It starts from its parent's point, so a few go far.
const PASSES: usize = 28;

/// The programs under the weights of the last of some balances. Without any, each piece weighs a unit.
pub(super) struct Lanes<'a> {
    pub model: &'a Indexed,
    pub symmetries: &'a [Vec<u32>],
    pub balances: &'a [Balance],
}

impl Lanes<'_> {
    /// What each piece weighs on average, and the most that one does.
    fn units(&self) -> (u32, u32) {
        if self.balances.is_empty() {
            (UNIT, UNIT)
        } else {
            (WEIGHT, WEIGHT << self.balances.len())
        }
    }

    fn weight(&self, v: u32) -> i64 {
        self.balances.last().map_or(UNIT, |last| last.weights[v as usize]).into()
    }

    /// The nodes that their programs don't close, less the vertices that those rule out. Each comes
    /// with the weight that it has to spare.
    pub fn bound(
        &self,
        nodes: Vec<Node>,
        batch: &mut Batch<Node, u32>,
        budget: &Budget,
    ) -> Result<Vec<(Node, i64)>> {
        if nodes.is_empty() {
            return Ok(Vec::new());
        }
        let (level, (unit, depth)) = (self.balances.len(), self.units());
        let (vertices, targets, covers) = self.in_play(&nodes);
        let lanes = |items: &[u32], of: fn(&Point) -> &[f32]| {
            let mut all = vec![[ABSENT; LANES]; items.len()];
            for (lane, node) in nodes.iter().enumerate() {
                let (flags, numbers) = (of(&node.point), of(node.point_at(level)));
                for (all, &item) in all.iter_mut().zip(items) {
                    all[lane] =
                        if flags[item as usize] < 0.0 { ABSENT } else { numbers[item as usize] };
                }
            }
            all.into_flattened()
        };
        let mut point =
            Point { values: lanes(&vertices, |p| &p.values), duals: lanes(&targets, |p| &p.duals) };
        let (matrix, limits) = ((covers.transposed(targets.len()), covers), vec![1; targets.len()]);
        let program = Program::<LANES>::new(Sense::Covering, matrix, limits, &mut point, budget)?;
        let weights = Vec::from_iter(vertices.iter().map(|&v| self.weight(v)));
        let costs = Vec::from_iter(weights.iter().map(|&weight| weight as f32 / depth as f32));
        // The program of a balance has no start but that of the whole.
        let is_cold = level > 0 && nodes.iter().any(|node| node.chosen.is_empty());
        let passes = if is_cold { 8 * PASSES } else { PASSES };
        program.improve(&mut point, None, passes, |column, _| costs[column as usize], budget);
        batch.progress.work += (passes as u64 + 12) * 3 * program.cost();
        let (totals, loads) = program.lagrangian(&point.duals, depth, &weights);

        let mut kept = Vec::new();
        for (lane, mut node) in nodes.into_iter().enumerate() {
            let allowed = (node.room + node.chosen.len()) as i64 * i64::from(unit)
                - node.chosen.iter().map(|&v| self.weight(v)).sum::<i64>();
            let spare = allowed - totals[lane];
            let is_wasteful = |&column: &usize| {
                weights[column] - loads[column][lane] > spare && node.is_live(vertices[column])
            };
            let wasteful = (0..vertices.len()).filter(|_| spare >= 0).filter(is_wasteful);
            let wasteful = wasteful.map(|column| vertices[column]);
            let wasteful = whole_orbits(&Vec::from_iter(wasteful), &node.group, self.symmetries);
            if spare < 0 || !wasteful.is_empty() {
                let note = || {
                    let multipliers =
                        Multipliers::within(&program, &point.duals, lane, depth, &weights);
                    let terms = terms(&multipliers, &targets, (spare < 0).then_some(allowed));
                    let tilt =
                        (level > 0).then(|| Tilt { balances: level, taken: node.chosen.clone() });
                    let (has_rest, bound) = (spare >= 0, node.room as u32 + 1);
                    Note::Sum { depth: unit, terms, tilt: tilt.map(Box::new), has_rest, bound }
                };
                [node.link, _] = batch.record.note(node.link, note);
            }
            if spare >= 0 {
                let Point { values, duals } = node.point_at_mut(level);
                for (own, items, numbers) in
                    [(values, &vertices, &point.values), (duals, &targets, &point.duals)]
                {
                    for (&item, number) in items.iter().zip(numbers.as_chunks::<LANES>().0) {
                        let own = &mut own[item as usize];
                        *own = if *own < 0.0 { ABSENT } else { number[lane] };
                    }
                }
                wasteful.into_iter().for_each(|v| node.exclude(self.model, v));
                kept.push((node, spare));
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
        let (mut vertices, mut targets) =
            (present(|point| &point.values), present(|point| &point.duals));
        if let Some(last) = self.balances.last() {
            vertices.retain(|&v| last.weights[v as usize] > 0);
            targets.retain(|&target| last.is_costly[target as usize]);
        }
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

/// The targets with their `multipliers`. Where those close a node by passing the weight that it is
/// `allowed`, only as many are cited as that takes, the largest first.
fn terms(multipliers: &Multipliers, targets: &[u32], allowed: Option<i64>) -> Box<[(u32, u32)]> {
    let terms = targets.iter().copied().zip(multipliers.of.iter().copied());
    let mut terms = Vec::from_iter(terms.filter(|term| term.1 > 0));
    if let Some(mut surplus) = allowed.map(|allowed| multipliers.total as i64 - allowed - 1) {
        terms.sort_unstable_by_key(|&(target, y)| (!y, target));
        while let Some((_, y)) = terms.pop_if(|term| i64::from(term.1) <= surplus) {
            surplus -= i64::from(y);
        }
    }
    terms.into()
}
