//! One case of the search: the pieces put down, the vertices left, and their linear program.

use std::sync::Arc;

use super::placements::{by_falling_value, greedy};
use super::row::{Origin, Row};
use super::{cliques, zero_half};
use crate::lp::{Point, Program, Sense};
use crate::model::{Lists, Model, NONE};
use crate::optimise::method::poll;
use crate::optimise::tree::Link;
use crate::{Budget, Result};

#[derive(Clone, Default)]
pub(super) struct Node {
    pub pieces: Vec<u32>,
    /// The undecided vertices, sorted: the columns of the program.
    pub vertices: Vec<u32>,
    pub rows: Vec<Arc<Row>>,
    pub point: Point,
    /// The symmetries under which this case is still the same.
    pub symmetries: Vec<u32>,
    pub link: Link,
}

impl Node {
    pub fn root(size: usize, cliques: Lists, budget: &Budget) -> Result<Self> {
        let row = |(index, clique): (usize, &[u32])| {
            poll(index, budget).map(|()| Row::new(clique, 1, Origin::Edges))
        };
        let rows = cliques.iter().enumerate().map(row).collect::<Result<Vec<_>>>()?;
        let point = Point { values: vec![0.0; size], duals: vec![0.0; rows.len()] };
        Ok(Self { vertices: (0..size as u32).collect(), rows, point, ..Self::default() })
    }

    pub fn entries(&self) -> u64 {
        self.rows.iter().map(|row| row.vertices.len() as u64).sum()
    }

    pub fn bytes(&self) -> u64 {
        (8 * self.vertices.len()
            + 32 * self.rows.len()
            + 4 * (self.pieces.len() + self.symmetries.len())) as u64
    }

    /// The program on the undecided vertices. Rows that no longer bind are dropped.
    pub fn program(&mut self, size: usize, budget: &Budget) -> Result<Program> {
        let mut column = vec![NONE; size];
        (0..).zip(&self.vertices).for_each(|(index, &v)| column[v as usize] = index);
        let (mut rows, mut limits, mut columns) = (Lists::default(), Vec::new(), Vec::new());
        self.retain_rows(|row, _| {
            columns.clear();
            columns.extend(
                row.vertices.iter().map(|&v| column[v as usize]).filter(|&index| index != NONE),
            );
            let binds = columns.len() > row.limit as usize;
            if binds {
                rows.push(columns.iter().copied());
                limits.push(row.limit);
            }
            binds
        });
        let columns = Lists::transposing(rows.iter(), self.vertices.len(), || budget.check())?;
        Program::new(Sense::Packing, (rows, columns), limits, &mut self.point, budget)
    }

    fn retain_rows(&mut self, mut keep: impl FnMut(&Row, f32) -> bool) {
        let (duals, mut old, mut kept) = (&mut self.point.duals, 0, 0);
        self.rows.retain(|row| {
            let is_kept = keep(row, duals[old]);
            duals[kept] = duals[old];
            (old, kept) = (old + 1, kept + usize::from(is_kept));
            is_kept
        });
        duals.truncate(kept);
    }

    /// Adds rows that the point overfills, and drops cuts that are idle. Returns the work done.
    /// `salt` varies the cuts that are found.
    pub fn add_cuts(
        &mut self,
        graph: &Model,
        salt: u32,
        recorded: bool,
        budget: &Budget,
    ) -> Result<u64> {
        let mut value = vec![-1.0; graph.len()];
        self.vertices.iter().zip(&self.point.values).for_each(|(&v, &x)| value[v as usize] = x);
        let program = self.program(graph.len(), budget)?;
        let cliques = cliques::overfull(graph, &value, budget)?;
        // While cliques are plentiful they are the better cuts.
        let (halved, work) = match cliques.len() * 10 > self.vertices.len() {
            true => (Vec::new(), 0),
            false => zero_half::overfull(&program, &self.point.values, salt, budget)?,
        };
        let mut cuts: Vec<_> =
            cliques.into_iter().map(|clique| Row::new(clique, 1, Origin::Clique)).collect();
        cuts.extend(halved.into_iter().map(|half| {
            let summed =
                half.rows.iter().filter(|_| recorded).map(|&row| self.rows[row as usize].clone());
            let vertices: Vec<_> =
                half.columns.iter().map(|&column| self.vertices[column as usize]).collect();
            Row::new(vertices, half.limit, Origin::Halved(summed.collect()))
        }));
        let mut slacks = Vec::from_iter(program.slacks(&self.point.values)).into_iter();
        self.retain_rows(|row, dual| {
            let [slack] = slacks.next().unwrap_or([0.0]);
            match row.origin {
                Origin::Edges => true,
                Origin::Clique => dual > 0.0 || slack < 0.2,
                Origin::Halved(_) | Origin::Given(..) => dual > 0.0 || slack < 0.0,
            }
        });
        self.rows.extend(cuts);
        self.point.duals.resize(self.rows.len(), 0.0);
        Ok(work + 20 * program.cost())
    }

    /// The pieces put down, and as many more as fit in order of falling value.
    pub fn rounded(&self, graph: &Model) -> Vec<u32> {
        let by_value =
            by_falling_value(&self.point.values).map(|column| self.vertices[column as usize]);
        greedy(graph, self.pieces.iter().copied().chain(by_value))
    }

    /// The vertex whose two cases both disturb the point the most.
    pub fn pick(&self, graph: &Model) -> Option<u32> {
        let mut value = vec![0.0; graph.len()];
        self.vertices.iter().zip(&self.point.values).for_each(|(&v, &x)| value[v as usize] = x);
        let score = |&v: &u32| {
            let (x, around) = (
                value[v as usize],
                graph.around(v).iter().map(|&u| value[u as usize]).sum::<f32>(),
            );
            (x + 1e-3) * (1.001 - x) * (around + 1e-3)
        };
        self.vertices
            .iter()
            .map(|v| (score(v), *v))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, v)| v)
    }

    pub fn retain_vertices(&mut self, mut keep: impl FnMut(usize, u32) -> bool) {
        let kept = self
            .vertices
            .iter()
            .zip(&self.point.values)
            .enumerate()
            .filter(|&(column, (&v, _))| keep(column, v));
        (self.vertices, self.point.values) = kept.map(|(_, (&v, &x))| (v, x)).unzip();
    }

    /// The case with `v` and its images empty, and the case with a piece on `v`.
    pub fn split(mut self, v: u32, graph: &Model, all: &[Vec<u32>]) -> [Self; 2] {
        let image = |map: &u32| all[*map as usize][v as usize];
        let mut with = self.clone();
        with.pieces.push(v);
        with.symmetries.retain(|map| image(map) == v);
        with.retain_vertices(|_, u| u != v && !graph.adjacent(v, u));
        for row in with
            .rows
            .iter_mut()
            .filter(|row| row.limit > 0 && row.vertices.binary_search(&v).is_ok())
        {
            if !matches!(row.origin, Origin::Edges | Origin::Clique) {
                let rest: Vec<u32> = row
                    .vertices
                    .iter()
                    .copied()
                    .filter(|u| with.vertices.binary_search(u).is_ok())
                    .collect();
                *row = Row::new(rest, row.limit - 1, Origin::Given(v, row.clone()));
            }
        }
        let mut orbit: Vec<u32> = self.symmetries.iter().map(image).chain([v]).collect();
        orbit.sort_unstable();
        self.retain_vertices(|_, u| orbit.binary_search(&u).is_err());
        [self, with]
    }
}
