//! Odd cycles that a point overfills, found as short walks of odd length.
//!
//! A step from u to v within a clique costs 1 − x(u) − x(v), and a closed walk of an odd number of
//! steps is overfull when it costs less than 1.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::lp::{Program, scramble};
use crate::{Budget, Result};

/// The cost that stands for 1.
const UNIT: f32 = 65536.0;
/// Added to each step, so that of equally cheap cycles the shortest is found.
const STEP: u32 = 256;
/// Added for each earlier cycle through a column, so that cycles spread over the board.
const REUSE: u32 = 128;
/// Starts are shuffled within blocks of this many columns, and no walk explores many more.
const BLOCK: usize = 4096;
/// The work is spread evenly over the starts.
const MOST_WORK: u64 = 50_000_000;
const UNSEEN: u32 = u32::MAX;

/// The rows of each cycle, and the work done. `salt` varies where the search starts.
pub(super) fn overfull(
    program: &Program,
    values: &[f32],
    salt: u32,
    budget: &Budget,
) -> Result<(Vec<Vec<u32>>, u64)> {
    let mut search = Search {
        program,
        values,
        crossings: vec![0; values.len()],
        reached: vec![(UNSEEN, 0, 0); 2 * values.len()],
        touched: Vec::new(),
        work: 0,
    };
    let mut starts: Vec<u32> =
        (0..values.len() as u32).filter(|&column| search.is_fractional(column)).collect();
    starts.sort_by_cached_key(|column| (*column as usize / BLOCK, scramble(*column, salt)));
    let mut cycles = Vec::new();
    let allowance = (200 * program.cost()).min(MOST_WORK) / starts.len().max(1) as u64;
    for (tried, start) in (0..).zip(starts) {
        if search.work > (tried + BLOCK as u64).min(values.len() as u64) * allowance {
            continue;
        }
        if search.crossings[start as usize] == 0 {
            budget.check()?;
            cycles.extend(search.cycle_from(start));
        }
    }
    Ok((cycles, search.work))
}

struct Search<'a> {
    program: &'a Program,
    values: &'a [f32],
    crossings: Vec<u32>,
    /// At 2·column + parity of the walk: its cost, the place before it, and the row between them.
    reached: Vec<(u32, u32, u32)>,
    touched: Vec<u32>,
    work: u64,
}

impl Search<'_> {
    fn is_fractional(&self, column: u32) -> bool {
        (0.03..0.97).contains(&self.values[column as usize])
    }

    /// Walks outwards until some column has been reached after both an odd and an even number of steps.
    fn cycle_from(&mut self, start: u32) -> Option<Vec<u32>> {
        self.touched.drain(..).for_each(|place| self.reached[place as usize].0 = UNSEEN);
        self.reached[2 * start as usize].0 = 0;
        self.touched.push(2 * start);
        let mut queue = BinaryHeap::from([Reverse((0, 2 * start))]);
        while let Some(Reverse((cost, place))) = queue.pop() {
            if cost > self.reached[place as usize].0 {
                continue;
            }
            if self.touched.len() > 2 * BLOCK {
                return None;
            }
            if self.reached[place as usize ^ 1].0 <= cost {
                return Some(self.trace(place, 2 * start));
            }
            let from = place / 2;
            for &row in self.program.columns[from as usize]
                .iter()
                .filter(|&&row| self.program.limits[row as usize] == 1)
            {
                for &to in &self.program.rows[row as usize] {
                    let slack = 1.0 - self.values[from as usize] - self.values[to as usize];
                    let further =
                        cost + (slack * UNIT) as u32 + STEP + REUSE * self.crossings[to as usize];
                    let next = 2 * to + (!place & 1);
                    self.work += 2;
                    if to != from
                        && further < (0.6 * UNIT) as u32
                        && further < self.reached[next as usize].0
                        && self.is_fractional(to)
                    {
                        self.reached[next as usize] = (further, place, row);
                        self.touched.push(next);
                        queue.push(Reverse((further, next)));
                        self.work += 16;
                    }
                }
            }
        }
        None
    }

    /// The rows that the two walks to the column of `end` use an odd number of times.
    fn trace(&mut self, end: u32, start: u32) -> Vec<u32> {
        let mut rows = Vec::new();
        for mut place in [end, end ^ 1] {
            while place != start {
                self.crossings[place as usize / 2] += 1;
                let (_, before, row) = self.reached[place as usize];
                rows.push(row);
                place = before;
            }
        }
        rows.sort_unstable();
        rows.chunk_by(|a, b| a == b)
            .filter(|uses| uses.len() % 2 == 1)
            .map(|uses| uses[0])
            .collect()
    }
}
