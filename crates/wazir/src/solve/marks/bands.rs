//! A placement on the large board, from one on the shrunk board with a band of each gap repeated.
//!
//! A band is no narrower than a piece's reach. So if three copies of it keep the rules, any number do.

use std::ops::Range;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Small;
use super::known::Known;
use crate::{Budget, Result, Square};

/// Lines of the shrunk board, and how often they come on the large one.
type Band = (Range<u32>, BigUint);

struct Stretched {
    sides: [u32; 2],
    /// For each row, whether each square holds a piece.
    is_taken: Vec<Vec<bool>>,
    /// In order.
    bands: [Vec<Band>; 2],
}

/// Stretches what the engines find on the shrunk board.
pub(super) fn improve(small: &Small, known: &mut Known) -> Result<()> {
    let best = small.searches.whole(small.problem, small.question, small.budget)?;
    match best.pieces() {
        Some(_) => stretch(small, &best.placement(small.budget)?, known),
        None => Ok(()),
    }
}

/// `pieces` are a placement on the shrunk board.
pub(super) fn stretch(small: &Small, pieces: &[Square], known: &mut Known) -> Result<()> {
    let (sides, period) = (small.shrunk.sides, small.period);
    let is_taken = vec![vec![false; sides[1] as usize]; sides[0] as usize];
    let mut large = Stretched { sides, is_taken, bands: [Vec::new(), Vec::new()] };
    pieces.iter().for_each(|at| large.is_taken[at.row as usize - 1][at.col as usize - 1] = true);
    for axis in 0..2 {
        let (across, copies) = (large.lines(1 - axis, 3), large.copies(1 - axis));
        for gap in &small.shrunk.gaps[axis] {
            small.budget.check()?;
            let starts = gap.lines.start + period..=gap.lines.end - 2 * period;
            let mut bands = Vec::from_iter(starts.map(|start| start..start + period));
            bands.sort_by_cached_key(|band| large.pieces(axis, band.clone(), &copies));
            if small.question.seeks_most() {
                bands.reverse();
            }
            let Some(band) =
                bands.into_iter().find(|band| large.repeats(small, axis, band, &across))
            else {
                return Ok(());
            };
            large.bands[axis].push((band, &gap.removed / period + 1u8));
        }
    }
    let (rows, cols) = (large.copies(0), large.copies(1));
    let pieces = (0..).zip(rows).map(|(row, copies)| large.pieces(0, row..row + 1, &cols) * copies);
    known.add_placement(pieces.sum(), Box::new(move |budget| large.list(budget)));
    Ok(())
}

impl Stretched {
    fn holds(&self, axis: usize, line: u32, across: u32) -> bool {
        let (row, col) = if axis == 0 { (line, across) } else { (across, line) };
        self.is_taken[row as usize][col as usize]
    }

    /// How often each line of the shrunk board comes.
    fn copies(&self, axis: usize) -> Vec<BigUint> {
        let mut all = vec![BigUint::from(1u8); self.sides[axis] as usize];
        for (lines, copies) in &self.bands[axis] {
            all[lines.start as usize..lines.end as usize].fill(copies.clone());
        }
        all
    }

    /// Each line in turn, as one of the shrunk board, with up to the `most` copies of each band.
    fn each_line(&self, axis: usize, most: u32) -> impl Iterator<Item = u32> {
        (0..self.sides[axis]).flat_map(move |line| {
            let band = self.bands[axis].iter().find(|band| band.0.start == line);
            let (lines, copies) = band.map_or((0..0, 1), |(lines, copies)| {
                (lines.clone(), copies.to_u32().unwrap_or(most).min(most))
            });
            (1..copies).flat_map(move |_| lines.clone()).chain([line])
        })
    }

    fn lines(&self, axis: usize, most: u32) -> Vec<u32> {
        self.each_line(axis, most).collect()
    }

    /// The pieces on some `lines`, where each line across them has so many `copies`.
    fn pieces(&self, axis: usize, lines: Range<u32>, copies: &[BigUint]) -> BigUint {
        let on =
            |line| (0..).zip(copies).filter(move |&(across, _)| self.holds(axis, line, across));
        lines.flat_map(on).map(|(_, copies)| copies).sum()
    }

    /// Whether three copies of a band keep the rules, between the lines on either side of it.
    fn repeats(&self, small: &Small, axis: usize, band: &Range<u32>, across: &[u32]) -> bool {
        let (period, width) = (small.period as usize, across.len() as i32);
        let copies = (0..3).flat_map(|_| band.clone());
        let lines = (band.start - small.period..band.start).chain(copies).chain(band.end..);
        let (lines, wraps) =
            (Vec::from_iter(lines.take(5 * period)), small.shrunk.board.wraps()[1 - axis]);
        let holds = |[line, at]: [i32; 2]| {
            (0..width).contains(&at) && self.holds(axis, lines[line as usize], across[at as usize])
        };
        // These lines lie in one gap, so no wall stops a move.
        let is_attacked = |spot: [i32; 2], way: i32| {
            small.piece().moves().iter().any(|m| {
                let by = [m.down, m.right].map(|by| way * by);
                (1..=m.steps.unwrap_or(0) as i32).any(|steps| {
                    let at = spot[1] + steps * by[1 - axis];
                    let from =
                        [spot[0] + steps * by[axis], if wraps { at.rem_euclid(width) } else { at }];
                    from != spot && holds(from)
                })
            })
        };
        let mut spots =
            (period..4 * period).flat_map(|line| (0..width).map(move |at| [line as i32, at]));
        spots.all(|spot| {
            let is_guarded = |total: bool| holds(spot) && !total || is_attacked(spot, -1);
            let conflicts = || holds(spot) && (is_attacked(spot, 1) || is_attacked(spot, -1));
            small.question.domination().is_none_or(|variant| is_guarded(variant.total))
                && !(small.question.forbids_conflicts() && conflicts())
        })
    }

    fn list(&self, budget: &Budget) -> Result<Vec<Square>> {
        let mut squares = Vec::new();
        for (own, row) in self.each_line(0, u32::MAX).zip(1..=u32::MAX) {
            budget.check()?;
            let cols = self.each_line(1, u32::MAX).zip(1..=u32::MAX);
            let taken = cols.filter(|&(col, _)| self.holds(0, own, col));
            squares.extend(taken.map(|(_, col)| Square::new(row, col)));
        }
        Ok(squares)
    }
}
