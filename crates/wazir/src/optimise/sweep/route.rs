//! A component with its vertices in the order of a sweep.

use super::lemmas;
use super::pass::{Pass, Passing};
use crate::lp::Sense;
use crate::model::Indexed;
use crate::optimise::method::{Claim, Hints};
use crate::proof::{LemmaId, Proof};
use crate::sweep::{Forecast, best_order, width, width_in};
use crate::{Budget, Result};

/// The most slots in a state.
const SLOTS: usize = 256;
/// A packing this small is swept in its own order, without a forecast.
pub(super) const TINY: usize = 48;
/// Up to so many states a layer, pruning them gains nothing.
const FEW_STATES: f64 = 4000.0;

pub(in crate::optimise) struct Route {
    sense: Sense,
    pub(super) model: Indexed,
    /// The old number of each vertex.
    pub(super) order: Vec<u32>,
    pub forecast: Forecast,
}

impl Route {
    /// `None` if the component is too wide in every order.
    pub fn new(
        sense: Sense,
        model: &Indexed,
        hints: &Hints,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let all = 0..model.len() as u32;
        if sense == Sense::Packing && model.len() <= TINY {
            let forecast = Forecast { width: model.len(), peak: 0.0, total: 0.0 };
            return Self::along(sense, model, all.collect(), forecast, budget);
        }
        // The order outwards from one vertex is quick to find, and never many times the best's width.
        let outwards = Vec::from_iter(model.components(all, budget)?.iter().flatten().copied());
        let hopeless = if sense == Sense::Packing { SLOTS } else { 3 * SLOTS };
        if width_in(model, &outwards) > hopeless || 4 * model.bytes() > budget.memory() {
            return Ok(None);
        }
        let (order, forecast) = best_order(model, hints.embedding, budget)?;
        Self::along(sense, model, order, forecast, budget)
    }

    fn along(
        sense: Sense,
        model: &Indexed,
        order: Vec<u32>,
        forecast: Forecast,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let model = Indexed::new(model.induced(&order, budget)?, budget)?;
        Ok((width(&model) <= SLOTS).then_some(Self { sense, model, order, forecast }))
    }

    /// The same route from its other end, unless conflicts make that too wide.
    pub(super) fn reversed(&self, budget: &Budget) -> Result<Option<Self>> {
        let backwards = (0..self.order.len() as u32).rev().collect();
        let route = Self::along(self.sense, &self.model, backwards, self.forecast, budget)?;
        Ok(route.map(|route| Self { order: self.order.iter().rev().copied().collect(), ..route }))
    }

    /// Whether all states are kept.
    pub fn is_narrow(&self) -> bool {
        self.sense == Sense::Packing || self.forecast.peak <= FEW_STATES
    }

    /// The states a layer that a narrow route starts with. Those of a covering may have been misjudged.
    pub(super) fn first_beam(&self) -> Option<usize> {
        self.is_narrow().then_some(if self.sense == Sense::Packing {
            usize::MAX
        } else {
            4 * FEW_STATES as usize
        })
    }

    pub(super) fn pass(
        &self,
        multipliers: &[u32],
        ahead: Vec<u64>,
        beam: usize,
    ) -> Option<Box<dyn Passing>> {
        let Self { sense, model, .. } = self;
        Some(match width(model).div_ceil(64) {
            ..=1 => Box::new(Pass::<1>::new(*sense, model, multipliers, ahead, beam)?),
            2 => Box::new(Pass::<2>::new(*sense, model, multipliers, ahead, beam)?),
            _ => Box::new(Pass::<4>::new(*sense, model, multipliers, ahead, beam)?),
        })
    }

    /// The lemma of `claim`. A covering has `multipliers` for its targets.
    pub fn prove(
        &self,
        claim: Claim,
        multipliers: &[u32],
        proof: &mut Proof,
        budget: &Budget,
    ) -> Result<LemmaId> {
        let prove = match width(&self.model).div_ceil(64) {
            ..=1 => lemmas::prove::<1>,
            2 => lemmas::prove::<2>,
            _ => lemmas::prove::<4>,
        };
        // A sum is as long as the board, so a narrow proof is shorter unpruned.
        prove(Claim { model: &self.model, ..claim }, multipliers, !self.is_narrow(), proof, budget)
    }
}
