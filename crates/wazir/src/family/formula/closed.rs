//! A closed form on the boards with m ≤ n: a quasi-polynomial, and all that departs from it.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::algebra::{Quasi, Regularity};
use crate::{Budget, Result};

type Value<'a> = dyn FnMut(u64, u64) -> Result<Option<BigInt>> + 'a;

/// It depends only on the function, and not on the proof, so `==` is equality of functions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::family) struct Half {
    pub main: Quasi,
    /// For each m at which `main` is wrong for endlessly many n, the right function of n.
    pub narrow: BTreeMap<u64, Quasi>,
    /// The boards on which those are wrong.
    pub exceptions: BTreeMap<[u64; 2], Option<BigInt>>,
}

impl Half {
    fn of(main: Quasi) -> Self {
        Self { main, narrow: BTreeMap::new(), exceptions: BTreeMap::new() }
    }

    /// For the boards with m = 0 alone.
    pub fn in_n(regularity: Regularity, value: &mut Value, budget: &Budget) -> Result<Self> {
        let mut half = Self::of(Quasi::fit_in_n(regularity, |n| value(0, n), budget)?);
        half.note_exceptions(0, regularity.start, value, budget).map(|()| half)
    }

    pub fn new(
        wide: Regularity,
        narrow: &dyn Fn(u64) -> Regularity,
        value: &mut Value,
        budget: &Budget,
    ) -> Result<Self> {
        let longer = Regularity { start: wide.end(), ..wide };
        let mut half = Self::of(Quasi::fit([wide, longer], value, budget)?);
        for m in 0..wide.start {
            let proved = narrow(m);
            let regularity = Regularity { start: proved.start.max(m), ..proved };
            let own = Quasi::fit_in_n(regularity, |n| value(m, n), budget)?;
            if own != half.main.with_m(m) {
                half.narrow.insert(m, own);
            }
            half.note_exceptions(m, regularity.start, value, budget)?;
        }
        Ok(half)
    }

    fn note_exceptions(
        &mut self,
        m: u64,
        end: u64,
        value: &mut Value,
        budget: &Budget,
    ) -> Result<()> {
        for n in m..end {
            budget.check()?;
            let truth = value(m, n)?;
            if truth != self.at(&[m.into(), n.into()]) {
                self.exceptions.insert([m, n], truth);
                budget.require(256 * self.exceptions.len() as u64, || "the exceptions".into())?;
            }
        }
        Ok(())
    }

    /// The quasi-polynomial for long boards of `m` rows.
    pub fn rule(&self, m: Option<u64>) -> &Quasi {
        m.and_then(|m| self.narrow.get(&m)).unwrap_or(&self.main)
    }

    pub fn at(&self, arguments: &[BigInt; 2]) -> Option<BigInt> {
        let [m, n] = arguments.each_ref().map(BigInt::to_u64);
        match m.zip(n).and_then(|(m, n)| self.exceptions.get(&[m, n])) {
            Some(exception) => exception.clone(),
            None => self.rule(m).at(arguments),
        }
    }

    /// The least m from which `main` is always right.
    pub fn least_width(&self) -> u64 {
        let widths = self.narrow.keys().chain(self.exceptions.keys().map(|[m, _]| m));
        widths.max().map_or(0, |m| m + 1)
    }

    /// How `main` behaves in n, from past the last exception.
    pub fn regularity(&self) -> Regularity {
        let start = self.exceptions.keys().map(|[_, n]| n + 1).max().unwrap_or(0);
        Regularity { start, period: self.main.periods()[1], degree: self.main.degree() }
    }
}
