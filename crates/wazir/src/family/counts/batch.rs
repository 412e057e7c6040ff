//! Counts of one board after another, which go by their family's formula once that pays.
//!
//! Nobody says how long a batch will be. So the formula is proved when the boards so far have cost
//! as much as the proof would, which at worst doubles the time.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{PLANNING, prove};
use crate::algebra::Expansion;
use crate::count::{Count, Method, Query};
use crate::family::formula::Form;
use crate::family::question::question;
use crate::family::{Base, Formula};
use crate::{Budget, Error, ErrorKind, Result, Size};

/// A shorter run of boards is not worth a forecast. Later ones come as the run doubles.
const SHORTEST_RUN: u64 = 32;

#[derive(Default)]
pub(crate) struct Batch {
    last: Option<Query>,
    /// The family of the latest boards, and how many they are.
    run: (Option<Base>, u64),
    proved: Option<Proved>,
}

struct Proved {
    formula: Formula,
    method: Method,
    /// A recurrence gives the next term far sooner than a far one.
    terms: Option<Expansion>,
}

impl Batch {
    #[cfg(test)]
    pub fn has_formula(&self) -> bool {
        self.proved.is_some()
    }

    /// The same as [`Query::count`].
    pub fn count(&mut self, query: &Query, budget: &Budget) -> Result<Count> {
        let base = self.last.replace(query.clone()).and_then(|last| shared_family(&last, query));
        if base != self.run.0 {
            (self.run, self.proved) = ((base, 0), None);
        }
        let Some(base) = base else { return query.count(budget) };
        self.run.1 += 1;
        if self.proved.is_none() && self.run.1 >= SHORTEST_RUN && self.run.1.is_power_of_two() {
            self.proved = match Proved::within(self.run.1, base, query, budget) {
                Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Input) => None,
                proved => Some(proved?),
            };
        }
        let Some(proved) = &mut self.proved else { return query.count(budget) };
        let Size { rows, cols } = &query.board.span();
        let n = if matches!(base, Base::Cols(_)) { rows } else { cols };
        let value = proved.at(n, self.run.1, query.modulus.as_ref(), budget)?.to_biguint();
        Ok(Count::of(value.ok_or_else(|| Error::fault("a formula gave no count"))?, proved.method))
    }
}

/// The family of both boards, if they are plain and the question is the same.
fn shared_family(last: &Query, query: &Query) -> Option<Base> {
    let (before, size) = (last.board.span(), query.board.span());
    let is_alike = last.board.is_plain()
        && last.board.graph().is_none()
        && last.resized(size.clone()) == *query;
    let base = match [before.rows == size.rows, before.cols == size.cols] {
        [true, false] => Base::Rows(size.rows.to_u32()?.into()),
        [false, true] => Base::Cols(size.cols.to_u32()?.into()),
        _ if before.rows == before.cols && size.rows == size.cols => Base::Square,
        _ => return None,
    };
    is_alike.then_some(base)
}

impl Proved {
    /// Fails unless the proof costs less than so many `boards` like that of `query`.
    fn within(boards: u64, base: Base, query: &Query, budget: &Budget) -> Result<Self> {
        let exact = question(&base.into(), &Query { modulus: None, ..query.clone() })?;
        let each = query.estimate(budget)?.seconds() * budget.threads() as f64 + PLANNING;
        // A time limit is for one board, which must not fail for the sake of the others.
        let limit = budget.seconds_left().map_or(f64::INFINITY, |left| left / 10.0);
        let (formula, method) =
            prove(&base.into(), &exact, limit.min(boards as f64 * each), budget)?;
        let terms = match &formula.form {
            Form::Recurrence(series) => {
                Some(series.terms_modulo(query.modulus.clone().map(Into::into)))
            }
            _ => None,
        };
        Ok(Self { formula, method, terms })
    }

    /// Steps on to term `n` if a run of so many `boards` has paid for the steps.
    fn at(
        &mut self,
        n: &BigUint,
        boards: u64,
        modulus: Option<&BigUint>,
        budget: &Budget,
    ) -> Result<BigInt> {
        if let Some(terms) = &mut self.terms
            && let Some(steps) = n.to_usize().and_then(|n| n.checked_sub(terms.index))
            && steps as u64 <= 64 * boards
        {
            terms.by_ref().take(steps).try_for_each(|_| budget.check())?;
            return Ok(terms.next().unwrap_or_default());
        }
        if let Form::Recurrence(series) = &self.formula.form {
            return series.term(n, modulus, budget);
        }
        let value = self.formula.at([BigUint::ZERO, n.clone()], budget)?.unwrap_or_default();
        Ok(modulus
            .into_iter()
            .fold(value, |value, modulus| value.mod_floor(&modulus.clone().into())))
    }
}
