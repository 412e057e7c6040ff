//! Linear constraints on variables that are 0 or 1, their sums, and what they force.

use std::collections::BTreeMap;

use crate::error::{Result, wrong};

/// The coefficients of the variables that are 1 add up to `least` or more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constraint {
    /// Each variable once.
    pub terms: Vec<(u32, i128)>,
    pub least: i128,
}

/// Every sum of magnitudes stays below this, so that no test of a constraint overflows.
const LARGEST: i128 = 1 << 125;

impl Constraint {
    /// Of `variables`, which differ, `least` or more are 1; or with a `sign` of −1, at most so many.
    pub fn counting(variables: impl IntoIterator<Item = u32>, sign: i128, least: i128) -> Self {
        Self {
            terms: variables.into_iter().map(|variable| (variable, sign)).collect(),
            least: sign * least,
        }
    }

    /// The constraints, each times its number.
    pub fn sum<'a>(terms: impl Iterator<Item = (i128, &'a Self)>) -> Result<Self> {
        let (mut coefficients, mut least, mut magnitude) = (BTreeMap::new(), 0, 0i128);
        for (times, constraint) in terms {
            let mut scaled = |number: i128| {
                let product = number
                    .checked_mul(times)
                    .filter(|product| product.unsigned_abs() < LARGEST as u128);
                magnitude += product.map_or(0, i128::abs);
                product
                    .filter(|_| magnitude < LARGEST)
                    .ok_or_else(|| wrong!("the numbers are too large"))
            };
            least += scaled(constraint.least)?;
            for &(variable, coefficient) in &constraint.terms {
                *coefficients.entry(variable).or_insert(0) += scaled(coefficient)?;
            }
        }
        Ok(Self { terms: coefficients.into_iter().filter(|term| term.1 != 0).collect(), least })
    }

    /// How far the greatest sum that the `values` allow is past what is needed.
    pub fn slack(&self, values: &[Option<bool>]) -> i128 {
        let best = |&(variable, by): &(u32, i128)| {
            if values[variable as usize].unwrap_or(by > 0) { by } else { 0 }
        };
        self.terms.iter().map(best).sum::<i128>() - self.least
    }

    /// Gives each variable the value that the constraint forces, and lists it in `set`. False if the
    /// constraint can't be met.
    pub fn propagate(&self, values: &mut [Option<bool>], set: &mut Vec<u32>) -> bool {
        let slack = self.slack(values);
        for &(variable, by) in self.terms.iter().filter(|term| term.1.abs() > slack) {
            if values[variable as usize].is_none() {
                values[variable as usize] = Some(by > 0);
                set.push(variable);
            }
        }
        slack >= 0
    }
}
