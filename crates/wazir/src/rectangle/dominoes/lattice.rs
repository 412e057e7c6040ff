//! A leaper's graph, whose edges are computed and never stored.

use crate::Move;
use crate::geometry::Grid;
use crate::optimise::matching::Network;

/// A number for each leap. It is an array where it can be, so that loops over neighbours unroll.
pub(super) trait Offsets: TryFrom<Vec<u32>> + AsRef<[u32]> + Sync {}

impl<T: TryFrom<Vec<u32>> + AsRef<[u32]> + Sync> Offsets for T {}

pub(super) struct Lattice<'a, O> {
    grid: &'a Grid<'a>,
    leaps: &'a [Move],
    /// Each leap as a difference of indices, modulo 2³².
    offsets: O,
    /// ⌈2⁶⁴/cols⌉. Modulo 2⁶⁴, an index times this is its column times this, plus less than this.
    per_column: u64,
    /// The first and the number of the indices, and of those products, that are far enough from
    /// the edges for every leap.
    inner_indices: (u32, u32),
    inner_columns: (u64, u64),
}

impl<'a, O: Offsets> Lattice<'a, O> {
    /// `O` must have room for exactly these `leaps`.
    pub fn new(grid: &'a Grid<'a>, leaps: &'a [Move]) -> Self {
        let offset = |m: &Move| (i64::from(m.down) * grid.cols as i64 + i64::from(m.right)) as u32;
        let offsets = O::try_from(leaps.iter().map(offset).collect()).ok();
        let inner = |along: fn(&Move) -> i32, side: usize| {
            let margin = leaps.iter().map(|m| along(m).unsigned_abs()).max().unwrap_or(0);
            let margin = u64::from(margin).min(side as u64);
            (margin, (side as u64).saturating_sub(2 * margin))
        };
        let (top, height) = inner(|m| m.down, grid.rows);
        let (left, width) = inner(|m| m.right, grid.cols);
        let cols = grid.cols.max(1) as u64;
        let per_column = (u64::MAX / cols).saturating_add(1);
        Self {
            grid,
            leaps,
            offsets: offsets.expect("there is an offset for each leap"),
            per_column,
            inner_indices: ((top * cols) as u32, (height * cols) as u32),
            inner_columns: (left.wrapping_mul(per_column), width.saturating_mul(per_column)),
        }
    }

    #[inline(always)]
    fn is_inner(&self, v: u32) -> bool {
        let column = u64::from(v).wrapping_mul(self.per_column);
        (v.wrapping_sub(self.inner_indices.0) < self.inner_indices.1)
            & (column.wrapping_sub(self.inner_columns.0) < self.inner_columns.1)
    }
}

impl<O: Offsets> Network for Lattice<'_, O> {
    #[inline(always)]
    fn around(&self, v: u32, mut visit: impl FnMut(u32)) {
        if self.is_inner(v) {
            for &offset in self.offsets.as_ref() {
                visit(v.wrapping_add(offset));
            }
            return;
        }
        let cols = self.grid.cols as u32;
        let at = ((v / cols) as usize, (v % cols) as usize);
        for &leap in self.leaps {
            match self.grid.step(at, leap) {
                Some(to) if to != at => visit(to.0 as u32 * cols + to.1 as u32),
                _ => {}
            }
        }
    }

    #[inline(always)]
    fn most_around(&self, _: u32) -> usize {
        self.offsets.as_ref().len()
    }

    fn span(&self) -> Option<usize> {
        let (cols, shape) = (self.grid.cols, self.grid.shape);
        let across =
            |m: &Move| if shape.wraps_cols() { cols } else { m.right.unsigned_abs() as usize };
        let span = |m: &Move| m.down.unsigned_abs() as usize * cols + across(m);
        self.leaps.iter().map(span).max().filter(|_| !shape.wraps_rows())
    }
}
