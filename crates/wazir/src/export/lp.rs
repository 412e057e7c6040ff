//! An integer program in CPLEX's LP format.

use super::program::Tally;
use super::rows::{Sum, Term};
use super::{Goal, Program, Text};
use crate::{Budget, Result};

/// A line of the longest terms stays within [`LONGEST_LINE`](super::comments::LONGEST_LINE). A term
/// with a coefficient counts as two.
const TERMS_A_LINE: usize = 12;

pub(super) fn write(program: &Program, text: &mut Text, budget: &Budget) -> Result<()> {
    let mut tally = Tally::new(program, budget);
    program.rows(&mut |terms, _| tally.add(terms.len()))?;
    text.comments(program, "\\", "x", &format!("The objective is {}.", program.measure()))?;
    text.line(match program.goal {
        Goal::Most => "Maximize",
        Goal::Fewest => "Minimize",
    })?;
    write_terms(text.word(" pieces:"), program.objective(), " +")?;
    text.line("\nSubject To")?;
    let mut rows = 0u64;
    program.rows(&mut |terms, sum| {
        rows += 1;
        write_terms(text.word(" c").number(rows).word(":"), terms.iter().copied(), " +")?;
        match sum {
            Sum::AtMost(bound) => text.word(" <= ").number(bound),
            Sum::AtLeast(bound) => text.word(" >= ").number(bound),
            Sum::Exactly(bound) => text.word(" = ").number(bound),
        }
        .end_line()
    })?;
    text.line("Binary")?;
    write_terms(text, program.objective().map(|(_, variable)| (1, variable)), "")?;
    text.line("\nEnd")
}

fn write_terms(text: &mut Text, terms: impl Iterator<Item = Term>, joint: &str) -> Result<()> {
    let mut on_line = 0;
    for (place, (coefficient, variable)) in terms.enumerate() {
        if on_line >= TERMS_A_LINE {
            text.end_line()?;
            on_line = 0;
        }
        text.word(if place > 0 { joint } else { "" });
        if coefficient != 1 {
            text.word(" ").number(coefficient);
        }
        text.word(" x").number(variable);
        on_line += 1 + usize::from(coefficient != 1);
    }
    Ok(())
}
