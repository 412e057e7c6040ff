//! SHIM: the old ways to ask for an order.

use super::Forecast;
use crate::model::{Embedding, Model};
use crate::{Budget, Result};

type Images<'a> = &'a (dyn Fn(u32) -> [(u32, u32); 4] + Sync);
struct Old<'a>(Images<'a>);

impl Embedding for Old<'_> {
    fn directions(&self) -> usize {
        4
    }
    fn rank(&self, direction: usize, square: u32) -> (i64, i64) {
        let key = |r: i64, c: i64| [(r, c), (c, r), (r + c, r), (r - c, r)][direction];
        self.0(square).map(|(r, c)| key(r.into(), c.into())).into_iter().min().unwrap()
    }
    fn symmetries(&self, _: bool) -> usize {
        1
    }
    fn mapped(&self, _: usize, square: u32) -> u32 {
        square
    }
}

pub(crate) fn good_order(
    model: &Model,
    cols: usize,
    budget: &Budget,
) -> Result<(Vec<u32>, Forecast)> {
    super::best_order(
        model,
        &Old(&|square: u32| [(square / cols as u32, square % cols as u32); 4]),
        budget,
    )
}
