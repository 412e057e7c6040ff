//! A theorem's placement for the plain board, turned or shifted until it suits the marks.

use super::layout::Layout;
use crate::geometry::Tiling;
use crate::model::Embedding;
use crate::optimum::Classic;
use crate::rectangle::theorems::Theorem;
use crate::{Board, Budget, Cell, Problem, Result};

/// The new pieces of an image that holds every placed piece and no closed square, if there is one.
pub(super) fn suited(
    layout: &Layout,
    theorem: Theorem,
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let (board, conflicts, grid) =
        (layout.problem.board(), layout.problem.piece().two_way(), &layout.grid);
    if !matches!(theorem, Theorem::Max(own) if Classic::of(&conflicts) == Some(own.piece)) {
        return Ok(None);
    }
    let closed = (0..grid.area()).filter(|&cell| !layout.open[cell]);
    let wanted = Vec::from_iter(closed.map(|cell| (cell as u32, grid.cells[cell] == Cell::Placed)));
    let plain =
        Problem::new(Board::from(board.size().clone()).with_shape(board.shape()), conflicts);
    let mut is_taken = vec![false; grid.area()];
    for square in theorem.placement(&plain, budget)? {
        is_taken[grid.locate(square, "square")?] = true;
    }
    for symmetry in 0..grid.tiling.symmetries(true) {
        let has_piece = |cell: u32| is_taken[grid.tiling.mapped(symmetry, cell) as usize];
        if wanted.iter().all(|&(cell, is_wanted)| has_piece(cell) == is_wanted) {
            return Ok(Some(
                (0..grid.area() as u32)
                    .filter(|&cell| layout.open[cell as usize] && has_piece(cell))
                    .collect(),
            ));
        } else if symmetry % 1024 == 0 {
            budget.check()?;
        }
    }
    Ok(None)
}
