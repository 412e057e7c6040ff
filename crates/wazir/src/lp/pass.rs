//! One pass of coordinate ascent over the columns, laid out for speed.

use std::array::from_fn;

use multiversion::multiversion;

use crate::model::Lists;

/// A row's penalty, and the dual that it would charge at the present point.
pub(super) type Charge<const L: usize> = [[f32; L]; 2];

/// Columns are sorted within blocks that stay in cache.
const BLOCK: usize = 1024;

/// The columns in the order of a pass. Those with equally many rows stand together, so that the
/// loops have known lengths, and neighbours are scattered, so that none waits for the last one.
pub(super) struct Pass<const L: usize> {
    /// Each column, and the step that can't overshoot.
    turns: Vec<(u32, [f32; L])>,
    /// The rows of each in turn.
    entries: Vec<u32>,
    /// A number of rows, and how many columns in a row have it.
    runs: Vec<(usize, usize)>,
}

impl<const L: usize> Pass<L> {
    /// `sign` is that of the penalties.
    pub fn new(columns: &Lists, presence: &[[f32; L]], penalties: &[[f32; L]], sign: f32) -> Self {
        let height = |&column: &u32| columns[column as usize].len();
        let mut order: Vec<u32> = (0..columns.len() as u32).collect();
        for block in order.chunks_mut(BLOCK) {
            block.sort_by_cached_key(|column| (height(column) as u32) << 3 | (column % 7));
        }
        let (mut turns, mut entries) =
            (Vec::with_capacity(order.len()), Vec::with_capacity(columns.total()));
        for &column in &order {
            let (rows, present) = (&columns[column as usize], presence[column as usize]);
            let stiffness = gathered(rows, penalties).map(|sum| (sign * sum).max(1e-3));
            turns.push((column, from_fn(|i| sign * present[i] / stiffness[i])));
            entries.extend_from_slice(rows);
        }
        let runs =
            order.chunk_by(|a, b| height(a) == height(b)).map(|run| (height(&run[0]), run.len()));
        Self { turns, entries, runs: runs.collect() }
    }
}

/// If it is `MIXED`, a row with a negative penalty pays its columns, and does not charge them.
/// Wider registers do the same operations, so every processor gets the same numbers.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn run<const L: usize, const MIXED: bool, W: Fn(u32, f32) -> f32>(
    pass: &Pass<L>,
    values: &mut [[f32; L]],
    charges: &mut [Charge<L>],
    weight: &W,
) {
    let (mut turns, mut entries) = (&pass.turns[..], &pass.entries[..]);
    for &(height, count) in &pass.runs {
        let (these, rows);
        (these, turns) = turns.split_at(count);
        (rows, entries) = entries.split_at(height * count);
        // Each arm is the same call, compiled with a constant height.
        match height {
            2 => ascend::<L, MIXED>(2, these, rows, values, charges, weight),
            3 => ascend::<L, MIXED>(3, these, rows, values, charges, weight),
            4 => ascend::<L, MIXED>(4, these, rows, values, charges, weight),
            5 => ascend::<L, MIXED>(5, these, rows, values, charges, weight),
            6 => ascend::<L, MIXED>(6, these, rows, values, charges, weight),
            7 => ascend::<L, MIXED>(7, these, rows, values, charges, weight),
            8 => ascend::<L, MIXED>(8, these, rows, values, charges, weight),
            _ => ascend::<L, MIXED>(height, these, rows, values, charges, weight),
        }
    }
}

#[inline(always)]
fn ascend<const L: usize, const MIXED: bool>(
    height: usize,
    turns: &[(u32, [f32; L])],
    mut entries: &[u32],
    values: &mut [[f32; L]],
    charges: &mut [Charge<L>],
    weight: &impl Fn(u32, f32) -> f32,
) {
    for &(column, step) in turns {
        let rows;
        (rows, entries) = entries.split_at(height);
        let value = &mut values[column as usize];
        let cost = rows.iter().fold([-0.0; L], |cost, &row| {
            let [penalty, charge] = charges[row as usize];
            let signed = |i: usize| {
                if MIXED { positive(charge[i]).copysign(penalty[i]) } else { positive(charge[i]) }
            };
            from_fn(|i| cost[i] + signed(i))
        });
        let moved = from_fn(|i| {
            let moved = positive(value[i] + step[i] * (weight(column, value[i]) - cost[i]));
            if moved < 1.0 { moved } else { 1.0 }
        });
        let old = std::mem::replace(value, moved);
        // Skipping a short column would save less than a mispredicted branch costs.
        if height > 8 && (0..L).fold(true, |is_same, i| is_same & (moved[i] == old[i])) {
            continue;
        }
        for &row in rows {
            let [penalty, charge] = &mut charges[row as usize];
            *charge = from_fn(|i| charge[i] + penalty[i] * (moved[i] - old[i]));
        }
    }
}

/// The sum of the `numbers` at these `indices`, in each lane.
#[inline(always)]
pub(super) fn gathered<const L: usize>(indices: &[u32], numbers: &[[f32; L]]) -> [f32; L] {
    indices.iter().fold([0.0; L], |sum, &index| {
        let number = numbers[index as usize];
        from_fn(|i| sum[i] + number[i])
    })
}

/// One instruction, where `f32::max` takes several to treat NaN.
#[inline(always)]
pub(super) fn positive(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}
