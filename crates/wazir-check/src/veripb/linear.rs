//! The translation of a proof by linear constraints, which are VeriPB's own.
//!
//! The variable `one` is always 1, and carries the weight of the placed pieces. For armies, the
//! answer is the number of variables `y1`, `y2` and so on that are 1.

use std::collections::BTreeSet;

use super::Export;
use super::file::{File, variable};
use crate::error::Result;
use crate::linear::{Constraint, Listener, Problem, Rule};

fn name(number: u32, problem: &Problem) -> String {
    let (kind, square) = problem.split(number);
    let name = variable(square, problem.board);
    if problem.has_armies() { format!("{name}_k{}", kind + 1) } else { name }
}

/// More copies than this can't fit.
fn most_copies(problem: &Problem) -> u32 {
    if problem.has_armies() { problem.board.open.len() as u32 / problem.sizes[0] + 1 } else { 0 }
}

fn label(limit: &str, sign: i128) -> String {
    format!("@{}_{}", if sign > 0 { "least" } else { "most" }, limit.replace([' ', ','], "_"))
}

impl File<'_> {
    /// The terms and the bound of a constraint.
    fn constraint(
        &mut self,
        Constraint { terms, least }: &Constraint,
        problem: &Problem,
    ) -> Result<()> {
        terms
            .iter()
            .try_for_each(|&(number, by)| write!(self, " {by} {}", name(number, problem)))?;
        write!(self, " >= {least}")
    }
}

impl Listener for Export<'_> {
    fn problem(&mut self, problem: &Problem, best: Option<(&BTreeSet<u32>, u64)>) -> Result<()> {
        let (opb, board, copies) = (&mut self.opb, problem.board, 1..=most_copies(problem));
        write!(opb, "min: {} one", -problem.sign() * problem.placed_weight())?;
        copies.clone().try_for_each(|copy| write!(opb, " -1 y{copy}"))?;
        for number in problem.variables() {
            let gain = if problem.has_armies() {
                0
            } else {
                problem.sign() * problem.weight(problem.split(number).1)
            };
            write!(opb, " {} {}", -gain, name(number, problem))?;
        }
        writeln!(opb, " ;\n1 one >= 1 ;")?;
        for (kind, size) in problem.sizes.iter().enumerate().filter(|_| problem.has_armies()) {
            write!(opb, "@k{kind}")?;
            copies.clone().try_for_each(|copy| write!(opb, " -{size} y{copy}"))?;
            opb.constraint(&Constraint { least: 0, ..problem.better(0, kind) }, problem)?;
            writeln!(opb, " ;")?;
        }
        for number in problem.variables() {
            board.poll()?;
            for other in problem.conflicts(number).split_off(&number) {
                let (first, second) = (name(number, problem), name(other, problem));
                writeln!(opb, "@e{number}_{other} 1 ~{first} 1 ~{second} >= 1 ;")?;
            }
        }
        let targets = board
            .squares()
            .filter_map(|square| Some((format!("@t{square}"), problem.target(square).ok()?)));
        let ends = problem.limits.keys().flat_map(|limit| [(limit, 1), (limit, -1)]);
        let limits = ends.filter_map(|(limit, sign)| {
            Some((label(limit, sign), problem.limit(limit, sign).ok()?))
        });
        for (label, constraint) in
            targets.filter(|_| board.statement.question.has_targets()).chain(limits)
        {
            write!(opb, "{label}")?;
            opb.constraint(&constraint, problem)?;
            writeln!(opb, " ;")?;
        }
        opb.flush()?;

        let pbp = &mut self.pbp;
        writeln!(pbp, "pseudo-Boolean proof version 3.0\n@l0 rup >= 0 ;")?;
        let Some((pieces, answer)) = best else { return Ok(()) };
        let not = |is_true: bool| if is_true { "" } else { "~" };
        write!(pbp, "@better soli one")?;
        copies
            .into_iter()
            .try_for_each(|copy| write!(pbp, " {}y{copy}", not(u64::from(copy) <= answer)))?;
        problem
            .variables()
            .try_for_each(|v| write!(pbp, " {}{}", not(pieces.contains(&v)), name(v, problem)))?;
        writeln!(pbp, " ;")
    }

    fn lemma(
        &mut self,
        id: usize,
        rule: &Rule,
        lemma: &Constraint,
        problem: &Problem,
    ) -> Result<()> {
        let pbp = &mut self.pbp;
        match rule {
            Rule::Clique => {
                let variables = Vec::from_iter(lemma.terms.iter().map(|term| term.0));
                super::lemma::clique(&mut self.pbp, &format!("@l{id}"), &variables)
            }
            Rule::Target(square) => writeln!(pbp, "@l{id} pol @t{square} ;"),
            Rule::Limit(limit, sign) => writeln!(pbp, "@l{id} pol {} ;", label(limit, *sign)),
            Rule::Better(kind) => {
                write!(pbp, "@l{id} pbc")?;
                pbp.constraint(lemma, problem)?;
                let size = problem.sizes[*kind];
                let army =
                    if problem.has_armies() { format!(" @k{kind} +") } else { String::new() };
                writeln!(
                    pbp,
                    " : subproof\npol -1 @better {size} * +{army} ;\nrup >= 1 ;\nqed : -1 ;"
                )
            }
            Rule::Sum(terms) => {
                write!(pbp, "@l{id} pol @l0")?;
                terms
                    .iter()
                    .try_for_each(|(times, place)| write!(pbp, " @l{} {times} * +", place + 1))?;
                writeln!(pbp, " ;")
            }
            Rule::Clause => {
                write!(pbp, "@l{id} rup")?;
                pbp.constraint(lemma, problem)?;
                writeln!(pbp, " ;")
            }
        }
    }

    fn conclusion(&mut self, answer: Option<u64>, problem: &Problem) -> Result<()> {
        let value = answer
            .map_or("INF".into(), |answer| (-problem.sign() * i128::from(answer)).to_string());
        writeln!(
            self.pbp,
            "rup >= 1 ;\noutput NONE ;\nconclusion BOUNDS {value} {value} ;\nend pseudo-Boolean proof ;"
        )?;
        self.pbp.flush()
    }
}
