//! The optimum of a problem with weights, quotas, clues or armies.

mod armies;
mod proof;
pub(crate) mod weighted;

use std::sync::Arc;

use crate::geometry::{AnyGrid, Counted, Tiling};
use crate::model::Model;
use crate::optimum::{Argument, Evidence, Method, Reason};
use crate::proof::{Proof, Refutation};
use crate::query::Query;
use crate::{BigUint, Budget, Error, Optimum, Problem, Question, Result, Square};

/// A problem as a model. The quotas of an army are those of one copy.
pub(crate) struct Ruled<'a> {
    problem: &'a Problem,
    pub grid: AnyGrid<'a>,
    counted: Vec<Counted>,
    pub model: Model,
    /// 1 for a maximum, and −1 for domination.
    sign: i64,
}

/// What a search has found. Totals are gains: of the new pieces, and negative in domination.
struct Found {
    best: Option<(i64, Vec<u32>)>,
    /// No placement gains more.
    ceiling: i64,
    method: Method,
    stopped: Option<Error>,
}

impl<'a> Ruled<'a> {
    pub fn new(problem: &'a Problem, question: &Question, budget: &Budget) -> Result<Self> {
        let (board, grid) = (problem.board(), problem.board().any_grid(budget)?);
        let counted = grid.counted(board.rules())?;
        let model = if problem.has_armies() {
            let model = grid.army(&problem.teams(), problem.colours().is_some(), budget)?;
            Model { limits: grid.limits(&counted, &model), ..model }
        } else {
            question
                .domination()
                .cloned()
                .into_iter()
                .fold(Query::new(problem.clone()), Query::dominating)
                .model(budget)?
        };
        Ok(Self { problem, grid, counted, model, sign: if question.seeks_most() { 1 } else { -1 } })
    }

    fn weight(&self, cell: usize) -> i64 {
        self.problem.board().rules().weights.get(cell).map_or(1, |&weight| weight as i64)
    }

    pub fn gains(&self) -> Vec<i64> {
        self.model.squares().map(|cell| self.sign * self.weight(cell as usize)).collect()
    }

    /// The answer that a total `gain` of the new pieces makes.
    fn value(&self, gain: i64) -> u64 {
        (self.sign * gain + self.grid.placed().map(|cell| self.weight(cell)).sum::<i64>()) as u64
    }

    /// The reverse of [`Self::value`].
    pub fn gain(&self, value: i64) -> i64 {
        self.sign * (value - self.value(0) as i64)
    }

    /// Fails unless the `chosen` vertices obey every rule of the model, but for its quotas.
    fn confirm(&self, chosen: &[u32]) -> Result<()> {
        let (model, mut is_chosen) = (&self.model, vec![false; self.model.len()]);
        chosen.iter().for_each(|&v| is_chosen[v as usize] = true);
        let held = |set: &[u32]| set.iter().filter(|&&v| is_chosen[v as usize]).count() as u32;
        let is_legal = chosen.iter().all(|&v| held(model.around(v)) == 0)
            && model.lines.iter().all(|line| held(line) <= 1)
            && model.targets.iter().all(|guards| held(guards) >= 1)
            && model
                .limits
                .iter()
                .all(|limit| (limit.least..=limit.most).contains(&held(&limit.members)));
        if is_legal {
            Ok(())
        } else {
            Err(Error::fault("the placement that was found breaks a rule"))
        }
    }
}

pub(crate) fn optimum(problem: &Problem, question: &Question, budget: &Budget) -> Result<Optimum> {
    let ruled = Ruled::new(problem, question, &budget.without_deadline())?;
    let Found { best, ceiling, method, stopped } = match problem.has_armies() {
        true => armies::most(&ruled, budget)?,
        false => weighted::best(&ruled, budget)?,
    };
    let floor = best
        .as_ref()
        .map_or_else(|| ruled.gains().iter().map(|gain| gain.min(&0)).sum(), |best| best.0);
    let ceiling = if stopped.is_some() { ceiling.max(floor) } else { floor };
    let (near, far) = (ruled.value(floor), ruled.value(ceiling));
    let stopped = stopped.filter(|_| best.is_none() || ceiling > floor);
    let bounds =
        (best.is_some() || stopped.is_some()).then(|| (near.min(far).into(), near.max(far).into()));
    let pieces = best.map(|(_, chosen)| {
        let new = chosen
            .iter()
            .map(|&v| ruled.model.vertices[v as usize])
            .map(|v| (v.square as usize, v.kind));
        let mut pieces = Vec::from_iter(new.chain(ruled.grid.placed().map(|cell| (cell, 0))));
        pieces.sort_unstable();
        let pieces =
            pieces.into_iter().map(|(cell, kind)| (Tiling::square(&ruled.grid.tiling, cell), kind));
        ruled.confirm(&chosen).map(|()| pieces.collect())
    });
    let pieces: Option<Vec<_>> = pieces.transpose()?;
    let size = pieces.as_ref().map(|pieces| pieces.len().into());
    let evidence = Arc::new(Best { question: question.clone(), pieces, size, gain: floor, method });
    Ok(Optimum { problem: problem.clone(), question: question.clone(), bounds, stopped, evidence })
}

struct Best {
    question: Question,
    /// In reading order, with their kinds.
    pieces: Option<Vec<(Square, u8)>>,
    size: Option<BigUint>,
    gain: i64,
    method: Method,
}

impl Evidence for Best {
    fn method(&self) -> Method {
        self.method
    }

    fn has_placement(&self) -> bool {
        self.pieces.is_some()
    }

    fn listed(&self) -> Option<&[(Square, u8)]> {
        self.pieces.as_deref()
    }

    fn size(&self) -> Option<&BigUint> {
        self.size.as_ref()
    }

    fn placement(&self, _: &Problem, _: &Budget) -> Result<Vec<Square>> {
        Ok(self.pieces.iter().flatten().map(|piece| piece.0).collect())
    }

    fn proof(&self, _: &Problem, _: &Budget) -> Result<Proof> {
        Err(Error::fault("a problem with rules has a refutation, and no lemmas"))
    }

    fn refutation(&self, problem: &Problem, budget: &Budget) -> Result<Option<Refutation>> {
        let ruled = Ruled::new(problem, &self.question, budget)?;
        ruled.refutation(self.pieces.as_ref().map(|_| self.gain), budget).map(Some)
    }

    fn argument(&self, _: &Problem, _: bool, _: &Budget) -> Result<Argument> {
        Ok(Reason::Ruled(self.method).into())
    }
}
