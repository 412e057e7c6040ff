//! The board cut into zones along both sides of a band in each gap. Few zones differ, and all are small.
//!
//! No more pieces fit than the zones hold together. No fewer guard the board than it takes to guard
//! the inside of each zone, which nothing else reaches; and the guards of whole zones are enough.

use std::collections::BTreeSet;
use std::ops::Range;

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::known::Known;
use super::{Small, bands};
use crate::optimum::MarksBound;
use crate::solve::layout::Layout;
use crate::{Board, Cell, Optimum, Question, Result, Square};

/// The most squares of all the ways to cut that are tried.
const MOST_CUT: usize = 2_000_000;

/// Lines between two cuts, and how often they come on the large board.
type Slab = (Range<u32>, BigUint);

/// A zone's number of columns, its cells, and its targets unless all are.
type Zone = (usize, Vec<Cell>, Vec<Square>);

struct Zones<'a> {
    small: &'a Small<'a>,
    solved: HashMap<Zone, Optimum>,
}

pub(super) fn improve(small: &Small, known: &mut Known) -> Result<()> {
    let mut zones = Zones { small, solved: HashMap::new() };
    // Squares that need guards of their own may lie on the edge, or one move from it.
    let shifts = if small.question.seeks_most() { vec![0] } else { vec![0, small.reach + 1] };
    let [rows, cols] = [0, 1].map(|axis| cuts(small, axis, &shifts));
    let mut all =
        Vec::from_iter((0..rows.len()).flat_map(|row| (0..cols.len()).map(move |col| (row, col))));
    all.sort_by_key(|&(row, col)| row.abs_diff(col));
    for (row, col) in all.into_iter().take(MOST_CUT / small.area()) {
        if known.is_final() {
            break;
        }
        let slabs = [slabs(small, 0, &rows[row]), slabs(small, 1, &cols[col])];
        zones.bound(&slabs)?.into_iter().for_each(|sum| known.add_bound(sum, MarksBound::Zones));
        if let Some(pieces) = zones.placement(&slabs)? {
            bands::stretch(small, &pieces, known)?;
        }
    }
    Ok(())
}

/// Ways to choose the first line of a band in each gap. Up to some gap the bands are whole periods
/// and a shift from the first edge, and from there on from the last, so one slab takes what is over.
fn cuts(small: &Small, axis: usize, shifts: &[u32]) -> Vec<Vec<u32>> {
    let (gaps, period, mut all) = (&small.shrunk.gaps[axis], small.period, BTreeSet::new());
    for (&shift, turn) in
        shifts.iter().flat_map(|shift| (0..=gaps.len()).map(move |turn| (shift, turn)))
    {
        let starts = gaps.iter().enumerate().map(|(index, gap)| {
            let class = if index < turn { shift } else { small.shrunk.sides[axis] - shift };
            let first = gap.lines.start.midpoint(gap.lines.end) - period;
            first + (class % period + period - first % period) % period
        });
        all.insert(Vec::from_iter(starts));
    }
    all.into_iter().collect()
}

fn slabs(small: &Small, axis: usize, starts: &[u32]) -> Vec<Slab> {
    let (mut slabs, mut done) = (Vec::new(), 0);
    for (gap, &start) in small.shrunk.gaps[axis].iter().zip(starts) {
        slabs.push((done..start, 1u8.into()));
        done = start + small.period;
        slabs.push((start..done, &gap.removed / small.period + 1u8));
    }
    slabs.push((done..small.shrunk.sides[axis], 1u8.into()));
    slabs
}

fn each_zone([rows, cols]: &[Vec<Slab>; 2]) -> impl Iterator<Item = ([&Range<u32>; 2], BigUint)> {
    rows.iter().flat_map(move |row| cols.iter().map(move |col| ([&row.0, &col.0], &row.1 * &col.1)))
}

fn squares([rows, cols]: [Range<u32>; 2]) -> impl Iterator<Item = Square> {
    rows.flat_map(move |row| cols.clone().map(move |col| Square::on_lines([row, col])))
}

impl Zones<'_> {
    fn cells(&self, lines: [&Range<u32>; 2]) -> Vec<Cell> {
        squares(lines.map(Range::clone)).filter_map(|at| self.small.shrunk.board.get(at)).collect()
    }

    fn solve(&mut self, zone: Zone) -> Result<&Optimum> {
        if !self.solved.contains_key(&zone) {
            let (cols, cells, targets) = zone.clone();
            let problem = self.small.problem.on(Board::from_cells(cells.len() / cols, cols, cells));
            let variant =
                self.small.question.domination().map(|own| own.clone().with_targets(targets));
            let question = variant.map_or(Question::Max, Question::Dominate);
            let optimum = self.small.searches.zone(&problem, &question, self.small.budget)?;
            self.solved.insert(zone.clone(), optimum);
        }
        Ok(&self.solved[&zone])
    }

    /// `None` if some zone can't be guarded.
    fn bound(&mut self, slabs: &[Vec<Slab>; 2]) -> Result<Option<BigUint>> {
        let (Small { shrunk, reach, question, .. }, mut sum) = (self.small, BigUint::ZERO);
        for (lines, copies) in each_zone(slabs) {
            self.small.budget.check()?;
            let (cols, cells) = (lines[1].len(), self.cells(lines));
            let inside = [0, 1].map(|axis| {
                let (Range { start, end }, wraps) =
                    (lines[axis].clone(), shrunk.board.wraps()[axis]);
                let margin = |is_cut: bool| reach * u32::from(is_cut || wraps);
                margin(start > 0)..(end - start).saturating_sub(margin(end < shrunk.sides[axis]))
            });
            let is_target = |at: &Square| {
                let cell = cells[(at.row as usize - 1) * cols + at.col as usize - 1];
                !question.seeks_most() && matches!(cell, Cell::Free | Cell::Placed)
            };
            let targets = Vec::from_iter(squares(inside).filter(is_target));
            if question.seeks_most() || !targets.is_empty() {
                let Some((lower, upper)) = self.solve((cols, cells, targets))?.bounds() else {
                    return Ok(None);
                };
                sum += copies * if question.seeks_most() { upper } else { lower };
            }
        }
        Ok(Some(sum))
    }

    /// The best placements of all zones, if together they keep the rules.
    fn placement(&mut self, slabs: &[Vec<Slab>; 2]) -> Result<Option<Vec<Square>>> {
        let (Small { problem, question, budget, shrunk, .. }, mut pieces) =
            (self.small, Vec::new());
        for (lines @ [rows, cols], _) in each_zone(slabs) {
            let best = self.solve((cols.len(), self.cells(lines), Vec::new()))?;
            let Some(own) = best.pieces().map(|_| best.placement(budget)) else { return Ok(None) };
            pieces.extend(
                own?.iter().map(|at| Square::new(rows.start + at.row, cols.start + at.col)),
            );
        }
        let new = pieces.iter().filter(|&&at| shrunk.board.get(at) == Some(Cell::Free));
        let cells = new.map(|at| (at.row - 1) * shrunk.sides[1] + at.col - 1);
        Ok(Layout::new(problem, question, budget)?.placement(cells).is_ok().then_some(pieces))
    }
}
