//! `--format` and `--guess`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use wazir::family::Format;

const FORMATS: [(&str, &str); 6] = [
    ("text", "For people"),
    ("python", "A program that defines a(n) or a(m, n)"),
    ("pari", "The same for PARI/GP"),
    ("mathematica", "The same for Mathematica"),
    ("latex", "An equation"),
    ("oeis", "The lines of an entry"),
];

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
    let names = FORMATS.map(|(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
