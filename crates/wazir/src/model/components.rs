//! The parts of a model that no rule joins, so that their optima add and their counts multiply.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Lists, Model};
use crate::{Budget, Result};

impl Model {
    /// The sets of vertices that no edge, line, target or limit joins, one after another, each in
    /// the order of a breadth-first walk from the first of `starts` that it holds.
    pub fn components(&self, starts: impl Iterator<Item = u32>, budget: &Budget) -> Result<Lists> {
        self.walk(vec![false; self.len()], starts, |_| {}, budget)
    }

    /// The components of the vertices that are `kept`, each sorted. Quotas make them all one.
    pub fn components_among(&self, kept: impl Fn(u32) -> bool, budget: &Budget) -> Result<Lists> {
        let all = 0..self.len() as u32;
        if !self.quotas.is_empty() {
            return Ok(Lists::from_iter([all.filter(|&v| kept(v))]));
        }
        self.walk(all.clone().map(|v| !kept(v)).collect(), all, <[u32]>::sort_unstable, budget)
    }

    /// The components of a model that is not hopeless. Those that differ only in their squares
    /// come once, with their number.
    pub fn distinct_parts(self, budget: &Budget) -> Result<Vec<(Self, usize)>> {
        let components = self.components_among(|_| true, budget)?;
        if components.len() <= 1 {
            return Ok(vec![(self, 1)]);
        }
        let (hasher, mut known) = (DefaultHashBuilder::default(), HashTable::new());
        let (mut parts, mut held) = (Vec::<(Self, usize)>::new(), 3 * self.bytes());
        for part in self.parts(&components, budget) {
            let part = part?.with_sorted_sets();
            let hash = hasher.hash_one((&part.edges, &part.lines, &part.targets));
            let is_twin = |&(_, index): &(u64, usize)| parts[index].0.has_rules_of(&part);
            if let Some(&(_, twin)) = known.find(hash, is_twin) {
                parts[twin].1 += 1;
                continue;
            }
            held += 3 * part.bytes() + 1024;
            budget.require(held, || "the list of the board's separate parts".into())?;
            known.insert_unique(hash, (hash, parts.len()), |&(hash, _)| hash);
            parts.push((part, 1));
        }
        Ok(parts)
    }

    fn has_rules_of(&self, other: &Self) -> bool {
        let Self { vertices, edges, lines, targets, target_squares: _, quotas, limits } = self;
        (edges, lines, targets) == (&other.edges, &other.lines, &other.targets)
            && (quotas, limits) == (&other.quotas, &other.limits)
            && vertices.iter().zip(&other.vertices).all(|(a, b)| a.weight == b.weight)
    }

    /// Walks from each of `starts` through the vertices that are not `seen`, and lets `finish`
    /// arrange each component.
    fn walk(
        &self,
        mut seen: Vec<bool>,
        starts: impl Iterator<Item = u32>,
        finish: impl Fn(&mut [u32]),
        budget: &Budget,
    ) -> Result<Lists> {
        let mut opened = vec![false; self.sets().count()];
        let holding = || Lists::transposing(self.sets(), self.len(), || budget.check());
        let holding = (!opened.is_empty()).then(holding).transpose()?;
        let (mut parts, mut part) = (Lists::default(), Vec::new());
        for start in starts {
            if std::mem::replace(&mut seen[start as usize], true) {
                continue;
            }
            part.push(start);
            let mut next = 0;
            while let Some(&v) = part.get(next) {
                next += 1;
                if v % 256 == 255 {
                    budget.check()?;
                }
                let mut reach = |list: &[u32]| {
                    let unseen = |&&u: &&u32| !std::mem::replace(&mut seen[u as usize], true);
                    part.extend(list.iter().filter(unseen));
                };
                reach(self.around(v));
                for &set in holding.iter().flat_map(|holding| &holding[v as usize]) {
                    if !std::mem::replace(&mut opened[set as usize], true) {
                        reach(self.set(set as usize));
                    }
                }
            }
            finish(&mut part);
            parts.push(part.drain(..));
        }
        Ok(parts)
    }
}
