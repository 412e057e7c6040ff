//! Fitting a recurrence or a quasi-polynomial to the first terms, with the last held back to test it.

use num_bigint::BigInt;

use super::{Conjecture, Table};
use crate::algebra::modular::{Massey, Prime};
use crate::algebra::{Letter, Quasi, Rational, Regularity};
use crate::family::Formula;
use crate::{Budget, Error, ErrorKind, Result};

/// A higher power is left to the recurrence.
const HIGHEST_DEGREE: usize = 16;

/// The first fit that holds on all of the table.
pub(super) fn conjecture(table: &Table, budget: &Budget) -> Result<Option<Conjecture>> {
    let held = if table.letters == 1 { (table.end / 5).max(4) } else { 2 };
    let seen = Seen { table, end: table.end.saturating_sub(held) };
    let span = table.letters as u64;
    let closed = regularities(seen.end, span).into_iter().map(|form| seen.closed(form, budget));
    for fit in [seen.recurrence(budget)].into_iter().chain(closed) {
        let fit = match fit {
            Err(error) if error.kind() != ErrorKind::Cancelled && budget.check().is_ok() => {
                continue;
            }
            fit => fit?,
        };
        let agrees = |(&[m, n], value): (&[u64; 2], &Option<BigInt>)| {
            fit.at([m.into(), n.into()], budget).is_ok_and(|fitted| fitted == *value)
        };
        if table.values.iter().rev().all(agrees) {
            return Ok(Some(Conjecture { fit, ends: [seen.end, table.end] }));
        }
    }
    budget.check().map(|()| None)
}

/// The forms of which `span` fits lie below `end`, the smallest first. Each starts as late as it
/// can, since a formula finds its own threshold, but leaves a third of the terms to be regular.
fn regularities(end: u64, span: u64) -> Vec<Regularity> {
    let forms =
        (1..=end).flat_map(|period| (0..=HIGHEST_DEGREE).map(move |degree| (period, degree)));
    let mut all = Vec::from_iter(forms.filter_map(|(period, degree)| {
        let latest = end.checked_sub(span * Regularity { start: 0, period, degree }.end())?;
        Some(Regularity { start: latest.min(2 * end / 3), period, degree })
    }));
    all.sort_by_key(|form| form.end() - form.start);
    all
}

/// The terms that a fit may see: those where each letter is below `end`.
struct Seen<'a> {
    table: &'a Table,
    end: u64,
}

fn no_fit() -> Error {
    Error::limit("the terms are too few")
}

impl Seen<'_> {
    fn value(&self, m: u64, n: u64) -> Result<Option<BigInt>> {
        self.table.values.get(&[m, n]).filter(|_| m.max(n) < self.end).cloned().ok_or_else(no_fit)
    }

    fn recurrence(&self, budget: &Budget) -> Result<Formula> {
        let terms = (0..self.end)
            .map(|n| self.value(0, n)?.filter(|_| self.table.letters == 1).ok_or_else(no_fit));
        let (terms, prime) = (terms.collect::<Result<Vec<_>>>()?, Prime::MERSENNE);
        if Massey::of(prime, terms.iter().map(|term| prime.reduce(term)), budget)?.spare() == 0 {
            return Err(no_fit());
        }
        Formula::rational(Rational::of_terms(&terms, budget)?, budget)
    }

    fn closed(&self, wide: Regularity, budget: &Budget) -> Result<Formula> {
        let value = |m, n| self.value(m, n);
        if self.table.letters == 1 {
            return Formula::quasi_polynomial(1, wide, value, budget);
        }
        let narrow = |letter: Letter, side: u64| {
            let along =
                |other| if letter == Letter::M { value(side, other) } else { value(other, side) };
            let fits = |&form: &Regularity| {
                Quasi::fit_in_n(form, along, budget).is_ok_and(|fit| {
                    (form.end()..self.end)
                        .all(|n| Ok(fit.at(&[BigInt::ZERO, n.into()])) == along(n))
                })
            };
            regularities(self.end, 1).into_iter().find(fits).unwrap_or(wide)
        };
        Formula::with_narrow_boards(wide, narrow, value, budget)
    }
}
