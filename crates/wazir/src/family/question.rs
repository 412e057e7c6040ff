//! Which counts make sense on every board of a family.

use crate::query::{Pieces, Query};
use crate::{Error, Result, Size};

/// The query in its simplest form, unless it is about one board.
pub(super) fn question(query: &Query) -> Result<Query> {
    let faults = [
        (!query.board.is_plain(), "its boards are plain"),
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
    let query = query.resized(Size::new(1, 1)).simplified()?;
    let may_be_empty = !query.maximal && query.domination.is_none();
    Ok(match query.pieces {
        Pieces::Fewest if may_be_empty => query.with_pieces(Pieces::Exactly(0u32.into())),
        _ => query,
    })
}
