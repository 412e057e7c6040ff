//! The placements themselves: all in turn, or drawn at random.
//!
//! The source is chosen from the question alone, never from the budget, so that the same question
//! gives the same placements in the same order everywhere.

pub(super) mod backtrack;
pub(super) mod branches;
mod first;
mod limited;
mod listing;
mod paths;
mod placement;
mod rejection;
mod rooks;
mod source;

use std::ops::ControlFlow;

pub(super) use listing::Listing;
pub use placement::Placement;
use rand::SeedableRng;
use source::Rng;
#[cfg(test)]
pub(super) use {paths::Paths, rejection::Rejection, source::Visit};

use crate::query::{Pieces, Query};
use crate::{Budget, Error, Result};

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
        if self.is_plainly_out_of_bounds() {
            return self.check_marks(budget);
        }
        let (mut first, mut flow) = (Vec::new(), ControlFlow::Continue(()));
        let mut show = |placement| {
            if !first.contains(&placement) {
                flow = visit(&placement);
                first.push(placement);
            }
            flow.is_continue()
        };
        self.first_placements(&mut show, budget)?;
        let query = match first.first() {
            _ if flow.is_break() => return Ok(()),
            // The sources for large boards must be told the number of pieces.
            Some(first) if self.given_pieces().is_none() && first.squares().len() > 2000 => {
                self.with_pieces(Pieces::Exactly(first.squares().len().into()))
            }
            None if self.board.size().area() > 1000u32.into()
                && self.is_out_of_bounds(budget)? =>
            {
                return Ok(());
            }
            _ => self,
        };
        let Some(listing) = Listing::new(&query, budget)? else { return Ok(()) };
        let mut visit = |placement: &Placement| match first.contains(placement) {
            true => ControlFlow::Continue(()),
            false => visit(placement),
        };
        listing.list(&mut |chosen| listing.show(chosen, &mut visit), budget)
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
        let Some(listing) = Listing::new(&self.listable()?, budget)? else { return Ok(()) };
        // Each class has one member that `show` lets through, so classes are equally likely too.
        let visit = &mut |chosen: &[u32]| listing.show(chosen, &mut visit);
        listing.sample(&mut Rng::seed_from_u64(seed), visit, budget)
    }

    pub(super) fn listable(&self) -> Result<Self> {
        if self.modulus.is_some() {
            return Err(Error::input("a modulus applies to a count, and not to a list"));
        }
        let pieces = if self.pieces == Pieces::Each { Pieces::Any } else { self.pieces.clone() };
        self.clone().with_pieces(pieces).simplified()
    }
}
