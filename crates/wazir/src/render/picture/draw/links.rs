//! Lines from square to square, along a move and across joined edges.

use num_integer::Integer;

use super::Canvas;
use super::marks::line;
use crate::Piece;
use crate::render::picture::diagram::Link;
use crate::render::picture::scene::{Outline, SQUARE, Segment};

/// A way that crosses more edges than this is drawn as the short way between its ends.
const MOST_CROSSINGS: i64 = 4;

impl Canvas<'_> {
    /// The shortest way by which `piece` gets from one square to the other.
    pub(super) fn link(&self, piece: &Piece, from: usize, to: usize) -> Option<Link> {
        let ways = piece.moves().iter().filter_map(|&m| {
            let steps = 1 + self.diagram.grid.ray(from, m).position(|square| square == to)?;
            Some(Link { from, to, step: (m.down, m.right), steps })
        });
        ways.min_by_key(|way| {
            way.steps as u64 * u64::from(way.step.0.abs().max(way.step.1.abs()).unsigned_abs())
        })
    }

    pub(super) fn strokes(&self, link: &Link) -> Vec<Outline> {
        let (from, to, board) = (self.centre(link.from), self.centre(link.to), self.scene.board);
        if !self.diagram.board.is_rectangular() || self.panels.is_hexagonal {
            return vec![line(from, to)];
        }
        let whole = |step: i32| i64::from(step) * link.steps as i64 * i64::from(SQUARE);
        let (x, y) = (whole(link.step.1), whole(link.step.0));
        let direct = (to.0 - from.0, to.1 - from.1);
        let is_direct = (x, y) == (direct.0.into(), direct.1.into());
        if is_direct && link.step.0.gcd(&link.step.1) > 1 {
            // It would pass through the middle of squares that it leaps, so it bows out.
            let bow = |along: i32| along * 55 / direct.0.abs().max(direct.1.abs());
            let control = |quarters: i32| {
                (
                    from.0 + direct.0 * quarters / 4 + bow(direct.1),
                    from.1 + direct.1 * quarters / 4 - bow(direct.0),
                )
            };
            let steps = vec![Segment::Curve([control(1), control(3), to])];
            return vec![Outline::Path { start: from, steps, closed: false }];
        }
        if is_direct || x.abs() / i64::from(board.0) + y.abs() / i64::from(board.1) > MOST_CROSSINGS
        {
            return vec![line(from, to)];
        }

        // Cut the straight way where it crosses an edge, and bring each stretch back to the board.
        let [start, way, sides] =
            [from, (x as i32, y as i32), board].map(|(x, y)| [f64::from(x), f64::from(y)]);
        let mut cuts = vec![0.0, 1.0];
        for axis in 0..2 {
            let edges = (-MOST_CROSSINGS - 1..=MOST_CROSSINGS + 1).map(|k| k as f64 * sides[axis]);
            let shares = edges.map(|edge| (edge - start[axis]) / way[axis]);
            cuts.extend(shares.filter(|share| (0.0..1.0).contains(share)));
        }
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        let stretch = |ends: &[f64]| {
            let at = |share: f64, axis: usize| {
                let middle = start[axis] + way[axis] * (ends[0] + ends[1]) / 2.0;
                let turns = (middle / sides[axis]).floor();
                (start[axis] + way[axis] * share - turns * sides[axis]).round() as i32
            };
            line((at(ends[0], 0), at(ends[0], 1)), (at(ends[1], 0), at(ends[1], 1)))
        };
        cuts.windows(2).map(stretch).collect()
    }
}
