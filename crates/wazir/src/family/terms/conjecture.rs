//! A fit, which in every format says that it is one.

use std::fmt;

use crate::family::{Format, Formula};

/// A formula that agrees with some terms, and has no proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conjecture {
    pub(super) fit: Formula,
    /// Each letter is below the first in the terms that were fitted, and below the second in all.
    pub(super) ends: [u64; 2],
}

impl Conjecture {
    /// The formula, which unlike other formulas may be false.
    pub fn fit(&self) -> &Formula {
        &self.fit
    }

    /// The number of terms that it was fitted on.
    pub fn fitted(&self) -> usize {
        (self.ends[0] as usize).pow(self.fit.letters() as u32)
    }

    /// The number of further terms that it was held against.
    pub fn held(&self) -> usize {
        (self.ends[1] as usize).pow(self.fit.letters() as u32) - self.fitted()
    }

    /// The formula in `format`, under a line or a comment that calls it a conjecture.
    pub fn format(&self, format: Format) -> String {
        let [fitted, held] = self.ends.map(|end| end - 1);
        let terms = match self.fit.letters() {
            1 => format!("fitted on n = 0..{fitted} and held against n = {}..{held}", fitted + 1),
            _ => format!("fitted on m, n = 0..{fitted} and held against the others up to {held}"),
        };
        let formula = self.fit.format(format);
        match format {
            Format::Text => format!("conjecture, {terms}:\n{formula}"),
            Format::Python => format!("# A conjecture, {terms}.\n{formula}"),
            Format::Pari => format!("\\\\ A conjecture, {terms}.\n{formula}"),
            Format::Mathematica => format!("(* A conjecture, {terms}. *)\n{formula}"),
            Format::Latex => format!("\\text{{conjecture, {terms}:}} \\quad\n{formula}"),
            // An entry takes no terms or programs from a conjecture.
            Format::Oeis => {
                let lines = self.fit.statements().into_iter().map(|line| format!("\n%F {line}"));
                format!("%F Conjecture, {terms}: (Start){}\n%F (End)", String::from_iter(lines))
            }
        }
    }
}

impl fmt::Display for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Format::Text))
    }
}
