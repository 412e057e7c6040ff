//! Asking each method what it would cost, and choosing among the offers.

use std::collections::BTreeSet;
use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Attempt, HOPELESS, Job, Setting};
use crate::count::answer::Seconds;
use crate::count::model::{Symmetry, split};
use crate::count::query::Task;
use crate::count::{Method, Query, clusters, dense, formulas, queens, search, strip, sweeping};
use crate::sweep::{Counts, Model};
use crate::{Board, Budget, Error, ErrorKind, Result, Size};

/// Not worth looking for a cheaper method than one that takes this many seconds.
const QUICK: f64 = 1e-3;

/// Something to count, `copies` times over, with the jobs that could, in the order to try them.
pub(super) struct Factor {
    pub jobs: Vec<Job>,
    pub copies: usize,
}

/// What the choice among jobs must respect.
#[derive(Clone, Copy)]
pub(super) struct Chooser<'a> {
    /// When verifying, the methods of the first count.
    pub used: Option<&'a BTreeSet<Method>>,
    pub budget: &'a Budget,
}

/// The time that another method may take, to confirm a count that takes `seconds`.
fn allowance(seconds: f64) -> f64 {
    2.0 + 10.0 * seconds
}

impl Factor {
    /// The job that would run, or the cheapest if none can.
    pub fn first(&self) -> &Job {
        &self.jobs[0]
    }

    /// Runs job `first`, and the next if that gives up or runs out of memory.
    pub fn run_from(&self, first: usize, chooser: Chooser) -> Result<(Counts, Method)> {
        let budget = chooser.budget;
        for (index, job) in self.jobs.iter().enumerate().skip(first) {
            let next = self.jobs.get(index + 1).filter(|next| chooser.can_run(next));
            let again = chooser.used.is_some_and(|used| used.contains(&job.method));
            let patience = next.map_or(HOPELESS, |next| next.seconds.max(job.seconds));
            match (job.run)(&Attempt { again, patience, budget }) {
                Ok(Some(counts)) => return Ok((counts, job.method)),
                Ok(None) if next.is_some() => {}
                Ok(None) => break,
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                Err(_) if next.is_some_and(|next| is_fair_stand_in(next, job)) => budget.check()?,
                Err(error) => return Err(error),
            }
        }
        Err(Error::limit(format!("the search would take more than {}", Seconds(HOPELESS))))
    }
}

/// Whether to run `slow` for want of the memory for `fast`, rather than to ask for more.
pub(super) fn is_fair_stand_in(slow: &Job, fast: &Job) -> bool {
    slow.seconds <= 60.0 + 1000.0 * fast.seconds
}

impl Chooser<'_> {
    pub fn can_run(&self, job: &Job) -> bool {
        let machines = if job.cut.is_some() { self.budget.machines() } else { 1 };
        self.can_afford(job.seconds / machines as f64, job.bytes)
    }

    /// Whether the plan is sure to be refused for `job`. There may be more memory than is supposed.
    pub fn rules_out(&self, job: &Job) -> bool {
        match self.budget.is_supposed() {
            true => job.bytes.is_infinite() || job.seconds >= self.budget.hopeless(),
            false => !self.can_run(job),
        }
    }

    pub fn can_afford(&self, seconds: f64, bytes: f64) -> bool {
        // Forecasts may be some times too high. The less memory, the sooner a trial tells.
        let memory = self.budget.memory() as f64;
        bytes <= memory * if memory < 1e9 { 6.0 } else { 2.5 } && seconds < HOPELESS
    }

    fn is_new(&self, job: &Job) -> bool {
        self.used.is_some_and(|used| !used.contains(&job.method))
    }

    fn factor(&self, mut jobs: Vec<Job>, copies: usize) -> Factor {
        jobs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let fits = |job: &Job| self.can_run(job) && is_fair_stand_in(job, &jobs[0]);
        if let Some(best) = jobs.iter().position(fits) {
            let limit = allowance(jobs[best].seconds);
            let other = |job: &Job| self.is_new(job) && self.can_run(job) && job.seconds <= limit;
            let chosen = jobs.iter().position(other).unwrap_or(best);
            jobs[..=chosen].rotate_right(1);
            jobs[1..].sort_by_key(|job| !self.can_run(job));
        }
        Factor { jobs, copies }
    }

    /// How good a choice some factors are: the less the better.
    fn rank(&self, factors: &[Factor]) -> (bool, f64) {
        let seconds = factors.iter().map(|factor| factor.first().seconds).sum();
        (!factors.iter().all(|factor| self.can_run(factor.first())), seconds)
    }

    /// The factors whose counts multiply to the number of placements that `fold` fixes.
    pub fn factors(&self, query: &Query, fold: Symmetry, task: &Task) -> Result<Vec<Factor>> {
        let whole = whole_board_jobs(query, fold, task, self.budget)?;
        if whole.is_empty() {
            return self.listed_factors(query, fold, task);
        }
        let whole = vec![self.factor(whole, 1)];
        let (unfit, seconds) = self.rank(&whole);
        let wants_new = self.used.is_some() && !self.is_new(whole[0].first());
        let limit = if wants_new { allowance(seconds) } else { seconds };
        let listing = 1e-6 * query.board.size().area().to_f64().unwrap_or(f64::INFINITY);
        let is_unrivalled = !wants_new && queens::is_unrivalled(query, whole[0].first());
        if !unfit && (listing > limit || limit < QUICK || is_unrivalled) {
            return Ok(whole);
        }
        let listed = match self.listed_factors(query, fold, task) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                return self.budget.check().map(|()| whole);
            }
            listed => listed?,
        };
        let is_new = listed.iter().all(|factor| self.is_new(factor.first()));
        let loses_novelty = self.used.is_some() && !wants_new && !is_new && !unfit;
        let to_beat = (unfit, if is_new { limit } else { seconds });
        Ok(if self.rank(&listed) < to_beat && !loses_novelty { listed } else { whole })
    }

    fn listed_factors(&self, query: &Query, fold: Symmetry, task: &Task) -> Result<Vec<Factor>> {
        if let Some(hopeless) = self.hopeless_corner(query, fold, task)? {
            return Ok(hopeless);
        }
        let frame = query.frame()?;
        let model = fold.quotient(query.model(self.budget)?, frame, self.budget)?;
        if model.is_hopeless() {
            let nothing = Job::new(Method::Bound, 0.0, 0.0, |_| Ok(Counts::default()));
            return Ok(vec![Factor { jobs: vec![nothing], copies: 1 }]);
        }
        let group = if fold == Symmetry::IDENTITY { query.group() } else { Vec::new() };
        let setting = Setting { frame, fold, group };
        let models = split(model, self.budget)?;
        let is_whole = matches!(models[..], [(_, 1)]);
        let task = Task { only: task.only.filter(|_| is_whole), ring: task.ring.clone() };
        let factors = models.into_iter().map(|(model, copies)| {
            let jobs = model_jobs(model, &setting, &task, self.used.is_some(), self.budget)?;
            Ok(self.factor(jobs, copies))
        });
        factors.collect()
    }

    /// The plan for a corner of a large plain board, if even that can't run. It spares listing
    /// millions of squares only to refuse them.
    fn hopeless_corner(
        &self,
        query: &Query,
        fold: Symmetry,
        task: &Task,
    ) -> Result<Option<Vec<Factor>>> {
        let (size, side) = (query.board.size(), BigUint::from(300u32));
        let is_large = size.rows > side && size.cols > side;
        if !is_large || !query.board.is_plain() || query.has_targets() || fold != Symmetry::IDENTITY
        {
            return Ok(None);
        }
        let board = Board::from(Size::new(128, 128)).with_shape(query.board.shape());
        let mut factors = self.listed_factors(&Query { board, ..query.clone() }, fold, task)?;
        for job in factors.iter_mut().flat_map(|factor| &mut factor.jobs) {
            job.bytes = if self.can_run(job) { job.bytes } else { f64::INFINITY };
        }
        Ok(self.rank(&factors).0.then_some(factors))
    }
}

/// The offers of the methods that need no list of the squares.
pub(in crate::count) fn whole_board_jobs(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Vec<Job>> {
    let offers = [
        formulas::rooks(query, fold, task),
        queens::offer(query, fold, task, budget),
        clusters::on_plain_board(query, fold, task, budget)?,
    ];
    Ok(offers.into_iter().flatten().chain(strip::offers(query, fold, task, budget)?).collect())
}

/// The offers of the general methods; never none. Unless `thorough`, a quick one ends the asking.
pub(in crate::count) fn model_jobs(
    model: Model,
    setting: &Setting,
    task: &Task,
    thorough: bool,
    budget: &Budget,
) -> Result<Vec<Job>> {
    let model = Arc::new(model);
    let mut jobs = Vec::from_iter(formulas::nested_lines(&model, task));
    let best = |jobs: &[Job]| {
        let fitting = jobs.iter().filter(|job| job.bytes <= budget.memory() as f64);
        fitting.map(|job| job.seconds).fold(budget.hopeless(), f64::min)
    };
    // Pricing a sweep or a search takes a few passes over the model.
    let pricing = QUICK + 1e-7 * model.bytes() as f64;
    if thorough || best(&jobs) > pricing {
        jobs.extend(clusters::on_model(&model, task, budget)?);
    }
    if thorough || best(&jobs) > pricing {
        jobs.extend(dense::offer(&model, setting, task, budget)?);
    }
    // Riders and armies make a sweep slow even to price, so a quick search needs no rival.
    let is_dense = model.lines.len() + model.quotas.len() > 0 && !search::is_extreme(task);
    if is_dense
        && !thorough
        && best(&jobs) > pricing
        && model.len() <= 1024
        && let Some(quick) = search::offer(&model, setting, task, 20.0 * QUICK, budget)?
    {
        jobs.push(quick);
        return Ok(jobs);
    }
    if thorough || best(&jobs) > pricing {
        jobs.push(sweeping::offer(&model, setting, task, budget)?);
    }
    if thorough || best(&jobs) > pricing {
        let to_beat = if thorough { allowance(best(&jobs)) } else { best(&jobs) };
        jobs.extend(search::offer(&model, setting, task, to_beat, budget)?);
    }
    Ok(jobs)
}
