//! From a query to the [`Model`] that the general methods work on.

use num_traits::ToPrimitive;

use super::{Force, Query};
use crate::geometry::{AnyGrid, Reach, Tiling};
use crate::model::Model;
use crate::{Budget, Piece, Result};

/// Copies of a model that planning may hold at once, with their indices.
const COPIES: u64 = 6;

impl Query {
    /// The choices for the new pieces, in reading order within each kind.
    pub(crate) fn model(&self, budget: &Budget) -> Result<Model> {
        let grid = self.board.any_grid(budget)?;
        let counted = grid.counted(self.board.rules())?;
        let model = self.unlimited_model(&grid, budget)?;
        Ok(Model { limits: grid.limits(&counted, &model), ..model })
    }

    fn unlimited_model(&self, grid: &AnyGrid, budget: &Budget) -> Result<Model> {
        let piece = match &self.force {
            Force::Alike(piece) => piece,
            Force::Army(army) => {
                require_room(grid, &self.kinds(), 0, budget)?;
                let quotas = army.kinds().map(|(kind, n)| (kind, n.to_u32().unwrap_or(u32::MAX)));
                return grid.army(&Vec::from_iter(quotas), false, budget);
            }
        };
        let Some(variant) = &self.domination else {
            let model = packing(grid, piece, budget)?;
            return if self.maximal { maximal(model, budget) } else { Ok(model) };
        };
        require_room(grid, &[piece], 16, budget)?;
        if !variant.independent {
            return grid.covering(piece, variant, budget);
        }
        let needs_guard = grid.unguarded(piece, variant, budget)?;
        grid.with_guards(packing(grid, piece, budget)?, piece, variant, &needs_guard, budget)
    }
}

/// Fails unless there is room to list what `pieces` attack, and `more` bytes a square.
fn require_room(grid: &AnyGrid, pieces: &[&Piece], more: u64, budget: &Budget) -> Result<()> {
    let everywhere = vec![true; grid.area()];
    let edges = |piece: &&Piece| grid.edge_bytes(&piece.two_way(), &everywhere);
    let per_square = pieces.iter().map(edges).sum::<u64>() * pieces.len() as u64 + more;
    grid.tiling.require_per_cell(COPIES * per_square, budget)
}

fn packing(grid: &AnyGrid, piece: &Piece, budget: &Budget) -> Result<Model> {
    let reach = Reach::rides(piece);
    let on_lines = 4 + 4 * reach.lines.len() as u64;
    require_room(grid, &[&Piece::of(reach.steps.clone())], on_lines, budget)?;
    grid.conflicts(&reach, &grid.open_squares(piece, budget)?, budget)
}

/// A placement is maximal when each open square holds a piece or conflicts with one.
fn maximal(model: Model, budget: &Budget) -> Result<Model> {
    let on_lines: u64 = model.lines.iter().map(|line| (line.len() as u64).pow(2)).sum();
    let bytes = COPIES * (2 * model.bytes() + 4 * on_lines);
    budget.require(bytes, || "the list of conflicts".into())?;
    let guards = model.closed_neighbourhoods(budget)?;
    Ok(model.with_targets(guards))
}
