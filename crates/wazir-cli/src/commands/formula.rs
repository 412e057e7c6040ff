//! What `max`, `dominate` and `count` do when the size has a letter.

use wazir::Budget;
use wazir::family::{Family, Format};
use wazir::request::{Request, Solution};

use crate::args::{FormulaArgs, LimitArgs};
use crate::failure::{Failure, Result};
use crate::output::{JsonLine, Meter, note, say, stdout};

pub struct Formulas<'a> {
    pub request: &'a Request,
    pub args: &'a FormulaArgs,
    pub json: bool,
    pub limits: &'a LimitArgs,
}

impl Formulas<'_> {
    /// Prints each family's formula, and passes it on to `then`. A family with no proof has status
    /// 3, and those after it are still answered if it had a conjecture.
    pub fn print(
        &self,
        families: &[Family],
        mut then: impl FnMut(&Family, &Solution, &Budget) -> Result,
    ) -> Result {
        let (whole_run, mut outcome) = (self.limits.budget(), Ok(()));
        for (index, family) in families.iter().enumerate() {
            let budget = self.limits.timed(&whole_run);
            let (metered, meter) = Meter::attach(budget.clone());
            let solution = self.request.formula(family, &metered)?;
            drop(meter);
            solution.note().into_iter().for_each(note);
            let text = solution.format(self.args.format.unwrap_or(Format::Text));
            let printed = match self.json {
                true => json(family, &solution, text).print(),
                false => stdout::line(format_args!("{}{text}", if index > 0 { "\n" } else { "" })),
            };
            if let Some(agreement) = solution.agreement() {
                say("verified", format_args!("{}: the formula {agreement}", family.sizes()));
            }
            // A closed pipe fails the printing, and the files are still wanted.
            then(family, &solution, &budget).and(printed)?;
            if let Some((_, why)) = solution.conjecture() {
                note(format_args!("this is a conjecture, with no proof: {why}"));
                outcome = Err(Failure::limit(why).silent());
            }
        }
        outcome
    }
}

fn json(family: &Family, solution: &Solution, formula: String) -> JsonLine {
    let mut line = JsonLine::of_family(family.sizes())
        .raw("proved", solution.conjecture().is_none())
        .text("formula", Some(formula));
    if let Some((numerator, denominator)) = solution.formula().generating_function() {
        line = line.texts("numerator", numerator).texts("denominator", denominator);
    }
    match solution.conjecture() {
        Some((fit, _)) => line.raw("fitted", fit.fitted()).raw("held", fit.held()),
        None => line,
    }
}

/// Fails at the first flag that was given, since each is about single boards.
pub fn refuse_for_families(flags: &[(bool, &str, &str)]) -> Result {
    match flags.iter().find(|flag| flag.0) {
        Some((_, flag, why)) => Err(Failure::clash("a letter in the size", flag, why)),
        None => Ok(()),
    }
}

pub const BFILE_NEEDS_A_RANGE: &str = "a b-file holds a range, such as 0..100 or 4x0..100";

pub fn refuse_format(args: &FormulaArgs) -> Result {
    match args.format {
        Some(_) => Err(Failure::input(
            "--format is for formulas, and needs a letter in the size, as in n or 4xn",
        )),
        None => Ok(()),
    }
}
