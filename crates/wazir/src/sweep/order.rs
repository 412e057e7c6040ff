//! Choosing the order of the vertices that keeps the frontier shortest.

use super::{Diagram, Forecast};
use crate::model::{Embedding, Model};
use crate::{Budget, Result};

/// The best of [`Model::orders`], and its forecast. Vertex `order[i]` is to be swept `i`th.
pub(crate) fn best_order(
    model: &Model,
    embedding: &dyn Embedding,
    budget: &Budget,
) -> Result<(Vec<u32>, Forecast)> {
    let mut tried = Vec::new();
    for order in model.orders(embedding, budget) {
        let order = order?;
        let forecast =
            Forecast::new(&model.reordered(&order, budget)?, usize::MAX, 1 << 10, budget)?;
        tried.push((order, forecast));
        // So few states that looking further would cost more than it could save.
        if forecast.peak <= 64.0 {
            break;
        }
    }
    let cost = |(_, forecast): &(_, Forecast)| (forecast.width > Diagram::SLOTS, forecast.total);
    let best =
        (0..tried.len()).reduce(|a, b| if cost(&tried[b]) < cost(&tried[a]) { b } else { a });
    Ok(tried.swap_remove(best.unwrap_or(0)))
}
