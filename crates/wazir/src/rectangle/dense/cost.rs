//! How large the matrices are, how long the answer can be, and so what a count costs.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::digits::Digits;
use super::kernel::BAND;
use super::matrix::BLOCK_BYTES;
use super::route::{Action, Route, Trip, Wanted};
use super::rows::Stack;
use super::words::{Frontier, census};
use crate::model::Model;
use crate::sweep::{Keep, Ring, tally};
use crate::{Budget, Result};

/// The columns and rows of the tiles that bound a count.
const TILE: (usize, usize) = (12, 64);

/// With more words on a side, a program's names would outgrow 32 bits.
const MOST_WORDS: u64 = 1 << 24;

/// The memory of the programs, for each word of a side.
const PROGRAM_BYTES: f64 = 2000.0;

/// Measured seconds for an entry of one plane: to move it, for each cell that it advances, and to
/// multiply it by another.
const PER_ENTRY: f64 = 1.6e-9;
const PER_CELL: f64 = 0.07e-9;
const PER_PRODUCT: f64 = 0.7e-9;
/// For a block of one plane, to write a program's cell for one word, and for any pass.
const PER_BLOCK: f64 = 1e-6;
const PER_NAME: f64 = 3e-7;
const PER_PASS: f64 = 1e-5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
}

/// The sizes of a stack's matrices.
pub(super) struct Extent {
    /// For each kind of row and each side, the number of words of each class.
    words: Vec<[BTreeMap<u64, u64>; 2]>,
    /// One advance adds up at most this many numbers for one result.
    pub growth: u64,
    /// The most words of the two sides of a row, multiplied.
    pub entries: u64,
}

impl Extent {
    pub fn new(stack: &Stack) -> Option<Self> {
        let words = stack.kinds.iter().map(|row| Some([census(row, 0)?, census(row, 1)?]));
        let words: Vec<_> = words.collect::<Option<_>>()?;
        let (mut growth, mut entries) = (1, 1);
        for (row, classes) in stack.kinds.iter().zip(&words) {
            let totals = [0, 1].map(|side| classes[side].values().sum::<u64>());
            let inputs = |side: usize| totals[side] << row.reaching_over(1 - side).count_ones();
            growth = growth.max(inputs(0)).max(inputs(1));
            entries = entries.max(totals[0].saturating_mul(totals[1]));
        }
        (growth <= MOST_WORDS).then_some(Self { words, growth, entries })
    }

    /// The entries and blocks of one plane, where the sides are on these kinds of row.
    fn plane(&self, stack: &Stack, kinds: [usize; 2], ahead: Option<usize>) -> (f64, f64) {
        let cut = Frontier { rows: kinds.map(|kind| &stack.kinds[kind]), ahead };
        let (mut entries, mut blocks) = (0.0, 0.0);
        for (&left, &down) in &self.words[kinds[0]][0] {
            for (&right, &across) in &self.words[kinds[1]][1] {
                let layers = cut.layers(0, left, right).len() as f64;
                entries += layers * down as f64 * across as f64;
                blocks +=
                    layers * (down.div_ceil(BAND as u64) * across.div_ceil(BAND as u64)) as f64;
            }
        }
        (entries, blocks)
    }

    /// One run of the route, where the total has about `bits` bits.
    pub fn cost(&self, stack: &Stack, wanted: Wanted, digits: Digits, bits: u64) -> Cost {
        let cells = |kind: usize| f64::from(stack.kinds[kind].open.count_ones());
        let all_cells: f64 = stack.paths[0].iter().map(|&kind| cells(kind)).sum();
        let mut known = HashMap::new();
        let (mut cost, mut passed) = (Cost::default(), 0.0);
        let (mut bytes, mut kept, mut products) = (0.0, 0.0, 0.0);
        for action in Route::new(stack, wanted).actions {
            if !matches!(action, Action::Pass(_)) {
                kept = bytes;
            }
            let (Action::Pass(trip) | Action::Branch(trip)) = action else {
                passed = 0.0;
                continue;
            };
            let Trip { path, side, mut at, rows } = trip;
            at[side] += rows;
            let kinds = at.map(|row| stack.paths[path][row]);
            let ahead = (at[0] != at[1]).then_some(side);
            let advanced = rows as f64 * cells(kinds[side]) / 2.0;
            let (entries, blocks) = *known.entry((kinds, ahead)).or_insert_with(|| {
                let words = self.words[kinds[side]][side].values().sum::<u64>() as f64;
                cost.seconds += PER_NAME * advanced * words;
                self.plane(stack, kinds, ahead)
            });
            passed += advanced;
            let [terms, each] = planes(wanted, digits, passed, bits as f64 / all_cells);
            let per_plane = entries * (PER_ENTRY + PER_CELL * advanced) + blocks * PER_BLOCK;
            cost.seconds += PER_PASS + terms * each * per_plane;
            bytes = 1.03 * terms * each * blocks * BLOCK_BYTES as f64;
            cost.bytes = cost.bytes.max(kept + bytes);
            products = entries * terms * each * each;
        }
        let programs = PROGRAM_BYTES * self.growth as f64;
        Cost { seconds: cost.seconds + PER_PRODUCT * products, bytes: cost.bytes + programs }
    }
}

/// About how many terms a matrix has after so many cells, and how many digits each.
fn planes(wanted: Wanted, digits: Digits, cells: f64, bits_per_cell: f64) -> [f64; 2] {
    let bits = cells * bits_per_cell;
    let (terms, bits) = wanted.limit().map_or((1.0, bits), |limit| {
        let pieces = (0.85 * bits).min(limit as f64).max(1.0);
        // The terms have from none to about log₂ C(cells, pieces) bits.
        (pieces + 1.0, 0.7 * bits.min(pieces * libm::log2(2.7 * cells.max(1.0) / pieces)))
    });
    [terms, digits.needed(bits as u64 + 1, 1) as f64]
}

/// The number of placements is at most 2 to this power: forgetting the conflicts between tiles
/// leaves a product of small counts.
pub(super) fn answer_bits(
    model: &Model,
    places: &[(usize, usize)],
    budget: &Budget,
) -> Result<u64> {
    let tile = |v: u32| {
        let (row, col) = places[v as usize];
        (col / TILE.0, row / TILE.1)
    };
    let inner = model
        .edges
        .iter()
        .zip(0..)
        .map(|(others, v)| others.iter().copied().filter(move |&other| tile(other) == tile(v)));
    let tiled =
        Model { vertices: model.vertices.clone(), edges: inner.collect(), ..Model::default() };
    let mut order = Vec::from_iter(0..model.len() as u32);
    order.sort_by_key(|&v| places[v as usize]);
    let mut bits = 0;
    for (tile, copies) in tiled.reordered(&order, budget)?.distinct_parts(budget)? {
        let count = tally(&tile, &Ring::exact(Keep::Total), budget)?.term(0);
        bits += copies as u64 * (count - 1u32).bits();
    }
    Ok(bits)
}
