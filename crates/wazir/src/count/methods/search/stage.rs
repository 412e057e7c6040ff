//! One stage of a search in units, each of which is a group of openings.
//!
//! The openings are shuffled into groups. In a long search each group is cut into slices too, by
//! the branches below its openings, so that a unit takes about a second.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use num_traits::Zero;

use super::openings::{Opening, deepened, openings};
use super::setup::Search;
use super::tree::Found;
use crate::job::{Round, digest};
use crate::sweep::Counts;
use crate::{Budget, Result};

/// The most groups, and the most slices of each.
const MOST: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grouping {
    pub groups: usize,
    pub slices: usize,
}

impl Grouping {
    /// For a stage of so many seconds.
    pub fn new(seconds: f64, parts: u64) -> Self {
        let for_balance = (256.0 * parts.max(16) as f64).min(2e4 * seconds);
        let units = for_balance.max(2.0 * seconds).clamp(16.0, (MOST * MOST) as f64);
        let units = (units as usize).next_power_of_two();
        Self { groups: units.min(MOST), slices: units.div_ceil(MOST) }
    }

    pub fn in_scheme(scheme: &str) -> Option<Self> {
        let (groups, slices) = scheme.split(", ").nth(2)?.split_once('x')?;
        let number = |text: &str| text.parse().ok().filter(|number| (1..=MOST).contains(number));
        Some(Self { groups: number(groups)?, slices: number(slices)? })
    }
}

pub(super) struct Stage<'a> {
    search: &'a Search,
    pieces: usize,
    /// Whether the placements of fewer pieces belong to other rounds.
    is_exact: bool,
    openings: Vec<Opening>,
    /// What was found on the way to the openings. It goes with unit 0.
    above: Found,
    grouping: Grouping,
    /// The slices are cut under the same memory as the openings.
    budget: Budget,
}

impl<'a> Stage<'a> {
    /// A stage that is searched `again` makes no use of symmetry.
    pub fn new(
        search: &'a Search,
        pieces: usize,
        is_exact: bool,
        grouping: Grouping,
        again: bool,
        budget: &Budget,
    ) -> Result<Self> {
        let (tree, mut above) = (&*search.tree, Found::default());
        let symmetries = if again { &[] } else { &search.symmetries[..] };
        let first = openings(tree, symmetries, pieces, &mut above, budget)?;
        let all = deepened(tree, first, 2 * grouping.groups, &mut above, budget)?;
        let mut numbered = Vec::from_iter((0u64..).zip(all));
        numbered.sort_by_cached_key(|(number, _)| digest(&number.to_le_bytes()));
        let openings = numbered.into_iter().map(|(_, opening)| opening).collect();
        Ok(Self { search, pieces, is_exact, openings, above, grouping, budget: budget.clone() })
    }

    /// Whether there is a placement of `pieces` pieces, or for a cover one of fewer.
    pub fn finds_any(
        search: &Search,
        pieces: usize,
        groups: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let stage =
            Stage::new(search, pieces, false, Grouping { groups, slices: 1 }, false, budget)?;
        let is_found = AtomicBool::new(false);
        budget.each(groups, |unit| {
            if !is_found.load(Relaxed)
                && !stage.count(unit, u64::MAX)?.0.terms.iter().all(Zero::is_zero)
            {
                is_found.store(true, Relaxed);
            }
            Ok(())
        })?;
        Ok(is_found.into_inner())
    }

    /// The value of a unit, and the work that it took. Past `most_work` the value is incomplete.
    fn count(&self, unit: usize, most_work: u64) -> Result<(Counts, u64)> {
        let (tree, Grouping { groups, slices }) = (&*self.search.tree, self.grouping);
        let mut found = if unit == 0 { self.above.clone() } else { Found::default() };
        // Each group starts at another slice, since the first branches are the largest.
        let (group, mut work) = (unit / slices, 0);
        let (slice, wanted) = ((unit + group) % slices, if slices > 1 { 4 * slices } else { 1 });
        for opening in self.openings.iter().skip(group).step_by(groups) {
            let mut between = Found::default();
            let branches =
                deepened(tree, vec![opening.clone()], wanted, &mut between, &self.budget)?;
            if slice == 0 {
                found.add(&between, 1);
            }
            for branch in branches.iter().skip(slice).step_by(slices) {
                let below =
                    tree.count(&branch.node, most_work.saturating_sub(work), &self.budget)?;
                found.add(&below, branch.times.into());
                work += below.work;
            }
        }
        let first = if self.is_exact { self.pieces } else { 0 };
        Ok((
            Counts { size: first.into(), terms: found.by_size(self.pieces).split_off(first) },
            work,
        ))
    }

    /// The round gives up after `most_work`. For progress, it is stage `index` of `stages`.
    pub fn into_round(self, most_work: u64, (index, stages): (usize, usize)) -> Round<'a> {
        // The scheme ends with a digest of the openings, so no other cut can pass for this one.
        let vertices = self.search.tree.vertices().iter().map(|&vertex| u64::from(vertex));
        let openings =
            self.openings.iter().flat_map(|o| o.node.iter().copied().chain([o.times.into()]));
        let digest = digest(&Vec::from_iter(vertices.chain(openings).flat_map(u64::to_le_bytes)));
        let Grouping { groups, slices } = self.grouping;
        let scheme = format!("search 1, {} pieces, {groups}x{slices}, {digest:016x}", self.pieces);
        Round::new(scheme, groups * slices, move |units, journal, budget| {
            let spent = AtomicU64::new(0);
            let run = |place: usize| {
                let Some(left) = most_work.checked_sub(spent.load(Relaxed)) else { return Ok(()) };
                let (value, work) = self.count(units[place], left)?;
                spent.fetch_add(work, Relaxed);
                if work <= left { journal.finish(units[place], value) } else { Ok(()) }
            };
            budget.nth_stage(index, stages).each(units.len(), run).map(drop)
        })
    }
}
