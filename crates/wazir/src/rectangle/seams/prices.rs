//! The prices on the seams, and the bound that they give.

use std::array::from_fn;
use std::sync::Mutex;

use super::band::{Band, CLOSED, LANES, Lanes, UNIT};
use super::view::View;
use crate::job::locked;
use crate::{Budget, Result};

/// The share of its last move that a price keeps.
const MOMENTUM: f32 = 0.6;

pub(super) struct Prices<'a> {
    view: &'a View,
    band: &'a Band,
    tops: Vec<usize>,
    /// For each sixteen bands, the weights of their squares and their last placements.
    weights: Vec<Vec<Lanes>>,
    words: Vec<Vec<[u16; LANES]>>,
    /// For each square of each seam, its price and its last move.
    prices: Vec<(f32, f32)>,
    /// How often each square has held a piece of late, in units. Empty until a dive.
    habits: Vec<Vec<Lanes>>,
    /// Room for sweeps, which is kept from step to step.
    tables: Mutex<Vec<Vec<Lanes>>>,
}

impl<'a> Prices<'a> {
    pub fn new(view: &'a View, band: &'a Band) -> Self {
        let tops = Vec::from_iter((0..view.rows.max(2) - 1).step_by(band.height - 1));
        let weights = tops.chunks(LANES).map(|tops| view.weights(tops, band.height)).collect();
        let prices = vec![(0.5, 0.0); (tops.len() - 1) * view.cols];
        Self {
            view,
            band,
            tops,
            weights,
            words: Vec::new(),
            prices,
            habits: Vec::new(),
            tables: Mutex::default(),
        }
    }

    /// Solves the bands, moves each price by `stride` at most, and returns the sum of their optima.
    ///
    /// That is a bound unless there is a `penalty`: the share of its weight that a piece loses on a
    /// square that has been empty of late. A rising penalty makes the bands settle down and agree.
    pub fn step(&mut self, stride: f32, penalty: f32, budget: &Budget) -> Result<usize> {
        let Self { view, band, weights, prices, tables, habits, .. } = self;
        habits.resize(weights.len(), Vec::new());
        let (height, cols) = (band.height, view.cols);
        for (seam, prices) in prices.chunks(cols).enumerate() {
            for (col, &(price, _)) in prices.iter().enumerate() {
                let above = &mut weights[seam / LANES][col * height + height - 1][seam % LANES];
                if *above != CLOSED {
                    // The two shares are whole numbers that add up to the unit.
                    *above = (price * f32::from(UNIT)) as i16;
                    let rest = UNIT - *above;
                    weights[(seam + 1) / LANES][col * height][(seam + 1) % LANES] = rest;
                }
            }
        }
        let solve = |(weights, habits): (&Vec<Lanes>, &mut Vec<Lanes>)| {
            budget.check()?;
            let mut table = locked(tables).pop().unwrap_or_default();
            habits.resize(weights.len(), [0; LANES]);
            let penalised = (penalty > 0.0)
                .then(|| penalised(weights, habits, height, (penalty * 256.0) as i16));
            let solved = band.heaviest(penalised.as_ref().unwrap_or(weights), &mut table);
            for (habits, words) in habits.chunks_mut(height).zip(&solved.1) {
                for (row, habit) in habits.iter_mut().enumerate() {
                    let now = |i: usize| (words[i] >> row & 1) as i16 * UNIT;
                    *habit = from_fn(|i| habit[i].wrapping_add(now(i).wrapping_sub(habit[i]) >> 3));
                }
            }
            locked(tables).push(table);
            Ok(solved)
        };
        let solved = budget.map(weights.iter().zip(habits).collect(), solve).into_iter();
        let totals: Vec<i64>;
        (totals, self.words) = solved.collect::<Result<_>>()?;
        for (seam, prices) in prices.chunks_mut(cols).enumerate() {
            let word = |band: usize, col: usize| self.words[band / LANES][col][band % LANES];
            for (col, (price, moved)) in prices.iter_mut().enumerate() {
                let wanted =
                    f32::from(word(seam, col) >> (height - 1)) - f32::from(word(seam + 1, col) & 1);
                *moved = MOMENTUM * *moved + (1.0 - MOMENTUM) * wanted;
                *price = (*price - stride * *moved).clamp(0.0, 1.0);
            }
        }
        Ok((totals.iter().sum::<i64>() / i64::from(UNIT)) as usize)
    }

    /// The pieces of the bands of even number, and those of the others that are two rows from them.
    pub fn placement(&self, vertices: usize) -> Vec<bool> {
        let (mut occupied, height) = (vec![false; vertices], self.band.height);
        let inner = (1 << (height - 2)) - 4;
        for (own, mask) in [(1, inner), (0, u16::MAX)] {
            for (index, &top) in self.tops.iter().enumerate().skip(own).step_by(2) {
                let words =
                    self.words[index / LANES].iter().map(|words| words[index % LANES] & mask);
                self.view.fill((top, height), words, &mut occupied);
            }
        }
        occupied
    }
}

/// The `weights` less so many 256ths of what the `habits` lack of a unit. Two bands share that on a seam.
fn penalised(weights: &[Lanes], habits: &[Lanes], height: usize, penalty: i16) -> Vec<Lanes> {
    let columns = weights.chunks(height).zip(habits.chunks(height));
    let squares = columns.flat_map(|(weights, habits)| weights.iter().zip(habits).enumerate());
    let lower = |(row, (weight, habit)): (usize, (&Lanes, &Lanes))| {
        let shift = 8 + u32::from(row == 0 || row == height - 1);
        let loss =
            |i: usize| (i32::from(UNIT - habit[i]).wrapping_mul(penalty.into()) >> shift) as i16;
        from_fn(|i| weight[i].saturating_sub(loss(i)))
    };
    squares.map(lower).collect()
}
