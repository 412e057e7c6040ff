//! An exact answer for every size, and the ways to make one from what a proof gives.

mod closed;
mod substitution;

pub(super) use closed::Half;
use num_bigint::{BigInt, BigUint};

use super::sizes::pair;
use crate::algebra::{Letter, Rational, Regularity};
use crate::{Budget, Error, Result};

/// A proved answer for every size of a family. It displays as its simplest exact form, with its
/// range and every exception.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub(super) form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// In n, in lowest terms, and not a quasi-polynomial of a modest period.
    Recurrence(Rational),
    /// A closed form in n, as the boards with m = 0.
    OneLetter(Half),
    /// A closed form for a(m, n) where m ≤ n, and one for a(n, m).
    TwoLetters([Half; 2]),
}

impl Formula {
    /// 1 for a formula in n, and 2 for one in m and n.
    pub fn letters(&self) -> usize {
        1 + usize::from(matches!(self.form, Form::TwoLetters(_)))
    }

    /// The value at `[n]` or `[m, n]`; `None` where no placement exists, so there is no optimum.
    pub fn value(&self, arguments: &[BigUint], budget: &Budget) -> Result<Option<BigUint>> {
        let value = self.at(pair(arguments, self.letters())?, budget)?;
        let unsigned = value.map(BigUint::try_from).transpose();
        unsigned.map_err(|_| Error::fault("a formula gave a negative number"))
    }

    /// The numerator and the denominator of Σ a(n)·xⁿ over n ≥ 0, in lowest terms, from x⁰ up.
    ///
    /// The denominator starts with 1, and a missing value counts as 0. `None` for two letters.
    pub fn generating_function(&self) -> Option<(Vec<BigInt>, Vec<BigInt>)> {
        let series = self.series()?;
        let mut numerator = series.numerator().to_vec();
        numerator.resize(numerator.len().max(1), BigInt::ZERO);
        Some((numerator, series.denominator().to_vec()))
    }

    pub(super) fn series(&self) -> Option<Rational> {
        match &self.form {
            Form::Recurrence(series) => Some(series.clone()),
            Form::OneLetter(half) => {
                let poles = half.regularity().poles();
                let term = |n: usize| half.at(&[BigInt::ZERO, n.into()]).unwrap_or_default();
                poles.series((0..poles.length()).map(term).collect()).ok()
            }
            Form::TwoLetters(_) => None,
        }
    }

    pub(super) fn at(&self, [m, n]: [BigUint; 2], budget: &Budget) -> Result<Option<BigInt>> {
        Ok(match &self.form {
            Form::Recurrence(series) => Some(series.term(&n, None, budget)?),
            Form::OneLetter(half) => half.at(&[BigInt::ZERO, n.into()]),
            Form::TwoLetters([half, _]) if m <= n => half.at(&[m.into(), n.into()]),
            Form::TwoLetters([_, half]) => half.at(&[n.into(), m.into()]),
        })
    }

    /// The sequence of a generating function, which need not be in lowest terms.
    pub(crate) fn rational(series: Rational, budget: &Budget) -> Result<Self> {
        let series = series.in_lowest_terms(budget)?;
        let Some(regularity) = series.regularity() else {
            return Ok(Self { form: Form::Recurrence(series) });
        };
        let terms = series.terms().take(regularity.end() as usize);
        let terms = terms.map(|term| budget.check().map(|()| term)).collect::<Result<Vec<_>>>()?;
        Self::quasi_polynomial(1, regularity, |_, n| Ok(Some(terms[n as usize].clone())), budget)
    }

    /// The function `value` of m and n, which the caller has proved to be so regular.
    ///
    /// With one letter, m is 0. With two, see [`Self::with_narrow_boards`]: every narrow board
    /// must be as regular as the wide ones.
    pub(crate) fn quasi_polynomial(
        letters: usize,
        regularity: Regularity,
        mut value: impl FnMut(u64, u64) -> Result<Option<BigInt>>,
        budget: &Budget,
    ) -> Result<Self> {
        if letters == 2 {
            return Self::with_narrow_boards(regularity, |_, _| regularity, value, budget);
        }
        Ok(Self { form: Form::OneLetter(Half::in_n(regularity, &mut value, budget)?) })
    }

    /// The function `value` of m and n, of which the caller has proved two things.
    ///
    /// Where both letters have reached `wide.start`, it is as regular as `wide` in each, with one
    /// set of polynomials for m ≤ n and one for m ≥ n. And where a letter has a smaller value, it
    /// is as regular in the other as `narrow` says for that letter and value.
    pub(crate) fn with_narrow_boards(
        wide: Regularity,
        narrow: impl Fn(Letter, u64) -> Regularity,
        mut value: impl FnMut(u64, u64) -> Result<Option<BigInt>>,
        budget: &Budget,
    ) -> Result<Self> {
        let low = Half::new(wide, &|m| narrow(Letter::M, m), &mut value, budget)?;
        let tall = Half::new(wide, &|n| narrow(Letter::N, n), &mut |n, m| value(m, n), budget)?;
        Ok(Self { form: Form::TwoLetters([low, tall]) })
    }
}
