//! DIMACS CNF. Every variable past the squares' is a function of those, so models and placements
//! correspond one to one.

use super::program::{Tally, too_large};
use super::sorter::{Clauses, Network};
use super::{Program, Text};
use crate::model::LazyModel;
use crate::{Budget, Result, limits};

pub(super) fn write(program: &Program, text: &mut Text, budget: &Budget) -> Result<()> {
    let mut tally = Tally::new(program, budget);
    let variables = clauses(&program.model, &mut |clause| tally.add(clause.len()))?;
    text.comments(program, "c", "", "Each placement is exactly one model.")?;
    text.word("p cnf ").number(variables).word(" ").number(tally.lines).end_line()?;
    clauses(&program.model, &mut |clause| {
        clause.iter().for_each(|&literal| _ = text.number(literal).word(" "));
        text.word("0").end_line()
    })?;
    Ok(())
}

/// Returns the number of variables. The limits on area and terms keep it within `i32`.
fn clauses(model: &LazyModel, visit: Clauses) -> Result<i32> {
    let literal = |v: u32| v as i32 + 1;
    let literals = |set: &[u32]| Vec::from_iter(set.iter().copied().map(literal));
    let mut network = Network { variables: model.rest.len() as i32, visit };
    for limit in &model.rest.limits {
        network.between(literals(&limit.members), limit.least as usize, limit.most as usize)?;
    }
    (model.lines)(&mut |line| network.between(literals(line), 0, 1))?;
    model.pairs(&mut |pair| (network.visit)(&[-literal(pair[0]), -literal(pair[1])]))?;
    (model.targets)(&mut |guards| (network.visit)(&literals(guards)))?;
    for (&quota, kind) in model.rest.quotas.iter().zip(0..) {
        // A vertex enters the network once for each unit of its weight.
        let own = model.rest.vertices.iter().zip(0..).filter(|(vertex, _)| vertex.kind == kind);
        let units = own.map(|(vertex, v)| (literal(v), vertex.weight));
        if units.clone().map(|(_, weight)| u64::from(weight)).sum::<u64>() > limits::EXPORT_TERMS {
            return Err(too_large());
        }
        let units = units.flat_map(|(literal, weight)| (0..weight).map(move |_| literal));
        network.between(units.collect(), quota as usize, quota as usize)?;
    }
    Ok(network.variables)
}
