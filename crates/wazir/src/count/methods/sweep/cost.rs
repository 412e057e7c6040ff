//! The order of a sweep, and what it then costs.

use crate::model::{Embedding, Model};
use crate::sweep::{Forecast, Keep, Ring, WIDEST, width_in};
use crate::{Budget, Result};

/// The model in the best order that is worth looking for, and its forecast.
pub(in crate::count) fn arrange(
    model: &Model,
    embedding: &dyn Embedding,
    pieces: usize,
    budget: &Budget,
) -> Result<(Model, Forecast)> {
    let cost = |forecast: &Forecast| (forecast.width > WIDEST, forecast.total);
    let mut best = (model.clone(), Forecast::new(model, pieces, 1 << 9, budget)?);
    // An unfolded model of one kind is in the first order already.
    let is_in_order = model.quotas.is_empty() && model.vertices.iter().all(|v| v.weight == 1);
    for order in model.orders(embedding, budget).skip(is_in_order.into()) {
        if best.1.total < 100.0 * model.len() as f64 && best.1.width <= 64 {
            break;
        }
        let order = order?;
        let (width, known) = (width_in(model, &order), best.1.width);
        if width <= WIDEST.min(known + known / 2 + 2) {
            let ordered = model.reordered(&order, budget)?;
            let forecast = Forecast::new(&ordered, pieces, 1 << 9, budget)?;
            // Forecasts are rough, and the earlier orders are the steadier.
            if cost(&Forecast { total: 1.2 * forecast.total, ..forecast }) < cost(&best.1) {
                best = (ordered, forecast);
            }
        }
    }
    if best.1.total > 1e7 && best.1.width <= WIDEST {
        let cap = (best.1.total / 1e4).min(3e4);
        best.1 = Forecast::new(&best.0, pieces, cap as usize, budget)?;
    }
    Ok(best)
}

/// About the words in the value of one state, at the end of the sweep.
pub(in crate::count) fn words(model: &Model, ring: &Ring) -> f64 {
    let vertices = model.len() as f64;
    let degree = model.edges.total() as f64 / vertices.max(1.0);
    let on_lines: usize = model.lines.iter().map(|line| line.len().pow(2)).sum();
    let degree = degree + on_lines as f64 / vertices.max(1.0);
    // The share of the vertices that a random placement takes, as in a regular tree.
    let density = (libm::log(degree + 2.0) / (degree + 1.0)).min(1.0);
    let pieces = (1.5 * density * model.weight() as f64).min(model.weight() as f64);
    let pieces = pieces.min(ring.limit() as f64);
    let bits = (vertices * (1.7 * density).min(1.0)).min(pieces * libm::log2(vertices + 1.0));
    let has_word_modulus = ring.modulus.as_ref().is_some_and(|modulus| modulus.bits() < 64);
    let limbs = |bits: f64| if has_word_modulus { 1.0 } else { ((bits + 32.0) / 64.0).ceil() };
    match ring.keep {
        Keep::Total => limbs(bits),
        Keep::UpTo(_) => (pieces + 1.0) * limbs(bits),
        Keep::Most | Keep::Fewest => 1.0 + limbs(bits / 2.0),
    }
}

/// The seconds to take one state through one step, given the words of its key and its value.
pub(super) fn state_seconds(key: usize, value: f64) -> f64 {
    1e-9 * (4.0 + 4.0 * key as f64 + 1.5 * value)
}
