//! Sizes with letters in them.

use wazir::family::{Family, Sizes};

use super::Setting;
use crate::args::{ProblemArgs, SizeArgs};
use crate::failure::{Failure, Result};

/// Whether any size asks for a formula.
pub fn has_letter(sizes: &SizeArgs) -> bool {
    sizes.sizes.iter().any(|text| Sizes::is_family(text))
}

/// The family of each size.
pub fn families(sizes: &SizeArgs, problem: &ProblemArgs) -> Result<Vec<Family>> {
    let piece = Setting::piece(problem)?.unwrap_or_default();
    let family = |text: &String| match Sizes::is_family(text) {
        true => Ok(Family::new(text.parse()?, piece.clone()).with_form(problem.form())?),
        false => Err(Failure::input(
            "one size has a letter and another has none; ask for formulas and numbers apart",
        )),
    };
    sizes.sizes.iter().map(family).collect()
}
