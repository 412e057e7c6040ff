//! The answer for every size, as a table and the rule that continues it.

use super::statement::{FamilyStatement, Side};
use crate::error::{Result, ensure};
use crate::limits::Meter;

/// What a sound certificate about a family settles.
///
/// From `start` on, the answer is a polynomial in each letter on each residue class modulo
/// `period`: of degree 2 at most on n×n, and otherwise of degree 1 at most. Where only one of m and
/// n has reached `start`, that holds for that letter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamilyVerdict {
    /// The problem.
    pub statement: FamilyStatement,
    /// Where the answer becomes regular, or later.
    pub start: u32,
    /// A multiple of the shortest period.
    pub period: u32,
    /// The answers by m and then by n, as far as they fix the polynomials.
    table: Vec<Vec<Option<u64>>>,
}

impl FamilyVerdict {
    /// For a proof that has shown `answer(m, n)` to be right, and regular as described above.
    pub(super) fn new(
        statement: FamilyStatement,
        (start, period): (u32, u32),
        meter: &Meter,
        mut answer: impl FnMut(u32, u32) -> Result<Option<u64>>,
    ) -> Result<Self> {
        let side = u64::from(start) + u64::from(degree(&statement) + 1) * u64::from(period);
        ensure!(period > 0 && side <= u32::MAX.into(), "the start or the period is out of range");
        let rows = if statement.rows == Side::M { side } else { 1 };
        meter.require_memory((rows * side).saturating_mul(size_of::<Option<u64>>() as u64))?;
        let row =
            |m| meter.spend(side).and_then(|()| (0..side as u32).map(|n| answer(m, n)).collect());
        let table = (0..rows as u32).map(row).collect::<Result<_>>()?;
        Ok(Self { statement, start, period, table })
    }

    /// The answer on the board that `m` and `n` give; `None` when no placement guards it. A family
    /// with one letter ignores `m`.
    pub fn value(&self, m: u32, n: u32) -> Option<u64> {
        let in_row = |m: u32| self.continued(n, |n| self.table[m as usize][n as usize]);
        if self.statement.rows == Side::M { self.continued(m, in_row) } else { in_row(0) }
    }

    /// Newton's forward differences, along the residue class of `size`.
    fn continued(&self, size: u32, known: impl Fn(u32) -> Option<u64>) -> Option<u64> {
        let Some(past_start) = size.checked_sub(self.start) else { return known(size) };
        let (first, periods) = (self.start + past_start % self.period, past_start / self.period);
        let term = |index: u32| known(first + index * self.period).map(i128::from);
        let (periods, slope) = (i128::from(periods), term(1)? - term(0)?);
        let bend = if degree(&self.statement) == 2 { term(2)? - term(1)? - slope } else { 0 };
        u64::try_from(term(0)? + periods * slope + periods * (periods - 1) / 2 * bend).ok()
    }
}

fn degree(statement: &FamilyStatement) -> u32 {
    if (statement.rows, statement.cols) == (Side::N, Side::N) { 2 } else { 1 }
}
