//! From the formula for n×n, m×n or a strip to that for 2n+1 and the like in place of a letter.

use num_integer::Integer;

use super::{Form, Formula, Half};
use crate::algebra::{Letter, Quasi, Regularity};
use crate::family::sizes::{Side, Sizes};
use crate::{Budget, Error, Result};

/// The period in the letter, of what has `period` in the side.
fn shortened(period: u64, side: Side) -> u64 {
    period / period.gcd(&side.scale)
}

impl Sizes {
    /// The formula for these sizes, from the one for their [`base`](Self::base).
    pub(crate) fn substitute(&self, formula: &Formula, budget: &Budget) -> Result<Formula> {
        if self.flat() == self.base().into() {
            return Ok(formula.clone());
        }
        let [rows, cols] = self.sides;
        let side = if cols.scale > 0 { cols } else { rows };
        match &formula.form {
            Form::Recurrence(series) => {
                let section = series.section(side.scale as usize, side.offset as usize, budget)?;
                Formula::rational(section, budget)
            }
            Form::OneLetter(half) => {
                let known = half.regularity();
                let regularity = Regularity { period: shortened(known.period, side), ..known };
                let value = |_, n| Ok(half.at(&[0.into(), side.at(n).into()]));
                Formula::quasi_polynomial(1, regularity, value, budget)
            }
            Form::TwoLetters(halves) => self.substitute_both(formula, halves, budget),
        }
    }

    fn substitute_both(
        &self,
        formula: &Formula,
        halves: &[Half; 2],
        budget: &Budget,
    ) -> Result<Formula> {
        let [rows, cols] = self.sides;
        let value = |m, n| {
            let size = self.size(m, n);
            formula.at([size.rows, size.cols], budget)
        };
        let period = |rule: &Quasi| rule.periods().into_iter().fold(1, num_integer::lcm);
        let [low, tall] = halves;
        let wide = Regularity {
            start: low.least_width().max(tall.least_width()),
            period: period(&low.main).lcm(&period(&tall.main)),
            degree: low.main.degree().max(tall.main.degree()),
        };
        if self.letters() == 1 {
            // Past both offsets, the same side stays the longer.
            let start = wide.start.max(rows.offset).max(cols.offset);
            let regularity = Regularity { start, degree: 2 * wide.degree, ..wide };
            return Formula::quasi_polynomial(1, regularity, value, budget);
        }
        if (rows.scale, rows.offset) != (cols.scale, cols.offset)
            && low.main != tall.main.transposed()
        {
            return Err(Error::limit(format!(
                "the formula turns on which side is longer, so it has no such form on {self}; ask for mxn"
            )));
        }
        let narrow = |letter: Letter, argument: u64| {
            let (half, width) =
                (&halves[letter as usize], self.sides[letter as usize].at(argument));
            let rule = half.rule(Some(width));
            let start = half.regularity().start.max(width + 1);
            Regularity { start, period: rule.periods()[1], degree: rule.degree() }
        };
        Formula::with_narrow_boards(wide, narrow, value, budget)
    }
}
