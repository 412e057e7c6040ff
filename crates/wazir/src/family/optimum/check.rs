//! Hands a certificate of either version to the checker, and makes a formula of its verdict.

use std::fmt;
use std::io::BufRead;

use num_bigint::BigInt;
use wazir_check::{AnyVerdict, FamilyVerdict, Side};

use super::Claim;
use crate::algebra::{Letter, Regularity};
use crate::explain::words;
use crate::family::{Base, Family, Formula};
use crate::{Budget, Error, Question, Result, Settled, proof};

/// What a sound certificate of any version settles. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a check makes just one")]
pub enum Checked {
    /// The optimum of one board.
    Board(Settled),
    /// The optimum for every size.
    Family(FamilySettled),
}

/// What a sound certificate about a family settles. It displays as a sentence and the formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamilySettled {
    /// The boards and the piece.
    pub family: Family,
    /// What was asked about them.
    pub question: Question,
    /// The optimum for every size.
    pub formula: Formula,
}

/// Verifies a certificate about a family or about one board, as [`crate::check`] does the latter.
pub fn check(certificate: impl BufRead, budget: &Budget) -> Result<Checked> {
    match proof::within(budget, |limits| wazir_check::check_any(certificate, limits))? {
        AnyVerdict::Board(verdict) => Settled::of(verdict).map(Checked::Board),
        AnyVerdict::Family(verdict) => FamilySettled::of(&verdict, budget).map(Checked::Family),
        other => Err(proof::unknown(other)),
    }
}

impl FamilySettled {
    fn of(verdict: &FamilyVerdict, budget: &Budget) -> Result<Self> {
        let statement = &verdict.statement;
        let base = match (statement.rows, statement.cols) {
            (Side::N, Side::N) => Base::Square,
            (Side::M, Side::N) => Base::Rectangle,
            (Side::Fixed(rows), Side::N) => Base::Rows(rows.into()),
            (Side::N, Side::Fixed(cols)) => Base::Cols(cols.into()),
            other => return Err(proof::unknown(other)),
        };
        let (shape, piece) = (proof::shape(statement.shape)?, proof::piece(&statement.moves)?);
        let claim =
            Claim { base, shape, piece, question: proof::question(statement.question, &[])? };
        let formula = formula(verdict, base, budget)?;
        Ok(Self { family: claim.family(), question: claim.question, formula })
    }
}

fn formula(verdict: &FamilyVerdict, base: Base, budget: &Budget) -> Result<Formula> {
    let regular = |(start, period): (u32, u32), degree| Regularity {
        start: start.into(),
        period: period.into(),
        degree,
    };
    let side = |side| u32::try_from(side).map_err(|_| Error::limit("the period is too long"));
    let value = |m: u64, n: u64| Ok(verdict.value(side(m)?, side(n)?).map(BigInt::from));
    let wide = |degree| regular((verdict.start, verdict.period), degree);
    match base {
        Base::Square => Formula::quasi_polynomial(1, wide(2), value, budget),
        Base::Rows(_) | Base::Cols(_) => Formula::quasi_polynomial(1, wide(1), value, budget),
        Base::Rectangle => {
            let narrow = |letter, width: u64| {
                let letter = if letter == Letter::M { Side::M } else { Side::N };
                regular(verdict.narrow(letter, width as u32), 1)
            };
            Formula::with_narrow_boards(wide(1), narrow, value, budget)
        }
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(settled) => settled.fmt(f),
            Self::Family(settled) => settled.fmt(f),
        }
    }
}

impl fmt::Display for FamilySettled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { family, question, formula } = self;
        write!(f, "{} is\n{formula}", family.subject(question))
    }
}

impl Family {
    /// "The most knights that fit on the 3xn torus".
    pub(crate) fn subject(&self, question: &Question) -> String {
        words::optimum(question, &self.piece, words::plain_board(&self.sizes, self.shape()))
    }
}
