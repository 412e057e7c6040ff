//! The rules for a problem with weights, quotas, clues or armies.
//!
//! Each lemma is a linear constraint that every placement obeys which is better than the one listed.
//! The last is one that nothing obeys.

mod constraint;
mod problem;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub(crate) use constraint::Constraint;
pub(crate) use problem::Problem;

use crate::board::Board;
use crate::error::{Result, ensure, wrong};
use crate::reader::{Reader, Words, number, shown};

/// How a lemma came about.
pub(crate) enum Rule {
    Clique,
    Target(u32),
    /// By its name, and 1 for the lower end.
    Limit(String, i128),
    Better(usize),
    Sum(Vec<(i128, usize)>),
    Clause,
}

/// Is told each part of a certificate once that has been checked.
pub(crate) trait Listener {
    /// `best` has the new pieces and their answer, unless the claim will be that there are none.
    fn problem(&mut self, problem: &Problem, best: Option<(&BTreeSet<u32>, u64)>) -> Result<()>;

    fn lemma(
        &mut self,
        id: usize,
        rule: &Rule,
        lemma: &Constraint,
        problem: &Problem,
    ) -> Result<()>;

    fn conclusion(&mut self, answer: Option<u64>, problem: &Problem) -> Result<()>;
}

struct Lemmas<'a> {
    problem: Problem<'a>,
    all: Vec<Constraint>,
    /// All `None`, but while a clause is checked.
    values: Vec<Option<bool>>,
    /// The answer of the listed placement, or why it is none.
    answer: Result<u64>,
}

/// Reads from the `pieces` lines to the claim, and returns the answer that they prove.
pub(crate) fn check(
    reader: &mut Reader,
    board: &Board,
    mut listener: Option<&mut dyn Listener>,
) -> Result<Option<u64>> {
    let (problem, mut pieces, mut is_listed) = (Problem::new(board)?, BTreeSet::new(), false);
    while let Some(words) = reader.accept("pieces")? {
        is_listed = true;
        for word in
            words.filter(|word| board.square(word).map_or(true, |at| board.mark(at) != b'@'))
        {
            ensure!(pieces.insert(problem.variable(word)?), "square {word} is listed twice");
        }
    }
    let answer = problem.answer_of(&pieces);
    if is_listed {
        answer.clone()?;
    }
    let best = answer.clone().ok().map(|answer| (&pieces, answer));
    listener.iter_mut().try_for_each(|listener| listener.problem(&problem, best))?;
    let values = vec![None; problem.end() as usize];
    let (mut lemmas, mut bytes) = (Lemmas { problem, all: Vec::new(), values, answer }, 0);
    let mut claim = loop {
        let mut words = reader.expect()?;
        let (first, id) = (words.word()?, lemmas.all.len() + 1);
        if first == "claim" {
            break words;
        }
        ensure!(number(first).ok() == Some(id), "lemma {id} or the claim must come next");
        let (rule, lemma) = lemmas.derive(words)?;
        listener
            .iter_mut()
            .try_for_each(|listener| listener.lemma(id, &rule, &lemma, &lemmas.problem))?;
        bytes += 96 + size_of_val(&lemma.terms[..]) as u64;
        board.meter.require_memory(bytes)?;
        board.meter.spend(lemma.terms.len() as u64)?;
        lemmas.all.push(lemma);
    };
    let answer = if claim.accept("none") { None } else { Some(claim.number()?) };
    claim.require("by")?;
    let id = lemmas.cited(claim.word()?)?;
    claim.finish()?;
    match (answer, lemmas.answer) {
        (Some(claimed), reached) => {
            let reached = reached?;
            ensure!(claimed == reached, "the claim is {claimed}, but the placement has {reached}");
        }
        (None, reached) => {
            ensure!(reached.is_err(), "the claim is that there is no placement, but there is one")
        }
    }
    ensure!(lemmas.all[id].slack(&lemmas.values) < 0, "lemma {} is no contradiction", id + 1);
    listener.iter_mut().try_for_each(|listener| listener.conclusion(answer, &lemmas.problem))?;
    Ok(answer)
}

impl Lemmas<'_> {
    /// The place of the lemma with this number.
    fn cited(&self, word: &str) -> Result<usize> {
        let place = number::<usize>(word)?.checked_sub(1).filter(|&place| place < self.all.len());
        place.ok_or_else(|| wrong!("there is no lemma {word} before this line"))
    }

    fn derive(&mut self, mut words: Words) -> Result<(Rule, Constraint)> {
        let problem = &self.problem;
        Ok(match words.word()? {
            "clique" => (Rule::Clique, self.clique(words)?),
            "target" => {
                let square = problem.board.square(words.word()?)?;
                words.finish()?;
                (Rule::Target(square), problem.target(square)?)
            }
            end @ ("least" | "most") => {
                let (name, sign) =
                    (problem.limit_name(words)?, if end == "least" { 1 } else { -1 });
                (Rule::Limit(name.clone(), sign), problem.limit(&name, sign)?)
            }
            "better" => {
                let kind = if problem.has_armies() { problem.kind(words.word()?)? } else { 0 };
                words.finish()?;
                (Rule::Better(kind), problem.better(self.answer.clone()?, kind))
            }
            "sum" => {
                let term = |word: &str| {
                    let (times, lemma) = word.split_once('*').unwrap_or(("1", word));
                    let (times, lemma) = (number::<i128>(times)?, self.cited(lemma)?);
                    ensure!(times > 0, "{} is no multiple of a lemma", shown(word));
                    problem
                        .board
                        .meter
                        .spend(self.all[lemma].terms.len() as u64)
                        .map(|()| (times, lemma))
                };
                let terms: Vec<_> = words.map(term).collect::<Result<_>>()?;
                let sum =
                    Constraint::sum(terms.iter().map(|&(times, lemma)| (times, &self.all[lemma])))?;
                (Rule::Sum(terms), sum)
            }
            "clause" => (Rule::Clause, self.clause(words)?),
            other => return Err(wrong!("{} is no rule for this question", shown(other))),
        })
    }

    /// Of pieces that conflict pairwise, one is there at most.
    fn clique(&self, words: Words) -> Result<Constraint> {
        let mut members = Vec::new();
        for word in words {
            let variable = self.problem.variable(word)?;
            self.problem.board.poll()?;
            let conflicts =
                if members.is_empty() { BTreeSet::new() } else { self.problem.conflicts(variable) };
            let is_whole = members.iter().all(|member| conflicts.contains(member));
            ensure!(is_whole, "square {word} does not conflict with all before it");
            members.push(variable);
        }
        Ok(Constraint::counting(members, -1, 1))
    }

    /// One of the squares before `not` has a piece, or one after it has none. For otherwise each
    /// cited lemma in turn forces more, until one can't be met.
    fn clause(&mut self, mut words: Words) -> Result<Constraint> {
        let (mut clause, mut sign, mut set) =
            (Constraint { terms: Vec::new(), least: 1 }, 1, Vec::new());
        while !words.accept("by") {
            if words.accept("not") {
                sign = -1;
                continue;
            }
            let variable = self.problem.variable(words.word()?)?;
            ensure!(
                self.values[variable as usize].replace(sign < 0).is_none(),
                "a square comes twice"
            );
            set.push(variable);
            clause.terms.push((variable, sign));
            clause.least -= i128::from(sign < 0);
        }
        for word in words {
            let lemma = &self.all[self.cited(word)?];
            self.problem.board.meter.spend(lemma.terms.len() as u64)?;
            if !lemma.propagate(&mut self.values, &mut set) {
                set.into_iter().for_each(|variable| self.values[variable as usize] = None);
                return Ok(clause);
            }
        }
        Err(wrong!("the cited lemmas lead to no conflict"))
    }
}
