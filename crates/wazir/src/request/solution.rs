//! The answer for a whole family, of whichever question.

use std::fmt;

use crate::family::{Agreement, Conjecture, FamilyOptimum, Format, Formula};
use crate::{Error, Result};

/// A formula for every size: a theorem, or a conjecture where the user allowed a guess.
///
/// It displays as the formula does, and a conjecture says that it is one.
#[derive(Clone)]
pub struct Solution {
    pub(super) found: Found,
    pub(super) agreement: Option<Agreement>,
    pub(super) note: Option<String>,
}

#[derive(Clone)]
pub(super) enum Found {
    /// A theorem whose proof is not kept.
    Bare(Formula),
    Optimum(Box<FamilyOptimum>),
    /// With the reason that there is no proof.
    Fit(Conjecture, Error),
}

impl Solution {
    /// The formula. It is only a fit where there is a [`Self::conjecture`].
    pub fn formula(&self) -> &Formula {
        match &self.found {
            Found::Bare(formula) => formula,
            Found::Optimum(optimum) => optimum.formula(),
            Found::Fit(conjecture, _) => conjecture.fit(),
        }
    }

    /// The fit and why it has no proof, or `None` for a theorem.
    pub fn conjecture(&self) -> Option<(&Conjecture, &Error)> {
        match &self.found {
            Found::Bare(_) | Found::Optimum(_) => None,
            Found::Fit(conjecture, why) => Some((conjecture, why)),
        }
    }

    /// What has an explanation, a picture and a certificate. A count and a conjecture have none.
    pub fn optimum(&self) -> Result<&FamilyOptimum> {
        match &self.found {
            Found::Optimum(optimum) => Ok(optimum),
            Found::Bare(_) => {
                Err(Error::input("only a formula that max or dominate found has a proof to show"))
            }
            Found::Fit(..) => Err(Error::limit("a conjecture has no proof to show")),
        }
    }

    /// The single boards that confirmed a theorem, if that was asked for.
    pub fn agreement(&self) -> Option<&Agreement> {
        self.agreement.as_ref()
    }

    /// How the question was read, where its writer may have meant something else.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// The formula in `format`. In each of them, a conjecture is called one.
    pub fn format(&self, format: Format) -> String {
        match self.conjecture() {
            Some((conjecture, _)) => conjecture.format(format),
            None => self.formula().format(format),
        }
    }
}

impl From<Formula> for Solution {
    fn from(formula: Formula) -> Self {
        Self { found: Found::Bare(formula), agreement: None, note: None }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Format::Text))
    }
}
