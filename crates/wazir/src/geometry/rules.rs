//! Quotas and clues as sets of cells, and then as the limits of a model.

use super::{GridOf, Tiling};
use crate::model::{Limit, Lists, Model};
use crate::problem::{Per, Quota, Rules, Scope};
use crate::{Cell, Error, Piece, Result};

/// Cells on which pieces are counted.
pub(crate) struct Counted {
    pub scope: Scope,
    /// Those that are free or hold a placed piece, in reading order.
    pub cells: Vec<u32>,
    pub quota: Quota,
}

impl<T: Tiling> GridOf<'_, T> {
    /// Fails if a clue asks for more pieces than it has squares.
    pub fn counted(&self, rules: &Rules) -> Result<Vec<Counted>> {
        let ((rows, cols), mut all) = (self.array(), Vec::new());
        let counts = |&cell: &u32| matches!(self.cells[cell as usize], Cell::Free | Cell::Placed);
        for (per, quota) in Per::ALL.into_iter().zip(rules.quotas) {
            let Some(quota) = quota else { continue };
            let (sets, owner): (_, &dyn Fn(usize) -> u32) = match per {
                Per::Row => (rows, &|cell| (cell / cols) as u32),
                Per::Column => (cols, &|cell| (cell % cols) as u32),
                Per::Region => {
                    (rules.regions.iter().max().map_or(0, |&last| last as usize + 1), &|cell| {
                        rules.regions[cell]
                    })
                }
            };
            let members =
                Lists::from_iter((0..self.area()).map(|cell| [owner(cell)])).transposed(sets);
            for (cells, number) in members.iter().zip(0..) {
                if per != Per::Region
                    || cells.iter().any(|&cell| self.cells[cell as usize] != Cell::Wall)
                {
                    let cells = cells.iter().copied().filter(counts).collect();
                    all.push(Counted { scope: Scope::Each(per, number), cells, quota });
                }
            }
        }
        let wazir = Piece::wazir().laid(self.lattice);
        for (&wall, &pieces) in &rules.clues {
            let mut cells = Vec::from_iter(
                self.attacks(&wazir, wall as usize).map(|cell| cell as u32).filter(counts),
            );
            cells.sort_unstable();
            cells.dedup();
            if pieces as usize > cells.len() {
                let (wall, room) = (self.name(wall as usize), cells.len());
                return Err(Error::input(format!(
                    "the clue on {wall} asks for {pieces}, but a piece can stand on only {room} of its neighbours"
                )));
            }
            all.push(Counted { scope: Scope::Clue(wall), cells, quota: Quota::exactly(pieces) });
        }
        Ok(all)
    }

    /// A limit on the vertices of `model` for each of the `counted` sets, less its placed pieces.
    /// Where those are too many already, it has no members and asks for one.
    pub fn limits(&self, counted: &[Counted], model: &Model) -> Vec<Limit> {
        if counted.is_empty() {
            return Vec::new();
        }
        let vertices =
            Lists::from_iter(model.squares().map(|square| [square])).transposed(self.area());
        let limit = |Counted { cells, quota, .. }: &Counted| {
            let placed = self.placed_among(cells) as u32;
            let mut members =
                Vec::from_iter(cells.iter().flat_map(|&cell| &vertices[cell as usize]).copied());
            members.sort_unstable();
            let least = quota.least.saturating_sub(placed).min(members.len() as u32 + 1);
            match quota.most.checked_sub(placed) {
                Some(most) => {
                    Limit { least, most: most.min(members.len() as u32).max(least), members }
                }
                None => Limit { members: Vec::new(), least: 1, most: 1 },
            }
        };
        counted.iter().map(limit).collect()
    }

    pub fn placed_among(&self, cells: &[u32]) -> usize {
        cells.iter().filter(|&&cell| self.cells[cell as usize] == Cell::Placed).count()
    }
}
