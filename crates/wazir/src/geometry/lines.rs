//! A piece's conflicts on one board, sorted into lines and single steps.

use super::{GridOf, Point, Tiling};
use crate::model::NONE;
use crate::{Move, Piece};

/// Squares between two questions whether to stop.
const POLL_EVERY: usize = 1 << 16;

/// The moves of a piece as they act on one board.
pub(crate) struct Reach {
    /// One of each two opposite rides that no cap cuts short. Their lines are cliques.
    pub lines: Vec<Move>,
    /// The other moves, in both directions.
    pub steps: Vec<Move>,
}

impl Reach {
    /// As many lines as there can be, and no move that can't be made.
    pub fn new(grid: &GridOf<impl Tiling>, piece: &Piece) -> Self {
        let mut reach = Self { lines: Vec::new(), steps: Vec::new() };
        for &m in piece.two_way().moves() {
            let room = grid.room(m);
            match m.steps.map_or(room, u64::from).min(room) {
                0 => {}
                1 => reach.steps.push(Move { steps: Some(1), ..m }),
                steps if steps < room || !grid.has_lines(m) => reach.steps.push(m),
                _ if (m.down, m.right) > (0, 0) => reach.lines.push(Move { steps: None, ..m }),
                _ => {}
            }
        }
        reach
    }

    /// No lines, so that every conflict is an edge.
    pub fn pairs(piece: &Piece) -> Self {
        Self { lines: Vec::new(), steps: piece.two_way().moves().to_vec() }
    }

    /// A line for each ride without a cap, whatever the size of the board.
    pub fn rides(piece: &Piece) -> Self {
        let (mut lines, steps): (Vec<Move>, _) =
            piece.two_way().moves().iter().partition(|m| m.steps.is_none());
        lines.retain(|m| (m.down, m.right) > (0, 0));
        Self { lines, steps }
    }

    pub fn only_leaps(&self) -> bool {
        self.lines.is_empty() && self.steps.iter().all(|m| m.is_leap())
    }
}

/// The stretches, from wall to wall, along one direction of a rider.
pub(crate) struct Lines {
    pub along: Move,
    /// For each open square, its line.
    pub line_of: Vec<u32>,
    /// For each line its first open square, and its length from there to its last open one.
    pub spans: Vec<(u32, u32)>,
}

impl Lines {
    pub fn new(grid: &GridOf<impl Tiling>, along: Move, open: &[bool]) -> Self {
        Self::until(grid, along, open, || false)
    }

    /// As [`Self::new`], but left unfinished once `is_stopped` says so.
    pub fn until(
        grid: &GridOf<impl Tiling>,
        along: Move,
        open: &[bool],
        is_stopped: impl Fn() -> bool,
    ) -> Self {
        let mut lines = Self { along, line_of: vec![NONE; grid.area()], spans: Vec::new() };
        match grid.stride(along) {
            Some(stride) => lines.sweep(grid, stride, open, is_stopped),
            None => lines.walk(grid, open, is_stopped),
        }
        lines
    }

    /// One pass in reading order, in which each square takes its line from the square before it.
    fn sweep(
        &mut self,
        grid: &GridOf<impl Tiling>,
        stride: u32,
        open: &[bool],
        is_stopped: impl Fn() -> bool,
    ) {
        let Self { along, line_of, spans } = self;
        let mut point = Point::default();
        for square in 0..grid.area() {
            if square % POLL_EVERY == POLL_EVERY - 1 && is_stopped() {
                return;
            }
            point = if square == 0 { grid.point(0) } else { grid.next(point) };
            let before = grid.step(point, along.reversed());
            let mut line = before.map_or(NONE, |before| line_of[grid.cell(before)]);
            if open[square] {
                if line == NONE {
                    line = spans.len() as u32;
                    spans.push((square as u32, 0));
                }
                // Until the end of the pass, a span holds its last square.
                spans[line as usize].1 = square as u32;
            }
            line_of[square] = if grid.cells[square].stops_riders() { NONE } else { line };
        }
        line_of
            .iter_mut()
            .zip(open)
            .for_each(|(line, &open)| *line = if open { *line } else { NONE });
        spans.iter_mut().for_each(|(first, last)| *last = (*last - *first) / stride + 1);
    }

    /// Follows each line from end to end, across joined edges.
    fn walk(&mut self, grid: &GridOf<impl Tiling>, open: &[bool], is_stopped: impl Fn() -> bool) {
        let (along, mut walked) = (self.along, 0);
        for seed in (0..grid.area()).filter(|&seed| open[seed]) {
            if self.line_of[seed] != NONE {
                continue;
            }
            // On a closed loop this goes all the way round, which is as good a start as any.
            let first =
                grid.ray(seed, along.reversed()).filter(|&s| open[s]).last().unwrap_or(seed);
            let (line, mut length) = (self.spans.len() as u32, 1);
            self.line_of[first] = line;
            for (reached, square) in (2..).zip(grid.ray(first, along)).filter(|&(_, s)| open[s]) {
                (self.line_of[square], length) = (line, reached);
            }
            self.spans.push((first as u32, length));
            walked += length as usize;
            if walked >= POLL_EVERY {
                if is_stopped() {
                    return;
                }
                walked = 0;
            }
        }
    }

    /// The open squares of a line, in order.
    pub fn squares(&self, line: usize, grid: &GridOf<impl Tiling>, open: &[bool]) -> Vec<u32> {
        let (first, length) = self.spans[line];
        let all = std::iter::once(first as usize).chain(grid.ray(first as usize, self.along));
        all.take(length as usize).filter(|&s| open[s]).map(|s| s as u32).collect()
    }
}
