//! Listing the placements on one half of the board that use a given set of columns.
//!
//! The columns are dealt in every way to a near strip and a far one. A far placement finds the near
//! ones that it fits, 64 at a time, with one look-up for each of its pieces.

use multiversion::multiversion;

use super::layout::Layout;
use super::strips::{self, Cache, Placed, Room};
use super::subsets::ascending;
use crate::job::ones;
use crate::{Budget, Result};

pub struct Half<'a> {
    layout: &'a Layout,
    near_rows: &'a [usize],
    far_rows: &'a [usize],
    near: Cache<u64>,
    far: Cache<Placed>,
    /// Which of the half's columns, counted from the left, go to the far strip.
    deals: Vec<u32>,
}

/// Claims, in a buffer that is only ever lengthened.
#[derive(Default)]
pub struct Batch {
    buffer: Vec<u64>,
    length: usize,
}

impl Batch {
    pub fn claims(&self) -> &[u64] {
        &self.buffer[..self.length]
    }
}

/// The near and the far rows of a half of two or more. Five near rows about fill a page.
pub fn strips_of(rows: &[usize]) -> (&[usize], &[usize]) {
    let far = (rows.len() / 2).min(rows.len().saturating_sub(5).max(1));
    rows.split_at(rows.len() - far)
}

impl<'a> Half<'a> {
    /// Keeps strips while `room` lasts.
    pub fn new(layout: &'a Layout, rows: &'a [usize], room: &Room) -> Self {
        let (near_rows, far_rows) = strips_of(rows);
        let far = far_rows.len();
        Self {
            layout,
            near_rows,
            far_rows,
            near: Cache::new(layout.columns, near_rows.len(), room),
            far: Cache::new(layout.columns, far, room),
            deals: ascending(rows.len(), far, 0).collect(),
        }
    }

    /// Gives the placements on `columns` to `visit`, in batches of about `limit` at most.
    pub fn each_batch(
        &self,
        columns: u32,
        limit: usize,
        batch: &mut Batch,
        budget: &Budget,
        mut visit: impl FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let mut dealt = [[0; 256]; 2];
        for (place, column) in ones(columns).enumerate() {
            let (without, with) = dealt[place / 8].split_at_mut(1 << (place % 8));
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *without | 1 << column);
        }
        batch.length = 0;
        let mut unchecked = 0;
        for &deal in &self.deals {
            let far_columns = dealt[0][deal as usize & 255] | dealt[1][deal as usize >> 8];
            let near_columns = columns ^ far_columns;
            let Self { layout, near_rows, far_rows, .. } = *self;
            let far = self.far.get(far_columns, || strips::list(layout, far_rows, far_columns));
            let near = self
                .near
                .get(near_columns, || strips::pages(layout, near_rows, near_columns, far_rows));
            join(&far, &near, far_rows.len(), layout.columns, batch);
            if batch.length >= limit {
                visit(batch.claims())?;
                batch.length = 0;
            }
            unchecked += (far.len() as u64 + 64) * (near.len() as u64 + 64);
            if unchecked > 1 << 24 {
                unchecked = 0;
                budget.check()?;
            }
        }
        if batch.length > 0 { visit(batch.claims()) } else { Ok(()) }
    }
}

/// Adds each far placement with each near one that it fits. The usual depths are unrolled.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))]
pub fn join(far: &[Placed], near: &[u64], depth: usize, columns: usize, batch: &mut Batch) {
    match depth {
        3 => join_portably(far, near, 3, columns, batch),
        4 => join_portably(far, near, 4, columns, batch),
        5 => join_portably(far, near, 5, columns, batch),
        _ => join_portably(far, near, depth, columns, batch),
    }
}

#[inline(always)]
pub fn join_portably(
    far: &[Placed],
    mut near: &[u64],
    depth: usize,
    columns: usize,
    batch: &mut Batch,
) {
    let squares = depth * columns;
    // Reading a word of each cache line lets all the misses overlap.
    std::hint::black_box(near.iter().step_by(8).fold(0, |all, word| all | word));
    std::hint::black_box(far.iter().step_by(4).fold(0, |all, placed| all | placed.claim));
    while let Some(claims) = near.get(squares..).and_then(<[u64]>::first_chunk::<65>) {
        let (unattacked, mut length) = (&near[..squares], batch.length);
        let most = length + 64 * far.len() + 4;
        if batch.buffer.len() < most {
            batch.buffer.resize(most, 0);
        }
        let buffer = &mut batch.buffer[..];
        for placed in far {
            let squares = placed.squares[..depth].iter();
            let mut fitting =
                squares.fold(u64::MAX, |all, &square| all & unattacked[square as usize]);
            let mut end = length;
            length += fitting.count_ones() as usize;
            // Four are written whatever their number, since a branch for each is hard to predict.
            loop {
                for claim in &mut buffer[end..][..4] {
                    *claim = placed.claim | claims[fitting.trailing_zeros() as usize];
                    fitting &= fitting.wrapping_sub(1);
                }
                if fitting == 0 {
                    break;
                }
                end += 4;
            }
        }
        batch.length = length;
        near = &near[squares + 64..];
    }
}
