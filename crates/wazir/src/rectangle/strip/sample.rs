//! A short strip that stands for all longer ones, because its middle rows could be repeated at will.

use std::ops::Range;

use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::geometry::{Symmetry, Tiling};
use crate::model::{Embedding, Model};
use crate::query::Query;
use crate::{Board, Budget, Error, Result, Size};

/// The most squares in a sample.
const LARGEST: u64 = 1 << 14;

/// The plain boards of one width. Here a row is what lies across them, whichever way they stand.
#[derive(Clone)]
pub(crate) struct Strip {
    pub(super) query: Query,
    fold: Symmetry,
    pub(super) is_upright: bool,
    /// The side of the family that is fixed.
    side: u64,
    /// The cells in a row, of which a box has more than that.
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
    /// For the placements that `fold` fixes. The query's board gives only its form.
    pub fn new(query: &Query, fold: Symmetry, is_upright: bool, side: u64) -> Result<Self> {
        let (shape, lattice) = (query.board.shape(), query.board.lattice());
        let mut sides =
            Vec::from_iter(query.board.sides().iter().map(|s| s.to_u64().unwrap_or(LARGEST)));
        sides.splice(sides.len().saturating_sub(2).., [side]);
        let width = sides.iter().fold(1u64, |width, &side| width.saturating_mul(side));
        let wraps_across = if is_upright { shape.wraps_cols() } else { shape.wraps_rows() };
        let (mut reach, mut period, mut capacity) = (1, 0, None);
        let too_wide =
            || Error::limit("the strip is too wide, or the moves too long, for a transfer matrix");
        if !(1..LARGEST).contains(&width) {
            return Err(too_wide());
        }
        for m in query.kinds().into_iter().flat_map(|piece| piece.moves()) {
            let lengths = lattice.components(*m).into_iter().map(|by| u64::from(by.unsigned_abs()));
            let mut lengths = Vec::from_iter(lengths);
            let along = lengths.remove(lengths.len() - 1 - usize::from(is_upright));
            let to_each_edge =
                lengths.iter().zip(&sides).filter_map(|(&by, side)| (side - 1).checked_div(by));
            let to_the_edge = to_each_edge.min().filter(|_| !wraps_across);
            let across = lengths.into_iter().max().unwrap_or(0);
            // Across a join that is no rectangle's, a slanting ride makes no line of known period.
            let is_line = across == 0 || query.board.is_rectangular();
            match m.steps.map(u64::from).into_iter().chain(to_the_edge).min() {
                _ if along == 0 => {}
                Some(steps) => reach = reach.max(along * steps),
                // A line is one bit of the state, however long it is.
                None if query.plain_piece().is_some() && is_line => {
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
        let strip = Self {
            query,
            fold,
            is_upright,
            side,
            width,
            reach,
            period,
            capacity,
            is_second: false,
        };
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

    /// Whether each row meets its mirror image across the sides.
    fn is_doubled(&self) -> bool {
        self.is_upright && self.query.board.shape().is_twisted()
    }

    /// That makes two rows one, and so does a fold that turns the strip end for end.
    fn rows_in_one(&self) -> u64 {
        let is_folded = if self.is_upright { self.fold.flips_rows } else { self.fold.flips_cols };
        1 + u64::from(is_folded || self.is_doubled())
    }

    /// The rows on each side of the middle. What is undecided in the middle must be clear of what
    /// the ends change or join, and come after it in the model's lists.
    pub(super) fn margin(&self) -> u64 {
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
        let (rows, cols) = if self.is_upright { (length, self.side) } else { (self.side, length) };
        self.query.board.resized(Size::new(rows, cols))
    }

    pub(super) fn sample(&self, length: u64, budget: &Budget) -> Result<Sample> {
        let (model, rows) = self.swept(&self.query.on(self.board(length)), length, budget)?;
        let before = |row: u64| rows.partition_point(|&own| own < row);
        Ok(Sample { model, row: before(self.margin())..before(self.margin() + self.period.max(1)) })
    }

    /// The model of a `short` strip of this `length` in sweep order, and the row of each vertex.
    pub(super) fn swept(
        &self,
        short: &Query,
        length: u64,
        budget: &Budget,
    ) -> Result<(Model, Vec<u64>)> {
        let (tiling, mut model) = (short.board.tiling()?, short.model(budget)?);
        let sides = tiling.rectangle().filter(|_| self.fold != Symmetry::IDENTITY);
        if let Some(sides) = sides {
            model = self.fold.quotient(model, sides, budget)?;
        }
        let ((_, cols), length) = (tiling.array(), length as usize);
        let place = |&v: &u32| {
            let square = model.square(v);
            let image = sides.map_or(square, |sides| sides.mapped(self.fold.number(), square));
            let [own, image] = [square, image].map(|square| {
                let (row, col) = (square as usize / cols, square as usize % cols);
                match self.is_upright {
                    true if self.is_doubled() && 2 * row >= length => {
                        (length - 1 - row, cols + col)
                    }
                    true => (row % length, row / length * cols + col),
                    false => (col, row),
                }
            });
            let (along, across) = own.min(image);
            (along as u64, if self.is_second { !across } else { across })
        };
        let mut order: Vec<u32> = (0..model.len() as u32).collect();
        order.sort_by_cached_key(place);
        let rows = order.iter().map(|v| place(v).0).collect();
        Ok((model.reordered(&order, budget)?, rows))
    }
}
