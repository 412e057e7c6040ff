//! One placement found without listing the board, to be shown before the search for the rest.

use std::ops::ControlFlow;

use super::placement::Placement;
use crate::geometry::Tiling;
use crate::model::Embedding;
use crate::query::{Force, Pieces, Query};
use crate::{Budget, Cell, Result, Square};

/// On smaller boards a search finds its own first placement as soon.
const SMALLEST_AREA: u32 = 256;

/// Squares, each with its kind.
type Found = Option<Vec<(Square, usize)>>;

impl Query {
    pub(in crate::count) fn first_placement(&self, budget: &Budget) -> Result<Option<Placement>> {
        let board = self.board.tiling()?;
        if self.board.size().area() < SMALLEST_AREA.into()
            || self.maximal
            || self.board.has_rules()
            || self.domination.is_some()
        {
            return Ok(None);
        }
        let found = match &self.force {
            Force::Alike(_) => self.some_of_the_most(budget)?,
            Force::Army(army) => {
                let side = u32::try_from(army.size() * 3u32).unwrap_or(u32::MAX).max(8);
                let Some(corner) = self.board.corner(side) else { return Ok(None) };
                Self { distinct: false, ..self.on(corner) }.first_listed(budget)?
            }
        };
        let Some(pieces) = found else { return Ok(None) };
        let cells = pieces.into_iter().map(|(at, kind)| Ok((board.locate(at, "square")?, kind)));
        let cells: Vec<_> = cells.collect::<Result<_>>()?;
        // A class is shown as its first member.
        let image =
            |g| cells.iter().map(|&(at, kind)| (board.mapped(g, at as u32), kind)).collect();
        let images = self.counted_symmetries(budget)?.into_iter().map(image);
        Ok(Some(Placement::first_of(images, |cell| board.square(cell as usize))))
    }

    fn some_of_the_most(&self, budget: &Budget) -> Result<Found> {
        let wanted =
            self.given_pieces().map(|pieces| usize::try_from(pieces).unwrap_or(usize::MAX));
        if wanted.is_none() && self.pieces != Pieces::Most {
            return Ok(None);
        }
        let most = self.most_that_fit(budget)?.filter(|most| wanted.is_some() || most.is_proved());
        let Some(Ok(mut squares)) = most.map(|most| most.placement(budget)) else {
            return Ok(None);
        };
        let wanted = wanted.unwrap_or(squares.len());
        squares.sort_by_key(|&square| (self.board.get(square) != Some(Cell::Placed), square));
        let some = squares.get(..wanted).filter(|_| wanted >= self.placed());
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
