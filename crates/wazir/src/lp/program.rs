//! The solver: an augmented Lagrangian, with one pass of coordinate ascent for each dual step.
//!
//! A pass costs two reads of the matrix, any point is a warm start, and nothing is factorised, so
//! one method serves a node of a search and a million squares. `L` programs that differ only in
//! their absent rows and columns are solved side by side, as the lanes of vector registers.

use std::array::from_fn;

use super::pass::{Charge, Pass, gathered, positive, run};
use crate::model::Lists;
use crate::{Budget, Result};

/// In the point that a program of several lanes is made with, a column or row that a lane lacks.
pub(crate) const ABSENT: f32 = -1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// As many pieces as can be, with few in each row.
    Packing,
    /// As few pieces as can be, with enough in each row.
    Covering,
}

impl Sense {
    /// Whether the bound `new` says more than `old`. As the size of a placement, it says less.
    pub fn is_tighter<T: Ord>(self, new: T, old: T) -> bool {
        match self {
            Self::Packing => new < old,
            Self::Covering => new > old,
        }
    }
}

pub(crate) struct Program<const L: usize = 1> {
    pub sense: Sense,
    /// The columns of each row.
    pub rows: Lists,
    /// The rows of each column.
    pub columns: Lists,
    pub limits: Vec<u32>,
    /// 1 where a lane has the column, and else 0.
    pub(super) presence: Vec<[f32; L]>,
    /// How hard each row pushes back when it is broken: negative in a covering, and 0 if absent.
    pub(super) penalties: Vec<[f32; L]>,
    pass: Pass<L>,
    /// Whether it is a packing of which some rows have a lower limit.
    is_mixed: bool,
}

/// A value for each column and a dual for each row, each with its lanes side by side.
#[derive(Clone, Debug, Default)]
pub(crate) struct Point {
    pub values: Vec<f32>,
    pub duals: Vec<f32>,
}

impl Point {
    fn add(&mut self, values: &[f32], duals: &[f32]) {
        for (sums, terms) in [(&mut self.values, values), (&mut self.duals, duals)] {
            sums.resize(terms.len(), 0.0);
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
    }

    /// The mean of so many `samples`, of which this is the sum.
    pub fn mean(mut self, samples: usize) -> Self {
        self.values.iter_mut().chain(&mut self.duals).for_each(|sum| *sum /= samples as f32);
        self
    }
}

impl<const L: usize> Program<L> {
    /// Sets what is [`ABSENT`] in `point` to 0.
    pub fn new(
        sense: Sense,
        (rows, columns): (Lists, Lists),
        limits: Vec<u32>,
        point: &mut Point,
        budget: &Budget,
    ) -> Result<Self> {
        let [presence, has_row] = [&mut point.values, &mut point.duals].map(|numbers| {
            let is_present = |lanes: &[f32; L]| lanes.map(|n| if n < 0.0 { 0.0 } else { 1.0 });
            let presence = Vec::from_iter(numbers.as_chunks().0.iter().map(is_present));
            numbers.iter_mut().for_each(|number| *number = positive(*number));
            presence
        });
        // A penalty that is stiffer on long rows can make the passes diverge.
        let stiffness = match sense {
            Sense::Packing => 1.0,
            // Lanes start from their parents' duals, which a soft penalty disturbs less.
            Sense::Covering if L > 1 => -0.5,
            Sense::Covering => -1.0,
        };
        let penalty = |(row, has_row): (&[u32], &[f32; L])| {
            let length = if L == 1 { [row.len() as f32; L] } else { gathered(row, &presence) };
            from_fn(|i| stiffness * has_row[i] / (1.0 + positive(length[i] - 1.0)))
        };
        let penalties = Vec::from_iter(rows.iter().zip(&has_row).map(penalty));
        budget.check()?;
        let pass = Pass::new(&columns, &presence, &penalties, stiffness.signum());
        budget.check().map(|()| Self {
            sense,
            rows,
            columns,
            limits,
            presence,
            penalties,
            pass,
            is_mixed: false,
        })
    }

    /// The same packing, in which the rows that `are_lower` must reach their limits.
    pub fn with_lower_rows(mut self, are_lower: impl Iterator<Item = bool>) -> Self {
        for (penalty, _) in self.penalties.iter_mut().zip(are_lower).filter(|row| row.1) {
            *penalty = penalty.map(|penalty| -penalty);
        }
        Self { is_mixed: true, ..self }
    }

    /// The work of one pass, in entries read.
    pub fn cost(&self) -> u64 {
        (self.rows.total() + self.rows.len() + self.columns.len()) as u64
    }

    /// The limit of each row, less its sum.
    pub fn slacks<'a>(&'a self, values: &'a [f32]) -> impl Iterator<Item = [f32; L]> {
        let slack = |(row, &limit)| gathered(row, values.as_chunks().0).map(|x| limit as f32 - x);
        self.rows.iter().zip(&self.limits).map(slack)
    }

    /// Moves `point` towards the optimum, and returns an estimate of that for the first lane and
    /// weights of 1. `weight` is given a column and its value. Every third pass is added to `sum`:
    /// where the points circle the optimum, their mean lies nearer. A large program cuts its passes
    /// short when the budget runs out.
    pub fn improve(
        &self,
        point: &mut Point,
        mut sum: Option<&mut Point>,
        passes: usize,
        weight: impl Fn(u32, f32) -> f32,
        budget: &Budget,
    ) -> f64 {
        let rows = self.slacks(&point.values).zip(point.duals.as_chunks::<L>().0);
        let charge = |((slack, dual), &penalty): (([f32; L], &[f32; L]), &[f32; L])| {
            [penalty, from_fn(|i| dual[i] - penalty[i] * slack[i])]
        };
        let mut charges: Vec<Charge<L>> = rows.zip(&self.penalties).map(charge).collect();
        let (values, duals) = (point.values.as_chunks_mut().0, point.duals.as_chunks_mut::<L>().0);
        let goes_on = |_: &usize| self.cost() < 1 << 20 || budget.check().is_ok();
        for pass in (0..passes).take_while(goes_on) {
            match self.is_mixed {
                true => run::<L, true, _>(&self.pass, values, &mut charges, &weight),
                false => run::<L, false, _>(&self.pass, values, &mut charges, &weight),
            }
            for ([_, charge], dual) in charges.iter_mut().zip(&mut *duals) {
                let old = std::mem::replace(dual, charge.map(positive));
                *charge = from_fn(|i| charge[i] + (dual[i] - old[i]));
            }
            if let Some(sum) = sum.as_mut().filter(|_| pass % 3 == 0) {
                sum.add(values.as_flattened(), duals.as_flattened());
            }
        }
        let rows = charges.iter().zip(&*duals).filter(|(_, dual)| dual[0] > 0.0);
        let slack = rows.map(|([penalty, charge], y)| y[0] * (y[0] - charge[0]) / penalty[0]);
        values.iter().map(|x| f64::from(x[0])).sum::<f64>() + slack.map(f64::from).sum::<f64>()
    }
}
