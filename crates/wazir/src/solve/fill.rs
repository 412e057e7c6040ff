//! Tries to put a piece on every line of a rider's scarcest family, which would be optimal.
//!
//! An empty line takes its square with the fewest pieces in the way, and those are lifted. Only
//! the owner of each line is stored, so boards whose conflicts could never be listed are in reach.

use rand::{Rng as _, SeedableRng};

use super::layout::Layout;
use crate::geometry::Lines;
use crate::model::{Lists, NONE};
use crate::optimise::Rng;
use crate::{Budget, Result};

/// Leaves the best placement that it meets in `best`. It gives up after `patience` moves for each
/// line, within bounds, that bring no gain.
pub(super) fn fill_lines(
    layout: &Layout,
    families: &[Lines],
    scarcest: &Lines,
    patience: usize,
    best: &mut Vec<u32>,
    budget: &Budget,
) -> Result<()> {
    let count = scarcest.spans.len();
    let lines = (0..count)
        .map(|line| budget.check().map(|()| scarcest.squares(line, &layout.grid, &layout.open)));
    let lines: Lists = lines.collect::<Result<_>>()?;
    let owners = families.iter().map(|family| vec![NONE; family.spans.len()]).collect();
    let mut board =
        Occupancy { layout, families, owners, occupied: vec![false; layout.grid.area()] };
    let mut piece_on = vec![NONE; count];
    let mut empty: Vec<u32> = (0..count as u32).collect();
    let (mut rng, mut in_the_way) = (Rng::seed_from_u64(1), Vec::new());
    let (mut fewest_empty, mut idle, mut outcome) = (count, 0, Ok(()));

    while !empty.is_empty() && idle < patience * count.min(100) && outcome.is_ok() {
        idle += 1;
        let slot = rng.random_range(0..empty.len());
        let line = &lines[empty[slot] as usize];
        let (before, after) = line.split_at(rng.random_range(0..line.len()));
        let mut choice = (usize::MAX, 0);
        for &square in after.iter().chain(before) {
            board.find_conflicts(square, choice.0, &mut in_the_way);
            if in_the_way.len() < choice.0 {
                choice = (in_the_way.len(), square);
            }
            if choice.0 == 0 {
                break;
            }
        }
        outcome = budget.check();
        // A loss is taken only near the goal, where the few empty lines may all be stuck.
        if choice.0 > 2 || (choice.0 == 2 && (empty.len() > fewest_empty || rng.random_ratio(7, 8)))
        {
            continue;
        }
        if choice.0 == 2 && count - empty.len() > best.len() {
            *best = piece_on.iter().copied().filter(|&square| square != NONE).collect();
        }
        board.find_conflicts(choice.1, usize::MAX, &mut in_the_way);
        piece_on[empty.swap_remove(slot) as usize] = choice.1;
        for &lifted in &in_the_way {
            board.set(lifted, NONE);
            empty.push(scarcest.line_of[lifted as usize]);
            piece_on[scarcest.line_of[lifted as usize] as usize] = NONE;
        }
        board.set(choice.1, choice.1);
        if empty.len() < fewest_empty {
            (fewest_empty, idle) = (empty.len(), 0);
        }
    }
    if count - empty.len() > best.len() {
        *best = piece_on.into_iter().filter(|&square| square != NONE).collect();
    }
    outcome
}

struct Occupancy<'a> {
    layout: &'a Layout<'a>,
    families: &'a [Lines],
    /// For each family and line, the square of its piece.
    owners: Vec<Vec<u32>>,
    occupied: Vec<bool>,
}

impl Occupancy<'_> {
    fn set(&mut self, square: u32, owner: u32) {
        self.occupied[square as usize] = owner != NONE;
        for (family, owners) in self.families.iter().zip(&mut self.owners) {
            owners[family.line_of[square as usize] as usize] = owner;
        }
    }

    /// The pieces in conflict with `square`, or `enough` of them.
    fn find_conflicts(&self, square: u32, enough: usize, found: &mut Vec<u32>) {
        let by_line = self
            .families
            .iter()
            .zip(&self.owners)
            .map(|(family, owners)| owners[family.line_of[square as usize] as usize]);
        let reached =
            self.layout.reach.steps.iter().flat_map(|&m| self.layout.grid.ray(square as usize, m));
        found.clear();
        for piece in by_line.chain(reached.filter(|&to| self.occupied[to]).map(|to| to as u32)) {
            if piece != NONE && !found.contains(&piece) {
                found.push(piece);
            }
            if found.len() >= enough {
                return;
            }
        }
    }
}
