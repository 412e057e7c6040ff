//! The most or the fewest pieces on a chain, and the arcs that the best placements take.
//!
//! Going backwards, each state has the best number of pieces from it to the end. Once those numbers
//! are what they were some rows later, plus one gain for all states, the same rows repeat for ever.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::Best;
use super::chain::{Chain, Run};
use crate::rectangle::strip::layers::Layer;
use crate::{Budget, Error, Result};

/// The most rows before the numbers repeat.
const PATIENCE: usize = 2000;
const DEAD: i32 = i32::MIN;

struct Backwards<'a> {
    /// What a piece is worth: 1 for the most, and −1 for the fewest.
    sign: i32,
    /// For each state, how far it falls short of the `best` one.
    values: Vec<i32>,
    best: BigInt,
    /// The memory that the runs take.
    bytes: u64,
    budget: &'a Budget,
}

/// `None` if there is no placement.
pub(super) fn among(mut chain: Chain, sign: i32, budget: &Budget) -> Result<Option<Best>> {
    let values = chain.ends.iter().map(|&ends| if ends { 0 } else { DEAD }).collect();
    let bytes = chain.runs.iter().map(Run::bytes).sum();
    let mut sweep = Backwards { sign, values, best: BigInt::ZERO, bytes, budget };
    for run in std::mem::take(&mut chain.runs).into_iter().rev() {
        match run.times.is_one() {
            true => chain.runs.push(Run { layers: sweep.through(&run)?, ..run }),
            false => chain.runs.extend(sweep.through_repeats(&run)?),
        }
    }
    chain.runs.reverse();
    let first = Some(sweep.values[1]).filter(|&value| value != DEAD);
    Ok(first.map(|value| Best { pieces: (sweep.best + value).into_parts().1, chain }))
}

impl Backwards<'_> {
    /// Goes once through `run`, and gives its layers with the best arcs alone.
    fn through(&mut self, run: &Run) -> Result<Vec<Layer>> {
        self.bytes += 2 * run.bytes();
        self.budget.require(self.bytes, || "the transfer matrix".into())?;
        let mut layers = run.layers.clone();
        for Layer { weight, arcs } in layers.iter_mut().rev() {
            self.budget.check()?;
            let worth = [0, self.sign * *weight as i32];
            let earlier = arcs.iter_mut().map(|arcs| {
                let ways = [0, 1].map(|way| match self.values[arcs[way] as usize] {
                    DEAD => DEAD,
                    later => later + worth[way],
                });
                let best = ways[0].max(ways[1]);
                *arcs = [0, 1].map(|way| arcs[way] * u32::from(ways[way] == best && best != DEAD));
                best
            });
            self.values = earlier.collect();
        }
        let best = self.values.iter().copied().filter(|&value| value != DEAD).max().unwrap_or(0);
        self.values.iter_mut().filter(|value| **value != DEAD).for_each(|value| *value -= best);
        self.best += best;
        Ok(layers)
    }

    /// The same for all times that a row comes, as runs from the last to the first.
    fn through_repeats(&mut self, row: &Run) -> Result<Vec<Run>> {
        let joined = |rows: &[Vec<Layer>], times: BigUint| Run {
            layers: rows.iter().rev().flatten().cloned().collect(),
            vertices: row.vertices.clone(),
            rows: rows.len(),
            times,
        };
        let (mut rows, mut seen) = (Vec::new(), HashMap::new());
        while row.times > rows.len().into() {
            let now = (rows.len(), self.best.clone());
            if let Some((start, then)) = seen.insert(self.values.clone(), now) {
                let (cycles, rest) = (&row.times - start).div_rem(&(rows.len() - start).into());
                let rest = rest.to_usize().unwrap_or(0);
                self.best += (&self.best - then) * BigInt::from(&cycles - 1u8);
                let first: Vec<_> = (0..rest).map(|_| self.through(row)).collect::<Result<_>>()?;
                let (last, cycle) = rows.split_at(start);
                let once = BigUint::one;
                return Ok(vec![
                    joined(last, once()),
                    joined(cycle, cycles),
                    joined(&first, once()),
                ]);
            } else if rows.len() == PATIENCE {
                return Err(Error::limit("the best placements of the strip settle into no period"));
            }
            rows.push(self.through(row)?);
        }
        Ok(vec![joined(&rows, BigUint::one())])
    }
}
