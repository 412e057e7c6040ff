//! The bounds of a packing's lanes, all at once. An absent column whose value is 1 is a piece that has
//! been put down, and takes its place in each of its rows.

use std::array::from_fn;

use multiversion::multiversion;

use super::pass::{gathered, positive};
use super::program::{Point, Program};

const SWEEPS: usize = 2;

/// Whole multipliers of the rows. A column whose load lacks some of the depth makes it up by itself.
pub(crate) struct Cover<const L: usize> {
    pub depth: u32,
    pub of: Vec<[i64; L]>,
    pub loads: Vec<[i64; L]>,
    totals: [i64; L],
}

impl<const L: usize> Cover<L> {
    /// The most pieces on the columns that a lane has.
    pub fn bound(&self, lane: usize) -> usize {
        (self.totals[lane] / i64::from(self.depth)) as usize
    }

    /// Whether a piece on `column` leaves room for no more than `most` pieces in all.
    pub fn rules_out(&self, column: usize, lane: usize, most: usize) -> bool {
        self.loads[column][lane] + i64::from(self.depth) * most as i64 > self.totals[lane]
    }
}

impl<const L: usize> Program<L> {
    /// Rounds the duals of `point` to a `depth`.
    pub fn cover(&self, point: &Point, depth: u32) -> Cover<L> {
        cover(self, point, depth)
    }

    /// Moves the dual of each clique in turn to the middle of the range where the bound is least.
    pub fn descend(&self, point: &mut Point) {
        descend(self, point.duals.as_chunks_mut().0);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn cover<const L: usize>(program: &Program<L>, point: &Point, depth: u32) -> Cover<L> {
    let round = |dual: &[f32; L]| dual.map(|y| i64::from((y.min(1.0) * depth as f32 + 0.5) as i32));
    let of = Vec::from_iter(point.duals.as_chunks().0.iter().map(round));
    // Fewer than 2³² numbers of at most 2²² each, or so many times a limit, can't wrap.
    let add = |sum: [i64; L], more: &[i64; L]| from_fn(|i| sum[i].wrapping_add(more[i]));
    let load = |rows: &[u32]| rows.iter().map(|&row| &of[row as usize]).fold([0; L], add);
    let loads = Vec::from_iter(program.columns.iter().map(load));
    let mut totals = [0; L];
    for (y, &limit) in of.iter().zip(&program.limits) {
        totals = add(totals, &y.map(|y| y.wrapping_mul(limit.into())));
    }
    for ((load, present), x) in
        loads.iter().zip(&program.presence).zip(point.values.as_chunks::<L>().0)
    {
        let change = |i: usize| match present[i] > 0.0 {
            true => i64::from(depth).wrapping_sub(load[i]).max(0),
            false => load[i].wrapping_mul(-i64::from(x[i] > 0.5)),
        };
        totals = add(totals, &from_fn(change));
    }
    Cover { depth, of, loads, totals }
}

#[multiversion(targets("x86_64+avx2"))]
fn descend<const L: usize>(program: &Program<L>, duals: &mut [[f32; L]]) {
    let lack = |(rows, present): (&[u32], &[f32; L])| {
        let load = gathered(rows, duals);
        from_fn::<_, L, _>(|i| if present[i] > 0.0 { 1.0 - load[i] } else { f32::NEG_INFINITY })
    };
    let mut lacks = Vec::from_iter(program.columns.iter().zip(&program.presence).map(lack));
    let larger = |a: f32, b: f32| if a > b { a } else { b };
    for _ in 0..SWEEPS {
        let rows = program.rows.iter().zip(&mut *duals).zip(&program.limits);
        for ((members, dual), _) in rows.filter(|row| *row.1 == 1) {
            let (mut first, mut second) = ([f32::NEG_INFINITY; L], [f32::NEG_INFINITY; L]);
            for lack in members.iter().map(|&column| lacks[column as usize]) {
                second = from_fn(|i| {
                    larger(second[i], if lack[i] < first[i] { lack[i] } else { first[i] })
                });
                first = from_fn(|i| larger(first[i], lack[i]));
            }
            let new =
                from_fn(|i| 0.5 * (positive(first[i] + dual[i]) + positive(second[i] + dual[i])));
            let old = std::mem::replace(dual, new);
            for &column in members {
                let lack = &mut lacks[column as usize];
                *lack = from_fn(|i| lack[i] + (old[i] - new[i]));
            }
        }
    }
}
