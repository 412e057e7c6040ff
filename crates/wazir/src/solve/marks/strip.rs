//! A long strip, by its transfer matrix.

use super::known::Known;
use super::{Marked, STRIP_SECONDS};
use crate::optimum::MarksBound;
use crate::query::Query;
use crate::rectangle::strip::marked::MarkedStrip;
use crate::{Cell, Optimum, Result};

/// Settles the question if the board is a long strip that takes so many `seconds` at most.
pub(super) fn improve(marked: &Marked, seconds: f64, known: &mut Known) -> Result<()> {
    let Marked { problem, question, budget, .. } = *marked;
    let query = question
        .domination()
        .cloned()
        .into_iter()
        .fold(Query::new(problem.clone()), Query::dominating);
    let Some(strip) = MarkedStrip::new(&query).filter(MarkedStrip::is_long) else { return Ok(()) };
    if strip.seconds_for_best(budget)? > seconds {
        return Ok(());
    }
    let Some(best) = strip.best(question.seeks_most(), budget)? else {
        known.rule_out();
        return Ok(());
    };
    let placed = Vec::from_iter(marked.squares(Cell::Placed));
    let pieces = &best.pieces + placed.len();
    known.add_bound(pieces.clone(), MarksBound::Strip);
    let list = move |budget: &_| Ok([best.placement(budget)?, placed.clone()].concat());
    known.add_placement(pieces, Box::new(list));
    Ok(())
}

/// Even where its area is small, the engines may be slow to guard a long strip.
pub(super) fn of_small_board(marked: &Marked) -> Result<Option<Optimum>> {
    let mut known = Known::new(marked.question);
    if !marked.question.seeks_most() {
        known.by(|known| improve(marked, STRIP_SECONDS[1], known))?;
    }
    known.conclude(marked.problem, marked.budget)
}
