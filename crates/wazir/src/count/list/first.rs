//! A few placements that the optimiser finds, to be shown before the search for the rest.

use std::ops::ControlFlow;

use super::placement::Placement;
use crate::geometry::Tiling;
use crate::model::Embedding;
use crate::query::{Force, Pieces, Query};
use crate::{Budget, Cell, Piece, Result, Square};

/// On smaller boards a search finds its own first placement as soon.
const SMALLEST_AREA: u32 = 256;

const MOST_FOUND: usize = 32;

/// Squares, each with its kind.
type Found = Option<Vec<(Square, usize)>>;

impl Query {
    /// Shows `visit` a few, some perhaps twice, for as long as it asks for more.
    pub(in crate::count) fn first_placements(
        &self,
        visit: &mut dyn FnMut(Placement) -> bool,
        budget: &Budget,
    ) -> Result<()> {
        let board = self.board.tiling()?;
        if self.board.size().area() < SMALLEST_AREA.into() || self.maximal || self.board.has_rules()
        {
            return Ok(());
        }
        // A rider's placements are hard to search for. With a hole under one piece, the next is another.
        let (mut query, rides) = (self.clone(), self.piece_in_conflict().is_some_and(Piece::rides));
        for _ in 0..if rides { MOST_FOUND } else { 1 } {
            let Some(pieces) = query.one_placement(budget)? else { break };
            let cells = pieces.iter().map(|&(at, kind)| Ok((board.locate(at, "square")?, kind)));
            let cells: Vec<_> = cells.collect::<Result<_>>()?;
            // A class is shown as its first member.
            let image =
                |g| cells.iter().map(|&(at, kind)| (board.mapped(g, at as u32), kind)).collect();
            let images = self.counted_symmetries(budget)?.into_iter().map(image);
            let new = pieces.iter().rev().find(|piece| self.board.get(piece.0) == Some(Cell::Free));
            let goes_on = visit(Placement::first_of(images, |cell| board.square(cell as usize)));
            let is_hard =
                2 * pieces.len() > self.board.shortest_side().try_into().unwrap_or(usize::MAX);
            let Some(new) = new.filter(|_| goes_on && rides && is_hard) else { break };
            query = query.with_pieces(Pieces::Exactly(pieces.len().into()));
            query.board.set(new.0, Cell::Hole)?;
        }
        Ok(())
    }

    fn one_placement(&self, budget: &Budget) -> Result<Found> {
        let Force::Army(army) = &self.force else { return self.near_the_optimum(budget) };
        let side = u32::try_from(army.size() * 3u32).unwrap_or(u32::MAX).max(8);
        self.board.corner(side).map_or(Ok(None), |corner| {
            Self { distinct: false, ..self.on(corner) }.first_listed(budget)
        })
    }

    /// Some of the most pieces that fit, or the fewest guards and some more.
    fn near_the_optimum(&self, budget: &Budget) -> Result<Found> {
        let (is_most, wanted) = (
            self.domination.is_none(),
            self.given_pieces().map(|pieces| pieces.try_into().unwrap_or(usize::MAX)),
        );
        if wanted.is_none() && self.pieces != if is_most { Pieces::Most } else { Pieces::Fewest } {
            return Ok(None);
        }
        let best = self
            .quick_optimum(is_most, budget)?
            .filter(|best| wanted.is_some() || best.is_proved());
        let Some(Ok(mut squares)) = best.map(|best| best.placement(budget)) else {
            return Ok(None);
        };
        let (wanted, least) =
            (wanted.unwrap_or(squares.len()), if is_most { self.placed() } else { squares.len() });
        if self.domination.as_ref().is_some_and(|variant| !variant.independent) {
            let board = self.board.tiling()?;
            let is_spare = |at: &Square| {
                self.board.get(*at) == Some(Cell::Free) && squares.binary_search(at).is_err()
            };
            let spare = (0..board.area()).map(|cell| board.square(cell)).filter(is_spare);
            squares.extend(Vec::from_iter(spare.take(wanted.saturating_sub(least))));
        }
        squares.sort_by_key(|&square| (self.board.get(square) != Some(Cell::Placed), square));
        let some = squares.get(..wanted).filter(|_| wanted >= least);
        Ok(some.map(|squares| squares.iter().map(|&square| (square, 0)).collect()))
    }

    fn first_listed(&self, budget: &Budget) -> Result<Found> {
        let mut found = None;
        self.list(budget, |placement| {
            found = Some(
                placement
                    .squares()
                    .iter()
                    .copied()
                    .zip(placement.kinds().iter().copied())
                    .collect(),
            );
            ControlFlow::Break(())
        })?;
        Ok(found)
    }
}
