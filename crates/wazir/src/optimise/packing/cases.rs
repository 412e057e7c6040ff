//! The cases of a packing: each is closed by its linear program, or split on one vertex. The programs
//! of a few cases are solved side by side.

use std::sync::Arc;

use super::node::Node;
use super::row::{Origin, Row};
use crate::lp::{ABSENT, Cover, Point, Program, Sense};
use crate::model::{Lists, Model, NONE};
use crate::optimise::matching::indices_where;
use crate::optimise::tree::{Batch, Branching, Link, Note, whole_orbits};
use crate::{Budget, Result};

const LANES: usize = 8;
/// Splitting a case is cheaper than solving its program well, or cutting it again.
const PASSES: usize = 32;
/// A proof takes the first of these depths that closes its case, so that its numbers are small.
const COARSE: [u32; 5] = [1, 2, 12, 120, 1000];

/// The search for a placement of more than `most` pieces.
pub(super) struct Cases<'a> {
    pub graph: &'a Model,
    pub rows: &'a [Arc<Row>],
    /// Each vertex as a clique by itself, where the tree is recorded.
    pub singles: &'a [Arc<Row>],
    pub symmetries: &'a [Vec<u32>],
    pub most: usize,
}

/// The vertices and the rows that some nodes have in play, and their program.
struct Lanes {
    vertices: Vec<u32>,
    rows: Vec<u32>,
    program: Program<LANES>,
    point: Point,
}

impl Branching for Cases<'_> {
    type Node = Node;
    type Row = Arc<Row>;
    const BATCH: usize = LANES;
    const WIDENING: usize = 16;

    fn link(node: &mut Node) -> &mut Link {
        &mut node.link
    }

    fn node_bytes(&self, node: &Node) -> u64 {
        4 * (self.graph.len() + self.rows.len() + node.pieces.len() + node.symmetries.len()) as u64
    }

    fn batch_bytes(&self) -> u64 {
        (50 * LANES * (self.graph.len() + self.rows.len())) as u64
    }

    fn expand(
        &self,
        mut nodes: Vec<Node>,
        batch: &mut Batch<Node, Arc<Row>>,
        budget: &Budget,
    ) -> Result<()> {
        let (Batch { open, record, progress }, graph) = (batch, self.graph);
        if let Some(node) = nodes.iter_mut().find(|node| node.pieces.len() > self.most) {
            (progress.is_found, progress.placement) = (true, std::mem::take(&mut node.pieces));
            return Ok(());
        }
        let mut lanes = self.lanes(&nodes, budget)?;
        let Lanes { program, point, .. } = &mut lanes;
        program.improve(point, None, PASSES, |_, _| 1.0, budget);
        budget.check()?;
        progress.work += 2 * (PASSES as u64 + 20) * program.cost();
        // These duals bound better, but the others are the better start for the next cases.
        let mut settled = point.clone();
        program.descend(&mut settled);
        let depth = (32 * graph.len()).next_power_of_two().min(1 << 22) as u32;
        let fine = program.cover(&settled, depth);
        let mut coarse = None;
        for (lane, mut node) in nodes.into_iter().enumerate() {
            let room = self.most - node.pieces.len();
            if fine.bound(lane) <= room {
                record.note(node.link, || {
                    let all = coarse.get_or_insert_with(|| {
                        COARSE.map(|depth| lanes.program.cover(&settled, depth))
                    });
                    let cover = all.iter().find(|cover| cover.bound(lane) <= room).unwrap_or(&fine);
                    self.sum(&lanes, (cover, lane), &node, None)
                });
                continue;
            }
            lanes.store(lane, &mut node);
            if open.is_empty() {
                progress.placement = node.rounded(graph);
                progress.is_found = progress.placement.len() > self.most;
                if progress.is_found {
                    break;
                }
            }
            let is_heavy = |&(column, &v): &(usize, &u32)| {
                fine.rules_out(column, lane, room) && node.is_live(v)
            };
            let heavy = lanes.vertices.iter().enumerate().filter(is_heavy).map(|(_, &v)| v);
            let heavy = whole_orbits(&Vec::from_iter(heavy), &node.symmetries, self.symmetries);
            if !heavy.is_empty() {
                let note = || self.sum(&lanes, (&fine, lane), &node, Some(room));
                [node.link, _] = record.note(node.link, note);
                heavy.into_iter().for_each(|v| node.point.values[v as usize] = ABSENT);
            }
            if let Some(v) = node.pick(graph) {
                let links = record.note(node.link, || Note::Branch(v, node.symmetries[..].into()));
                let cases = node.split(v, graph, self.symmetries).into_iter().zip(links);
                open.extend(cases.map(|(case, link)| Node { link, ..case }));
            }
        }
        Ok(())
    }
}

impl Cases<'_> {
    /// A piece is a column too, which is absent and keeps the value 1.
    fn lanes(&self, nodes: &[Node], budget: &Budget) -> Result<Lanes> {
        let mut in_play = vec![false; self.graph.len()];
        for node in nodes {
            in_play.iter_mut().zip(&node.point.values).for_each(|(any, &x)| *any |= x >= 0.0);
            node.pieces.iter().for_each(|&v| in_play[v as usize] = true);
        }
        let (vertices, mut column) =
            (indices_where(in_play.iter().copied()), vec![NONE; in_play.len()]);
        (0..).zip(&vertices).for_each(|(index, &v)| column[v as usize] = index);
        let (mut lists, mut limits, mut rows, mut list) =
            (Lists::default(), vec![], vec![], vec![]);
        for (index, row) in (0..).zip(self.rows) {
            list.resize(list.len().max(row.vertices.len()), 0);
            let mut count = 0;
            for &v in &row.vertices {
                list[count] = column[v as usize];
                count += usize::from(list[count] != NONE);
            }
            if count > row.limit as usize {
                lists.push(list[..count].iter().copied());
                limits.push(row.limit);
                rows.push(index);
            }
        }
        let spread = |items: &[u32], of: fn(&Point) -> &[f32]| {
            let mut all = vec![[ABSENT; LANES]; items.len()];
            for (lane, node) in nodes.iter().enumerate() {
                let numbers = of(&node.point);
                all.iter_mut()
                    .zip(items)
                    .for_each(|(all, &item)| all[lane] = numbers[item as usize]);
            }
            all.into_flattened()
        };
        let mut point =
            Point { values: spread(&vertices, |p| &p.values), duals: spread(&rows, |p| &p.duals) };
        let columns = Lists::transposing(lists.iter(), vertices.len(), || budget.check())?;
        let program = Program::new(Sense::Packing, (lists, columns), limits, &mut point, budget)?;
        for (lane, node) in nodes.iter().enumerate() {
            let places = node.pieces.iter().map(|&v| column[v as usize] as usize * LANES + lane);
            places.for_each(|place| point.values[place] = 1.0);
        }
        Ok(Lanes { vertices, rows, program, point })
    }

    /// The note that `cover` closes the node, or rules out vertices where the `rest` holds so many.
    fn sum(
        &self,
        lanes: &Lanes,
        (cover, lane): (&Cover<LANES>, usize),
        node: &Node,
        rest: Option<usize>,
    ) -> Note<Arc<Row>> {
        let given = |row: &Arc<Row>| {
            let pieces = row.vertices.iter().filter(|v| node.pieces.contains(v));
            pieces.fold(row.clone(), |row, &v| Row::new([], row.limit - 1, Origin::Given(v, row)))
        };
        let rows = lanes.rows.iter().zip(&cover.of).filter(|(_, y)| y[lane] > 0);
        let rows = rows.map(|(&row, y)| (given(&self.rows[row as usize]), y[lane] as u32));
        let lacks = lanes
            .vertices
            .iter()
            .zip(&cover.loads)
            .map(|(&v, load)| (v, i64::from(cover.depth) - load[lane]));
        let singles = lacks.filter(|&(v, lack)| lack > 0 && node.is_live(v));
        let singles = singles.map(|(v, lack)| (self.singles[v as usize].clone(), lack as u32));
        let bound = rest.unwrap_or(cover.bound(lane)) as u32;
        let terms = rows.chain(singles).collect();
        Note::Sum { depth: cover.depth, terms, tilt: None, has_rest: rest.is_some(), bound }
    }
}

impl Lanes {
    /// Gives `node` the point of its lane.
    fn store(&self, lane: usize, node: &mut Node) {
        let Point { values, duals } = &mut node.point;
        for (own, items, numbers) in
            [(values, &self.vertices, &self.point.values), (duals, &self.rows, &self.point.duals)]
        {
            for (&item, number) in items.iter().zip(numbers.as_chunks::<LANES>().0) {
                let own = &mut own[item as usize];
                *own = if *own < 0.0 { ABSENT } else { number[lane] };
            }
        }
    }
}
