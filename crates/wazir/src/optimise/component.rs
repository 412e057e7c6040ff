//! One component of a model: its two bounds, and the methods at work on it.

use std::sync::OnceLock;

use super::method::{Findings, Hints, Relaxation, Round, Tighten};
use super::packing::merge;
use super::table::Entry;
use crate::lp::Sense;
use crate::model::{Group, Indexed, Model};
use crate::{Budget, Result};

/// The least and the most work of one method in a round.
const QUOTAS: (u64, u64) = (150_000, 100_000_000);

/// A component and what is known of it.
pub(super) struct Bounded {
    pub sense: Sense,
    pub model: Indexed,
    /// More than all vertices weigh, where there is no placement.
    pub lower: usize,
    /// Likewise, while a covering has no placement.
    pub upper: usize,
    pub best: Option<Vec<u32>>,
    /// The method that gave the bound which `best` does not.
    pub bound_by: &'static Entry,
}

impl Bounded {
    pub fn is_open(&self) -> bool {
        self.lower < self.upper
    }

    pub fn is_hopeless(&self) -> bool {
        !self.is_open() && self.best.is_none()
    }

    /// The bound that a method proved, as against the size of the placement.
    pub fn bound(&self) -> usize {
        match self.sense {
            Sense::Packing => self.upper,
            Sense::Covering => self.lower,
        }
    }

    fn tighten(&mut self, bound: usize, by: &'static Entry) {
        match self.sense {
            Sense::Packing if bound < self.upper => (self.upper, self.bound_by) = (bound, by),
            Sense::Covering if bound > self.lower => (self.lower, self.bound_by) = (bound, by),
            Sense::Packing | Sense::Covering => {}
        }
    }

    /// Takes `placement` if it is the best, and says whether it was.
    fn offer(&mut self, mut placement: Vec<u32>, budget: &Budget) -> bool {
        let weight = |placement: &[u32]| {
            placement.iter().map(|&v| self.model.vertices[v as usize].weight as usize).sum()
        };
        let old = (self.lower, self.upper);
        match self.sense {
            Sense::Packing => {
                let known = self.best.as_deref().filter(|_| self.lower > 0);
                if let Some(known) = known.filter(|_| weight(&placement) < self.upper) {
                    placement = merge(&self.model, known, &placement, budget);
                }
                (self.lower, self.best) = (weight(&placement), Some(placement));
            }
            Sense::Covering if weight(&placement) < self.upper => {
                (self.upper, self.best) = (weight(&placement), Some(placement));
            }
            Sense::Covering => {}
        }
        old != (self.lower, self.upper)
    }
}

pub(super) struct Component {
    pub known: Bounded,
    /// The work of its rounds, and of those before its placement last got better.
    pub spent: u64,
    improved: u64,
    is_led: bool,
    entries: &'static [Entry],
    /// Those that have been started, each while it has more to do.
    methods: Vec<Option<Box<dyn Tighten>>>,
    group: OnceLock<Result<Group>>,
    relaxation: Option<Box<Relaxation>>,
}

impl Component {
    pub fn new(
        sense: Sense,
        model: Model,
        entries: &'static [Entry],
        budget: &Budget,
    ) -> Result<Self> {
        let (lower, upper, best) = match sense {
            Sense::Packing => (0, model.weight(), Some(Vec::new())),
            Sense::Covering => (usize::from(model.is_hopeless()), model.weight() + 1, None),
        };
        let (model, bound_by) = (Indexed::new(model, budget)?, &entries[0]);
        let known = Bounded { sense, model, lower, upper, best, bound_by };
        let (methods, group) = (Vec::new(), OnceLock::new());
        Ok(Self {
            known,
            spent: 0,
            improved: 0,
            is_led: false,
            entries,
            methods,
            group,
            relaxation: None,
        })
    }

    /// One round up to `last_stage`. The component is known to hold `floor` pieces at least.
    pub fn advance(
        &mut self,
        last_stage: u8,
        floor: usize,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<()> {
        let (mut first, mut work) = (0, 0);
        for stage in self.entries.chunk_by(|a, b| a.stage == b.stage) {
            if stage[0].stage > last_stage || self.known.lower.max(floor) >= self.known.upper {
                break;
            }
            budget.check()?;
            work = self.run_stage(first, stage, floor, hints, budget)?;
            first += stage.len();
        }
        self.spent += work;
        if !self.known.is_open() {
            (self.methods, self.group, self.relaxation) = Default::default();
        }
        Ok(())
    }

    /// Runs the methods from number `first` on, files their findings in order, and returns the work.
    fn run_stage(
        &mut self,
        first: usize,
        stage: &'static [Entry],
        floor: usize,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<u64> {
        let Self { known, methods, .. } = self;
        let mut round = Round {
            sense: known.sense,
            model: &known.model,
            hints,
            group: &self.group,
            lower: known.lower.max(floor),
            upper: known.upper,
            best: known.best.as_deref(),
            bound_by: known.bound_by.name,
            is_led: self.is_led,
            relaxation: self.relaxation.as_deref(),
            quota: (self.spent / 6).clamp(QUOTAS.0, QUOTAS.1),
            spent: self.spent,
            improved: self.improved,
        };
        let mut findings = Vec::from_iter(stage.iter().map(|_| Findings::default()));
        let mut unstarted = stage.iter().zip(&mut findings).skip(methods.len() - first);
        let mut outcome = unstarted.try_for_each(|(entry, found)| {
            (entry.start)(&round, found, budget).map(|method| methods.push(method))
        });
        let active = methods[first..].iter_mut().zip(&mut findings);
        let active = Vec::from_iter(active.filter_map(|(m, found)| Some((m.as_mut()?, found))));
        let mut work = 0;
        if outcome.is_ok() && !active.is_empty() {
            work = active.iter().find_map(|(method, _)| method.pace()).unwrap_or(round.quota);
            round.quota = work;
            let advance = |(method, found): (&mut Box<dyn Tighten>, &mut Findings)| {
                method.advance(&round, found, budget)
            };
            outcome = budget.map(active, advance).into_iter().collect();
        }
        self.is_led = findings.iter().any(|found| found.is_leading);
        for (entry, found) in stage.iter().zip(findings) {
            found.bound.into_iter().for_each(|bound| known.tighten(bound, entry));
            for placement in found.placements {
                if known.offer(placement, budget) {
                    self.improved = self.spent + work;
                }
            }
            self.relaxation = found.relaxation.map(Box::new).or(self.relaxation.take());
            work = work.max(found.work);
        }
        outcome.map(|()| work)
    }

    pub fn finish(self, budget: &Budget) -> Bounded {
        if self.methods.iter().any(Option::is_some) {
            budget.discard(self.methods);
        }
        self.known
    }
}
