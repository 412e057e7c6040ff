//! The single boards of a family: to hold a formula against, or to fit a conjecture to.

mod conjecture;
mod fit;

use std::collections::BTreeMap;
use std::fmt;

pub use conjecture::Conjecture;
use num_bigint::BigInt;

use super::formula::Form;
use super::question::question;
use super::{Family, Formula, Sizes};
use crate::count::{Estimate, Query};
use crate::{Budget, Error, ErrorKind, Question, Result, Size, solve};

/// The forecast core-seconds for the terms of a guess, of a check, and of a message.
const GUESSING: f64 = 10.0;
const VERIFYING: f64 = 3.0;
const SHOWING: f64 = 0.02;
/// A message ends its list of terms before one of more digits.
const LONGEST_TERM: usize = 24;
/// A search for an optimum has no forecast, so each may take this share of the effort.
const SHARE_OF_A_SEARCH: f64 = 0.1;
/// The most squares for an optimum, since a matching takes no quota.
const LARGEST_SEARCH: u32 = 1 << 16;

/// The answers on the single boards of a family, which owe nothing to its formula.
///
/// ```
/// use wazir::family::{Family, Terms};
/// use wazir::{Budget, Question};
///
/// let bishops = Family::new("n".parse()?, "bishop".parse()?);
/// let conjecture = Terms::of_optima(&bishops, Question::Max).guess(&Budget::default())?;
/// assert!(conjecture.fit().to_string().starts_with("2n - 2 for n >= 2"));
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Terms {
    sizes: Sizes,
    asked: Asked,
}

#[derive(Clone, Debug)]
enum Asked {
    Count(Query),
    Optimum(Family, Question),
}

/// The answers where each letter is below `end`. With one letter, m is 0.
struct Table {
    letters: usize,
    end: u64,
    values: BTreeMap<[u64; 2], Option<BigInt>>,
}

impl Terms {
    /// The counts that `query` means. Its own board gives only its form.
    pub fn of_counts(sizes: &Sizes, query: &Query) -> Self {
        Self { sizes: sizes.clone(), asked: Asked::Count(query.clone()) }
    }

    /// The answers to `question`.
    pub fn of_optima(family: &Family, question: Question) -> Self {
        Self { sizes: family.sizes().clone(), asked: Asked::Optimum(family.clone(), question) }
    }

    /// A formula that fits the first terms and then holds on some more. It is not a theorem.
    ///
    /// It takes the terms that a few seconds give, or a part of the time limit if there is one. If
    /// nothing fits it fails with [`ErrorKind::Limit`], and the message has the terms.
    pub fn guess(&self, budget: &Budget) -> Result<Conjecture> {
        let effort = budget.seconds_left().map_or(GUESSING, |left| left / 4.0);
        let table = self.table([200, 32], effort, false, budget)?;
        fit::conjecture(&table, budget)?.ok_or_else(|| {
            let terms = table.listed(40).map_or_else(String::new, |terms| format!("; {terms}"));
            Error::limit(format!(
                "no formula fits the {} terms in reach{terms}",
                table.values.len()
            ))
        })
    }

    /// Holds `formula` against the boards that a few seconds reach. A count is made in two ways.
    /// Fails with [`ErrorKind::Check`] if it differs on one.
    pub fn verify(&self, formula: &Formula, budget: &Budget) -> Result<Agreement> {
        if formula.letters() != self.sizes.letters() {
            return Err(Error::input(format!(
                "the formula is not in the letters of {}",
                self.sizes
            )));
        }
        let first = match &formula.form {
            Form::Recurrence(series) => series.length() as u64,
            Form::OneLetter(half) => half.regularity().start,
            Form::TwoLetters([low, tall]) => low.least_width().max(tall.least_width()),
        };
        let effort = budget.seconds_left().map_or(VERIFYING, |left| VERIFYING.min(left / 8.0));
        let table = self.table([first + 40, first + 16], effort, true, budget)?;
        for (&[m, n], value) in &table.values {
            let claimed = formula.at([m.into(), n.into()], budget)?;
            if claimed != *value {
                let (size, claimed, value) = (self.sizes.size(m, n), shown(&claimed), shown(value));
                return Err(Error::fault(format!(
                    "the formula gives {claimed} on {size}, and the board {value}"
                )));
            }
        }
        let last =
            table.end.checked_sub(1).ok_or_else(|| Error::limit("no single board is in reach"))?;
        Ok(Agreement { boards: table.values.len(), largest: self.sizes.size(last, last) })
    }

    /// The terms that a moment gives, in words.
    pub(super) fn first_few(&self, budget: &Budget) -> Option<String> {
        self.table([10, 0], SHOWING, false, budget).ok()?.listed(10)
    }

    /// Up to the first or the second of `ends`, for one letter or two, while the `effort` lasts.
    fn table(&self, ends: [u64; 2], effort: f64, twice: bool, budget: &Budget) -> Result<Table> {
        let (letters, budget) = (self.sizes.letters(), &budget.clone().with_progress(|_| ()));
        let (mut table, mut left) = (Table { letters, end: 0, values: BTreeMap::new() }, effort);
        // Some of the time must be left for what is done with the terms.
        let reserve = budget.seconds_left().map(|left| left / 3.0);
        for side in (0..ends[letters - 1]).take_while(|_| budget.seconds_left() >= reserve) {
            let others =
                (1..=side).filter(|_| letters == 2).flat_map(|i| [[i, side], [side, i - 1]]);
            let answers = [[0, side]].into_iter().chain(others).map(|[m, n]| {
                let size = self.sizes.size(m, n);
                let answer = match &self.asked {
                    Asked::Count(query) => count(
                        &question(&self.sizes, query)?.resized(size),
                        &mut left,
                        twice,
                        budget,
                    ),
                    Asked::Optimum(family, question) => {
                        optimum(family, size, question, effort, budget)
                    }
                };
                Ok(([m, n], answer?))
            });
            match answers.collect::<Result<Vec<_>>>() {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    return budget.check().map(|()| table);
                }
                answers => table.values.extend(answers?),
            }
            table.end = side + 1;
        }
        Ok(table)
    }
}

fn count(query: &Query, left: &mut f64, twice: bool, budget: &Budget) -> Result<Option<BigInt>> {
    let mut spend = |estimate: Estimate| {
        // A search for the best placements is forecast only for its first stage.
        let stages = if estimate.covers_one_stage() { 30.0 } else { 1.0 };
        *left -= stages * estimate.seconds() * budget.threads() as f64;
        if *left < 0.0 { Err(Error::limit("the effort is spent")) } else { Ok(()) }
    };
    spend(query.estimate(budget)?)?;
    let count = query.count(budget)?;
    if twice {
        spend(query.estimate_verifying(&count, budget)?)?;
        query.verify(&count, budget)?;
    }
    Ok(Some(count.values()[0].clone().into()))
}

fn optimum(
    family: &Family,
    size: Size,
    question: &Question,
    effort: f64,
    budget: &Budget,
) -> Result<Option<BigInt>> {
    let problem = family.problem(size);
    problem.check()?;
    if problem.board().size().area() > LARGEST_SEARCH.into() {
        return Err(Error::limit("the board is too large"));
    }
    let quota = (1e9 * SHARE_OF_A_SEARCH * effort) as u64;
    let optimum = solve::optimum(&problem, question, quota, budget)?;
    optimum.stopped().cloned().map_or_else(|| Ok(optimum.value().cloned().map(Into::into)), Err)
}

fn shown(value: &Option<BigInt>) -> String {
    value.as_ref().map_or("none".into(), BigInt::to_string)
}

impl Table {
    /// Up to so many terms in words, if there is one letter.
    fn listed(&self, most: usize) -> Option<String> {
        let is_short = |term: &String| term.len() <= LONGEST_TERM;
        let terms = Vec::from_iter(self.values.values().take(most).map(shown).take_while(is_short));
        let is_worth_it = self.letters == 1 && terms.len() > 2;
        is_worth_it.then(|| format!("from n = 0 the terms are {}", terms.join(", ")))
    }
}

/// The boards on which a formula was confirmed. It displays as a phrase that says so.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Agreement {
    boards: usize,
    largest: Size,
}

impl fmt::Display for Agreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = if self.boards == 1 { "" } else { "s" };
        write!(f, "agrees with {} single board{plural}, up to {}", self.boards, self.largest)
    }
}
