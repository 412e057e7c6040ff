//! The placements themselves: all in turn, or drawn at random.
//!
//! The source is chosen from the question alone, never from the budget, so that the same question
//! gives the same placements in the same order everywhere.

pub(super) mod backtrack;
pub(super) mod branches;
mod catalogue;
mod darts;
mod opener;
mod paths;

use std::ops::ControlFlow;

pub(super) use catalogue::Catalogue;
pub(super) use darts::Darts;
use num_bigint::BigUint;
pub(super) use paths::Paths;
use rand::{RngCore, SeedableRng};

use super::answer::Need;
use super::model::Frame;
use super::{Pieces, Query};
use crate::budget::Bytes;
use crate::geometry::Tiling;
use crate::{Budget, Error, Result, Square};

type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Is shown the vertices of a placement, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> bool;

/// Where the pieces stand: the new and the placed ones, but not the fixed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    squares: Vec<Square>,
    kinds: Vec<usize>,
}

impl Placement {
    /// The first in reading order of some lists of grid indices and kinds.
    fn first_of(images: impl Iterator<Item = Vec<(u32, usize)>>, frame: Frame) -> Self {
        let sorted = images.map(|mut pieces| {
            pieces.sort_unstable();
            pieces
        });
        let first = sorted.min().unwrap_or_default().into_iter();
        let (squares, kinds) =
            first.map(|(index, kind)| (frame.square(index as usize), kind)).unzip();
        Self { squares, kinds }
    }

    /// The squares, in reading order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// For each square, the place of its piece in [`Army::kinds`](super::Army::kinds); otherwise 0.
    pub fn kinds(&self) -> &[usize] {
        &self.kinds
    }
}

impl Query {
    /// Shows `visit` each placement that [`Self::count`] counts, until it breaks off. Of a class
    /// of [`Self::distinct`] ones it shows the first in reading order.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use wazir::count::{Pieces, Query};
    /// use wazir::{Board, Budget, Problem};
    ///
    /// let queens = Query::new(Problem::new(Board::new(4, 4), "queen".parse()?));
    /// let mut first_columns = Vec::new();
    /// queens.with_pieces(Pieces::Most).list(&Budget::default(), |placement| {
    ///     first_columns.push(placement.squares()[0].col);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(first_columns, [2, 3]);
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn list(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
    ) -> Result<()> {
        self.listable()?.list_to(&mut visit, budget)
    }

    fn list_to(
        self,
        visit: &mut dyn FnMut(&Placement) -> ControlFlow<()>,
        budget: &Budget,
    ) -> Result<()> {
        let opener = self.opener(budget)?;
        let query = match &opener {
            Some(opener) if visit(opener).is_break() => return Ok(()),
            // The sources for large boards must be told the number of pieces.
            Some(opener) if self.pieces == Pieces::Most && opener.squares.len() > 2000 => {
                self.with_pieces(Pieces::Exactly(opener.squares.len().into()))
            }
            None if self.board.size().area() > 1000u32.into() && self.asks_too_many(budget)? => {
                return Ok(());
            }
            _ => self,
        };
        let Some(catalogue) = Catalogue::new(&query, budget)? else { return Ok(()) };
        let mut visit = |placement: &Placement| match opener.as_ref() == Some(placement) {
            true => ControlFlow::Continue(()),
            false => visit(placement),
        };
        catalogue.list(&mut |chosen| catalogue.show(chosen, &mut visit), budget)
    }

    /// Shows `visit` placements until it breaks off, each drawn afresh and exactly uniformly from
    /// those that [`Self::list`] gives. If there are none, it is never called.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use wazir::{Board, Budget, Piece, Problem, count::Query};
    ///
    /// let wazirs = Query::new(Problem::new(Board::new(12, 12), Piece::wazir()));
    /// wazirs.sample(1, &Budget::default(), |placement| {
    ///     assert!(placement.squares().len() <= 72);
    ///     ControlFlow::Break(())
    /// })?;
    /// # Ok::<(), wazir::Error>(())
    /// ```
    pub fn sample(
        &self,
        seed: u64,
        budget: &Budget,
        mut visit: impl FnMut(&Placement) -> ControlFlow<()>,
    ) -> Result<()> {
        let Some(catalogue) = Catalogue::new(&self.listable()?, budget)? else { return Ok(()) };
        // Each class has one member that `show` lets through, so classes are equally likely too.
        let visit = &mut |chosen: &[u32]| catalogue.show(chosen, &mut visit);
        catalogue.sample(&mut Rng::seed_from_u64(seed), visit, budget)
    }

    pub(super) fn listable(&self) -> Result<Self> {
        if self.modulus.is_some() {
            return Err(Error::input("a modulus applies to a count, and not to a list"));
        }
        let pieces = if self.pieces == Pieces::Each { Pieces::Any } else { self.pieces.clone() };
        self.clone().with_pieces(pieces).simplified()
    }
}

fn too_large(bytes: f64, budget: &Budget) -> Error {
    let limit = Bytes(budget.memory() as f64);
    let need = if bytes > limit.0 { Need(bytes).to_string() } else { "more memory".into() };
    Error::limit(format!("weighing every placement needs {need}, and the limit is {limit}"))
}

/// Each number below `bound`, which is not 0, with equal chance.
fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let random = BigUint::new((0..digits).map(|_| rng.next_u32()).collect());
        let random = random >> (32 * digits - bound.bits());
        if &random < bound {
            return random;
        }
    }
}
