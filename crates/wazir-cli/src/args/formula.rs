//! `--format` and `--guess`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wazir::family::Format;

const FORMATS: [&str; 6] = ["text", "python", "pari", "mathematica", "latex", "oeis"];

#[derive(clap::Args)]
#[command(next_help_heading = "Formulas, for a size with a letter such as n, mxn or 4xn")]
pub struct FormulaArgs {
    /// How to print the formula [default: text]
    #[arg(long, ignore_case = true, value_parser = formats())]
    pub format: Option<Format>,

    /// Where no proof is found, print a fit as a conjecture; the status is still 3
    #[arg(long)]
    pub guess: bool,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(FORMATS).try_map(|name| name.parse())
}
