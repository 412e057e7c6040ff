//! Running one job or one round by itself, for the tests of each method.

use std::io::{Cursor, Read};
use std::sync::Mutex;

use super::budget;
use crate::count::methods::{self, Method};
use crate::count::record::Entry;
use crate::job::{Cut, Cutting, Job, Journal, Round, WriteState};
use crate::query::{Query, Region, Task};
use crate::sweep::Counts;
use crate::{Budget, Error, Result};

/// The whole board of a query.
pub fn region(query: &Query) -> Region {
    let task = query.task(query.modulus.clone()).unwrap().unwrap();
    query.region(crate::query::Fold::IDENTITY, &task, &budget()).unwrap()
}

pub fn general_jobs(query: &Query) -> Vec<Job> {
    methods::on_region(region(query), false, &budget())
        .unwrap()
        .into_iter()
        .map(|offer| offer.job)
        .collect()
}

/// A unit, and its working state.
type State = (usize, Vec<u8>);

/// A journal that keeps the units' values in their order.
#[derive(Default)]
pub struct Values {
    values: Mutex<Vec<(usize, Counts)>>,
    /// With this, it saves the first state that it is offered and ends the run there.
    state: Option<Mutex<Option<State>>>,
}

impl Values {
    pub fn of(round: &Round, units: &[usize], budget: &Budget) -> Result<Vec<Counts>> {
        let journal = Self::default();
        (round.run)(units, &journal, budget).map(|()| journal.into_values())
    }

    pub fn stopping() -> Self {
        Self { state: Some(Mutex::default()), ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.values.lock().unwrap().len()
    }

    pub fn into_values(self) -> Vec<Counts> {
        let mut values = self.values.into_inner().unwrap();
        values.sort();
        values.into_iter().map(|(_, value)| value).collect()
    }
}

impl Journal for Values {
    fn finish(&self, unit: usize, value: Counts) -> Result<()> {
        self.values.lock().unwrap().push((unit, value));
        Ok(())
    }

    fn keeps_state(&self) -> bool {
        self.state.is_some()
    }

    fn offer_state(&self, unit: usize, _: bool, write: WriteState) -> Result<()> {
        let Some(state) = &self.state else { return Ok(()) };
        let mut bytes = Vec::new();
        write(&mut bytes).unwrap();
        // A run may offer the state that it resumed from.
        let new = Some((unit, bytes));
        let is_known = std::mem::replace(&mut *state.lock().unwrap(), new.clone()) == new;
        if is_known { Ok(()) } else { Err(Error::write(std::io::Error::other("stopped"))) }
    }

    fn saved_state(&self, unit: usize) -> Option<Box<dyn Read>> {
        let state = self.state.as_ref()?.lock().unwrap().clone();
        Some(Box::new(Cursor::new(state.filter(|state| state.0 == unit)?.1)))
    }

    fn reject_state(&self) {
        panic!("a state was rejected");
    }
}

fn add(entry: &mut Entry, round: &Round, values: Vec<Counts>) {
    entry.begin(Method::Bound, round);
    for Counts { size, terms } in values {
        terms.into_iter().enumerate().for_each(|(more, term)| entry.add(&size + more, term));
    }
}

/// The count that all values of a round make.
pub fn total(round: &Round, values: Vec<Counts>, task: &Task) -> Result<Counts> {
    let mut entry = Entry { power: 1, ..Entry::default() };
    add(&mut entry, round, values);
    Entry::product(vec![entry], &task.ring, &budget())
}

/// `None` if the job gives up.
pub fn count_by(job: &Job, task: &Task, again: bool, patience: f64) -> Option<Counts> {
    let (mut entry, budget) = (Entry { power: 1, ..Entry::default() }, &budget());
    for round in 0..job.work.rounds() {
        let largest = entry.sums.keys().next_back().map(|size| size.try_into().unwrap());
        let cutting = Cutting { round, largest, patience, ..Cutting::first(1, again, budget) };
        match job.work.cut(&cutting).unwrap() {
            Cut::Round(round) => {
                let values = Values::of(&round, &Vec::from_iter(0..round.units), budget).unwrap();
                add(&mut entry, &round, Some(values).filter(|values| values.len() == round.units)?);
            }
            Cut::Done => break,
            Cut::GivenUp => return None,
        }
    }
    Some(Entry::product(vec![entry], &task.ring, budget).unwrap())
}
