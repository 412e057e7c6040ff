//! The cases of a packing: each is closed by its linear program, or split on one vertex.

use std::sync::Arc;

use super::node::Node;
use super::row::{Origin, Row};
use crate::lp::Multipliers;
use crate::model::Model;
use crate::optimise::tree::{Batch, Branching, Link, Note};
use crate::{Budget, Result};

/// Splitting a case is cheaper than solving its program well, or cutting it again.
const PASSES: usize = 128;
const PRECISION: f64 = 0.4;

/// The search for a placement of more than `most` pieces.
pub(super) struct Cases<'a> {
    pub graph: &'a Model,
    pub symmetries: &'a [Vec<u32>],
    pub most: usize,
}

/// Whether the bound is within `precision` of the optimum's `estimate`, as a share of what it must
/// still fall to prove `most`.
pub(super) fn is_near(best: &Multipliers, estimate: f64, most: usize, precision: f64) -> bool {
    (best.level() - estimate).abs() < precision * (best.level() - (most + 1) as f64)
}

impl Branching for Cases<'_> {
    type Node = Node;
    type Row = Arc<Row>;
    const BATCH: usize = 1;
    const WIDENING: usize = 16;

    fn link(node: &mut Node) -> &mut Link {
        &mut node.link
    }

    fn node_bytes(&self, node: &Node) -> u64 {
        2 * node.bytes()
    }

    fn batch_bytes(&self) -> u64 {
        0
    }

    fn expand(
        &self,
        nodes: Vec<Node>,
        batch: &mut Batch<Node, Arc<Row>>,
        budget: &Budget,
    ) -> Result<()> {
        let (Batch { open, record, progress }, graph) = (batch, self.graph);
        for mut node in nodes {
            let Some(room) = self.most.checked_sub(node.pieces.len()) else {
                (progress.is_found, progress.placement) = (true, node.pieces);
                break;
            };
            let program = node.program(graph.len(), budget)?;
            let watch = |best: &Multipliers, estimate| is_near(best, estimate, room, PRECISION);
            let (cover, passes) = program.solve(&mut node.point, room, PASSES, budget, watch)?;
            progress.work += (passes + 10) * program.cost();
            if cover.proves(room) {
                record.note(node.link, || sum(&cover.simplified(&program, room), &node, None));
                continue;
            }
            progress.placement = node.rounded(graph);
            progress.is_found = progress.placement.len() > self.most;
            if progress.is_found {
                break;
            }
            if (0..node.vertices.len()).any(|column| cover.rules_out(column, room)) {
                [node.link, _] = record.note(node.link, || sum(&cover, &node, Some(room)));
                node.retain_vertices(|column, _| !cover.rules_out(column, room));
            }
            if let Some(v) = node.pick(graph) {
                let links = record.note(node.link, || Note::Branch(v));
                let cases = node.split(v, graph, self.symmetries).into_iter().zip(links);
                open.extend(cases.map(|(case, link)| Node { link, ..case }));
            }
        }
        Ok(())
    }
}

/// The note that `cover` closes the node, or rules out vertices where the `rest` holds so many.
fn sum(cover: &Multipliers, node: &Node, rest: Option<usize>) -> Note<Arc<Row>> {
    let rows = node.rows.iter().zip(&cover.of).filter(|(_, y)| **y > 0);
    let single = |&(column, y): &(u32, u32)| {
        (Row::new([node.vertices[column as usize]], 1, Origin::Clique), y)
    };
    let terms = rows.map(|(row, &y)| (row.clone(), y)).chain(cover.singles.iter().map(single));
    let bound = rest.unwrap_or(cover.bound()) as u32;
    Note::Sum { depth: cover.depth, terms: terms.collect(), has_rest: rest.is_some(), bound }
}
