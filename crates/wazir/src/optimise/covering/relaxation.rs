//! A lower bound from the linear program: multipliers on the targets, of which no piece guards
//! more than 1 in all. The sweep and the tree prune by them.

use std::sync::Arc;

use crate::lp::{Multipliers, Point, Program, Sense, UNIT};
use crate::model::Indexed;
use crate::optimise::method::{Findings, Relaxation, Round, Started, Tighten};
use crate::{Budget, Result};

const MOST_PASSES: u64 = 4000;

pub(super) struct Relaxing {
    program: Arc<Program>,
    pub point: Point,
    pub best: Multipliers,
    passes: u64,
    /// About how many pieces better multipliers could add.
    gap: f64,
    credit: i64,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, budget: &Budget) -> Started {
    Ok(Some(Box::new(Relaxing::new(round.model, budget)?)))
}

impl Relaxing {
    /// Starts with each target at the share of its busiest guard.
    pub fn new(model: &Indexed, budget: &Budget) -> Result<Self> {
        let share = |list: &[u32]| 1.0 / list.len().max(1) as f32;
        let values = Vec::from_iter(model.covers.iter().map(share));
        let dual = |guards: &[u32]| guards.iter().map(|&v| values[v as usize]).fold(1.0, f32::min);
        let mut point = Point { duals: model.targets.iter().map(dual).collect(), values };
        let (matrix, limits) =
            ((model.targets.clone(), model.covers.clone()), vec![1; point.duals.len()]);
        let program = Arc::new(Program::new(Sense::Covering, matrix, limits, &mut point, budget)?);
        let best = Multipliers::new(&program, &point.duals, 0, UNIT);
        Ok(Self { program, point, best, passes: 0, gap: f64::INFINITY, credit: 0 })
    }

    /// Whether more work would gain less than so many `pieces`, or would be too slow to.
    fn is_within(&self, pieces: f64) -> bool {
        self.gap < pieces || self.passes >= MOST_PASSES
    }

    /// Works for `quota`, or until the bound is `goal` or will hardly rise any more.
    pub fn run(&mut self, quota: i64, goal: usize, budget: &Budget) -> Result<()> {
        self.credit = self.credit.saturating_add(quota);
        while self.credit > 0 && !self.is_within(0.03) && !self.best.proves(goal) {
            let Self { program, point, best, .. } = self;
            let passes = (self.passes as usize / 3).clamp(16, 192);
            let (latest, passes) = program.solve(point, goal, passes, budget, |_, _| false)?;
            if latest.total > best.total {
                *best = latest;
            }
            self.passes += passes;
            self.credit -= (2 * passes * program.cost()) as i64;
            // A guess from above at the optimum: the values, and what they leave unguarded.
            let lacks = program.slacks(&point.values).zip(&point.duals);
            let lacks = lacks.map(|([lack], dual)| 2.0 * dual * lack.max(0.0));
            let ceiling: f64 = point.values.iter().copied().chain(lacks).map(f64::from).sum();
            self.gap = ceiling - best.level();
        }
        Ok(())
    }
}

impl Tighten for Relaxing {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let before = self.passes;
        let outcome = self.run(2 * round.quota as i64, round.upper, budget);
        found.bound = Some(self.best.bound());
        found.relaxation = (self.passes > before).then(|| Relaxation {
            program: self.program.clone(),
            point: self.point.clone(),
            multipliers: self.best.clone(),
            is_near: self.is_within(0.25),
            number: self.passes as u32,
        });
        outcome
    }
}
