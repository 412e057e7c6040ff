//! Two reductions for the lightest placement, repeated until neither applies.
//!
//! A target can be forgotten when all guards of another target guard it too. A vertex can be
//! dropped when one that weighs no more guards all of its targets, unless conflicts matter.
//! Together they also settle a piece that is forced, which ends up alone with its one target.

use super::Reduction;
use crate::model::{Indexed, Lists, Rule};
use crate::{Budget, Result};

/// Where both kinds of list are longer than this on average, comparing them finds too little.
const LONGEST_LISTS: usize = 128;

impl Reduction {
    /// For the lightest placement of a model that is not hopeless. Each vertex that is left guards
    /// a target that is. Without `may_drop` none gives way to another, which the proof of a
    /// question about conflicts could not state. A model with quotas or limits is left whole.
    pub fn covering(model: &Indexed, may_drop: bool, budget: &Budget) -> Result<Self> {
        if !model.has_only(&[Rule::Edges, Rule::Lines, Rule::Targets, Rule::Weights]) {
            return Ok(Self::nothing(model));
        }
        let may_drop = may_drop && !model.has_conflicts();
        let weight = |v: u32| model.vertices[v as usize].weight;
        let (mut vertices, mut targets) = (Side::new(&model.covers), Side::new(&model.targets));
        let (mut drops, mut found) = (Vec::new(), Vec::new());
        let worthwhile =
            model.covers.total() <= LONGEST_LISTS * model.len().max(model.targets.len());
        while worthwhile && !(targets.waiting.is_empty() && vertices.waiting.is_empty()) {
            while let Some(target) = targets.next(budget)? {
                found.extend(targets.supersets(target, &vertices));
                found.drain(..).for_each(|implied| targets.remove(implied, &mut vertices));
            }
            while let Some(v) = vertices.next(budget)? {
                let better = || vertices.supersets(v, &targets).find(|&u| weight(u) <= weight(v));
                if let Some(better) = may_drop.then(better).flatten() {
                    drops.push((model.square(v), model.square(better)));
                    vertices.remove(v, &mut targets);
                }
            }
        }
        let useful = vertices.live.iter().zip(&vertices.sizes).map(|(&live, &n)| live && n > 0);
        Ok(Self { vertices: useful.collect(), targets: targets.live, drops })
    }
}

/// The vertices with their targets, or the targets with their guards.
struct Side<'a> {
    lists: &'a Lists,
    live: Vec<bool>,
    /// The live items in each list.
    sizes: Vec<u32>,
    /// Those whose lists have shrunk since they were last compared.
    waiting: Vec<u32>,
    is_waiting: Vec<bool>,
}

impl<'a> Side<'a> {
    fn new(lists: &'a Lists) -> Self {
        Self {
            lists,
            live: vec![true; lists.len()],
            sizes: lists.iter().map(|list| list.len() as u32).collect(),
            waiting: (0..lists.len() as u32).rev().collect(),
            is_waiting: vec![true; lists.len()],
        }
    }

    fn next(&mut self, budget: &Budget) -> Result<Option<u32>> {
        while let Some(item) = self.waiting.pop() {
            if item % 128 == 0 {
                budget.check()?;
            }
            self.is_waiting[item as usize] = false;
            if self.live[item as usize] && self.sizes[item as usize] > 0 {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    /// The others whose lists hold all that is live in the list of `item`.
    fn supersets(&self, item: u32, other: &Self) -> impl Iterator<Item = u32> {
        let members = move || self.lists[item as usize].iter().filter(|&&m| other.live[m as usize]);
        let rarest = members().min_by_key(|&&member| other.sizes[member as usize]);
        let pool = rarest.map_or(&[][..], |&member| &other.lists[member as usize]);
        pool.iter().copied().filter(move |&rival| {
            let list = &self.lists[rival as usize];
            let holds = |member| list.binary_search(member).is_ok();
            rival != item
                && self.live[rival as usize]
                && self.sizes[rival as usize] >= self.sizes[item as usize]
                && members().next_back().is_none_or(holds)
                && members().all(holds)
        })
    }

    fn remove(&mut self, item: u32, other: &mut Self) {
        self.live[item as usize] = false;
        for &member in &self.lists[item as usize] {
            other.sizes[member as usize] -= 1;
            if !std::mem::replace(&mut other.is_waiting[member as usize], true) {
                other.waiting.push(member);
            }
        }
    }
}
