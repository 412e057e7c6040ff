//! A formula as text, as a program, as TeX, and as the lines of an entry of the OEIS.

mod condition;
mod expression;
mod language;
mod outline;
mod recurrence;
mod simplest;

use std::fmt;
use std::str::FromStr;

use condition::Condition;
use language::{Language, listed};
use outline::Outline;

use super::formula::{Form, Formula};
use crate::algebra::Rational;
use crate::error::quoted;
use crate::{Error, Result};

/// A way to write a formula. Parses from its name in small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// As the formula displays.
    #[default]
    Text,
    /// A program that defines `a(n)` or `a(m, n)`, and imports nothing. No value is `None`.
    Python,
    /// The same for PARI/GP. No value is `"none"`.
    Pari,
    /// A definition of `a[n]` or `a[m, n]`. No value is `None`.
    Mathematica,
    /// An equation for a math environment of LaTeX with `amsmath`.
    Latex,
    /// The lines of an entry, in the internal format of the OEIS.
    Oeis,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "python" => Ok(Self::Python),
            "pari" => Ok(Self::Pari),
            "mathematica" => Ok(Self::Mathematica),
            "latex" => Ok(Self::Latex),
            "oeis" => Ok(Self::Oeis),
            _ => Err(Error::input(format!(
                "{} is no format; give text, python, pari, mathematica, latex or oeis",
                quoted(text)
            ))),
        }
    }
}

enum Layout<'a> {
    Closed(Outline),
    Recurrence(&'a Rational),
}

impl Formula {
    /// The formula in `format`, without a last line break.
    pub fn format(&self, format: Format) -> String {
        match (format, self.layout(true)) {
            (Format::Oeis, _) => self.entry(),
            (Format::Text, Layout::Closed(outline)) => {
                outline.sentences("", Language::Text).join("\n")
            }
            (Format::Python, Layout::Closed(outline)) => python(&outline),
            (Format::Pari, Layout::Closed(outline)) => pari(&outline),
            (Format::Mathematica, Layout::Closed(outline)) => mathematica(&outline),
            (Format::Latex, Layout::Closed(outline)) => latex(&outline),
            (Format::Python, Layout::Recurrence(series)) => recurrence::python(series),
            (Format::Pari, Layout::Recurrence(series)) => recurrence::pari(series),
            (Format::Mathematica, Layout::Recurrence(series)) => recurrence::mathematica(series),
            (Format::Text, Layout::Recurrence(series)) => format!(
                "a(n) = {} for n >= {}\n{}\ngenerating function: {}",
                recurrence::rule(series, Language::Text),
                series.length(),
                recurrence::first_terms(series),
                recurrence::generating_function(series, Language::Text),
            ),
            (Format::Latex, Layout::Recurrence(series)) => format!(
                "\\begin{{gathered}}\na(n) = {} \\quad (n \\ge {}) \\\\\n\\sum_{{n \\ge 0}} a(n) x^n = {}\n\\end{{gathered}}",
                recurrence::rule(series, Language::Latex),
                series.length(),
                recurrence::generating_function(series, Language::Latex),
            ),
        }
    }

    /// A closed form in m and n, for `sympy.sympify`; `None` for a recurrence.
    pub fn sympy(&self) -> Option<String> {
        let Layout::Closed(outline) = self.layout(false) else { return None };
        let chain = outline.chain(Language::Sympy).into_iter();
        let pairs =
            chain.map(|(when, value)| format!("({value}, {})", when.written(Language::Sympy)));
        Some(format!("Piecewise({})", listed(pairs)))
    }

    fn layout(&self, may_mirror: bool) -> Layout<'_> {
        match &self.form {
            Form::Recurrence(series) => Layout::Recurrence(series),
            Form::OneLetter(half) => Layout::Closed(Outline::in_n(half)),
            Form::TwoLetters(halves) => Layout::Closed(Outline::in_both(halves, may_mirror)),
        }
    }

    /// The sentences for the formula section of an entry.
    pub(super) fn statements(&self) -> Vec<String> {
        let mut lines = match self.layout(true) {
            Layout::Closed(outline) => {
                outline.sentences(&format!("a({}) = ", outline.arguments()), Language::Oeis)
            }
            Layout::Recurrence(_) => Vec::new(),
        };
        if let Some(series) = self.series() {
            let rule = recurrence::rule(&series, Language::Oeis);
            lines.push(format!("a(n) = {rule} for n >= {}", series.length()));
            lines.push(format!(
                "G.f.: {}",
                recurrence::generating_function(&series, Language::Oeis)
            ));
        }
        lines.into_iter().map(|line| if line.ends_with(':') { line } else { line + "." }).collect()
    }

    fn entry(&self) -> String {
        let mut lines = Vec::new();
        if let Some(series) = self.series() {
            let commas = |terms: Vec<_>| listed(terms).replace(' ', "");
            lines.push(format!("%S {}\n%O 0", commas(series.terms().take(20).collect())));
            if let order @ 1.. = series.denominator().len() - 1 {
                lines.push(format!(
                    "%H <a href=\"/index/Rec#order_{order:02}\">Index entries for linear recurrences \
                     with constant coefficients</a>, signature ({}).",
                    commas(recurrence::signature(&series).collect())
                ));
            }
        }
        lines.extend(self.statements().iter().map(|line| format!("%F {line}")));
        lines.extend(self.format(Format::Mathematica).lines().map(|line| format!("%t {line}")));
        let program = format!("(PARI) {}", self.format(Format::Pari));
        lines.extend(program.lines().map(|line| format!("%o {line}")));
        lines.join("\n")
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.format(Format::Text))
    }
}

/// A line for each case of the chain: `case` of a condition and its value, and at last `rest`.
fn lines(
    outline: &Outline,
    language: Language,
    case: impl Fn(String, String) -> String,
    rest: impl Fn(String) -> String,
) -> Vec<String> {
    let line = |(condition, value): (Condition, String)| match condition == Condition::ALWAYS {
        true => rest(value),
        false => case(condition.written(language), value),
    };
    outline.chain(language).into_iter().map(line).collect()
}

fn python(outline: &Outline) -> String {
    let case = |condition, value| format!("    if {condition}:\n        return {value}");
    let body =
        lines(outline, Language::Python, case, |value| format!("    return {value}")).join("\n");
    let result = if body.contains("None") { "\"int | None\"" } else { "int" };
    format!("def a({}: int) -> {result}:\n{body}", outline.arguments().replace(',', ": int,"))
}

fn pari(outline: &Outline) -> String {
    let head = format!("a({})", outline.arguments());
    match &lines(
        outline,
        Language::Pari,
        |condition, value| format!("{condition}, {value}"),
        |value| value,
    )[..]
    {
        [only] => format!("{head} = {only};"),
        cases => format!("{head} = {{if(\n  {});\n}}", cases.join(",\n  ")),
    }
}

fn mathematica(outline: &Outline) -> String {
    let head = format!("a[{}_]", outline.arguments().replace(',', "_,"));
    let case = |condition, value| format!("{condition}, {value}");
    match &lines(outline, Language::Mathematica, case, |value| value)[..] {
        [cases @ .., last] if !cases.is_empty() => {
            format!("{head} := Which[\n  {},\n  True, {last}]", cases.join(",\n  "))
        }
        only => format!("{head} := {}", only.concat()),
    }
}

fn latex(outline: &Outline) -> String {
    let head = format!("a({})", outline.arguments());
    let case = |condition, value| format!("{value} & \\text{{else if }} {condition}");
    match &lines(outline, Language::Latex, case, |value| value)[..] {
        [cases @ .., last] if !cases.is_empty() => {
            let cases = cases.join(" \\\\\n").replacen("else if", "if", 1);
            format!(
                "{head} = \\begin{{cases}}\n{cases} \\\\\n{last} & \\text{{otherwise}}\n\\end{{cases}}"
            )
        }
        only => format!("{head} = {}", only.concat()),
    }
}
