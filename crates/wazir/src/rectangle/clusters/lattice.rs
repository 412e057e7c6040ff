//! A plain board as the offsets between conflicting pieces, however large it is.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::census::{Bounds, Point, Space};
use crate::{Board, Piece};

const MOST_OFFSETS: usize = 1 << 18;
/// Clusters of such offsets keep their coordinates in an `i32`.
const LONGEST_OFFSET: i64 = 1 << 26;

#[derive(Clone, Debug)]
struct Axis {
    side: BigUint,
    /// The side, or a number beyond the reach of any cluster.
    length: i64,
    wraps: bool,
    /// Whether a cluster may reach all the way round, so that coordinates must wrap too.
    is_tight: bool,
}

impl Axis {
    fn new(side: &BigUint, wraps: bool) -> Self {
        let length = side.to_i64().map_or(1 << 62, |side| side.min(1 << 62));
        Self { side: side.clone(), length, wraps, is_tight: false }
    }

    /// The shortest form of an offset; `None` if it is longer than the board.
    fn offset(&self, by: i64) -> Option<i64> {
        match self.wraps {
            true => Some((by + self.length / 2).rem_euclid(self.length) - self.length / 2),
            false => (by.abs() < self.length).then_some(by),
        }
    }

    #[inline]
    fn step(&self, at: i32, by: i32) -> i32 {
        if self.is_tight { i64::from(at + by).rem_euclid(self.length) as i32 } else { at + by }
    }

    #[inline]
    fn extent(&self, low: i32, high: i32) -> Option<u64> {
        let extent = if self.wraps { 0 } else { i64::from(high) - i64::from(low) };
        (extent < self.length).then_some(extent as u64)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Lattice {
    axes: [Axis; 2],
    offsets: Vec<Point>,
    /// Whether each cluster is met once, from its first point, rather than once from each.
    anchored: bool,
}

impl Lattice {
    /// `None` if the board is empty, or the piece attacks too many squares of it.
    pub fn new(board: &Board, piece: &Piece, pieces: usize) -> Option<Self> {
        let (size, shape) = (board.size(), board.shape());
        if size.is_empty() {
            return None;
        }
        let mut axes =
            [Axis::new(&size.rows, shape.wraps_rows()), Axis::new(&size.cols, shape.wraps_cols())];
        let mut lattice = Self { axes: axes.clone(), offsets: Vec::new(), anchored: true };
        if pieces > 1 {
            lattice.offsets = lattice.offsets_of(&piece.two_way())?;
        }
        for axis in &mut axes {
            axis.is_tight = axis.wraps && axis.length as u64 <= 2 * pieces as u64 * lattice.reach();
            lattice.anchored &= !axis.is_tight;
        }
        Some(Self { axes, ..lattice })
    }

    /// Those at which `piece` attacks, each once. `None` if they are too many or too long.
    pub fn offsets_of(&self, piece: &Piece) -> Option<Vec<Point>> {
        let (axes, mut offsets) = (&self.axes, Vec::new());
        for m in piece.moves() {
            for step in 1..=m.steps.map_or(i64::MAX, i64::from) {
                let down = axes[0].offset(step * i64::from(m.down));
                let offset = down.zip(axes[1].offset(step * i64::from(m.right)));
                let Some((down, right)) = offset.filter(|&offset| offset != (0, 0)) else { break };
                if offsets.len() == MOST_OFFSETS || down.abs().max(right.abs()) > LONGEST_OFFSET {
                    return None;
                }
                offsets.push((down as i32, right as i32));
            }
        }
        offsets.sort_unstable();
        offsets.dedup();
        Some(offsets)
    }

    /// The most rows or columns between two pieces that conflict.
    pub fn reach(&self) -> u64 {
        let lengths = self.offsets.iter().map(|(down, right)| down.abs().max(right.abs()));
        lengths.max().unwrap_or(0) as u64
    }

    pub fn is_anchored(&self) -> bool {
        self.anchored
    }

    /// The same board, with its clusters met in another order and from each of their points.
    pub fn unanchored(&self) -> Self {
        let offsets = self.offsets.iter().rev().copied().collect();
        Self { axes: self.axes.clone(), offsets, anchored: false }
    }

    /// A cluster fits in (rows − height) (columns − width) places: the sum of its terms times these.
    pub fn coefficients(&self) -> [BigInt; 4] {
        let [rows, cols] = [0, 1].map(|axis| BigInt::from(self.axes[axis].side.clone()));
        [&rows * &cols, -cols, -rows, 1.into()]
    }
}

impl Space for Lattice {
    fn roots(&self) -> usize {
        1
    }

    fn root(&self, _: usize) -> Point {
        (0, 0)
    }

    fn weight(&self, _: Point) -> u32 {
        1
    }

    fn around(&self, root: Point, (row, col): Point, out: &mut Vec<Point>) {
        let [rows, cols] = &self.axes;
        let near = self.offsets.iter().map(|by| (rows.step(row, by.0), cols.step(col, by.1)));
        let fits = |&(row, col): &Point| {
            self.terms([(row.min(0), col.min(0)), (row.max(0), col.max(0))]).is_some()
        };
        out.extend(near.filter(|&point| !self.anchored || point > root).filter(fits));
    }

    #[inline]
    fn terms(&self, [low, high]: Bounds) -> Option<[u64; 4]> {
        let (height, width) =
            (self.axes[0].extent(low.0, high.0)?, self.axes[1].extent(low.1, high.1)?);
        Some([1, height, width, height * width])
    }
}
