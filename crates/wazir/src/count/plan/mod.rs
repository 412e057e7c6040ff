//! A question as a sum of products, with a method for each factor.
//!
//! By Burnside's lemma the number of classes is the mean, over the symmetries, of the placements
//! that each fixes; an ordinary count has the identity alone. Each of those numbers is a product
//! over the separate regions of a board, and each factor takes the cheapest method that applies.

mod choice;

use std::collections::BTreeSet;

pub(super) use choice::{Chooser, Factor, is_fair_stand_in};

use super::methods::Method;
use super::record::{Entry, Reading, Status, Subtotals};
use crate::query::{Fold, Query};
use crate::{ErrorKind, Result};

/// Before work of so many seconds it pays to ask whether the pieces fit at all.
const SLOW: f64 = 30.0;
/// On a board of more separate regions than this, the quick ones share entries.
const FEW_REGIONS: usize = 8;
/// The seconds of a quick region, and of an entry of several.
const QUICK_REGION: f64 = 1.0;
const BATCH: f64 = 10.0;

#[derive(Default)]
pub(super) struct Plan {
    /// The work so far, which is none until [`Self::resume`].
    pub subtotals: Subtotals,
    /// For each entry, the factors that it is the product of. A finished entry has none.
    pub factors: Vec<Vec<Factor>>,
    /// Whether it ends early, at a factor that no machine could count.
    pub is_cut_short: bool,
}

impl Plan {
    pub fn new(query: &Query, chooser: Chooser) -> Result<Self> {
        if query.is_plainly_out_of_bounds() {
            return query.check_marks(chooser.budget).map(|()| Self::of_none());
        }
        let plan = Self::by_methods(query, chooser);
        let is_slow = match &plan {
            Ok(plan) => plan.all().any(|f| f.job().seconds > SLOW || !chooser.can_run(f.job())),
            Err(error) => error.kind() == ErrorKind::Limit,
        };
        if is_slow && query.is_out_of_bounds(chooser.budget)? { Ok(Self::of_none()) } else { plan }
    }

    /// The finished plan where the number of pieces alone shows that there is no placement.
    fn of_none() -> Self {
        let subtotals = Subtotals { methods: [Method::Bound].into(), ..Subtotals::default() };
        Self { subtotals, ..Self::default() }
    }

    pub fn by_methods(query: &Query, chooser: Chooser) -> Result<Self> {
        let classes = query.classes(chooser.budget)?;
        let order: u32 = classes.iter().map(|&(_, size)| size).sum();
        // The sum must still be divisible by the group's order.
        let modulus = query.modulus.as_ref().map(|modulus| modulus * order);
        let Some(task) = query.task(modulus)? else {
            return query.check_marks(chooser.budget).map(|()| Self::of_none());
        };
        let mut plan = Self::default();
        plan.subtotals.reading = Reading::new(query, &task);
        plan.subtotals.planned_for = Some(chooser.budget.memory());
        for (symmetry, weight) in classes {
            let factors = chooser.factors(query, symmetry, &task)?;
            plan.is_cut_short = factors.iter().any(|factor| chooser.rules_out(factor.job()));
            plan.add_entries(symmetry, weight, factors);
            if plan.is_cut_short {
                break;
            }
        }
        Ok(plan)
    }

    /// Adds the product for `symmetry`, and for those that fix equally many: `weight` in all.
    fn add_entries(&mut self, symmetry: Fold, weight: u32, factors: Vec<Factor>) {
        let (regions, mut left) = (factors.len(), factors.into_iter());
        while left.len() > 0 {
            let (start, mut seconds) = (regions - left.len(), 0.0);
            let joins = |factor: &&Factor| {
                seconds += factor.job().seconds;
                regions > FEW_REGIONS && factor.job().seconds < QUICK_REGION && seconds < BATCH
            };
            let joined = left.as_slice().iter().take_while(joins).count().max(1);
            let factors = Vec::from_iter(left.by_ref().take(joined));
            let (region, power) = match &factors[..] {
                [alone] => (format!("{} of {regions}", start + 1), alone.copies),
                _ => (format!("{}-{} of {regions}", start + 1, start + joined), 1),
            };
            let symmetry = symmetry.name();
            self.subtotals.entries.push(Entry {
                symmetry,
                weight,
                region,
                power,
                ..Entry::default()
            });
            self.factors.push(factors);
        }
    }

    /// The factors that are yet to be counted.
    pub fn all(&self) -> impl Iterator<Item = &Factor> {
        self.factors.iter().flatten()
    }

    /// The methods that it has used, and those that it would use.
    pub fn methods(&self) -> BTreeSet<Method> {
        self.all().map(Factor::method).chain(self.subtotals.methods.iter().copied()).collect()
    }

    /// For each entry, the seconds of what is left of it.
    pub fn seconds(&self) -> impl Iterator<Item = f64> {
        self.subtotals.entries.iter().zip(&self.factors).map(|(entry, factors)| {
            let seconds: f64 = factors.iter().map(|factor| factor.job().seconds + 1e-6).sum();
            match (&entry.status, &entry.rounds[..]) {
                (Status::Running(_, done), [cut]) if factors[0].job().work.rounds() == 1 => {
                    seconds * (1.0 - done.len() as f64 / (cut.units as f64 + 1.0))
                }
                _ => seconds,
            }
        })
    }

    /// Takes over the work in `held`, up to the first entry that this plan does otherwise. Later
    /// entries can't be kept, since the units that fall to a part depend on those before.
    ///
    /// An entry may have been begun by a method that is not the first here. If this `is_same_plan`,
    /// those before it have given way already.
    pub fn resume(&mut self, held: &Subtotals, is_same_plan: bool) {
        let entries = self.subtotals.entries.iter_mut().zip(&mut self.factors).zip(&held.entries);
        for ((entry, factors), old) in entries.filter(|_| held.reading == self.subtotals.reading) {
            match (&old.status, &mut factors[..]) {
                _ if old.blank() != *entry => break,
                (Status::Finished, _) => factors.clear(),
                (&Status::Running(method, _), [Factor { offers, .. }]) => {
                    let place = offers.iter().position(|offer| offer.method == method);
                    let Some(place) = place.filter(|&at| at == 0 || is_same_plan) else { break };
                    offers.drain(..place);
                }
                _ => break,
            }
            entry.clone_from(old);
            self.subtotals.methods.clone_from(&held.methods);
        }
    }
}
