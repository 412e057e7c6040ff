//! A maximum matching of a leaper's squares, in about 13 bytes a square, since no edge is stored.

mod lattice;
#[cfg(test)]
mod tests;

use self::lattice::{Lattice, Offsets};
use crate::geometry::Grid;
use crate::optimise::matching::{Matching, Side, UNMATCHED, colour, karp_sipser};
use crate::scan::tally;
use crate::{Budget, Error, Move, Result};

/// A band has at least this many squares, and is this many leaps tall. Each cut between bands
/// leaves squares unmatched, and thinner bands were measured to cost more than they save.
const BAND_SQUARES: usize = 1 << 17;
const BAND_LEAPS: usize = 250;

/// `None` if the `open` squares have no two colours. Fails if it is stopped before it has them.
pub(crate) fn matching(
    grid: &Grid,
    leaps: &[Move],
    open: &[bool],
    budget: &Budget,
) -> Result<Option<Matching>> {
    match leaps.len() {
        4 => matched::<[u32; 4]>(grid, leaps, open, budget),
        8 => matched::<[u32; 8]>(grid, leaps, open, budget),
        _ => matched::<Vec<u32>>(grid, leaps, open, budget),
    }
}

fn matched<O: Offsets>(
    grid: &Grid,
    leaps: &[Move],
    open: &[bool],
    budget: &Budget,
) -> Result<Option<Matching>> {
    let lattice = Lattice::<O>::new(grid, leaps);
    let by_pattern = colour_by_pattern(grid, leaps, open).map(Some);
    let sides = by_pattern.map_or_else(|| colour(&lattice, open, budget), Ok)?;
    Ok(sides.map(|sides| {
        let (mate, so_far) = match_bands::<O>(grid, leaps, &sides, budget);
        Matching::complete(&lattice, &sides, mate, so_far, budget)
    }))
}

/// A colouring by stripes or a checkerboard, if one suits every leap and every joined edge.
/// On a plane each single leaper has one.
fn colour_by_pattern(grid: &Grid, leaps: &[Move], open: &[bool]) -> Option<Vec<Side>> {
    let scale = leaps.iter().map(|m| (m.down | m.right).trailing_zeros()).min().unwrap_or(0);
    let fits = |used: i32, wraps: bool, side: usize| {
        used == 0 || !wraps || side.is_multiple_of(2 << scale)
    };
    let (by_row, by_col) = [(1, 1), (1, 0), (0, 1)].into_iter().find(|&(by_row, by_col)| {
        leaps.iter().all(|m| ((m.down >> scale & by_row) ^ (m.right >> scale & by_col)) == 1)
            && fits(by_row, grid.shape.wraps_rows(), grid.rows)
            && fits(by_col, grid.shape.wraps_cols(), grid.cols)
    })?;
    let pattern = |row_parity: usize| -> Vec<Side> {
        let parity = |col: usize| row_parity ^ (col >> scale & by_col as usize);
        (0..grid.cols).map(|col| [Side::Light, Side::Dark][parity(col)]).collect()
    };
    let (patterns, mut sides) = ([pattern(0), pattern(1)], Vec::with_capacity(open.len()));
    for (row, squares) in open.chunks(grid.cols.max(1)).enumerate() {
        let colours = squares.iter().zip(&patterns[row >> scale & by_row as usize]);
        sides.extend(colours.map(|(&open, &side)| if open { side } else { Side::Absent }));
    }
    Some(sides)
}

/// Matches most squares within bands of rows, on all threads. The bands depend on the problem alone.
fn match_bands<O: Offsets>(
    grid: &Grid,
    leaps: &[Move],
    sides: &[Side],
    budget: &Budget,
) -> (Vec<u32>, Result<()>) {
    let tallest = leaps.iter().map(|m| m.down.unsigned_abs() as usize).max().unwrap_or(0);
    let least = (BAND_SQUARES / grid.cols.max(1)).max(BAND_LEAPS * tallest).max(1);
    let count = (grid.rows / least).max(1);
    let rows = grid.rows.div_ceil(count).max(1);
    let squares = (rows * grid.cols).max(1);

    let mut mate = vec![0; sides.len()];
    let bands = mate.chunks_mut(squares).zip(sides.chunks(squares)).enumerate().collect();
    let outcomes = budget.map(bands, |(index, (mate, sides))| {
        mate.fill(UNMATCHED);
        let band = grid.band(index * rows..index * rows + mate.len() / grid.cols);
        let lattice = Lattice::<O>::new(&band, leaps);
        let outcome = karp_sipser(&lattice, sides, mate, budget);
        let start = (index * squares) as u32;
        mate.iter_mut().for_each(|mate| *mate = mate.saturating_add(start));
        outcome
    });
    (mate, outcomes.into_iter().collect())
}

/// Counts the pairs, checking against the grid itself that each is two open squares in conflict.
pub(crate) fn count(grid: &Grid, leaps: &[Move], open: &[bool], mate: &[u32]) -> Result<usize> {
    let (mut paired, mut total) = (vec![false; grid.cols], 0);
    for row in 0..grid.rows {
        paired.fill(false);
        for (from, to) in leaps.iter().flat_map(|&leap| grid.leaps_from_row(row, leap)) {
            let (first, length) = (from.start as u32, from.len());
            let paired = &mut paired[from.start - row * grid.cols..][..length];
            let (here, there) = (&mate[from], &mate[to..][..length]);
            let open = &open[to..][..length];
            for i in 0..length {
                let (from, to) = (first.wrapping_add(i as u32), (to as u32).wrapping_add(i as u32));
                paired[i] |= (here[i] == to) & (there[i] == from) & open[i];
            }
        }
        total += tally(&paired, |&paired| paired);
    }
    if total != tally(mate, |&mate| mate != UNMATCHED) {
        return Err(Error::fault("a domino's squares do not conflict"));
    }
    Ok(total / 2)
}
