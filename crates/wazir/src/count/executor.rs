//! Running a plan: entry by entry and round by round, the units that fall to this part.
//!
//! A plain run is the one part of one, with no checkpoint. Every change leaves subtotals from which
//! the count can go on, so a checkpoint may be saved after any of them.

use std::io::Read;
use std::sync::{Mutex, MutexGuard};

use num_traits::ToPrimitive;

use super::methods::Offer;
use super::plan::{Chooser, Factor, is_fair_stand_in};
use super::record::{Entry, PartNumber, Status, StoredCut, Subtotals};
use super::store::Store;
use super::words::Seconds;
use crate::job::{Attempt, Cut, Cutting, HOPELESS, Journal, Round, WriteState, locked};
use crate::sweep::Counts;
use crate::{Budget, Error, ErrorKind, Result};

/// What all threads write to.
struct Shared<'a> {
    subtotals: &'a mut Subtotals,
    store: Option<&'a mut Store>,
}

pub(super) struct Executor<'a> {
    shared: Mutex<Shared<'a>>,
    part: Option<PartNumber>,
    /// Makes the choices on the way. For a part it has the budget that all parts share.
    chooser: Chooser<'a>,
    /// The entry in hand, and the units of those before it.
    index: usize,
    dealt: u64,
}

impl<'a> Executor<'a> {
    pub fn new(
        subtotals: &'a mut Subtotals,
        store: Option<&'a mut Store>,
        part: Option<PartNumber>,
        chooser: Chooser<'a>,
    ) -> Self {
        Self { shared: Shared { subtotals, store }.into(), part, chooser, index: 0, dealt: 0 }
    }

    /// Finishes the next entry, which is the product of `factors`.
    pub fn run(&mut self, factors: &[Factor], budget: &Budget) -> Result<()> {
        match factors {
            [] => {}
            [factor] => self.by_offers(&factor.offers, budget)?,
            _ => self.as_one_unit(factors, budget)?,
        }
        self.dealt += self.read(|entry| entry.rounds.first().map_or(0, |cut| cut.units as u64));
        self.index += 1;
        Ok(())
    }

    fn shared(&self) -> MutexGuard<'_, Shared<'a>> {
        locked(&self.shared)
    }

    fn read<T>(&self, read: impl FnOnce(&Entry) -> T) -> T {
        read(&self.shared().subtotals.entries[self.index])
    }

    /// Changes the entry in hand, and saves if it is time to.
    fn change(&self, change: impl FnOnce(&mut Subtotals, usize)) -> Result<()> {
        let Shared { subtotals, store } = &mut *self.shared();
        change(subtotals, self.index);
        store.as_mut().map_or(Ok(()), |store| store.changed(subtotals))
    }

    fn own_units(&self, units: usize) -> Vec<usize> {
        self.part.unwrap_or(PartNumber::ALL).units(units, self.dealt).collect()
    }

    /// Runs the first offer, and the next if that gives up or runs out of memory.
    fn by_offers(&self, offers: &[Offer], budget: &Budget) -> Result<()> {
        for (index, offer @ Offer { job, .. }) in offers.iter().enumerate() {
            let next = offers.get(index + 1).map(|next| &next.job);
            let next = next.filter(|next| self.chooser.can_run(next));
            let patience =
                next.map_or(self.chooser.budget.hopeless(), |n| n.seconds.max(job.seconds));
            // Memory is this machine's affair, so a part must not change its method for want of it.
            let may_yield = self.part.is_none() && next.is_some_and(|n| is_fair_stand_in(n, job));
            match self.by_rounds(offer, patience, budget) {
                Ok(true) => return self.change(|all, index| all.finish(index, [offer.method])),
                Ok(false) if next.is_none() => break,
                Ok(false) => {}
                Err(error) if error.kind() == ErrorKind::Limit && may_yield => budget.check()?,
                Err(error) => return Err(error),
            }
            self.start_again(&format!(
                "the {} gives way to the {}",
                offer.method,
                offers[index + 1].method
            ));
        }
        Err(Error::limit(format!("the search would take more than {}", Seconds(HOPELESS))))
    }

    /// Forgets the work on the entry in hand, and says so if an earlier run had saved some.
    fn start_again(&self, why: &str) {
        let Shared { subtotals, store } = &mut *self.shared();
        let entry = &mut subtotals.entries[self.index];
        store.iter_mut().for_each(|store| store.discard(entry, why));
        *entry = entry.blank();
    }

    /// False if the job gives up.
    fn by_rounds(&self, offer: &Offer, patience: f64, budget: &Budget) -> Result<bool> {
        let Offer { method, job } = offer;
        // A part can't tell whether the first count came to use this method after all.
        let again =
            self.chooser.used.is_some_and(|used| self.part.is_some() || used.contains(method));
        let parts = self.part.map_or(1, |part| part.parts);
        let is_stored = self.part.is_some() || self.shared().store.is_some();
        let first = Cutting { is_stored, patience, ..Cutting::first(parts, again, budget) };
        let mut begun = self.read(|entry| entry.rounds.last().cloned());
        loop {
            let round = self.read(|entry| entry.rounds.len()) - usize::from(begun.is_some());
            let largest = self.read(|entry| entry.sums.last_key_value()?.0.to_usize());
            let resumed = begun.as_ref().map(|cut| cut.scheme.as_str());
            let cut = match round < job.work.rounds() {
                true => job.work.cut(&Cutting { round, resumed, largest, ..first })?,
                false => Cut::Done,
            };
            let round = match (cut, begun.take()) {
                (Cut::Round(round), Some(_)) if self.read(|entry| entry.is_at(&round)) => round,
                (_, Some(_)) => {
                    self.start_again("this version of wazir cuts the count in another way");
                    continue;
                }
                (Cut::Done, None) => return Ok(true),
                (Cut::GivenUp, None) => return Ok(false),
                (Cut::Round(round), None) => {
                    self.change(|all, index| all.entries[index].begin(*method, &round))?;
                    round
                }
            };
            if !self.run_round(&round, budget)? {
                let may_give_up = parts == 1 && patience < HOPELESS;
                return if may_give_up {
                    Ok(false)
                } else {
                    Err(Error::fault("a unit was left out"))
                };
            }
        }
    }

    /// False if some units are left out.
    fn run_round(&self, round: &Round, budget: &Budget) -> Result<bool> {
        let own = self.own_units(round.units);
        let left = || -> Vec<usize> {
            let done = self.read(|entry| entry.done().cloned()).unwrap_or_default();
            own.iter()
                .zip(0..)
                .filter(|&(_, place)| !done.contains(place))
                .map(|(&unit, _)| unit)
                .collect()
        };
        let due = left();
        if !due.is_empty() {
            let name =
                self.read(|e| format!("{}, region {}, {}", e.symmetry, e.region, round.scheme));
            (round.run)(&due, &RoundJournal { executor: self, name, own: &own }, budget)?;
        }
        Ok(left().is_empty())
    }

    /// Many quick regions are not worth an entry each, so one part counts them all.
    fn as_one_unit(&self, factors: &[Factor], budget: &Budget) -> Result<()> {
        let (mut regions, mut product) = (Subtotals::default(), Counts::default());
        if self.own_units(1).is_empty() {
            regions.methods.extend(factors.iter().map(Factor::method));
        } else {
            let entry = |factor: &Factor| Entry { power: factor.copies, ..Entry::default() };
            regions.entries.extend(factors.iter().map(entry));
            let mut executor =
                Executor::new(&mut regions, None, None, Chooser { budget, ..self.chooser });
            for (index, factor) in factors.chunks(1).enumerate() {
                executor.run(factor, &budget.nth_stage(index, factors.len()))?;
            }
            let ring = self.shared().subtotals.ring();
            product = Entry::product(regions.entries, &ring, budget)?;
        }
        self.change(|all, index| {
            all.entries[index].rounds.push(StoredCut { units: 1, scheme: Attempt::SCHEME.into() });
            all.add(index, product);
            all.finish(index, regions.methods);
        })
    }
}

struct RoundJournal<'a, 'b> {
    executor: &'a Executor<'b>,
    /// Names the round in a checkpoint, as the owner of a working state.
    name: String,
    /// This part's units, ascending.
    own: &'a [usize],
}

impl Journal for RoundJournal<'_, '_> {
    fn finish(&self, unit: usize, value: Counts) -> Result<()> {
        let (Shared { subtotals, store }, index) =
            (&mut *self.executor.shared(), self.executor.index);
        let is_due = match (&mut subtotals.entries[index].status, self.own.binary_search(&unit)) {
            (Status::Running(_, done), Ok(place)) => done.insert(place as u64),
            _ => false,
        };
        if !is_due {
            return Err(Error::fault("a unit was counted that was not due"));
        }
        subtotals.add(index, value);
        let Some(store) = store else { return Ok(()) };
        if store.saved_state(&self.name, unit).is_some() {
            store.drop_state();
        }
        store.changed(subtotals)
    }

    fn keeps_state(&self) -> bool {
        self.executor.shared().store.is_some()
    }

    fn offer_state(&self, unit: usize, stopping: bool, write: WriteState) -> Result<()> {
        let Shared { subtotals, store: Some(store) } = &mut *self.executor.shared() else {
            return Ok(());
        };
        store.offer_state(subtotals, &self.name, unit, stopping, write)
    }

    fn saved_state(&self, unit: usize) -> Option<Box<dyn Read>> {
        Some(Box::new(
            self.executor.shared().store.as_ref()?.saved_state(&self.name, unit)?.reader(),
        ))
    }

    fn reject_state(&self) {
        if let Some(store) = &mut self.executor.shared().store {
            store.drop_state();
            store.note(
                "the working state of one unit can't be used here, so that unit starts again",
            );
        }
    }
}
