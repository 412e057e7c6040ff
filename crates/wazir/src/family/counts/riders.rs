//! A few riders on plane boards in one letter, by their flats.

use super::{Offer, few_pieces, refusal};
use crate::count::{Method, Query};
use crate::family::{Formula, Sizes};
use crate::rectangle::riders::{Riders, Side};
use crate::{Budget, Result, Shape};

pub(super) fn offer(sizes: &Sizes, query: &Query, _: &Budget) -> Result<Option<Offer>> {
    let applies = sizes.letters() == 1
        && query.board.shape() == Shape::Plane
        && !query.distinct
        && query.board.is_flat()
        && query.board.can_stretch();
    let sides = sizes.sides.map(|side| Side { scale: side.scale, offset: side.offset });
    let riders = (query.plain_piece().filter(|_| applies).zip(few_pieces(query)))
        .map(|(piece, pieces)| Riders::new(piece, pieces, sides));
    let Some(riders) = riders.transpose()?.flatten() else { return Ok(None) };
    let (seconds, bytes) = riders.price(f64::INFINITY);
    let prove = Box::new(move |patience, budget: &Budget| {
        let flats = riders.flats(&budget.stage(0.0, 0.5))?;
        refusal::admit(riders.remaining_price(&flats), 0.0, patience, budget)?;
        Formula::rational(riders.series(&flats, &budget.stage(0.5, 1.0))?, budget)
    });
    Ok(Some(Offer { method: Method::Flats, seconds, bytes, prove }))
}
