//! The linear program of a whole component, and the cuts that tighten it.

use std::sync::Arc;

use super::row::{Origin, Row};
use super::{cliques, zero_half};
use crate::lp::{Point, Program, Sense};
use crate::model::{Lists, Model};
use crate::optimise::method::poll;
use crate::{Budget, Result};

#[derive(Default)]
pub(super) struct Root {
    pub rows: Vec<Arc<Row>>,
    pub point: Point,
}

impl Root {
    pub fn new(size: usize, cliques: Lists, budget: &Budget) -> Result<Self> {
        let row = |(index, clique): (usize, &[u32])| {
            poll(index, budget).map(|()| Row::new(clique, 1, Origin::Edges))
        };
        let rows = cliques.iter().enumerate().map(row).collect::<Result<Vec<_>>>()?;
        let point = Point { values: vec![0.0; size], duals: vec![0.0; rows.len()] };
        Ok(Self { rows, point })
    }

    pub fn entries(&self) -> u64 {
        self.rows.iter().map(|row| row.vertices.len() as u64).sum()
    }

    pub fn program(&mut self, budget: &Budget) -> Result<Program> {
        let rows = Lists::from_iter(self.rows.iter().map(|row| row.vertices.iter().copied()));
        let columns = Lists::transposing(rows.iter(), self.point.values.len(), || budget.check())?;
        let limits = self.rows.iter().map(|row| row.limit).collect();
        Program::new(Sense::Packing, (rows, columns), limits, &mut self.point, budget)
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
        let program = self.program(budget)?;
        let cliques = cliques::overfull(graph, &self.point.values, budget)?;
        // While cliques are plentiful they are the better cuts.
        let (halved, work) = match cliques.len() * 10 > graph.len() {
            true => (Vec::new(), 0),
            false => zero_half::overfull(&program, &self.point.values, salt, budget)?,
        };
        let mut cuts: Vec<_> =
            cliques.into_iter().map(|clique| Row::new(clique, 1, Origin::Clique)).collect();
        cuts.extend(halved.into_iter().map(|half| {
            let summed =
                half.rows.iter().filter(|_| recorded).map(|&row| self.rows[row as usize].clone());
            Row::new(half.columns, half.limit, Origin::Halved(summed.collect()))
        }));
        let old =
            std::mem::take(&mut self.rows).into_iter().zip(std::mem::take(&mut self.point.duals));
        let kept =
            old.zip(program.slacks(&self.point.values)).filter(|((row, dual), [slack])| match row
                .origin
            {
                Origin::Edges => true,
                Origin::Clique => *dual > 0.0 || *slack < 0.2,
                Origin::Halved(_) | Origin::Given(..) => *dual > 0.0 || *slack < 0.0,
            });
        let all = kept.map(|(own, _)| own).chain(cuts.into_iter().map(|cut| (cut, 0.0)));
        (self.rows, self.point.duals) = all.unzip();
        Ok(work + 20 * program.cost())
    }
}
