//! Whole multipliers for the rows of a program. This is where the inexact duals end: the bound
//! holds whatever they were.
//!
//! The *load* of a column is the sum of its rows' multipliers. In a packing every load is `depth`
//! at least, so the pieces are at most the total of the rows over `depth`. In a covering every
//! load is `depth` at most, and the pieces are at least that.

use std::array::from_fn;

use super::program::{Point, Program, Sense};
use crate::{Budget, Result};

/// The depth of a covering's multipliers.
pub(crate) const UNIT: u32 = 1 << 16;
/// That of a packing's: fine enough that rounding a million duals costs less than a piece.
const FINE: u32 = 1 << 22;
/// The passes between two looks at the bound, and the looks between two at the mean.
const STRIDE: usize = 16;
const STRIDES_A_MEAN: usize = 3;

#[derive(Clone)]
pub(crate) struct Multipliers {
    sense: Sense,
    pub depth: u32,
    /// One for each row.
    pub of: Vec<u32>,
    /// Columns of a packing that no clique row holds, with their multipliers as cliques of one.
    pub singles: Vec<(u32, u32)>,
    loads: Vec<i64>,
    pub total: u64,
}

#[inline(always)]
fn rounded(dual: f32, depth: u32) -> u32 {
    let scaled = dual * depth as f32 + 0.5;
    (if scaled < depth as f32 { scaled } else { depth as f32 }) as u32
}

impl Multipliers {
    /// Rounds the duals of one `lane`, mends the loads that are wrong, and uses up what is spare.
    pub fn new<const L: usize>(
        program: &Program<L>,
        duals: &[f32],
        lane: usize,
        depth: u32,
    ) -> Self {
        Self::fitted(program, duals, lane, depth, |_| depth.into())
    }

    /// The same for a covering whose columns have `weights` of `depth` at most, which no load may pass.
    pub fn within<const L: usize>(
        program: &Program<L>,
        duals: &[f32],
        lane: usize,
        depth: u32,
        weights: &[i64],
    ) -> Self {
        Self::fitted(program, duals, lane, depth, |column| weights[column])
    }

    fn fitted<const L: usize>(
        program: &Program<L>,
        duals: &[f32],
        lane: usize,
        depth: u32,
        full: impl Fn(usize) -> i64,
    ) -> Self {
        let Program { sense, rows, columns, limits, presence, penalties, .. } = program;
        let of = Vec::from_iter(duals.as_chunks::<L>().0.iter().map(|y| rounded(y[lane], depth)));
        let load = |rows: &[u32]| rows.iter().map(|&row| i64::from(of[row as usize])).sum();
        let loads = columns.iter().map(load).collect();
        let mut own = Self { sense: *sense, depth, of, singles: Vec::new(), loads, total: 0 };
        let is_present = |c: usize| L == 1 || presence[c][lane] > 0.0;
        for column in (0..columns.len()).filter(|&column| is_present(column)) {
            let full = full(column);
            let lack = full - own.loads[column];
            match sense {
                Sense::Packing if lack > 0 => {
                    // The heaviest clique is the likeliest to help other columns that lack load.
                    let cliques = columns[column].iter().filter(|&&row| limits[row as usize] == 1);
                    if let Some(&row) = cliques.max_by_key(|&&row| own.of[row as usize]) {
                        own.shift(row as usize, &rows[row as usize], lack);
                    } else {
                        own.singles.push((column as u32, lack as u32));
                        own.loads[column] = full;
                    }
                }
                Sense::Covering if lack < 0 => {
                    for row in columns[column].iter().map(|&row| row as usize) {
                        let cut = (own.loads[column] - full).min(own.of[row].into());
                        own.shift(row, &rows[row], -cut);
                    }
                }
                Sense::Packing | Sense::Covering => {}
            }
        }
        for (row, members) in rows.iter().enumerate() {
            let room =
                |&c: &u32| is_present(c as usize).then(|| full(c as usize) - own.loads[c as usize]);
            let (rooms, old) = (members.iter().filter_map(room), i64::from(own.of[row]));
            let change = match sense {
                Sense::Packing if old > 0 => rooms.fold(-old, i64::max),
                Sense::Covering if penalties[row][lane] < 0.0 => {
                    rooms.fold(i64::from(depth) - old, i64::min)
                }
                Sense::Packing | Sense::Covering => 0,
            };
            own.shift(row, members, change);
        }
        let by_rows = own.of.iter().zip(limits).map(|(&y, &limit)| u64::from(y) * u64::from(limit));
        own.total = by_rows.chain(own.singles.iter().map(|&(_, y)| y.into())).sum();
        own
    }

    #[inline]
    fn shift(&mut self, row: usize, members: &[u32], by: i64) {
        if by != 0 {
            self.of[row] = (i64::from(self.of[row]) + by) as u32;
            members.iter().for_each(|&column| self.loads[column as usize] += by);
        }
    }

    /// The most pieces of a packing, or the fewest of a covering.
    pub fn bound(&self) -> usize {
        match self.sense {
            Sense::Packing => (self.total / u64::from(self.depth)) as usize,
            Sense::Covering => self.total.div_ceil(self.depth.into()) as usize,
        }
    }

    /// The bound before rounding, to judge progress by.
    pub fn level(&self) -> f64 {
        self.total as f64 / f64::from(self.depth)
    }

    /// Whether the bound is `goal` or tighter.
    pub fn proves(&self, goal: usize) -> bool {
        !self.sense.is_tighter(goal, self.bound())
    }
}

impl Program {
    /// Improves `point` until its multipliers prove `goal`, `passes` are made, or `watch` says that
    /// they will do: it is shown the best so far and an estimate of the optimum. Returns the best,
    /// and the work in passes.
    pub fn solve(
        &self,
        point: &mut Point,
        goal: usize,
        passes: usize,
        budget: &Budget,
        mut watch: impl FnMut(&Multipliers, f64) -> bool,
    ) -> Result<(Multipliers, u64)> {
        let depth = if self.sense == Sense::Packing { FINE } else { UNIT };
        let round = |point: &Point| Multipliers::new(self, &point.duals, 0, depth);
        let (mut best, mut sum, mut strides) = (round(point), Point::default(), 0);
        while !best.proves(goal) && strides * STRIDE < passes {
            let estimate = self.improve(point, Some(&mut sum), STRIDE, |_, _| 1.0, budget);
            budget.check()?;
            strides += 1;
            let mut latest = round(point);
            if strides % STRIDES_A_MEAN == 0 {
                let mean = std::mem::take(&mut sum).mean(STRIDES_A_MEAN * STRIDE.div_ceil(3));
                let central = round(&mean);
                if self.sense.is_tighter(central.total, latest.total) {
                    (*point, latest) = (mean, central);
                }
            }
            if self.sense.is_tighter(latest.total, best.total) {
                best = latest;
            }
            if watch(&best, estimate) {
                break;
            }
        }
        Ok((best, (4 + strides * (STRIDE + 4)) as u64))
    }
}

impl<const L: usize> Program<L> {
    /// For all lanes of a covering at once, a total and loads that [`Multipliers::within`]
    /// prove as much as: those of the rounded duals, with every overload taken off the total.
    pub fn lagrangian(
        &self,
        duals: &[f32],
        depth: u32,
        weights: &[i64],
    ) -> ([i64; L], Vec<[i64; L]>) {
        let round = |dual: &[f32; L]| dual.map(|dual| i64::from(rounded(dual, depth)));
        let duals = Vec::from_iter(duals.as_chunks().0.iter().map(round));
        // Fewer than 2³² numbers of at most 2¹⁶ each can't wrap.
        let add = |sum: [i64; L], more: &[i64; L]| from_fn(|i| sum[i].wrapping_add(more[i]));
        let load = |rows: &[u32]| rows.iter().map(|&row| &duals[row as usize]).fold([0; L], add);
        let loads = Vec::from_iter(self.columns.iter().map(load));
        let mut total = duals.iter().fold([0; L], add);
        for ((load, present), weight) in loads.iter().zip(&self.presence).zip(weights) {
            let excess = |i: usize| (load[i] - weight).max(0) * i64::from(present[i] > 0.0);
            total = from_fn(|i| total[i] - excess(i));
        }
        (total, loads)
    }
}
