//! Choosing the source of the placements, and turning its vertices back into squares.

use std::ops::ControlFlow;

use super::paths::Paths;
use super::placement::Placement;
use super::rejection::Rejection;
use super::source::{Rng, Visit, too_large};
use super::{backtrack, branches, limited, rooks};
use crate::count::methods::search::{self, Search};
use crate::count::methods::{learning, sweep};
use crate::geometry::{AnyTiling, Tiling};
use crate::model::{Embedding, Model};
use crate::query::{Fold, Query, Region};
use crate::sweep::{Diagram, Forecast, Keep};
use crate::{Budget, Error, Result};

/// A diagram of so many words takes a moment; one of the larger size, some gigabytes.
const SMALL_DIAGRAM: f64 = 2e7;
const LARGE_DIAGRAM: f64 = 1e9;
/// A search's masks take 50 MB here, and much longer to walk than to fill.
const LARGEST_SEARCH: usize = 20_000;

/// A query as vertices in sweep order, and the way back to squares.
pub(in crate::count) struct Listing {
    pub region: Region,
    tiling: AnyTiling,
    /// None for a model with limits, which is listed by clause learning.
    forecast: Option<Forecast>,
    placed: Vec<u32>,
    /// Where each symmetry takes the vertices, when one placement stands for its class.
    images: Vec<Vec<u32>>,
}

impl Listing {
    /// `None` if there is plainly no placement.
    pub fn new(query: &Query, budget: &Budget) -> Result<Option<Self>> {
        let Some(task) = query.task(None)? else {
            return query.check_marks(budget).map(|()| None);
        };
        let mut region = query.region(Fold::IDENTITY, &task, budget)?;
        if region.model.is_hopeless() {
            return Ok(None);
        }
        region.symmetries.clear();
        let (embedding, symmetries) = (&*region.embedding, query.counted_symmetries(budget)?);
        let bytes = (4 * symmetries.len() * region.model.len()) as u64;
        budget.require(bytes, || format!("a list of {} symmetries", symmetries.len()))?;
        let (model, forecast) = match region.model.limits.is_empty() {
            true => Self::arranged(region.model, embedding, budget)
                .map(|(model, cost)| (model, Some(cost)))?,
            false => (region.model, None),
        };
        let image =
            |&symmetry: &usize| model.permutation(|square| embedding.mapped(symmetry, square));
        let images = symmetries[1..].iter().filter_map(image).collect();
        let grid = query.board.any_grid(budget)?;
        let (placed, tiling) = (grid.placed().map(|square| square as u32).collect(), grid.tiling);
        Ok(Some(Self { region: Region { model, ..region }, tiling, forecast, placed, images }))
    }

    /// Reading order where that is cheap; otherwise each component in its best order.
    fn arranged(
        model: Model,
        embedding: &dyn Embedding,
        budget: &Budget,
    ) -> Result<(Model, Forecast)> {
        // A diagram keeps the states of placements of any size.
        let pieces = usize::MAX;
        let forecast = Forecast::new(&model, pieces, 1 << 9, budget)?;
        if forecast.total < SMALL_DIAGRAM / 100.0 && forecast.width <= Diagram::SLOTS {
            return Ok((model, forecast));
        }
        let components = model.components_among(|_| true, budget)?;
        if !(2..=64).contains(&components.len()) {
            return sweep::arrange(&model, embedding, pieces, budget);
        }
        let mut order = Vec::new();
        for component in model.parts(&components, budget) {
            let (component, _) = sweep::arrange(&component?, embedding, pieces, budget)?;
            let number = |square| model.vertices.partition_point(|v| v.square < square) as u32;
            order.extend(component.squares().map(number));
        }
        let model = model.reordered(&order, budget)?;
        Forecast::new(&model, pieces, 1 << 9, budget).map(|forecast| (model, forecast))
    }

    /// About the words in the diagram and its counts.
    fn diagram_words(&self) -> f64 {
        let words = 4.0 + sweep::words(&self.region.model, &self.region.task.ring);
        let forecast = self.forecast.filter(|forecast| forecast.width <= Diagram::SLOTS);
        forecast.map_or(f64::INFINITY, |forecast| forecast.total * words)
    }

    pub fn list(&self, visit: Visit, budget: &Budget) -> Result<()> {
        let (Region { model, task, .. }, words) = (&self.region, self.diagram_words());
        if self.forecast.is_none() {
            let solver = learning::solver(model, task, u64::MAX, budget)?;
            return solver.map_or(Ok(()), |mut solver| solver.enumerate(visit, budget));
        }
        let is_free = task.ring.keep == Keep::Total && model.quotas.is_empty();
        if is_free && model.targets.len() == 0 {
            return backtrack::list(model, None, visit, budget);
        }
        if words > SMALL_DIAGRAM && model.len() <= LARGEST_SEARCH && !is_free {
            // A search may give its first placement at once, however many there are.
            let search = Search::new(&self.region, budget)?;
            let patience = if words > LARGE_DIAGRAM { u64::MAX } else { 3 * words as u64 };
            if branches::list(&search, patience, visit, budget)? {
                return Ok(());
            }
        }
        if words <= if is_free { SMALL_DIAGRAM } else { LARGE_DIAGRAM } {
            return Paths::new(model, task, budget)?.list(visit, budget);
        }
        if task.is_extreme() {
            return Err(Error::limit(format!(
                "listing the fullest or emptiest placements takes a narrow board, or one of \
                 {LARGEST_SEARCH} open squares at most"
            )));
        }
        backtrack::list(model, task.only, visit, budget)
    }

    pub fn sample(&self, rng: &mut Rng, visit: Visit, budget: &Budget) -> Result<()> {
        let Region { model, task, .. } = &self.region;
        if self.forecast.is_none() {
            return limited::sample(&self.region, rng, visit, budget);
        } else if let Some(rejection) = Rejection::new(model, task, budget)? {
            return rejection.sample(rng, visit, budget);
        }
        let words = self.diagram_words();
        if words > SMALL_DIAGRAM && model.len() <= LARGEST_SEARCH {
            let search = Search::new(&self.region, budget)?;
            let to_beat = (1e-8 * words).min(1e6);
            if search::forecast(&search, to_beat, budget)?.0 < to_beat {
                return branches::sample(&search, rng, visit, budget);
            }
        }
        if words > LARGE_DIAGRAM && rooks::sample(&self.region, rng, visit, budget)? {
            return Ok(());
        }
        budget
            .require((8.0 * words / 3.0) as u64, String::new)
            .map_err(|_| too_large(8.0 * words, budget))?;
        Paths::new(model, task, budget)?.sample(rng, visit, budget)
    }

    /// Shows the placement on the `chosen` vertices, unless another stands for its class. That is
    /// the one that the sources reach first, and it is shown as its first image in reading order.
    pub fn show(
        &self,
        chosen: &[u32],
        visit: &mut impl FnMut(&Placement) -> ControlFlow<()>,
    ) -> bool {
        let sorted = |mut vertices: Vec<u32>| {
            vertices.sort_unstable();
            vertices
        };
        let mut class = vec![sorted(chosen.to_vec())];
        for image in &self.images {
            class.push(sorted(chosen.iter().map(|&v| image[v as usize]).collect()));
            if class[class.len() - 1] < class[0] {
                return true;
            }
        }
        let pieces = |vertices: Vec<u32>| {
            let new = vertices.into_iter().map(|v| self.region.model.vertices[v as usize]);
            let placed = self.placed.iter().map(|&square| (square, 0));
            new.map(|v| (v.square, v.kind.into())).chain(placed).collect()
        };
        let square = |cell| self.tiling.square(cell as usize);
        visit(&Placement::first_of(class.into_iter().map(pieces), square)).is_continue()
    }
}
