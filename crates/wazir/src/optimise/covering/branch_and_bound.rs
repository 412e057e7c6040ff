//! Branch and bound on one question at a time: do so many pieces suffice? If not, the lower bound
//! rises by one and it asks again.

use super::balance::{Balance, balances};
use super::cases::Cases;
use super::endgame::Endgame;
use super::node::Node;
use crate::optimise::method::{Findings, Round, Started, Tighten};
use crate::optimise::tree::Tree;
use crate::optimum::Method;
use crate::{Budget, Result};

/// Across a wider gap the tree would gain less than the placements do.
const WIDEST_GAP: usize = 48;
/// Finding balances takes less work than this for each guard of a target.
const BALANCING: u64 = 1000;

struct BranchAndBound {
    name: Method,
    endgame: Option<Endgame>,
    /// `None` until a balanced tree has them. A plain one has none.
    balances: Option<Vec<Balance>>,
    /// The tree, and the pieces that it may use.
    tree: Option<(Tree<Node, u32>, usize)>,
    credit: i64,
}

pub(in crate::optimise) fn start(round: &Round, _: &mut Findings, _: &Budget) -> Started {
    let (name, endgame) = (Method::BranchAndBound, Endgame::new(round.model));
    let balances = Some(Vec::new());
    Ok(Some(Box::new(BranchAndBound { name, endgame, balances, tree: None, credit: 0 })))
}

/// A second tree, with balances in place of symmetries. The one that gave the last bound gets most
/// of the work.
pub(in crate::optimise) fn balanced(_: &Round, _: &mut Findings, _: &Budget) -> Started {
    let name = Method::Balanced;
    Ok(Some(Box::new(BranchAndBound {
        name,
        endgame: None,
        balances: None,
        tree: None,
        credit: 0,
    })))
}

impl BranchAndBound {
    /// Its work in this round.
    fn share(&self, round: &Round) -> u64 {
        let (quota, is_ahead) = (round.quota, round.bound_by != Method::Sweep);
        let share = match round.upper - round.lower {
            _ if round.is_led => quota / 8,
            _ if is_ahead && round.is_likely_best() => 4 * quota,
            gap if (is_ahead && gap <= 8) || round.best.is_none() => 2 * quota,
            gap => quota * u64::from(gap <= WIDEST_GAP),
        };
        match (self.name, round.bound_by) {
            (Method::BranchAndBound, Method::Balanced) => share / 8,
            (Method::Balanced, Method::Balanced) | (Method::BranchAndBound, _) => share,
            _ => share / 4,
        }
    }
}

impl Tighten for BranchAndBound {
    fn advance(&mut self, round: &Round, found: &mut Findings, budget: &Budget) -> Result<()> {
        let (model, mut lower, is_placed) = (round.model, round.lower, round.best.is_some());
        let Some(relaxation) = round.relaxation.filter(|known| known.is_near || !is_placed) else {
            return Ok(());
        };
        let (share, mut symmetries) = (self.share(round), &round.symmetries(budget)?[..]);
        if self.name == Method::Balanced {
            let is_due =
                is_placed && share > 0 && round.spent > BALANCING * model.covers.total() as u64;
            if self.balances.is_none() && is_due {
                let board = (round.symmetries(budget)?, round.hints.embedding);
                self.balances = Some(balances(model, board, &relaxation.point.duals));
            }
            if self.balances.as_ref().is_none_or(Vec::is_empty) {
                return Ok(());
            }
            symmetries = &[];
        }
        self.credit += share as i64;
        let (balances, endgame) = (self.balances.as_deref().unwrap_or(&[]), self.endgame.as_ref());
        let cases = Cases { symmetries, balances, endgame, ..Cases::new(model) };
        let budget = &budget.less(budget.memory() / 3 * 2);
        while self.credit > 0 && lower < round.upper {
            // Until there is a placement, the question is whether there is one at all.
            let room = if is_placed { lower } else { round.upper - 1 };
            let (tree, _) = match &mut self.tree {
                Some(tree) if tree.1 == room => tree,
                stale => stale.insert((cases.tree(&relaxation.point, room, false), room)),
            };
            let progress = tree.step(&cases, budget)?;
            self.credit -= progress.work as i64;
            if progress.is_found {
                (found.placements, self.tree) = (vec![progress.placement], None);
                break;
            } else if tree.is_exhausted() {
                (lower, found.bound) = (room + 1, Some(room + 1));
            }
        }
        Ok(())
    }
}
