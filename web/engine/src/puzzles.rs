//! One solution after another, the forced squares, and new puzzles.

use std::ops::ControlFlow;

use wazir::count::{Placement, Query};
use wazir::render::Picture;
use wazir::{Cell, Optimum, Problem, Square};

use crate::board::squares;
use crate::failure::{Failure, Result};
use crate::host;
use crate::settings::{Among, Ask, Settings};

/// What is drawn in place of the usual picture of an answer.
pub struct Shown {
    pub picture: Picture,
    pub pieces: Vec<Square>,
    /// The number of the solution, from 1, and whether there is a next.
    pub step: Option<(usize, bool)>,
}

/// The forced squares or the numbered solution, if the settings ask for either and there is one.
pub fn shown(
    settings: &Settings,
    optimum: Option<&Optimum>,
    seconds: f64,
) -> Result<Option<Shown>> {
    let (problem, budget) = (settings.problem()?, host::budget(seconds));
    let mut query = settings.request()?.query(problem.clone(), settings.targets()?);
    if optimum.is_some_and(|optimum| optimum.value().is_none()) {
        return Ok(None);
    } else if settings.forced {
        let forced =
            optimum.map_or_else(|| query.forced(&budget), |optimum| optimum.forced(&budget))?;
        let Some(forced) = forced else { return Ok(None) };
        let picture = Picture::of_forced(&forced, Some(problem.piece()))?;
        return Ok(Some(Shown {
            picture,
            pieces: forced.squares(wazir::Used::Always),
            step: None,
        }));
    }
    let Some(wanted) = settings.nth()?.filter(|_| settings.can_step()) else { return Ok(None) };
    if let Some(pieces) = optimum.and_then(Optimum::value) {
        query = query.with_pieces(wazir::count::Pieces::Exactly(pieces.clone()));
    }
    let (mut last, mut count) = (None, 0);
    let keep = |placement: &Placement| {
        count += 1;
        if count > wanted {
            return ControlFlow::Break(());
        }
        last = Some(placement.clone());
        ControlFlow::Continue(())
    };
    query.list(&budget, keep)?;
    let Some(last) = last else { return Ok(None) };
    let picture = Picture::of_placements(&query, std::slice::from_ref(&last))?;
    Ok(Some(Shown {
        picture,
        pieces: last.squares().into(),
        step: Some((count.min(wanted), count > wanted)),
    }))
}

/// The settings of a puzzle with one solution, under the rules of `settings`.
pub fn pose(settings: &Settings, seed: u64, seconds: f64) -> Result<Settings> {
    let (among, k) = match settings.ask {
        Ask::Count => (settings.among, settings.k.as_str()),
        Ask::Dominate => (Among::Dominating, "min"),
        Ask::Max | Ask::Number => (Among::Peaceful, if settings.has_limits() { "" } else { "max" }),
    };
    let (given, nth) = (String::new(), String::new());
    let mut posed =
        Settings { ask: Ask::Count, among, k: k.into(), given, nth, ..settings.clone() };
    (posed.every, posed.keep, posed.solve, posed.forced, posed.distinct) = Default::default();
    let quota = std::mem::take(&mut posed.per_region);
    if !quota.trim().is_empty() {
        posed.regions.clear();
    }
    let problem = posed.problem()?;
    let board = match quota.trim() {
        "" => problem.board().clone(),
        quota => problem.board().clone().with_quota(wazir::Per::Region, quota.parse()?),
    };
    let query: Query =
        posed.request()?.query(Problem::new(board, problem.piece().clone()), posed.targets()?);
    let puzzle = wazir::pose(&query, seed, &host::budget(seconds))
        .map_err(|error| Failure::from(error).at("no puzzle was posed"))?;
    let board = puzzle.problem.board();
    let givens = squares(board)?.filter(|&square| board.get(square) == Some(Cell::Placed));
    posed.given = Vec::from_iter(givens.map(|square| square.to_string())).join(" ");
    posed.k = puzzle.solution.len().to_string();
    posed.set_rules(board)?;
    posed.set_board(board, posed.targets()?)?;
    Ok(posed)
}
