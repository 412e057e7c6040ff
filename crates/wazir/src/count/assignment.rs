//! One count of a question, or of one part of it: planned, admitted within the limits, and run.
//!
//! All parts of a count must make the same plan. So they plan for a standard memory, whatever they
//! have; and costs use `libm`, whose results are the same on every platform.

use std::collections::BTreeSet;

use super::answer::{Count, Estimate, Verification};
use super::executor::Executor;
use super::methods::Method;
use super::plan::{Chooser, Factor, Plan};
use super::record::{PartNumber, Subtotals};
use super::refusal;
use super::store::Store;
use crate::job::{Cut, Cutting, HOPELESS};
use crate::query::Query;
use crate::{Budget, Error, ErrorKind, Result};

/// The memory that parts plan for. It sways only the choice of a method that needs less.
const STANDARD_MEMORY: u64 = 4 << 30;
/// Forecasts are rough, so work is given up only for a plan that is this many times quicker.
const MUCH_QUICKER: f64 = 3.0;

impl Query {
    /// The exact number of placements.
    ///
    /// A count has no partial answer: it fails with [`ErrorKind::Limit`] when the time is up, or
    /// when it needs more memory than the budget has, if possible before it starts.
    pub fn count(&self, budget: &Budget) -> Result<Count> {
        Assignment::first(&self.simplified()?, None).run(budget)?.count(budget)
    }

    /// Counts again, by other methods where they are not much slower, and otherwise in another
    /// order. Fails with [`ErrorKind::Check`] unless that gives `count` too.
    ///
    /// ```
    /// use wazir::{Board, Budget, Problem, count::Query};
    ///
    /// let query = Query::new(Problem::new(Board::new(5, 5), "king".parse()?));
    /// let count = query.count(&Budget::default())?;
    /// assert!(query.verify(&count, &Budget::default())?.used_other_methods());
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn verify(&self, count: &Count, budget: &Budget) -> Result<Verification> {
        let again = Assignment::second(&self.simplified()?, count).run(budget)?;
        count.confirmed_by(&again.count(budget)?)
    }

    /// What [`Self::count`] would do and take, found without running it.
    pub fn estimate(&self, budget: &Budget) -> Result<Estimate> {
        Assignment::first(&self.simplified()?, None).estimate(budget)
    }

    /// The same for [`Self::verify`].
    pub(crate) fn estimate_verifying(&self, count: &Count, budget: &Budget) -> Result<Estimate> {
        Assignment::second(&self.simplified()?, count).estimate(budget)
    }
}

#[derive(Clone)]
pub(super) struct Assignment<'a> {
    query: &'a Query,
    part: Option<PartNumber>,
    /// For a second count, the methods of the first.
    used: Option<BTreeSet<Method>>,
}

impl<'a> Assignment<'a> {
    pub fn first(query: &'a Query, part: Option<PartNumber>) -> Self {
        Self { query, part, used: None }
    }

    pub fn second(query: &'a Query, first: &Count) -> Self {
        Self { query, part: None, used: Some(first.methods.clone()) }
    }

    /// One part can't know what methods the others came to use, so this goes by the plan.
    pub fn second_part(query: &'a Query, part: PartNumber, budget: &Budget) -> Result<Self> {
        let first = Self::first(query, Some(part));
        Ok(Self { used: Some(first.plan(&first.planning(budget))?.methods()), ..first })
    }

    fn chooser<'b>(&'b self, budget: &'b Budget) -> Chooser<'b> {
        Chooser { used: self.used.as_ref(), budget }
    }

    fn planning(&self, budget: &Budget) -> Budget {
        self.part
            .map_or_else(|| budget.clone(), |part| budget.assuming(STANDARD_MEMORY, part.parts))
    }

    fn plan(&self, planning: &Budget) -> Result<Plan> {
        let plan = Plan::new(self.query, self.chooser(planning));
        planning.check_assumption().and(plan)
    }

    /// The plan for `budget`, or a refusal that says what would fit.
    fn own_plan(&self, budget: &Budget) -> Result<Plan> {
        let plan = self.plan(&self.planning(budget));
        plan.map_err(|error| self.with_advice(error, f64::INFINITY, budget))
    }

    pub fn estimate(&self, budget: &Budget) -> Result<Estimate> {
        Ok(self.cost(&self.own_plan(budget)?, budget)?.over(budget.threads()))
    }

    /// What falls to this part of a plan, on one core.
    fn cost(&self, plan: &Plan, budget: &Budget) -> Result<Estimate> {
        let covers_one_stage = plan.all().any(|factor| factor.job().covers_one_stage);
        let mut cost =
            Estimate { methods: plan.methods(), bytes: 0.0, seconds: 0.0, covers_one_stage };
        let mut dealt = 0;
        for factors in plan.factors.iter().filter(|factors| !factors.is_empty()) {
            let (time, room) = self.portion(factors, &mut dealt, budget)?;
            // What no part can do stops them all.
            for job in
                factors.iter().map(Factor::job).filter(|job| time > 0.0 || job.bytes.is_infinite())
            {
                cost.bytes = cost.bytes.max(job.bytes * room);
                cost.seconds += job.seconds.min(f64::MAX) * time;
            }
        }
        Ok(cost)
    }

    /// This part's time and memory for an entry, as multiples of its cost. Deals the entry's units.
    fn portion(&self, factors: &[Factor], dealt: &mut u64, budget: &Budget) -> Result<(f64, f64)> {
        let (Some(part), job) = (self.part, factors[0].job()) else { return Ok((1.0, 1.0)) };
        let mut deal = |units: usize| {
            let before = std::mem::replace(dealt, *dealt + units as u64);
            part.units(units, before).count() as f64 / units.max(1) as f64
        };
        if !job.is_divisible || factors.len() > 1 {
            return Ok((deal(1).max(f64::from(job.seconds >= HOPELESS)), 1.0));
        }
        let even = 1.0 / part.parts as f64;
        let is_cut =
            job.bytes.is_finite() && job.seconds * even < HOPELESS && job.work.rounds() > 0;
        let cutting = Cutting::first(part.parts, self.used.is_some(), budget);
        let Some(Cut::Round(round)) = is_cut.then(|| job.work.cut(&cutting)).transpose()? else {
            return Ok((even, 1.0));
        };
        let own = deal(round.units);
        Ok((if job.work.rounds() == 1 { round.effort * own } else { even }, round.room))
    }

    /// The cost of a plan, if that is beyond the limits.
    fn excess(&self, plan: &Plan, budget: &Budget) -> Result<Option<Estimate>> {
        let real = self.chooser(budget);
        if !plan.is_cut_short && plan.all().all(|factor| real.can_run(factor.job())) {
            return Ok(None);
        }
        let cost = self.cost(plan, budget)?;
        Ok((plan.is_cut_short || !real.can_afford(cost.seconds, cost.bytes)).then_some(cost))
    }

    /// The finished subtotals of a count that has no checkpoint.
    pub fn run(&self, budget: &Budget) -> Result<Subtotals> {
        let (plan, mut subtotals) = (self.own_plan(budget)?, Subtotals::default());
        self.follow(plan, &mut subtotals, None, budget).map(|()| subtotals)
    }

    /// Does what `subtotals` still lack. After a failure they hold the work so far.
    pub fn resume(
        &self,
        subtotals: &mut Subtotals,
        store: &mut Store,
        budget: &Budget,
    ) -> Result<()> {
        let begun = subtotals.planned_for.filter(|_| subtotals.has_work() || store.has_state());
        let plan = match begun {
            Some(memory) if self.part.is_none() && memory != budget.memory() => {
                self.plan_under_other_limits(subtotals, memory, budget)?
            }
            _ => {
                let mut plan = self.own_plan(budget)?;
                plan.resume(subtotals, begun.is_some());
                plan
            }
        };
        self.follow(plan, subtotals, Some(store), budget)
    }

    /// The plan that was begun with `memory`, unless it no longer fits or more memory now allows a
    /// much quicker one.
    fn plan_under_other_limits(
        &self,
        held: &Subtotals,
        memory: u64,
        budget: &Budget,
    ) -> Result<Plan> {
        let resumed = |planning: &Budget, is_same_plan| {
            let mut plan = self.plan(planning)?;
            let methods = plan.methods();
            plan.resume(held, is_same_plan);
            let fits = self.excess(&plan, budget)?.is_none();
            Ok::<_, Error>((plan, methods, fits))
        };
        let Ok((earlier, methods, true)) = resumed(&budget.assuming(memory, 1), true) else {
            return Ok(resumed(budget, false)?.0);
        };
        if budget.memory() > memory
            && let (later, other_methods, true) = resumed(budget, false)?
            && other_methods != methods
            && MUCH_QUICKER * later.seconds().sum::<f64>() < earlier.seconds().sum()
        {
            return Ok(later);
        }
        Ok(earlier)
    }

    fn follow(
        &self,
        plan: Plan,
        subtotals: &mut Subtotals,
        mut store: Option<&mut Store>,
        budget: &Budget,
    ) -> Result<()> {
        if let Some(cost) = self.excess(&plan, budget)? {
            let error = refusal::of(self.query, self.part, &cost, budget);
            let is_for_memory = cost.bytes > budget.memory() as f64;
            return Err(if is_for_memory {
                self.with_advice(error, f64::INFINITY, budget)
            } else {
                error
            });
        }
        let seconds = Vec::from_iter(plan.seconds());
        let bytes = plan.all().map(|factor| factor.job().bytes).fold(0.0, f64::max);
        let held = std::mem::replace(subtotals, plan.subtotals);
        store.iter_mut().try_for_each(|store| store.replanned(&held, subtotals))?;
        let planning = self.planning(budget);
        let mut executor = Executor::new(subtotals, store, self.part, self.chooser(&planning));
        let (all, mut done) = (seconds.iter().sum::<f64>(), 0.0);
        let outcome = plan.factors.into_iter().zip(seconds).try_for_each(|(factors, seconds)| {
            done += seconds;
            executor.run(&factors, &budget.stage((done - seconds) / all, done / all))
        });
        outcome.map_err(|error| match error.kind() {
            // The forecast was too low, so a board that fits must have a far lower one.
            ErrorKind::Limit => {
                self.with_advice(error.at(self.query.subject()), bytes / 2.0, budget)
            }
            _ => error,
        })
    }

    /// If `error` is for want of room, names the largest board on which this very count is forecast
    /// to fit, and to take `most_bytes` at most.
    fn with_advice(&self, error: Error, most_bytes: f64, budget: &Budget) -> Error {
        if error.kind() != ErrorKind::Limit || budget.check().is_err() {
            return error;
        }
        let planning = self.planning(budget);
        refusal::with_largest_board(error, self.query, |query| {
            let smaller = Assignment { query, ..self.clone() };
            Plan::by_methods(query, self.chooser(&planning)).is_ok_and(|plan| {
                let room = most_bytes.min(budget.memory() as f64);
                smaller.excess(&plan, budget).is_ok_and(|excess| excess.is_none())
                    && smaller.cost(&plan, budget).is_ok_and(|cost| cost.bytes <= room)
            })
        })
    }
}
