//! The conflict graph in the format of the second DIMACS challenge.

use super::program::Tally;
use super::{Goal, Program, Text};
use crate::model::Rule;
use crate::{Budget, Error, Result};

pub(super) fn write(program: &Program, text: &mut Text, budget: &Budget) -> Result<()> {
    let model = &program.model;
    let refusal = || {
        Err(Error::input(
            "a DIMACS graph holds only conflicts; for domination, quotas, armies or a number of pieces, \
             use cnf, lp or opb",
        ))
    };
    if program.goal != Goal::Most || !model.rest.has_only(&[Rule::Weights]) {
        return refusal();
    }
    [&model.lines, &model.targets].iter().try_for_each(|sets| sets(&mut |_| refusal()))?;
    let (mut edges, is_weighted) = (Tally::new(program, budget), program.is_weighted());
    model.pairs(&mut |_| edges.add(2))?;
    let answer = match is_weighted {
        true => "A heaviest independent set is a heaviest placement.",
        false => "A largest independent set is a fullest placement.",
    };
    text.comments(program, "c", "", answer)?;
    text.word("p edge ").number(model.rest.len()).word(" ").number(edges.lines).end_line()?;
    for (vertex, variable) in model.rest.vertices.iter().zip(1u32..).filter(|_| is_weighted) {
        text.word("n ").number(variable).word(" ").number(vertex.weight).end_line()?;
    }
    model.pairs(&mut |pair| {
        text.word("e ").number(pair[0] + 1).word(" ").number(pair[1] + 1).end_line()
    })
}
