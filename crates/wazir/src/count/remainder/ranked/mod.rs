//! A sweep for models that have only edges, in one array and in place.
//!
//! A state is the set of pieces on the decided vertices that still have an undecided neighbour. The
//! board is cut down the middle, and each side lists its own such sets in order, so a state is a
//! pair of ranks. Deciding a vertex copies the states that may take it, and forgetting one adds up
//! the states that differ only there.
//!
//! Where the lower half of the board mirrors the upper, the sweep stops at the middle line. For each
//! way to fill that line, the count above it is multiplied by the count below.
//!
//! For wazirs on n×n the array has 1.37 × 1.618ⁿ entries, and meeting in the middle takes a second
//! one if n is even.

mod matrix;
mod schedule;
mod side;
mod steps;

use matrix::Matrix;
use schedule::Schedule;
use side::{MOST_HELD, Side};
use steps::{LANES, Steps};

use super::tally::Tally;
use crate::model::{Embedding, Model, Rule};
use crate::{Budget, Progress, Result};

/// With more words on one side, its steps are far from fitting any cache.
const MOST_WORDS: usize = 1 << 20;

/// The seconds to write the step of one word, and those that a run takes besides its steps.
const WRITING: f64 = 2e-8;
const STARTING: f64 = 5e-6;

pub(super) struct Ranked {
    schedule: Schedule,
    /// The most words of each side between two runs.
    words: [usize; 2],
    pub seconds: f64,
}

impl Ranked {
    /// The quickest sweep of `model` that fits the memory and takes `seconds` at most.
    pub fn plan(
        model: &Model,
        embedding: &dyn Embedding,
        tally: Tally,
        seconds: f64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        if !model.has_only(&[Rule::Edges, Rule::Weights]) {
            return Ok(None);
        }
        // To price a poor direction can take longer than to sweep a good one, so low limits go first.
        for mut limit in [seconds / 256.0, seconds / 16.0, seconds] {
            let mut best = None;
            for direction in 0..embedding.directions() {
                let places =
                    Vec::from_iter(model.squares().map(|at| embedding.rank(direction, at)));
                for to_middle in [true, false] {
                    let Some(schedule) = Schedule::new(model, &places, to_middle) else { continue };
                    if let Some(sweep) = Self::priced(model, schedule, tally, limit, budget)? {
                        limit = sweep.seconds;
                        best = Some(sweep);
                        break;
                    }
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// Goes through the words without their counts. `None` as soon as a limit is passed.
    fn priced(
        model: &Model,
        schedule: Schedule,
        tally: Tally,
        limit: f64,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (mut sides, mut words, mut seconds) = ([Side::empty(), Side::empty()], [1, 1], 0.0);
        let matrices = if schedule.needs_a_copy() { 2.0 } else { 1.0 };
        for run in &schedule.runs {
            budget.check()?;
            let lanes = sides[1 - run.side].words.len().next_multiple_of(LANES) as f64;
            let side = &mut sides[run.side];
            let (mut steps, mut slots) = (0, side.words.len());
            for now in run.times.start..=run.times.end {
                while let Some(bit) = schedule.spent(&side.held, now) {
                    steps += side.release(bit).len();
                }
                if now < run.times.end {
                    if side.held.len() == MOST_HELD || side.words.len() > MOST_WORDS {
                        return Ok(None);
                    }
                    steps += side.take(model, schedule.order[now]).len();
                    slots = slots.max(side.words.len());
                }
            }
            words[run.side] = words[run.side].max(side.words.len());
            let (steps, slots) = (steps as f64, slots as f64);
            seconds +=
                STARTING + (steps + 4.0 * slots) * (WRITING + lanes * tally.seconds_to_add());
            let scratch = 8.0 * slots * (LANES * budget.threads()) as f64 * tally.width() as f64;
            let bytes =
                matrices * Matrix::bytes(words, tally) + scratch + 8.0 * steps + 64.0 * slots;
            if seconds > limit || bytes > budget.memory() as f64 {
                return Ok(None);
            }
        }
        let [left, right] = sides.map(|side| side.words.len() as f64);
        seconds += left * right * tally.seconds_to_multiply();
        Ok((seconds <= limit).then_some(Self { schedule, words, seconds }))
    }

    pub fn run(&self, model: &Model, tally: Tally, budget: &Budget) -> Result<Vec<u64>> {
        let schedule = &self.schedule;
        let (mut sides, mut matrix) =
            ([Side::empty(), Side::empty()], Matrix::new(self.words, tally)?);
        let mut below = None;
        for (index, run) in schedule.runs.iter().enumerate() {
            budget.report(Progress::Share(index as f64 / schedule.runs.len() as f64));
            if schedule.mirrored_after == Some(index) {
                below = Some(matrix.copy()?);
            }
            let [left, right] = &mut sides;
            let (side, other) = if run.side == 0 { (left, right) } else { (right, left) };
            let steps = Steps::new(model, schedule, run, side, other);
            matrix.advance(run.side, &steps, &other.words, budget)?;
        }
        if schedule.mirrored_after.is_none() {
            return Ok(matrix.entry(0, 0).into());
        }
        let sizes = sides.map(|side| side.sizes(model));
        meet(&matrix, below.as_ref().unwrap_or(&matrix), &sizes, tally, budget)
    }
}

/// Joins the placements above and below each filling of the middle line, whose words have these
/// `sizes`. Neither matrix counts the pieces of that line, since it is still held.
fn meet(
    above: &Matrix,
    below: &Matrix,
    [left_sizes, right_sizes]: &[Vec<usize>; 2],
    tally: Tally,
    budget: &Budget,
) -> Result<Vec<u64>> {
    let rows = budget.map(left_sizes.iter().enumerate().collect(), |(left, left_size)| {
        let (mut sum, mut product) = (tally.zero(), tally.zero());
        budget.check()?;
        for (right, right_size) in right_sizes.iter().enumerate() {
            tally.multiply(&mut product, above.entry(left, right), below.entry(left, right));
            tally.add(&mut sum, &product, left_size + right_size);
        }
        Ok(sum)
    });
    rows.into_iter().try_fold(tally.zero(), |mut sum, row: Result<Vec<u64>>| {
        tally.add(&mut sum, &row?, 0);
        Ok(sum)
    })
}
