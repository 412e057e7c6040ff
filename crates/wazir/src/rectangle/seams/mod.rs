//! Close bounds for kings and their like on a large board, from bands of rows that are solved exactly.
//!
//! Neighbouring bands share one row, their *seam*. A piece there is worth some *price* to the band
//! above and the rest to the band below, so the bands' optima add up to a bound. Where two bands
//! disagree about a square, its price moves (Lagrangian decomposition, by subgradient steps).

mod band;
mod prices;
#[cfg(test)]
mod tests;
mod view;

use rand::SeedableRng;

use self::band::{Band, Behind, LANES};
use self::prices::Prices;
use self::view::View;
use crate::geometry::Grid;
use crate::model::Model;
use crate::optimise::matching::indices_where;
use crate::optimise::{Findings, Rng, Round, Tighten, merge};
use crate::{Budget, Move, Result};

/// On fewer squares, branch and cut does better.
const FEWEST_VERTICES: usize = 6000;
/// The height of the bands, the steps towards a bound, and those of a dive towards a placement. The
/// first attempts run at once, and each of the others when the other methods have cost as much.
const ATTEMPTS: [(usize, usize, usize); 7] = [
    (6, 12, 20),
    (7, 30, 200),
    (12, 120, 0),
    (9, 60, 600),
    (14, 200, 0),
    (11, 100, 1200),
    (16, 400, 0),
];
const AT_ONCE: usize = 3;
/// The most that a price moves in a step, and the penalty at the end of a dive.
const STRIDE: f32 = 0.14;
const PENALTY: f32 = 0.15;
/// The height of the bands in which a placement is mended, and the passes over the board.
const MENDING: (usize, usize) = (9, 10);

/// A plane on which conflicts reach one square, along both sides and some diagonal.
#[derive(Clone, Copy)]
pub(crate) struct Seams {
    rows: usize,
    cols: usize,
    /// Whether pieces conflict along the falling and the rising diagonal.
    diagonals: [bool; 2],
}

struct Attempts {
    /// The board as it is, and transposed.
    views: [View; 2],
    behind: Behind,
    done: usize,
    rng: Rng,
}

/// A placement, and a number of pieces that none passes.
struct Known {
    best: Vec<u32>,
    bound: usize,
}

impl Seams {
    /// `leaps` are the conflicts, in both directions.
    pub fn new(grid: &Grid, leaps: &[Move]) -> Option<Self> {
        let has = |down, right| leaps.iter().any(|m| (m.down, m.right) == (down, right));
        let is_short = leaps.iter().all(|m| m.is_leap() && m.down.abs().max(m.right.abs()) == 1);
        let diagonals = [has(1, 1), has(1, -1)];
        let applies = is_short && has(0, 1) && has(1, 0) && !grid.shape.wraps_cols();
        applies.then_some(Self { rows: grid.rows, cols: grid.cols, diagonals })
    }

    /// The method, for a component that fills much of the board.
    pub fn start(self, round: &Round) -> Option<Box<dyn Tighten>> {
        let vertices = round.model.len();
        (vertices >= FEWEST_VERTICES && 4 * vertices >= self.rows * self.cols)
            .then(|| Box::new(self.attempts(round.model)) as _)
    }

    fn attempts(self, model: &Model) -> Attempts {
        let view = View::new(model, self.rows, self.cols);
        let behind = [self.diagonals[0], true, self.diagonals[1]];
        Attempts { views: [view.transposed(), view], behind, done: 0, rng: Rng::seed_from_u64(1) }
    }
}

impl Tighten for Attempts {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (best, mut outcome) = (round.best.unwrap_or_default().to_vec(), Ok(()));
        let mut known = Known { best, bound: round.upper };
        while let Some(&plan @ (height, steps, dive)) = ATTEMPTS.get(self.done) {
            // Each row makes a band's sweep about 1.6 times as long.
            let cost =
                (round.model.len() * (steps + dive)) as f64 * libm::pow(1.6, height as f64) / 7.0;
            let is_due = self.done < AT_ONCE || cost <= round.spent as f64;
            if !is_due || outcome.is_err() || known.best.len() >= known.bound {
                break;
            }
            outcome = self.attempt(plan, round.model, &mut known, budget);
            self.done += 1;
        }
        found.bound = Some(known.bound);
        found.placements.extend(Some(known.best).filter(|best| best.len() > round.lower));
        outcome
    }
}

impl Attempts {
    fn attempt(
        &mut self,
        (height, steps, dive): (usize, usize, usize),
        model: &Model,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<()> {
        let (view, band) = (&self.views[self.done % 2], Band::new(height, self.behind));
        let tables = view.rows.div_ceil((height - 1) * LANES).min(budget.threads().max(8));
        let tables = band.column_bytes() * (view.rows.max(view.cols) * tables) as u64;
        if tables + 24 * (view.rows * view.cols) as u64 > budget.memory() {
            return Ok(());
        }
        let mut prices = Prices::new(view, &band);
        for step in 0..steps {
            let left = 1.0 - step as f32 / steps as f32;
            known.bound = known.bound.min(prices.step(STRIDE * left * left * left, 0.0, budget)?);
            if known.best.len() >= known.bound {
                return Ok(());
            }
        }
        if dive > 0 {
            for step in 1..=dive {
                prices.step(STRIDE, PENALTY * step as f32 / dive as f32, budget)?;
            }
            let mut occupied = prices.placement(model.len());
            let band = Band::new(MENDING.0.min(height + 2), self.behind);
            for view in self.views.iter().cycle().skip(self.done % 2).take(MENDING.1) {
                view.mend(&band, &mut occupied, &mut self.rng, budget)?;
            }
            let pieces = indices_where(occupied.iter().copied());
            known.best = merge(model, &known.best, &pieces, budget);
        }
        Ok(())
    }
}
