//! The OPB format of the pseudo-Boolean competitions, in its strictest form: `min:`, `>=` and `=`.

use super::program::Tally;
use super::rows::{Sum, Term};
use super::{Goal, Program, Text};
use crate::{Budget, Result};

pub(super) fn write(program: &Program, text: &mut Text, budget: &Budget) -> Result<()> {
    // With quotas, all placements weigh the same.
    let goal = Some(program.goal).filter(|_| program.model.rest.quotas.is_empty());
    write_header(program, goal.is_some(), text, budget)?;
    let answer = match goal {
        None => "Each placement is exactly one solution.".into(),
        Some(Goal::Most) => format!("The objective is minus {}.", program.measure()),
        Some(Goal::Fewest) => format!("The objective is {}.", program.measure()),
    };
    text.comments(program, "*", "x", &answer)?;
    if let Some(goal) = goal {
        let sign = if goal == Goal::Most { "-" } else { "+" };
        write_terms(text.word("min: "), sign, program.objective())?;
        text.line(";")?;
    }
    program.rows(&mut |terms, sum| {
        let (sign, relation, bound) = match sum {
            Sum::AtMost(bound) => ("-", ">= ", -i64::from(bound)),
            Sum::AtLeast(bound) => ("+", ">= ", bound.into()),
            Sum::Exactly(bound) => ("+", "= ", bound.into()),
        };
        write_terms(text, sign, terms.iter().copied())?;
        text.word(relation).number(bound).word(" ;").end_line()
    })
}

/// `intsize` is the number of bits in the largest sum of the magnitudes on one line, its bound
/// included. A solver picks its type of integer by that.
fn write_header(program: &Program, has_goal: bool, text: &mut Text, budget: &Budget) -> Result<()> {
    let (mut tally, mut equalities) = (Tally::new(program, budget), 0u64);
    let mut largest = if has_goal { magnitude(program.objective()) } else { 0 };
    program.rows(&mut |terms, sum| {
        let (Sum::AtMost(bound) | Sum::AtLeast(bound) | Sum::Exactly(bound)) = sum;
        largest = largest.max(magnitude(terms.iter().copied()) + u64::from(bound));
        equalities += u64::from(matches!(sum, Sum::Exactly(_)));
        tally.add(terms.len())
    })?;
    text.word("* #variable= ").number(program.objective().count());
    text.word(" #constraint= ").number(tally.lines).word(" #equal= ").number(equalities);
    text.word(" intsize= ").number(largest.max(1).ilog2() + 1).end_line()
}

fn magnitude(terms: impl Iterator<Item = Term>) -> u64 {
    terms.map(|(coefficient, _)| u64::from(coefficient)).sum()
}

fn write_terms(text: &mut Text, sign: &str, mut terms: impl Iterator<Item = Term>) -> Result<()> {
    terms.try_for_each(|(coefficient, variable)| {
        text.word(sign).number(coefficient).word(" x").number(variable).word(" ").spill()
    })
}
