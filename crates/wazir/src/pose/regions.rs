//! Connected regions that leave one solution.
//!
//! Regions are grown round the pieces of a random placement. While there is a second solution, one of
//! its squares goes to a neighbouring region, which spoils that solution and keeps the first.

use rand::Rng as _;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{forbid, random_placement};
use crate::count::{Query, learning};
use crate::model::{Lists, NONE};
use crate::optimise::Rng;
use crate::{Board, Budget, Cell, Error, Per, Piece, Quota, Result};

/// Fresh starts before it gives up, and the squares that are moved in each, for each square.
const STARTS: usize = 300;
const MOVES_A_SQUARE: usize = 6;

/// Puzzles with one piece in each region come quickly up to this area, so the best of several is kept.
const SMALL_AREA: usize = 150;
const DRAFTS: usize = 32;

struct Map {
    /// The cells that share a side with each. A wall has none.
    neighbours: Lists,
    /// The region of each cell.
    labels: Vec<u32>,
    has_piece: Vec<bool>,
}

/// The board with its regions, and the cells of the solution's new pieces.
pub(super) fn pose(
    query: &Query,
    quota: Quota,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Board, Vec<u32>)> {
    if quota.least != quota.most || quota.least == 0 {
        return Err(Error::input("to be posed, regions need an exact quota of 1 or more"));
    }
    let unlimited =
        query.board.clone().with_rules(|rules| rules.quotas[Per::Region as usize] = None);
    let (unlimited, grid) = (query.on(unlimited).simplified()?, query.board.any_grid(budget)?);
    let (wazir, is_in) =
        (Piece::wazir().laid(grid.lattice), |&cell: &usize| grid.cells[cell] != Cell::Wall);
    let around = |cell| {
        grid.attacks(&wazir, cell).filter(move |to| is_in(to) && is_in(&cell)).map(|to| to as u32)
    };
    let neighbours: Lists = (0..grid.area()).map(around).collect();
    let drafts = if quota.least == 1 && grid.area() <= SMALL_AREA { DRAFTS } else { 1 };
    let mut found = Vec::new();
    for _ in 0..STARTS {
        if found.len() == drafts {
            break;
        }
        let (model, _, chosen) = random_placement(&unlimited, rng, budget)?;
        let cells = Vec::from_iter(chosen.iter().map(|&v| model.square(v)));
        let pieces =
            Vec::from_iter(cells.iter().copied().chain(grid.placed().map(|cell| cell as u32)));
        let Some(mut map) = Map::grown(neighbours.clone(), &pieces, quota.least as usize, rng)
        else {
            continue;
        };
        if (0..grid.area()).filter(is_in).any(|cell| map.labels[cell] == NONE) {
            continue;
        }
        for _ in 0..MOVES_A_SQUARE * grid.area() {
            let posed = query.on(query.board.clone().with_regions(&map.labels)?).simplified()?;
            let (model, task) = (posed.model(budget)?, posed.task(None)?);
            let solver =
                task.map(|task| learning::solver(&model, &task, u64::MAX, budget)).transpose()?;
            let Some(mut solver) = solver.flatten() else { break };
            forbid(&mut solver, &chosen, model.len());
            solver.shuffle(rng.random());
            let Some(second) = solver.solve(&[], budget)? else {
                found.push((map.unevenness(), posed.board, cells));
                break;
            };
            let mut spoilers = Vec::from_iter(second.into_iter().map(|v| model.square(v)));
            spoilers.shuffle(rng);
            if !spoilers.into_iter().any(|cell| map.give_away(cell, rng)) {
                break;
            }
        }
    }
    let best =
        found.into_iter().min_by_key(|draft| draft.0).map(|(_, board, cells)| (board, cells));
    best.ok_or_else(|| Error::limit(format!(
        "in {STARTS} tries, no connected regions with {quota} of the pieces each left just one solution"
    )))
}

impl Map {
    /// The regions of one square, which give their pieces away, and then the size of the largest.
    fn unevenness(&self) -> (usize, usize) {
        let mut labels = self.labels.clone();
        labels.sort_unstable();
        let sizes = labels.chunk_by(u32::eq).map(<[u32]>::len);
        (sizes.clone().filter(|&size| size == 1).count(), sizes.max().unwrap_or(0))
    }

    /// Regions that hold `each` of the `pieces`, unless those did not fall into such groups.
    fn grown(neighbours: Lists, pieces: &[u32], each: usize, rng: &mut Rng) -> Option<Self> {
        let (mut labels, mut has_piece) =
            (vec![NONE; neighbours.len()], vec![false; neighbours.len()]);
        for (&cell, label) in pieces.iter().zip(0..) {
            (labels[cell as usize], has_piece[cell as usize]) = (label, true);
        }
        // Regions of unlike sizes leave fewer solutions.
        let paces = Vec::from_iter(pieces.iter().map(|_| rng.random_range(1..=6u32).pow(2)));
        let mut growing = pieces.to_vec();
        while !growing.is_empty() {
            let at = rng.random_range(0..growing.len());
            let (cell, label) = (growing[at] as usize, labels[growing[at] as usize]);
            let open =
                Vec::from_iter(neighbours[cell].iter().filter(|&&to| labels[to as usize] == NONE));
            match open.choose(rng) {
                Some(&&to) if rng.random_ratio(paces[label as usize], 36) => {
                    labels[to as usize] = label;
                    growing.push(to);
                }
                Some(_) => {}
                None => _ = growing.swap_remove(at),
            }
        }
        let mut map = Self { neighbours, labels, has_piece };
        (0..20).find_map(|_| map.grouped(pieces.len(), each, rng)).map(|labels| {
            map.labels = labels;
            map
        })
    }

    /// The labels with `each` of the first so many `regions` joined into one. A region with few
    /// neighbours left is joined first.
    fn grouped(&self, regions: usize, each: usize, rng: &mut Rng) -> Option<Vec<u32>> {
        let mut touching = vec![Vec::new(); regions];
        for (around, &own) in
            self.neighbours.iter().zip(&self.labels).filter(|cell| *cell.1 != NONE)
        {
            touching[own as usize].extend(
                around.iter().map(|&to| self.labels[to as usize]).filter(|&other| other != own),
            );
        }
        touching.iter_mut().for_each(|others| {
            others.sort_unstable();
            others.dedup();
        });
        let (mut groups, mut members) = (vec![NONE; regions], Vec::<u32>::new());
        for joined in 0..regions {
            members.truncate(joined % each);
            let near = Vec::from_iter(
                members.iter().flat_map(|&member| touching[member as usize].clone()),
            );
            let choices = if members.is_empty() { (0..regions as u32).collect() } else { near };
            let is_left = |&region: &u32| groups[region as usize] == NONE;
            let freedom = |&region: &u32| {
                (
                    touching[region as usize].iter().copied().filter(is_left).count(),
                    rng.random::<u32>(),
                )
            };
            let next = choices.into_iter().filter(is_left).min_by_key(freedom)?;
            groups[next as usize] = (joined / each) as u32;
            members.push(next);
        }
        let group = |&label: &u32| groups.get(label as usize).copied().unwrap_or(NONE);
        (regions > 0 && regions.is_multiple_of(each))
            .then(|| self.labels.iter().map(group).collect())
    }

    /// Gives an empty `cell` to a region beside it. Parts of its own region that this cuts off go
    /// with it, so they must hold no piece.
    fn give_away(&mut self, cell: u32, rng: &mut Rng) -> bool {
        let own = self.labels[cell as usize];
        let others = self.neighbours[cell as usize].iter().map(|&to| self.labels[to as usize]);
        let others = Vec::from_iter(others.filter(|&other| other != own));
        let mut members = (0..self.labels.len()).filter(|&member| self.labels[member] == own);
        let first = members.clone().find(|&member| self.has_piece[member]);
        let (Some(&other), Some(first), false) =
            (others.choose(rng), first, self.has_piece[cell as usize])
        else {
            return false;
        };
        let (mut stays, mut waiting) = (vec![false; self.labels.len()], vec![first]);
        while let Some(at) = waiting.pop() {
            if at != cell as usize
                && self.labels[at] == own
                && !std::mem::replace(&mut stays[at], true)
            {
                waiting.extend(self.neighbours[at].iter().map(|&to| to as usize));
            }
        }
        if members.any(|member| self.has_piece[member] && !stays[member]) {
            return false;
        }
        let leaving =
            self.labels.iter_mut().zip(stays).filter(|(label, stays)| **label == own && !stays);
        leaving.for_each(|(label, _)| *label = other);
        true
    }
}
