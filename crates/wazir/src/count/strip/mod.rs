//! Long plain strips, by powers of the matrix that takes the sweep on by one row.
//!
//! Far from both ends every row does the same to the states. So a short strip is swept to its
//! middle, the missing rows are put in there as a matrix power, and the sweep goes on to the end.
//! Time: the cube of the states, times the logarithm of the length.

mod power;
mod recurrence;
mod transfer;

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use transfer::Transfer;

use crate::job::{Attempt, Job};
use crate::query::{Query, Symmetry, Task};
use crate::sweep::{Forecast, Keep, Model, Ring};
use crate::{Board, Budget, ErrorKind, Result};

/// The most squares of the short strip that stands for the long one.
const LARGEST_SAMPLE: u64 = 1 << 14;

/// A plain board seen along its longer side.
#[derive(Clone)]
struct Strip {
    query: Query,
    fold: Symmetry,
    is_upright: bool,
    width: u64,
    length: BigUint,
}

/// A short strip in sweep order, the vertices of its middle row, and how many such rows it lacks.
struct Sample {
    model: Model,
    row: std::ops::Range<usize>,
    missing: BigUint,
}

impl Strip {
    fn new(query: &Query, fold: Symmetry) -> Option<Self> {
        let size = query.board.size();
        if !query.board.is_plain() || query.has_targets() || fold.transposes || size.is_empty() {
            return None;
        }
        let width =
            (&size.rows).min(&size.cols).to_u64().filter(|&width| width < LARGEST_SAMPLE)?;
        let (is_upright, length) = (size.rows >= size.cols, (&size.rows).max(&size.cols).clone());
        Some(Self { query: query.clone(), fold, is_upright, width, length })
    }

    /// The most rows that an attack spans, and whether some go the whole length besides. Those
    /// must be lines, since a line is one bit of the state however long it is.
    fn reach(&self) -> Option<(u64, bool)> {
        let shape = self.query.board.shape();
        let wraps_across = if self.is_upright { shape.wraps_cols() } else { shape.wraps_rows() };
        let (mut reach, mut has_long_lines) = (1, false);
        for m in self.query.kinds().into_iter().flat_map(|piece| piece.moves()) {
            let (along, across) =
                if self.is_upright { (m.down, m.right) } else { (m.right, m.down) };
            let (along, across) =
                (u64::from(along.unsigned_abs()), u64::from(across.unsigned_abs()));
            let to_the_edge = (self.width - 1).checked_div(across).filter(|_| !wraps_across);
            match m.steps.map(u64::from).into_iter().chain(to_the_edge).min() {
                _ if along == 0 => {}
                Some(steps) => reach = reach.max(along * steps),
                None if (along, across) == (1, 0) && self.query.plain_piece().is_some() => {
                    has_long_lines = true;
                }
                None => return None,
            }
        }
        Some((reach, has_long_lines))
    }

    /// With `margin` plain rows on both sides of the middle one; `None` unless that saves rows.
    fn sample(&self, margin: u64, backwards: bool, budget: &Budget) -> Result<Option<Sample>> {
        let is_folded = if self.is_upright { self.fold.flips_rows } else { self.fold.flips_cols };
        let rows_in_one = 1 + u64::from(is_folded);
        let length = (2 * margin + 2) * rows_in_one + u64::from(self.length.bit(0));
        if length.saturating_mul(self.width) > LARGEST_SAMPLE || self.length <= length.into() {
            return Ok(None);
        }
        let (rows, cols) =
            if self.is_upright { (length, self.width) } else { (self.width, length) };
        let board = Board::new(rows, cols).with_shape(self.query.board.shape());
        let short = Query { board, ..self.query.clone() };
        let frame = short.board.rectangle()?;
        let model = self.fold.quotient(short.model(budget)?, frame, budget)?;
        let place = |&v: &u32| {
            let orbit = [model.square(v), frame.image(self.fold, model.square(v))]
                .map(|at| (at / cols as u32, at % cols as u32));
            let places =
                orbit.map(|(row, col)| if self.is_upright { (row, col) } else { (col, row) });
            let (along, across) = places.into_iter().min().unwrap_or_default();
            (u64::from(along), if backwards { !across } else { across })
        };
        let mut order: Vec<u32> = (0..model.len() as u32).collect();
        order.sort_by_cached_key(place);
        let before = |row: u64| order.partition_point(|v| place(v).0 < row);
        let (row, missing) =
            (before(margin)..before(margin + 1), (&self.length - length) / rows_in_one);
        Ok(Some(Sample { model: model.reordered(&order, budget)?, row, missing }))
    }

    /// About the terms in an entry of the last matrix, and the words in a term.
    fn entry(&self, ring: &Ring, has_long_lines: bool) -> (f64, f64) {
        let area = self.width as f64 * self.length.to_f64().unwrap_or(f64::MAX).min(1e100);
        let bits_a_piece = self.length.bits() as f64;
        let most = if has_long_lines { self.width as f64 } else { area / 2.0 };
        let most = most.min(ring.limit() as f64);
        let is_army = self.query.kinds().len() > 1;
        let bits = match ring.keep {
            Keep::Most | Keep::Fewest => bits_a_piece,
            _ if is_army => 8.0 * bits_a_piece,
            _ => (most * bits_a_piece).min(area / 2.0),
        };
        let bits = ring.modulus.as_ref().map_or(bits, |modulus| bits.min(modulus.bits() as f64));
        (if let Keep::UpTo(_) = ring.keep { most + 1.0 } else { 1.0 }, (bits / 64.0).ceil())
    }
}

pub(super) fn by_power(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    Ok(offers(query, fold, task, budget)?.into_iter().next())
}

pub(super) fn by_recurrence(
    query: &Query,
    fold: Symmetry,
    task: &Task,
    budget: &Budget,
) -> Result<Option<Job>> {
    Ok(offers(query, fold, task, budget)?.into_iter().nth(1))
}

fn offers(query: &Query, fold: Symmetry, task: &Task, budget: &Budget) -> Result<Vec<Job>> {
    let Some(strip) = Strip::new(query, fold) else { return Ok(Vec::new()) };
    let Some((reach, has_long_lines)) = strip.reach() else { return Ok(Vec::new()) };
    // A target's guards lie up to two reaches apart, and must all be clear of the ends.
    let margin = 3 * reach + 1;
    if strip.length < (4 * margin + 16).max(2 * strip.width).into() {
        return Ok(Vec::new());
    }
    let sample = match strip.sample(margin, false, budget) {
        Err(error) if error.kind() == ErrorKind::Limit => budget.check().map(|()| None),
        sample => sample,
    };
    let Some(sample) = sample? else { return Ok(Vec::new()) };
    let ring = task.ring.clone();
    let forecast = Forecast::new(&sample.model, ring.limit(), 1 << 12, budget)?;
    let shape = query.board.shape();
    let is_ring = if strip.is_upright { shape.wraps_rows() } else { shape.wraps_cols() };
    // Mirror images merge; and round a ring, each first row has a block to itself.
    let states = (forecast.peak / 4.0).max(1.0);
    let side = if is_ring { 2.0 * states.sqrt() } else { states };
    let (terms, words) = strip.entry(&ring, has_long_lines);
    let product = match power::word_modulus(&ring) {
        Some(_) => 1.5e-9,
        None => 2e-7 + terms * terms * (5e-8 + 3e-9 * libm::pow((words / side).max(1.0), 1.6)),
    };
    let length_bits = strip.length.bits() as f64;
    let squarings = if words * terms > 100.0 { 3.0 } else { length_bits };
    let seconds =
        states * side * (side * product * squarings + 1e-6) + 1e-8 * libm::pow(words, 1.6);
    let bytes = states * side * (200.0 + 16.0 * terms * words / side) + 64.0 * terms * words;
    let bytes = if forecast.width > 128 { f64::INFINITY } else { bytes };
    let both = Arc::new((strip, sample));
    let transfer = move |ring: &Ring, attempt: &Attempt| -> Result<(Transfer, BigUint)> {
        let (strip, sample) = &*both;
        let other =
            if attempt.again { strip.sample(margin + 1, true, attempt.budget)? } else { None };
        let Sample { model, row, missing } = other.as_ref().unwrap_or(sample);
        Ok((Transfer::new(model, row.clone(), ring, attempt.budget)?, missing.clone()))
    };
    let (own_transfer, own_ring) = (transfer.clone(), ring.clone());
    let mut jobs = vec![Job::whole(seconds, bytes, move |attempt| {
        let (transfer, rows) = own_transfer(&own_ring, attempt)?;
        power::evaluate(&transfer, &rows, &own_ring, attempt.budget)
    })];
    if ring.keep == Keep::Total {
        // Fermat's test only chooses the numbers to work in: the recurrence is checked either way.
        let is_prime = |m: &BigUint| m.bits() > 1 && BigUint::from(2u32).modpow(m, m) == 2u32 % m;
        let is_reduced = ring.modulus.as_ref().is_some_and(|m| m.bits() < 4096 && is_prime(m));
        let (entry, limbs) = match power::word_modulus(&ring) {
            Some(_) if is_reduced => (1.5e-9, 1.0),
            _ if is_reduced => (5e-8, words),
            _ => (5e-8 + 2e-10 * states, states / 20.0),
        };
        let guessing = states * side * (2.0 * states * entry + 1e-6)
            + states * states * 2e-8 * (10.0 + limbs * limbs);
        let halving = match ring.modulus {
            Some(_) => 6e-8 * words * states * states * length_bits,
            None => 3e-8 * states * libm::pow(words, 1.6) + 1e-6 * states * states,
        };
        let bytes = if bytes.is_finite() { 300.0 * states * side + 128.0 * words } else { bytes };
        let run = move |attempt: &Attempt| {
            let entries = if is_reduced { ring.clone() } else { Ring::exact(Keep::Total) };
            let (transfer, rows) = transfer(&entries, attempt)?;
            recurrence::evaluate(&transfer, &rows, &ring, is_reduced, attempt.budget)?
                .ok_or_else(|| crate::Error::limit("no recurrence was found"))
        };
        jobs.push(Job::whole(guessing + halving, bytes, run));
    }
    Ok(jobs)
}
