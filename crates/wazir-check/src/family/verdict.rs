//! The answer for every size, as a table and the rule that continues it.

use super::statement::{FamilyStatement, Side};
use crate::error::{Result, ensure};
use crate::limits::Meter;

/// From which size on, and with what period, an answer is a polynomial on each residue class.
pub(super) type Regular = (u32, u32);

/// What a sound certificate about a family settles.
///
/// From `start` on, the answer is a polynomial on each residue class modulo `period`: of degree 2
/// at most on n×n, and otherwise of degree 1 at most in each letter. On m×n there is one set of
/// polynomials for m ≤ n and one for m ≥ n, and [`Self::narrow`] speaks of the boards below `start`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamilyVerdict {
    /// The problem.
    pub statement: FamilyStatement,
    /// Where the answer becomes regular, or later.
    pub start: u32,
    /// A multiple of the shortest period.
    pub period: u32,
    answers: Answers,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Answers {
    InN(Sequence<Option<u64>>),
    /// For m ≤ n, and for n ≤ m.
    Halves(Box<[Half; 2]>),
}

impl FamilyVerdict {
    /// For a proof that has shown `answer(n)` to be right, and regular as described above.
    pub(super) fn new(
        statement: FamilyStatement,
        regular: Regular,
        meter: &Meter,
        answer: impl FnMut(u32) -> Result<Option<u64>>,
    ) -> Result<Self> {
        let degree = if (statement.rows, statement.cols) == (Side::N, Side::N) { 2 } else { 1 };
        let answers = Answers::InN(Sequence::new(regular, degree, meter, answer)?);
        Ok(Self { statement, start: regular.0, period: regular.1, answers })
    }

    pub(super) fn of_halves(statement: FamilyStatement, halves: [Half; 2]) -> Self {
        let [(low, short), (tall, long)] = halves.each_ref().map(|half| half.0.regular);
        let period = (1..short).map(|times| times * long).find(|period| period % short == 0);
        let (start, period) = (low.max(tall), period.unwrap_or(short * long));
        Self { statement, start, period, answers: Answers::Halves(halves.into()) }
    }

    /// The answer on the board that `m` and `n` give; `None` when no placement guards it. A family
    /// with one letter ignores `m`.
    pub fn value(&self, m: u32, n: u32) -> Option<u64> {
        match &self.answers {
            Answers::InN(answers) => answers.continued(n, |&answer| answer),
            Answers::Halves(halves) => halves[usize::from(m > n)]
                .0
                .continued(m.min(n), |strip| strip.continued(m.abs_diff(n), |&answer| answer)),
        }
    }

    /// On m×n where `letter` stands for `width`: the start and the period in the other letter.
    pub fn narrow(&self, letter: Side, width: u32) -> (u32, u32) {
        let strip = match &self.answers {
            Answers::InN(_) => None,
            Answers::Halves(halves) => {
                halves[usize::from(letter != Side::M)].0.terms.get(width as usize)
            }
        };
        let from = |(excess, period): Regular| (width + excess, period);
        strip.map_or((self.start.max(width), self.period), |strip| from(strip.regular))
    }
}

/// The answers by the shorter side, and then by how much longer the other is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Half(Sequence<Sequence<Option<u64>>>);

impl Half {
    /// For a proof that has shown `answer(width, length)` to be right, and to be as regular as
    /// `wide`, or as `narrow` says for a width below that start.
    pub fn new(
        wide: Regular,
        narrow: impl Fn(u32) -> Regular,
        meter: &Meter,
        mut answer: impl FnMut(u32, u32) -> Result<Option<u64>>,
    ) -> Result<Self> {
        let strip = |width: u32| {
            let (start, period) = if width < wide.0 { narrow(width) } else { (0, wide.1) };
            let regular = (start.saturating_sub(width), period);
            Sequence::new(regular, 1, meter, |excess| answer(width, width + excess))
        };
        Sequence::new(wide, 2, meter, strip).map(Self)
    }
}

/// The first terms of a sequence, as far as they fix its polynomials.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Sequence<T> {
    regular: Regular,
    degree: u32,
    terms: Vec<T>,
}

impl<T> Sequence<T> {
    fn new(
        regular @ (start, period): Regular,
        degree: u32,
        meter: &Meter,
        term: impl FnMut(u32) -> Result<T>,
    ) -> Result<Self> {
        let length = u64::from(start) + u64::from(degree + 1) * u64::from(period);
        ensure!(period > 0 && length <= 1 << 30, "the start or the period is out of range");
        meter.require_memory(length * size_of::<T>() as u64).and_then(|()| meter.spend(length))?;
        Ok(Self { regular, degree, terms: (0..length as u32).map(term).collect::<Result<_>>()? })
    }

    /// Newton's forward differences, along the residue class of `index`.
    fn continued(&self, index: u32, value: impl Fn(&T) -> Option<u64>) -> Option<u64> {
        let (start, period) = self.regular;
        let known = |index: u32| value(&self.terms[index as usize]);
        let Some(past_start) = index.checked_sub(start) else { return known(index) };
        let (first, periods) = (start + past_start % period, past_start / period);
        let term = |index: u32| known(first + index * period).map(i128::from);
        let (periods, slope) = (i128::from(periods), term(1)? - term(0)?);
        let bend = if self.degree == 2 { term(2)? - term(1)? - slope } else { 0 };
        u64::try_from(term(0)? + periods * slope + periods * (periods - 1) / 2 * bend).ok()
    }
}
