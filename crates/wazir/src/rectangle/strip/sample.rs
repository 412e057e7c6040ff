//! A short strip that stands for all longer ones, because its middle rows could be repeated at will.

use std::ops::Range;

use num_integer::Integer;

use crate::geometry::{Symmetry, Tiling};
use crate::model::Model;
use crate::query::Query;
use crate::{Board, Budget, Error, Result};

/// The most squares in a sample.
const LARGEST: u64 = 1 << 14;

/// The plain boards of one width. Here a row is what lies across them, whichever way they stand.
#[derive(Clone)]
pub(crate) struct Strip {
    pub(super) query: Query,
    fold: Symmetry,
    is_upright: bool,
    pub(super) width: u64,
    /// The most rows between two squares that one attack joins, but for the long lines.
    pub(super) reach: u64,
    /// The rows after which the long lines, those that go the whole length, are as before; or 0.
    period: u64,
    /// The most pieces that the long lines can hold.
    pub(super) capacity: Option<u64>,
    /// Whether to sweep in another order, from a longer sample.
    is_second: bool,
}

/// A model in sweep order, and the vertices of its middle.
pub(super) struct Sample {
    pub model: Model,
    pub row: Range<usize>,
}

impl Strip {
    /// For the placements that `fold` fixes. The query's board gives only its joined edges.
    pub fn new(query: &Query, fold: Symmetry, is_upright: bool, width: u64) -> Result<Self> {
        let shape = query.board.shape();
        let wraps_across = if is_upright { shape.wraps_cols() } else { shape.wraps_rows() };
        let (mut reach, mut period, mut capacity) = (1, 0, None);
        let too_wide =
            || Error::limit("the strip is too wide, or the moves too long, for a transfer matrix");
        if !(1..LARGEST).contains(&width) {
            return Err(too_wide());
        }
        for m in query.kinds().into_iter().flat_map(|piece| piece.moves()) {
            let [along, across] = if is_upright { [m.down, m.right] } else { [m.right, m.down] }
                .map(|by| u64::from(by.unsigned_abs()));
            let to_the_edge = (width - 1).checked_div(across).filter(|_| !wraps_across);
            match m.steps.map(u64::from).into_iter().chain(to_the_edge).min() {
                _ if along == 0 => {}
                Some(steps) => reach = reach.max(along * steps),
                // A line is one bit of the state, however long it is.
                None if query.plain_piece().is_some() => {
                    period = period.max(1).lcm(&(along * width / across.gcd(&width))).min(LARGEST);
                    capacity = Some(capacity.unwrap_or(u64::MAX).min(along * width));
                }
                None => {
                    return Err(Error::limit(
                        "a ride along the whole strip fits a transfer matrix only for one kind of \
                         piece, and without guarding",
                    ));
                }
            }
        }
        let query = query.clone();
        let strip =
            Self { query, fold, is_upright, width, reach, period, capacity, is_second: false };
        if strip.shortest() + strip.step() > LARGEST / width { Err(too_wide()) } else { Ok(strip) }
    }

    /// The same strip, to be counted a second time.
    pub(super) fn second(&self) -> Self {
        Self { is_second: true, ..self.clone() }
    }

    pub(super) fn is_ring(&self) -> bool {
        let shape = self.query.board.shape();
        if self.is_upright { shape.wraps_rows() } else { shape.wraps_cols() }
    }

    /// A fold that turns the strip end for end makes two rows one.
    fn rows_in_one(&self) -> u64 {
        1 + u64::from(if self.is_upright { self.fold.flips_rows } else { self.fold.flips_cols })
    }

    /// The rows on each side of the middle. What is undecided in the middle must be clear of what
    /// the ends change or join, and come after it in the model's lists.
    fn margin(&self) -> u64 {
        // The guards of a target lie on both sides of it.
        let span =
            self.reach * (1 + u64::from(self.query.maximal || self.query.domination.is_some()));
        let ends = u64::from(self.is_ring() || self.rows_in_one() == 2);
        span * (1 + ends) + self.period + 1 + u64::from(self.is_second)
    }

    /// The rows that one repeat of the middle adds.
    pub fn step(&self) -> u64 {
        self.period.max(1) * self.rows_in_one()
    }

    /// The least length of a sample.
    pub fn shortest(&self) -> u64 {
        2 * self.margin() * self.rows_in_one() + self.step()
    }

    pub fn board(&self, length: u64) -> Board {
        let (rows, cols) =
            if self.is_upright { (length, self.width) } else { (self.width, length) };
        Board::new(rows, cols).with_shape(self.query.board.shape())
    }

    pub(super) fn sample(&self, length: u64, budget: &Budget) -> Result<Sample> {
        let short = self.query.on(self.board(length));
        let sides = short.board.rectangle()?;
        let model = self.fold.quotient(short.model(budget)?, sides, budget)?;
        let place = |&v: &u32| {
            let [own, image] =
                [model.square(v), sides.image(self.fold, model.square(v))].map(|square| {
                    let (row, col) = sides.point(square as usize);
                    if self.is_upright { (row, col) } else { (col, row) }
                });
            let (along, across) = own.min(image);
            (along as u64, if self.is_second { !across } else { across })
        };
        let mut order: Vec<u32> = (0..model.len() as u32).collect();
        order.sort_by_cached_key(place);
        let before = |row: u64| order.partition_point(|v| place(v).0 < row);
        let row = before(self.margin())..before(self.margin() + self.period.max(1));
        Ok(Sample { model: model.reordered(&order, budget)?, row })
    }
}
