//! One placement found without listing the board, to be shown before the search for the rest.

use std::ops::ControlFlow;

use super::Placement;
use crate::count::query::Force;
use crate::count::{Pieces, Query};
use crate::{Board, Budget, Cell, Result, Shape, Square};

/// On smaller boards a search finds its own first placement as soon.
const SMALLEST_AREA: usize = 256;

impl Query {
    pub(in crate::count) fn opener(&self, budget: &Budget) -> Result<Option<Placement>> {
        let (rows, cols) = self.board.listed_sides()?;
        if rows * cols < SMALLEST_AREA || self.maximal || self.domination.is_some() {
            return Ok(None);
        }
        let opener = match &self.force {
            Force::Alike(_) => self.part_of_a_fullest(rows.min(cols), budget)?,
            Force::Army(army) => match u32::try_from(army.size()) {
                Ok(pieces) => self.in_a_corner(pieces.saturating_mul(3).max(8), budget)?,
                Err(_) => None,
            },
        };
        opener.map(|opener| self.first_image(opener)).transpose()
    }

    fn part_of_a_fullest(&self, shorter_side: usize, budget: &Budget) -> Result<Option<Placement>> {
        let wanted = match &self.pieces {
            Pieces::Exactly(pieces) => Some(usize::try_from(pieces).unwrap_or(usize::MAX)),
            Pieces::ShorterSide => Some(shorter_side),
            Pieces::Most => None,
            _ => return Ok(None),
        };
        let most = self.most_that_fit(budget)?.filter(|most| wanted.is_some() || most.is_proved());
        let Some(Ok(mut squares)) = most.map(|most| most.placement(budget)) else {
            return Ok(None);
        };
        let wanted = wanted.unwrap_or(squares.len());
        if !(self.placed()..=squares.len()).contains(&wanted) {
            return Ok(None);
        }
        squares.sort_by_key(|&square| (self.board.get(square) != Some(Cell::Placed), square));
        squares.truncate(wanted);
        Ok(Some(Placement { kinds: vec![0; wanted], squares }))
    }

    /// On a plane without fixed pieces, a placement on a corner is one on the whole board.
    fn in_a_corner(&self, side: u32, budget: &Budget) -> Result<Option<Placement>> {
        let (frame, marks) = (self.frame()?, self.board.marks());
        let (rows, cols) = (side.min(frame.rows as u32), side.min(frame.cols as u32));
        let has_fixed = marks.iter().any(|cell| matches!(cell, Cell::Fixed(_)));
        if self.board.shape() != Shape::Plane
            || has_fixed
            || (rows as usize, cols as usize) == (frame.rows, frame.cols)
        {
            return Ok(None);
        }
        let squares = (1..=rows).flat_map(|row| (1..=cols).map(move |col| Square::new(row, col)));
        let cells = squares.filter_map(|square| self.board.get(square)).collect();
        let board = Board::from_cells(rows as usize, cols as usize, cells);
        let mut found = None;
        Self { board, distinct: false, ..self.clone() }.list(budget, |placement| {
            found = Some(placement.clone());
            ControlFlow::Break(())
        })?;
        Ok(found)
    }

    /// The placement as `list` shows it.
    fn first_image(&self, placement: Placement) -> Result<Placement> {
        let frame = self.frame()?;
        let index = |&square: &Square| frame.index(square) as u32;
        let pieces = placement.squares.iter().map(index).zip(placement.kinds.iter().copied());
        let images = self
            .counted_group()
            .into_iter()
            .map(|g| pieces.clone().map(|(square, kind)| (frame.image(g, square), kind)).collect());
        Ok(Placement::first_of(images, frame))
    }
}
