//! The model of domination: which squares need a guard, and from where each can be guarded.

use super::{GridOf, Reach, Tiling, marked};
use crate::model::{LazyLists, Lists, Model};
use crate::{Budget, Cell, Domination, Error, Piece, Result};

impl<T: Tiling> GridOf<'_, T> {
    /// What is left to guard once the placed and fixed pieces have guarded their share. Vertices
    /// and targets are in reading order, and there are edges only if conflicts must be avoided.
    pub fn covering(&self, piece: &Piece, variant: &Domination, budget: &Budget) -> Result<Model> {
        self.covering_among(piece, variant, false, budget)
    }

    /// The same without the squares that guard no target, which no smallest placement uses.
    pub fn covering_without_idle(
        &self,
        piece: &Piece,
        variant: &Domination,
        budget: &Budget,
    ) -> Result<Model> {
        self.covering_among(piece, variant, !variant.targets.is_empty(), budget)
    }

    /// About the memory for each square of that model and its [`Indexed`](crate::model::Indexed).
    pub fn covering_bytes(&self, piece: &Piece, variant: &Domination) -> u64 {
        let one_list = self.edge_bytes(piece, &vec![true; self.area()]);
        match variant.targets.len() as u64 {
            0 => one_list * (2 + u64::from(variant.independent)),
            count => 16 + 2 * one_list * count / (self.area() as u64).max(1),
        }
    }

    fn covering_among(
        &self,
        piece: &Piece,
        variant: &Domination,
        skips_idle: bool,
        budget: &Budget,
    ) -> Result<Model> {
        let needs_guard = self.unguarded(piece, variant, budget)?;
        self.require_per_cell(self.covering_bytes(piece, variant), budget)?;
        let mut open = self.choices(piece, variant.independent, budget)?;
        if skips_idle {
            let (may_stand, reversed) = (open.clone(), piece.reversed());
            open.fill(false);
            for target in marked(&needs_guard) {
                budget.check()?;
                let guards = self.guarded(&reversed, target as usize, !variant.total);
                guards.for_each(|square| open[square] = may_stand[square]);
            }
        }
        let model = match variant.independent {
            true => self.conflicts(&Reach::pairs(piece), &open, budget)?,
            false => Model::unbound(marked(&open).collect()),
        };
        self.with_guards(model, piece, variant, &needs_guard, budget)
    }

    /// `model` with a target for each square that `needs_guard`, in reading order.
    pub fn with_guards(
        &self,
        model: Model,
        piece: &Piece,
        variant: &Domination,
        needs_guard: &[bool],
        budget: &Budget,
    ) -> Result<Model> {
        let guards = self.lazy_guards(&model, piece, variant, needs_guard, budget);
        let targets = Lists::stored(guards, "the list of guards", budget)?;
        Ok(Model { targets, target_squares: marked(needs_guard).collect(), ..model })
    }

    /// The targets that [`Self::with_guards`] would give `model`.
    pub fn lazy_guards<'a>(
        &'a self,
        model: &Model,
        piece: &Piece,
        variant: &Domination,
        needs_guard: &'a [bool],
        budget: &'a Budget,
    ) -> LazyLists<'a> {
        let vertex = self.numbering(model.squares(), 0);
        self.lazy_attacks(piece.reversed(), !variant.total, needs_guard, vertex, budget)
    }

    /// For each square, whether it is a target that no placed or fixed piece guards.
    pub fn unguarded(
        &self,
        piece: &Piece,
        variant: &Domination,
        budget: &Budget,
    ) -> Result<Vec<bool>> {
        let by_default =
            |cell: &Cell| variant.targets.is_empty() && matches!(cell, Cell::Free | Cell::Placed);
        let mut needs_guard: Vec<bool> = self.cells.iter().map(by_default).collect();
        for &target in &variant.targets {
            let index = self.locate(target, "target")?;
            match self.cells[index] {
                Cell::Wall => {
                    return Err(Error::input(format!("target {} is a wall", self.name(index))));
                }
                Cell::Fixed(_) => {}
                Cell::Free | Cell::Hole | Cell::Placed => needs_guard[index] = true,
            }
        }
        for (from, piece) in self.given_pieces(piece) {
            budget.check()?;
            self.guarded(&piece, from, !variant.total).for_each(|to| needs_guard[to] = false);
        }
        Ok(needs_guard)
    }
}
