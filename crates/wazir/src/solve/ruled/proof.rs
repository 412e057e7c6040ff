//! The proof that no placement is better, or that there is none.

use super::{Ruled, weighted};
use crate::cdcl::Solver;
use crate::geometry::Counted;
use crate::optimise::Flow;
use crate::problem::Scope;
use crate::proof::{Inference, Refutation};
use crate::{Budget, Error, Result};

impl Ruled<'_> {
    /// `gain` is that of the best placement, if there is one.
    pub(super) fn refutation(&self, gain: Option<i64>, budget: &Budget) -> Result<Refutation> {
        let (model, gains, has_armies) = (&self.model, self.gains(), self.problem.has_armies());
        let inferences = match weighted::flow(model, &gains, budget)? {
            Some(flow) => by_dominoes(&flow),
            None => {
                let mut solver = match has_armies {
                    true => self.unbound_solver(true, budget)?,
                    false => Solver::new(model, true, budget)?,
                };
                match gain {
                    Some(copies) if has_armies => self.require_copies(copies + 1, &mut solver),
                    Some(gain) => {
                        solver.aim(&gains);
                        solver.demand(gain + 1);
                    }
                    None => {}
                }
                solver
                    .refute(budget)?
                    .ok_or_else(|| Error::fault("a better placement was missed"))?
            }
        };
        let square = |cell: u32| self.grid.square(cell as usize);
        let scope = |Counted { scope, cells, quota }: &Counted| {
            let wall = if let Scope::Clue(wall) = *scope {
                square(wall)
            } else {
                crate::Square::new(1, 1)
            };
            (*scope, wall, self.grid.placed_among(cells) > quota.most as usize)
        };
        Ok(Refutation {
            inferences,
            vertices: model
                .vertices
                .iter()
                .map(|v| (square(v.square), has_armies.then_some(v.kind)))
                .collect(),
            targets: model.target_squares.iter().map(|&cell| square(cell)).collect(),
            scopes: self.counted.iter().map(scope).collect(),
        })
    }
}

/// Each domino holds one piece. Times their flows, they leave too little weight for a better placement.
fn by_dominoes(flow: &Flow) -> Vec<Inference> {
    let (mut inferences, mut terms) = (vec![Inference::Better(None)], vec![(1, 0)]);
    for (ends, amount) in flow.dominoes() {
        terms.push((amount.into(), inferences.len() as u32));
        inferences.push(Inference::Clique(ends.into()));
    }
    inferences.push(Inference::Sum(terms));
    inferences
}
