//! Choosing among the methods' offers.

use std::collections::BTreeSet;

use num_traits::ToPrimitive;

use crate::count::methods::{self, Method, Offer, QUICK, allowance};
use crate::job::{HOPELESS, Job};
use crate::query::{Fold, Query, Task};
use crate::{Budget, ErrorKind, Result};

/// Something to count, `copies` times over, with the offers for it in the order to try them.
pub(in crate::count) struct Factor {
    pub offers: Vec<Offer>,
    pub copies: usize,
}

impl Factor {
    /// The job that would run, or the cheapest if none can.
    pub fn job(&self) -> &Job {
        &self.offers[0].job
    }

    pub fn method(&self) -> Method {
        self.offers[0].method
    }
}

/// Whether to run `slow` for want of the memory for `fast`, rather than to ask for more.
pub(in crate::count) fn is_fair_stand_in(slow: &Job, fast: &Job) -> bool {
    slow.seconds <= 60.0 + 1000.0 * fast.seconds
}

/// What the choice among offers must respect.
#[derive(Clone, Copy)]
pub(in crate::count) struct Chooser<'a> {
    /// For a second count, the methods of the first.
    pub used: Option<&'a BTreeSet<Method>>,
    pub budget: &'a Budget,
}

impl Chooser<'_> {
    pub fn can_run(&self, job: &Job) -> bool {
        let machines = if job.is_divisible { self.budget.machines() } else { 1 };
        self.can_afford(job.seconds / machines as f64, job.bytes)
    }

    /// Whether the plan is sure to be refused for `job`. There may be more memory than is assumed.
    pub fn rules_out(&self, job: &Job) -> bool {
        match self.budget.is_assumed() {
            true => job.bytes.is_infinite() || job.seconds >= self.budget.hopeless(),
            false => !self.can_run(job),
        }
    }

    pub fn can_afford(&self, seconds: f64, bytes: f64) -> bool {
        // Forecasts may be some times too high. The less memory, the sooner a trial tells.
        let memory = self.budget.memory() as f64;
        bytes <= memory * if memory < 1e9 { 6.0 } else { 2.5 } && seconds < HOPELESS
    }

    fn is_new(&self, method: Method) -> bool {
        self.used.is_some_and(|used| !used.contains(&method))
    }

    /// The cheapest offer that can run goes first; or for a second count, that of another method
    /// if it is not much slower.
    fn factor(&self, mut offers: Vec<Offer>, copies: usize) -> Factor {
        offers.sort_by(|a, b| a.job.seconds.total_cmp(&b.job.seconds));
        let fits =
            |Offer { job, .. }: &Offer| self.can_run(job) && is_fair_stand_in(job, &offers[0].job);
        if let Some(best) = offers.iter().position(fits) {
            let limit = allowance(offers[best].job.seconds);
            let is_other = |Offer { method, job }: &Offer| {
                self.is_new(*method) && self.can_run(job) && job.seconds <= limit
            };
            let chosen = offers.iter().position(is_other).unwrap_or(best);
            offers[..=chosen].rotate_right(1);
            offers[1..].sort_by_key(|offer| !self.can_run(&offer.job));
        }
        Factor { offers, copies }
    }

    /// Whether some of the factors can't run, and their seconds: the less the better.
    fn rank(&self, factors: &[Factor]) -> (bool, f64) {
        let jobs = || factors.iter().map(Factor::job);
        (!jobs().all(|job| self.can_run(job)), jobs().map(|job| job.seconds).sum())
    }

    /// The factors whose counts multiply to the number of placements that `symmetry` fixes: the
    /// whole board as one, or its regions if that is better.
    pub fn factors(&self, query: &Query, symmetry: Fold, task: &Task) -> Result<Vec<Factor>> {
        let offers = methods::on_board(query, symmetry, task, self.budget)?;
        if offers.is_empty() {
            return self.by_regions(query, symmetry, task);
        }
        let whole = vec![self.factor(offers, 1)];
        let (unfit, seconds) = self.rank(&whole);
        let wants_new = self.used.is_some() && !self.is_new(whole[0].method());
        let limit = if wants_new { allowance(seconds) } else { seconds };
        let listing = 1e-6 * query.board.size().area().to_f64().unwrap_or(f64::INFINITY);
        let is_unrivalled = !wants_new && whole[0].job().is_unrivalled;
        if !unfit && (listing > limit || limit < QUICK || is_unrivalled) {
            return Ok(whole);
        }
        let regions = match self.by_regions(query, symmetry, task) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                return self.budget.check().map(|()| whole);
            }
            regions => regions?,
        };
        let is_new = regions.iter().all(|factor| self.is_new(factor.method()));
        let loses_novelty = self.used.is_some() && !wants_new && !is_new && !unfit;
        let to_beat = (unfit, if is_new { limit } else { seconds });
        Ok(if self.rank(&regions) < to_beat && !loses_novelty { regions } else { whole })
    }

    fn by_regions(&self, query: &Query, symmetry: Fold, task: &Task) -> Result<Vec<Factor>> {
        // This spares listing millions of squares only to refuse them.
        let may_shrink = symmetry == Fold::IDENTITY && !query.has_targets();
        if let Some(easier) =
            query.board.easier().filter(|_| may_shrink).map(|small| query.on(small))
        {
            let mut factors = self.by_regions(&easier, symmetry, task)?;
            if self.rank(&factors).0 {
                let jobs =
                    factors.iter_mut().flat_map(|f| &mut f.offers).map(|offer| &mut offer.job);
                jobs.filter(|job| !self.can_run(job)).for_each(|job| job.bytes = f64::INFINITY);
                return Ok(factors);
            }
        }
        let factors = query.regions(symmetry, task, self.budget)?.map(|(region, copies)| {
            Ok(self.factor(methods::on_region(region, self.used.is_some(), self.budget)?, copies))
        });
        factors.collect()
    }
}
