//! The search: for one placement, for all of them, or for the best.

use rand::{Rng as _, SeedableRng};

use super::analysis::Analysis;
use super::bounds::Relaxation;
use super::order::Order;
use super::rows::{self, Row};
use super::trail::{Reason, Trail};
use crate::model::Model;
use crate::proof::{Inference, Literal};
use crate::{Budget, Error, Result, limits};

/// Conflicts in the shortest run between two restarts.
const RUN: u64 = 64;
/// The most rounds of the linear program before any decision.
const ROUNDS_AT_THE_ROOT: usize = 60;
/// The work of the search before a program without a goal is first asked. Most puzzles need none.
const PATIENCE: u64 = 2_000_000;

pub(crate) struct Solver {
    trail: Trail,
    analysis: Analysis,
    relaxation: Option<Relaxation>,
    /// The row that the goal makes, and what its degree is over the value that it asks for.
    goal: Option<(u32, i64)>,
    /// No placement that reaches the value asked for has a greater one.
    pub ceiling: i64,
    is_refuted: bool,
    conflicts: u64,
    most_clauses: usize,
    /// The work that the linear program may still do, and what it gets for each unit of the search.
    credit: f64,
    share: f64,
    /// The work, in about nanoseconds, at which a search fails with a limit.
    pub quota: u64,
}

impl Solver {
    /// For the placements of `model`. If it `records`, the model has no quotas.
    pub fn new(model: &Model, records: bool, budget: &Budget) -> Result<Self> {
        budget.require(16 * model.bytes() + 400 * model.len() as u64, || {
            "a search by clause learning".into()
        })?;
        let order = Order::new(vec![0.0; model.len()], vec![true; model.len()]);
        let mut solver = Self {
            trail: Trail::new(order, records),
            analysis: Analysis::default(),
            relaxation: None,
            goal: None,
            ceiling: i64::MAX,
            is_refuted: false,
            conflicts: 0,
            most_clauses: 2000,
            credit: -0.2 * PATIENCE as f64,
            share: 0.2,
            quota: u64::MAX,
        };
        rows::of(model, budget)?.into_iter().for_each(|(row, why)| _ = solver.add(row, why));
        for (&quota, kind) in model.quotas.iter().zip(0..) {
            let own = model.vertices.iter().zip(0..).filter(|(vertex, _)| vertex.kind == kind);
            solver.require_exactly(own.map(|(vertex, v)| (v, vertex.weight.into())), quota.into());
        }
        Ok(solver)
    }

    fn add(&mut self, row: Row, inference: Inference) -> u32 {
        self.trail.backtrack(0);
        // Once there is a contradiction, it must stay the last inference.
        let record = self.trail.record.take_if(|_| self.is_refuted);
        let index = self.trail.add(row, inference);
        self.trail.record = record.or(self.trail.record.take());
        self.relaxation = None;
        self.enforce(index);
        index
    }

    fn enforce(&mut self, row: u32) {
        if !self.is_refuted && !self.trail.enforce(row) {
            self.is_refuted = !self.analysis.learn(Reason::Row(row), &mut self.trail);
        }
    }

    /// The coefficients of the chosen vertices must add up to `least` or more. A record says that
    /// this makes a better placement, in the `kind` of an army.
    pub fn require(
        &mut self,
        terms: impl Iterator<Item = (u32, i64)>,
        least: i64,
        kind: Option<u8>,
    ) {
        self.add(Row::new(terms, least), Inference::Better(kind));
    }

    pub fn require_exactly(&mut self, terms: impl Iterator<Item = (u32, i64)> + Clone, total: i64) {
        self.require(terms.clone(), total, None);
        self.require(terms.map(|(v, by)| (v, -by)), -total, None);
    }

    /// Gives each vertex a gain. Placements must have so much as [`Self::demand`] last asked for.
    pub fn aim(&mut self, gains: &[i64]) {
        let floor = gains.iter().map(|gain| gain.min(&0)).sum::<i64>();
        let row =
            self.add(Row::new((0..).zip(gains.iter().copied()), floor), Inference::Better(None));
        (self.goal, self.ceiling) =
            (Some((row, -floor)), gains.iter().map(|gain| gain.max(&0)).sum());
        let heaviest = gains.iter().map(|gain| gain.abs()).max().unwrap_or(0) as f64 + 1.0;
        let activity = gains.iter().map(|&gain| gain.abs() as f64 / heaviest).collect();
        self.reorder(Order::new(activity, gains.iter().map(|&gain| gain > 0).collect()));
        (self.credit, self.share) = (0.0, 8.0);
    }

    /// Asks for a total gain of `least` or more, which is no less than was asked before.
    pub fn demand(&mut self, least: i64) {
        let Some((row, offset)) = self.goal else { return };
        self.trail.backtrack(0);
        self.trail.tighten(row, least + offset - self.trail.rows[row as usize].degree);
        self.enforce(row);
    }

    /// Makes the next placement a random one, though not all are equally likely.
    pub fn shuffle(&mut self, seed: u64) {
        let (mut rng, count) =
            (rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(seed), self.trail.assigned.len());
        self.reorder(Order::new((0..count).map(|_| rng.random()).collect(), vec![true; count]));
    }

    /// Tries `is_chosen` first for each vertex.
    pub fn prefer(&mut self, is_chosen: impl Fn(u32) -> bool) {
        self.trail.backtrack(0);
        (0..).zip(&mut self.trail.order.phases).for_each(|(v, phase)| *phase = is_chosen(v));
    }

    fn reorder(&mut self, order: Order) {
        self.trail.backtrack(0);
        self.trail.order = order;
    }

    /// The vertices of a placement in which the `assumed` literals hold.
    pub fn solve(&mut self, assumed: &[Literal], budget: &Budget) -> Result<Option<Vec<u32>>> {
        self.trail.backtrack(0);
        Ok(self.search(assumed, budget)?.then(|| self.chosen()))
    }

    fn chosen(&self) -> Vec<u32> {
        (0..self.trail.assigned.len() as u32)
            .filter(|&v| self.trail.value(Literal::new(v, true)) > 0)
            .collect()
    }

    /// Leaves the heaviest placement in `best` with its gain, or at a stop the heaviest so far. It has
    /// been given the `gains` to [`Self::aim`] at.
    pub fn optimise(
        &mut self,
        gains: &[i64],
        best: &mut Option<(i64, Vec<u32>)>,
        budget: &Budget,
    ) -> Result<()> {
        while let Some(chosen) = self.solve(&[], budget)? {
            let gain = chosen.iter().map(|&v| gains[v as usize]).sum();
            *best = Some((gain, chosen));
            self.demand(gain + 1);
        }
        Ok(())
    }

    /// Shows `visit` each placement, until it returns false. It stores none: after a placement, the
    /// last decision that has not been turned yet is turned, and those before it are assumed.
    pub fn enumerate(
        &mut self,
        visit: &mut dyn FnMut(&[u32]) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        let (mut assumed, mut is_turned) = (Vec::new(), Vec::new());
        self.trail.backtrack(0);
        loop {
            if self.search(&assumed, budget)? {
                self.trail.work += 4 * self.trail.assigned.len() as u64;
                if !visit(&self.chosen()) {
                    return Ok(());
                }
                let decided = &self.trail.starts[assumed.len()..];
                assumed.extend(decided.iter().map(|&start| self.trail.literals[start]));
                is_turned.resize(assumed.len(), false);
            }
            let last = is_turned.iter().rposition(|&turned| !turned).filter(|_| !self.is_refuted);
            let Some(last) = last else { return Ok(()) };
            assumed.truncate(last + 1);
            is_turned.truncate(last + 1);
            (assumed[last], is_turned[last]) = (!assumed[last], true);
            self.trail.backtrack(last);
        }
    }

    /// The inferences, of which the last is a contradiction; `None` if there is a placement.
    pub fn refute(mut self, budget: &Budget) -> Result<Option<Vec<Inference>>> {
        Ok(self.solve(&[], budget)?.is_none().then(|| self.trail.record.unwrap_or_default()))
    }

    /// Goes on from the present level, whose decisions are the first of those `assumed`.
    fn search(&mut self, assumed: &[Literal], budget: &Budget) -> Result<bool> {
        let (mut runs, mut restart, mut recorded) = (1u64, self.conflicts + RUN, (0, 0));
        for step in 0u64.. {
            let before = self.trail.work;
            if self.is_refuted {
                break;
            } else if step % 16 == 0 {
                self.poll(&mut recorded, budget)?;
            }
            let mut conflict = self.trail.propagate();
            let mut consulted = 0;
            if conflict.is_none() && self.trail.level() >= assumed.len() {
                let (has_forced, work);
                (work, (conflict, has_forced)) = (self.trail.work, self.consult(budget)?);
                consulted = self.trail.work - work;
                if has_forced {
                    continue;
                }
            }
            let level = self.trail.level();
            if let Some(conflict) = conflict {
                self.is_refuted = !self.analysis.learn(conflict, &mut self.trail);
                self.conflicts += 1;
            } else if self.conflicts >= restart {
                runs += 1;
                restart = self.conflicts + RUN * (1 << runs.trailing_zeros());
                self.trail.backtrack(assumed.len());
                if self.trail.clauses.len() > self.most_clauses {
                    self.trail.forget();
                    self.most_clauses += 300;
                }
            } else if let Some(&literal) = assumed.get(level) {
                if self.trail.value(literal) < 0 {
                    break;
                }
                self.trail.starts.push(self.trail.literals.len());
                if self.trail.value(literal) == 0 {
                    self.trail.assign(literal, Reason::Decision);
                }
            } else if !self.decide() {
                return Ok(true);
            }
            self.credit += self.share * (50 + self.trail.work - before - consulted) as f64;
        }
        Ok(false)
    }

    fn decide(&mut self) -> bool {
        let mut order =
            std::mem::replace(&mut self.trail.order, Order::new(Vec::new(), Vec::new()));
        let next = order.next(|v| self.trail.value(Literal::new(v, true)) == 0);
        let literal = next.map(|v| Literal::new(v, order.phases[v as usize]));
        self.trail.order = order;
        let Some(literal) = literal else { return false };
        self.trail.starts.push(self.trail.literals.len());
        self.trail.assign(literal, Reason::Decision);
        true
    }

    /// Asks the linear program, if it has earned that. Returns a conflict, and whether it has forced
    /// a literal. The more often it helps, the greater is its share of the work.
    fn consult(&mut self, budget: &Budget) -> Result<(Option<Reason>, bool)> {
        if self.credit < 0.0 {
            return Ok((None, false));
        }
        let (is_new, is_root) = (self.relaxation.is_none(), self.trail.level() == 0);
        let relaxation = match &mut self.relaxation {
            Some(relaxation) => relaxation,
            empty => {
                empty.insert(Relaxation::new(&self.trail, self.goal.map(|goal| goal.0), budget)?)
            }
        };
        let rounds = if is_new {
            ROUNDS_AT_THE_ROOT
        } else if is_root {
            4
        } else {
            2
        };
        let (mut outcome, cost) = ((None, false), relaxation.cost());
        for _ in 0..rounds {
            budget.check()?;
            let verdict = relaxation.consult(&mut self.trail, budget);
            self.trail.work += cost;
            self.credit -= if is_new { 0.0 } else { cost as f64 };
            if let (Some(spare), Some((row, offset)), true) = (verdict.spare, self.goal, is_root) {
                let asked = self.trail.rows[row as usize].degree - offset;
                self.ceiling = self.ceiling.min(asked.saturating_add(spare));
            }
            outcome = (verdict.conflict, verdict.has_forced);
            if outcome != (None, false) {
                break;
            }
        }
        let (least, most) = if self.goal.is_some() { (0.5, 8.0) } else { (0.05, 4.0) };
        let helps = outcome != (None, false);
        self.share = (self.share * if helps { 1.2 } else { 0.97 }).clamp(least, most);
        self.credit = (self.credit + if helps { cost as f64 } else { 0.0 }).min(40.0 * cost as f64);
        if self.goal.is_some() {
            let values = relaxation.point.values.iter().map(|&value| value > 0.5);
            self.trail
                .order
                .phases
                .iter_mut()
                .zip(values)
                .for_each(|(phase, value)| *phase = value);
        }
        Ok(outcome)
    }

    /// `recorded` is how many inferences have been weighed, and their bytes.
    fn poll(&self, recorded: &mut (usize, u64), budget: &Budget) -> Result<()> {
        if self.trail.work > self.quota {
            return Err(Error::limit("the search has used up its share of the work"));
        }
        for inference in self.trail.record.as_ref().map_or(&[][..], |record| &record[recorded.0..])
        {
            recorded.0 += 1;
            recorded.1 += 64
                + match inference {
                    Inference::Sum(terms) => 32 * terms.len() as u64,
                    Inference::Clause(literals, cited) => 4 * (literals.len() + cited.len()) as u64,
                    _ => 0,
                };
        }
        if recorded.1 > limits::CERTIFICATE_BYTES {
            return Err(crate::proof::Proof::too_large());
        }
        budget.require(2 * recorded.1, || "the proof so far".into())?;
        budget.check()
    }
}
