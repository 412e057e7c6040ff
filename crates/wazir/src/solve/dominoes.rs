//! The most leapers on a rectangle or a box whose squares have two colours.

use super::layout::{Basis, Found, Layout};
use crate::geometry::{Cuboid, Grid};
use crate::optimise::matching::{Matching, UNMATCHED};
use crate::problem::Lattice;
use crate::rectangle::dominoes;
use crate::{Budget, Move, Result};

/// `None` on other boards, where the search finds any two colours itself.
pub(super) fn by_matching(layout: &Layout, budget: &Budget) -> Result<Option<Found>> {
    let Layout { open, reach, grid, .. } = layout;
    if let Some(grid) = &grid.as_rectangle() {
        return matched(layout, (grid, &reach.steps, open), |_| None, budget);
    }
    let cuboid =
        matches!(grid.lattice, Lattice::Cubes(_)).then(|| Cuboid::new(layout.problem.board()));
    let Some((flat, leaps, places)) = cuboid.and_then(|cuboid| cuboid.spread(&reach.steps)) else {
        return Ok(None);
    };
    budget.require(32 * flat.area() as u64, || "a matching".into())?;
    let (cols, mut spread, mut rows) = (flat.cols, vec![false; flat.area()], vec![0; flat.rows]);
    for (row, (open, &place)) in open.chunks(cols).zip(&places).enumerate() {
        spread[place * cols..][..cols].copy_from_slice(open);
        rows[place] = row;
    }
    let gathered = |Matching { mate, independent, .. }: &Matching| {
        let cells = || places.iter().flat_map(|place| place * cols..(place + 1) * cols);
        let own = |mate: u32| match rows.get(mate as usize / cols).filter(|_| mate != UNMATCHED) {
            Some(row) => (row * cols) as u32 + mate % cols as u32,
            None => UNMATCHED,
        };
        let mate = cells().map(|cell| own(mate[cell])).collect();
        Some((mate, cells().map(|cell| independent[cell]).collect()))
    };
    matched(layout, (&flat, &leaps, &spread), gathered, budget)
}

/// `gathered` gives the mates and the pieces on the board's own cells, unless those are the grid's.
fn matched(
    layout: &Layout,
    (grid, leaps, open): (&Grid, &[Move], &[bool]),
    gathered: impl Fn(&Matching) -> Option<(Vec<u32>, Vec<bool>)>,
    budget: &Budget,
) -> Result<Option<Found>> {
    let matching = match dominoes::matching(grid, leaps, open, budget) {
        Ok(Some(matching)) => matching,
        Ok(None) => return Ok(None),
        Err(stop) => return layout.unstarted(stop).map(Some),
    };
    let (mate, pieces) = gathered(&matching).unzip();
    let count = || dominoes::count(grid, leaps, open, &matching.mate);
    let (placement, pairs) =
        budget.join(|| layout.checked(pieces.unwrap_or(matching.independent)), count);
    let (bound, basis) =
        (layout.open_count() - pairs?, Basis::Dominoes(mate.unwrap_or(matching.mate)));
    Ok(Some(Found { placement: Some(placement?), bound, basis, stopped: matching.stopped }))
}
