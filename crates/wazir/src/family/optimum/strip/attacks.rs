//! Who attacks whom on a strip. Its fixed side is called the rows here, whichever it is.

use crate::family::Base;
use crate::family::optimum::Claim;
use crate::{Budget, Error, Move, Problem, Question, Result, Size, Square};

/// The most rows of a strip, and the most columns that a move with an end may span on it.
const LARGEST_SPAN: u64 = 1000;

/// A row and a column of the strip, from 0.
pub(super) type Place = (u32, u32);

pub(super) struct Strip {
    pub claim: Claim,
    pub width: u32,
    /// Whether the rows of the boards are what grows.
    pub is_upright: bool,
    /// Whether its two ends are joined.
    pub is_ring: bool,
    /// The rides that go on as far as the strip does, with `right` along the strip.
    pub endless: Vec<Move>,
    /// The most columns that any other move spans.
    pub reach: u32,
    /// For each row, the squares that those other moves attack: a row, and so many columns on.
    pub attacks: Vec<Vec<(u32, i32)>>,
}

impl Strip {
    /// `None` where both sides grow.
    pub fn new(claim: &Claim, budget: &Budget) -> Result<Option<Self>> {
        let joins = (claim.shape.wraps_rows(), claim.shape.wraps_cols());
        let (width, is_upright, (is_tube, is_ring)) = match claim.base {
            Base::Rows(width) => (width, false, joins),
            Base::Cols(width) => (width, true, (joins.1, joins.0)),
            Base::Square | Base::Rectangle => return Ok(None),
        };
        let (mut endless, mut bounded, mut reach) = (Vec::new(), Vec::new(), 0);
        for &m in claim.piece.moves().iter().filter(|_| width > 0) {
            let m = if is_upright { Move { down: m.right, right: m.down, ..m } } else { m };
            let to_edge =
                (width - 1).checked_div(m.down.unsigned_abs().into()).filter(|_| !is_tube);
            let steps = match m.steps.map(u64::from).into_iter().chain(to_edge).min() {
                steps if m.right == 0 => steps.unwrap_or(width).min(width),
                Some(steps) => steps,
                None => {
                    endless.push(m);
                    continue;
                }
            };
            reach = reach.max(steps * u64::from(m.right.unsigned_abs()));
            bounded.push((m, steps as i32));
        }
        if width.max(reach) > LARGEST_SPAN {
            return Err(Error::limit(format!(
                "a strip's width, and the length of a move along it, may be {LARGEST_SPAN} at most"
            )));
        }
        let from_each_row: u64 = bounded.iter().map(|&(_, steps)| steps as u64).sum();
        budget.require(8 * width * from_each_row, || "the attacks on this strip".into())?;

        let rows = width as i64;
        let from_row = |row: i64| {
            let rays =
                bounded.iter().flat_map(|&(m, steps)| (1..=steps).map(move |step| (m, step)));
            let landings =
                rays.map(|(m, step)| (row + i64::from(m.down) * i64::from(step), m.right * step));
            let landings = landings.filter(|(to, _)| is_tube || (0..rows).contains(to));
            let mut attacks =
                Vec::from_iter(landings.map(|(to, cols)| (to.rem_euclid(rows) as u32, cols)));
            attacks.retain(|&attack| attack != (row as u32, 0));
            attacks.sort_unstable();
            attacks.dedup();
            attacks
        };
        let (claim, attacks) = (claim.clone(), (0..rows).map(from_row).collect());
        let (width, reach) = (width as u32, reach as u32);
        Ok(Some(Self { claim, width, is_upright, is_ring, endless, reach, attacks }))
    }

    /// The same claim on another width.
    pub fn with_width(&self, width: u32, budget: &Budget) -> Result<Option<Self>> {
        let base =
            if self.is_upright { Base::Cols(width.into()) } else { Base::Rows(width.into()) };
        Self::new(&Claim { base, ..self.claim.clone() }, budget)
    }

    pub fn rules(&self) -> Rules {
        match &self.claim.question {
            Question::Max => Rules { conflicts: true, guards: false, own_square: false },
            Question::Dominate(variant) => {
                Rules { conflicts: variant.independent, guards: true, own_square: !variant.total }
            }
        }
    }

    pub fn problem(&self, length: u32) -> Problem {
        let (rows, cols) = self.turned((self.width, length));
        self.claim.family().problem(Size::new(rows.into(), cols.into()))
    }

    /// In reading order.
    pub fn squares(&self, places: impl IntoIterator<Item = Place>) -> Vec<Square> {
        let turned = places.into_iter().map(|place| self.turned(place));
        let mut squares = Vec::from_iter(turned.map(|(row, col)| Square::new(row + 1, col + 1)));
        squares.sort();
        squares
    }

    pub fn places(&self, squares: &[Square]) -> Vec<Place> {
        squares.iter().map(|square| self.turned((square.row - 1, square.col - 1))).collect()
    }

    fn turned(&self, (first, second): (u32, u32)) -> (u32, u32) {
        if self.is_upright { (second, first) } else { (first, second) }
    }
}

/// What the question asks of a placement.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// No two pieces may conflict.
    pub conflicts: bool,
    /// Every square needs a guard.
    pub guards: bool,
    /// A piece guards the square that it stands on.
    pub own_square: bool,
}
