//! The symmetries that keep a question, and the classes of them that Burnside's lemma needs.

use std::collections::{BTreeMap, BTreeSet};

use super::Query;
use crate::geometry::{AnyTiling, Counted, Symmetry, Tiling};
use crate::model::{Embedding, NONE};
use crate::{Budget, Cell, Error, Piece, Result};

/// In cells mapped: past this, finding the symmetries would take minutes.
const MOST_WORK: usize = 1 << 30;
/// A search for placements tries the subsets of each orbit, so it takes only a small group.
const MOST_FOR_A_SEARCH: usize = 12;

/// A symmetry whose fixed placements are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    /// One of a rectangle's, which the fast paths know; or the identity on any board.
    Turn(Symmetry),
    /// By its number among those of the tiling.
    Numbered(usize),
}

impl Fold {
    pub const IDENTITY: Self = Self::Turn(Symmetry::IDENTITY);

    pub fn number(self) -> usize {
        match self {
            Self::Turn(symmetry) => symmetry.number(),
            Self::Numbered(number) => number,
        }
    }

    /// Stored counts know it by this name.
    pub fn name(self) -> String {
        match self {
            Self::Turn(symmetry) => symmetry.name().into(),
            Self::Numbered(number) => format!("map {number}"),
        }
    }
}

impl Query {
    /// The rotations and reflections of a rectangle that map each piece's moves onto themselves.
    /// The marks are not looked at.
    pub(crate) fn turns(&self) -> Vec<Symmetry> {
        Symmetry::keeping(self.board.size(), self.board.shape(), &self.kinds())
    }

    /// Whether it asks for classes under other symmetries than a rectangle's.
    pub(crate) fn has_unusual_classes(&self) -> bool {
        let is_rectangle = self.board.is_rectangular() && self.board.outline().is_none();
        self.distinct && (self.shifts || !is_rectangle)
    }

    /// The numbers of the symmetries under which placements are one class. The identity is first.
    pub(crate) fn counted_symmetries(&self, budget: &Budget) -> Result<Vec<usize>> {
        if !self.distinct {
            return Ok(vec![0]);
        }
        let tiling = self.board.tiling()?;
        let (all, area) = (tiling.all_symmetries(self.shifts), tiling.area());
        if all > 12 && all.saturating_mul(area) > MOST_WORK {
            return Err(Error::limit(format!("this board has {all} symmetries, too many to list")));
        }
        self.kept(&tiling, all, budget)
    }

    /// The numbers of some symmetries that keep the question and make a group. The identity is first.
    pub(crate) fn helpful_symmetries(
        &self,
        tiling: &AnyTiling,
        budget: &Budget,
    ) -> Result<Vec<usize>> {
        let all = tiling.all_symmetries(false);
        self.kept(tiling, if all <= MOST_FOR_A_SEARCH { all } else { 8 }, budget)
    }

    /// Those of the `first` symmetries that map the marks, the targets, the quotas and the moves onto themselves.
    fn kept(&self, tiling: &AnyTiling, first: usize, budget: &Budget) -> Result<Vec<usize>> {
        let (board, marks) = (&self.board, self.board.marks());
        let fixed = Vec::from_iter(board.fixed_kinds().map(|kind| board.fixed_piece(kind)));
        let pieces: Vec<&Piece> = self.kinds().into_iter().chain(&fixed).collect();
        let targets = self.domination.iter().flat_map(|variant| &variant.targets);
        let targets = targets.map(|&target| Ok(tiling.locate(target, "target")? as u32));
        let mut targets: Vec<u32> = targets.collect::<Result<_>>()?;
        targets.sort_unstable();
        let counted = match board.rules().has_limits() {
            true => board.any_grid(budget)?.counted(board.rules())?,
            false => Vec::new(),
        };
        let sets = |symmetry| {
            BTreeSet::from_iter(counted.iter().map(|Counted { cells, quota, .. }| {
                let cells = cells.iter().map(|&cell| tiling.mapped(symmetry, cell));
                (BTreeSet::from_iter(cells), quota.least, quota.most)
            }))
        };
        let (mut kept, own_sets) = (vec![0], sets(0));
        for symmetry in 1..first {
            budget.check()?;
            let image = |cell: u32| tiling.mapped(symmetry, cell);
            let stays = |(cell, mark)| image(cell) == NONE || marks[image(cell) as usize] == mark;
            if pieces.iter().all(|piece| tiling.keeps(symmetry, piece))
                && targets.iter().all(|&target| targets.binary_search(&image(target)).is_ok())
                && (0..).zip(marks.iter().copied()).all(stays)
                && sets(symmetry) == own_sets
            {
                kept.push(symmetry);
            }
        }
        Ok(kept)
    }

    /// One of each set of conjugates among the [`Self::counted_symmetries`], which fix equally many
    /// placements, with the size of the set. The identity comes first.
    pub(crate) fn classes(&self, budget: &Budget) -> Result<Vec<(Fold, u32)>> {
        if !self.distinct {
            return Ok(vec![(Fold::IDENTITY, 1)]);
        }
        let is_bare = self.board.is_plain() && !self.has_targets();
        // Unless it is a single line, a rhombus of hexagons has only a rectangle's symmetries.
        let is_sheared = is_bare && self.board.shortest_side() > 1u8.into();
        if self.has_unusual_classes() || !(is_sheared || self.board.is_classic()) {
            return self.classes_of_maps(budget);
        }
        let group = match is_bare {
            true => self.turns(),
            false => self.counted_symmetries(budget)?.into_iter().map(Symmetry::numbered).collect(),
        };
        Ok(Symmetry::classes(&group).into_iter().map(|(g, size)| (Fold::Turn(g), size)).collect())
    }

    /// The same for any board, from what each symmetry does to the free cells.
    fn classes_of_maps(&self, budget: &Budget) -> Result<Vec<(Fold, u32)>> {
        let (grid, symmetries) = (self.board.any_grid(budget)?, self.counted_symmetries(budget)?);
        let bytes = (symmetries.len() * (4 * grid.area() + 64)) as u64;
        budget.require(2 * bytes, || format!("a list of {} symmetries", symmetries.len()))?;
        let mut maps = BTreeMap::new();
        for symmetry in symmetries {
            budget.check()?;
            let image =
                |(cell, mark)| if mark == &Cell::Free { grid.mapped(symmetry, cell) } else { cell };
            maps.entry(Vec::from_iter((0..).zip(grid.cells.iter()).map(image))).or_insert(symmetry);
        }
        let (mut left, mut classes) = (maps.clone(), Vec::new());
        // The identity is the least of all maps.
        while let Some((map, number)) = left.pop_first() {
            let (mut size, mut conjugate) = (1, map.clone());
            for by in maps.keys() {
                budget.check()?;
                by.iter()
                    .zip(&map)
                    .for_each(|(&from, &to)| conjugate[from as usize] = by[to as usize]);
                size += u32::from(left.remove(&conjugate).is_some());
            }
            classes.push((if number == 0 { Fold::IDENTITY } else { Fold::Numbered(number) }, size));
        }
        Ok(classes)
    }
}
