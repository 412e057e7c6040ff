//! Which counts make sense on every board of a family.

use super::Sizes;
use crate::query::{Pieces, Query};
use crate::{Error, Result, Size};

/// The query in its simplest form, on a board of the form that `sizes` have, unless it is about one
/// board.
pub(super) fn question(sizes: &Sizes, query: &Query) -> Result<Query> {
    let board = &query.board;
    let faults = [
        (board.graph().is_some(), "a graph is one board"),
        (*board != board.resized(board.span()), "its boards are plain"),
        (query.has_targets(), "targets are squares of one board"),
        (query.modulus.is_some(), "a formula is exact, and has no modulus"),
        (
            query.pieces == Pieces::Each,
            "a formula is for one number of pieces, or for all together",
        ),
        (query.pieces == Pieces::ShorterSide, "the number of pieces must not follow the size"),
    ];
    if let Some((_, why)) = faults.into_iter().find(|(is_at_fault, _)| *is_at_fault) {
        return Err(Error::input(format!("a family can't be counted so: {why}")));
    }
    let form = sizes.in_form(board.form())?.form(board.form());
    let query = query.moved_to(form.spanning(Size::new(1, 1))).simplified()?;
    let may_be_empty = !query.maximal && query.domination.is_none();
    Ok(match query.pieces {
        Pieces::Fewest if may_be_empty => query.with_pieces(Pieces::Exactly(0u32.into())),
        _ => query,
    })
}
