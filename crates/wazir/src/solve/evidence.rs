//! What an engine keeps, to give a placement, a proof or an argument on demand.

use std::sync::Arc;

use super::layout::{Basis, Found, Layout};
use super::{argument, search};
use crate::geometry::{Lines, Tiling};
use crate::lp::Sense;
use crate::optimise::matching::UNMATCHED;
use crate::optimum::{Argument, Evidence, GroupKind, Groups, Method, Reason};
use crate::proof::Proof;
use crate::rectangle::theorems::Theorem;
use crate::{Budget, Error, Optimum, Problem, Question, Result, Square};

struct Engine {
    question: Question,
    /// Its squares in reading order, placed pieces included.
    placement: Option<Vec<u32>>,
    basis: Basis,
}

impl Layout<'_> {
    /// The answer. Where the engine fell short of the bound of a `theorem`, that takes its place.
    pub fn conclude(&self, found: Found, theorem: Option<Theorem>) -> Result<Optimum> {
        let Found { placement, mut bound, mut basis, stopped } = found;
        let is_hopeless =
            matches!(&basis, Basis::Search(solution) if solution.hopeless().is_some());
        if let Some(theorem) = theorem.filter(|_| !is_hopeless)
            && self.sense.is_tighter(self.new_pieces(theorem), bound)
        {
            (bound, basis) = (self.new_pieces(theorem), Basis::Theorem(theorem));
        }
        let (bound, pieces) = (self.placed + bound, placement.as_ref().map(Vec::len));
        let (lower, upper) = match self.sense {
            Sense::Packing => (pieces.unwrap_or(0), bound),
            Sense::Covering => {
                (bound, pieces.unwrap_or_else(|| bound.max(self.placed + self.open_count())))
            }
        };
        let is_proved = if is_hopeless { pieces.is_none() } else { pieces == Some(bound) };
        if lower > upper || (!is_proved && stopped.is_none()) {
            return Err(Error::fault(format!(
                "the search ended with the bounds {lower} and {upper}"
            )));
        }
        Ok(Optimum {
            problem: self.problem.clone(),
            question: self.question.clone(),
            bounds: (!is_hopeless).then(|| (lower.into(), upper.into())),
            stopped: stopped.filter(|_| !is_proved),
            evidence: Arc::new(Engine { question: self.question.clone(), placement, basis }),
        })
    }
}

impl Engine {
    fn new_pieces(&self, layout: &Layout) -> usize {
        self.placement.as_ref().map_or(0, |all| all.len() - layout.placed)
    }
}

/// Each domino and each single square, the latter as a square paired with itself.
fn tiles<'a>(mate: &'a [u32], open: &'a [bool]) -> impl Iterator<Item = [u32; 2]> + Clone {
    let tiles = (0..).zip(mate).filter(|&(square, &mate)| open[square as usize] && square < mate);
    tiles.map(|(square, &mate)| [square, if mate == UNMATCHED { square } else { mate }])
}

impl Evidence for Engine {
    fn method(&self) -> Method {
        match &self.basis {
            Basis::Counting => Method::Counting,
            Basis::Theorem(_) => Method::SearchToTheorem,
            Basis::Dominoes(_) => Method::Dominoes,
            Basis::Lines(method, _) => *method,
            Basis::Search(solution) => {
                solution.bounds().map(|(method, _)| method).max().unwrap_or(Method::Counting)
            }
        }
    }

    fn has_placement(&self) -> bool {
        self.placement.is_some()
    }

    fn placement(&self, problem: &Problem, _: &Budget) -> Result<Vec<Square>> {
        let tiling = problem.board().tiling()?;
        Ok(self.placement.iter().flatten().map(|&cell| tiling.square(cell as usize)).collect())
    }

    fn proof(&self, problem: &Problem, budget: &Budget) -> Result<Proof> {
        let (layout, mut proof) = (Layout::new(problem, &self.question, budget)?, Proof::default());
        let cliques = match &self.basis {
            // An engine that knows no theorem has to find a bound of its own.
            Basis::Theorem(_) if layout.sense == Sense::Packing || !problem.board().is_plain() => {
                return super::by_engine(problem, &self.question, None, u64::MAX, budget)?
                    .proof(budget);
            }
            Basis::Counting | Basis::Theorem(_) => {
                return search::prove(&layout, self.new_pieces(&layout), budget);
            }
            Basis::Search(solution) => {
                let families = search::families(&layout, budget)?;
                return search::with_task(&layout, &families, |task| {
                    solution.prove(&task.hints, budget)
                });
            }
            Basis::Dominoes(mate) => {
                layout.grid.require_per_cell(32, budget)?;
                tiles(mate, &layout.open).map(|tile| proof.clique(&tile)).last()
            }
            Basis::Lines(_, cover) => {
                let lemmas = cover.iter().map(|(along, lines)| {
                    let family = Lines::new(&layout.grid, *along, &layout.open);
                    lines.iter().map(|&line| proof.line(&family, line as usize)).last()
                });
                lemmas.max().flatten()
            }
        };
        let cliques = cliques.unwrap_or(0);
        proof.conclusion = proof.sum(1, (1..=cliques).map(|lemma| (lemma, 1)), cliques);
        proof.check_size(budget).map(|()| proof)
    }

    fn argument(&self, problem: &Problem, drawn: bool, budget: &Budget) -> Result<Argument> {
        let budget = &budget.without_deadline();
        let layout = &Layout::new(problem, &self.question, budget)?;
        let (Layout { grid, open, .. }, pieces) = (layout, self.new_pieces(layout));
        let reason = match &self.basis {
            Basis::Dominoes(mate) => return Ok(argument::of_dominoes(tiles(mate, open), drawn)),
            Basis::Lines(_, cover) => {
                let lines = cover.iter().flat_map(|(along, lines)| {
                    let family = Lines::new(grid, *along, open);
                    lines.iter().map(move |&line| family.squares(line as usize, grid, open))
                });
                let groups = drawn.then(|| Groups::new(GroupKind::Lines, lines.collect()));
                return Ok(Argument { reason: Reason::Lines, groups });
            }
            Basis::Counting if layout.sense == Sense::Covering => {
                Reason::Reach(layout.most_guarded())
            }
            Basis::Counting | Basis::Theorem(Theorem::Empty) => Reason::Cliques,
            Basis::Theorem(Theorem::Max(theorem)) => Reason::MaxBound(*theorem),
            Basis::Theorem(Theorem::Domination(theorem)) => Reason::DominationBound(*theorem),
            Basis::Search(solution) => match solution.hopeless() {
                Some(model) if model.is_hopeless() => {
                    Reason::Unguardable(grid.square(model.target_squares[0] as usize))
                }
                Some(_) => Reason::Exhausted,
                None => Reason::Search {
                    dropped: solution.drops.len(),
                    components: solution.bounds().collect(),
                },
            },
        };
        let visible = (drawn && pieces > 0).then(|| argument::visible(layout, pieces, budget));
        Ok(visible.transpose()?.flatten().unwrap_or(reason.into()))
    }
}
