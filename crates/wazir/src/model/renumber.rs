//! A model on some of its vertices, under new numbers.

use super::{Limit, Lists, Model, NONE, Weight};
use crate::{Budget, Error, Result};

/// New numbers for the vertices of a model. One that is named [`NONE`] is never chosen.
struct Renumbering<'a> {
    model: &'a Model,
    names: Vec<u32>,
    budget: &'a Budget,
}

impl<'a> Renumbering<'a> {
    fn new(model: &'a Model, names: impl Iterator<Item = (u32, u32)>, budget: &'a Budget) -> Self {
        let mut all = vec![NONE; model.len()];
        names.for_each(|(old, new)| all[old as usize] = new);
        Self { model, names: all, budget }
    }

    fn renamed(&self, list: &[u32]) -> impl Iterator<Item = u32> {
        list.iter().map(|&v| self.names[v as usize]).filter(|&v| v != NONE)
    }

    /// The model whose vertex `i` is `sources[i]`, with those of [`Model::sets`] that `sets` names.
    fn apply(&self, sources: &[u32], sets: impl Iterator<Item = usize>) -> Result<Model> {
        let (old, mut list) = (self.model, Vec::new());
        let vertices = sources.iter().map(|&v| old.vertices[v as usize]).collect();
        let mut new = Model { vertices, quotas: old.quotas.clone(), ..Model::default() };
        let poll = |step: usize| if step % 256 == 255 { self.budget.check() } else { Ok(()) };
        for (step, &v) in sources.iter().enumerate() {
            poll(step)?;
            list.extend(self.renamed(old.around(v)));
            new.edges.push_set(&mut list);
        }
        for (step, set) in sets.enumerate() {
            poll(step)?;
            list.clear();
            list.extend(self.renamed(old.set(set)));
            let target = set.checked_sub(old.lines.len());
            match (target, target.and_then(|target| target.checked_sub(old.targets.len()))) {
                (None, _) if list.len() < 2 => {}
                (None, _) => new.lines.push_set(&mut list),
                (Some(target), None) => {
                    new.targets.push_set(&mut list);
                    new.target_squares.extend(old.target_squares.get(target));
                }
                (_, Some(limit)) => {
                    list.sort_unstable();
                    new.limits.push(Limit { members: list.clone(), ..old.limits[limit] });
                }
            }
        }
        Ok(new)
    }

    fn apply_to_all_sets(&self, sources: &[u32]) -> Result<Model> {
        let Model { lines, targets, limits, .. } = self.model;
        self.apply(sources, 0..lines.len() + targets.len() + limits.len())
    }
}

impl Model {
    /// The same problem with vertex `order[i]` as vertex `i`; those not named are never chosen.
    /// The targets keep their numbers.
    pub fn induced(&self, order: &[u32], budget: &Budget) -> Result<Self> {
        Renumbering::new(self, order.iter().copied().zip(0..), budget).apply_to_all_sets(order)
    }

    /// As [`Self::induced`], but with the sets in dictionary order and without repeats.
    pub fn reordered(&self, order: &[u32], budget: &Budget) -> Result<Self> {
        self.require_copies(budget)?;
        Ok(self.induced(order, budget)?.with_sorted_sets())
    }

    /// The model whose placements are the unions of `orbits`, as [`Self::orbits`] gives them: a
    /// vertex for each, which weighs what its members do together.
    pub fn quotient(&self, orbits: &Lists, budget: &Budget) -> Result<Self> {
        self.require_copies(budget)?;
        let names =
            orbits.iter().zip(0..).flat_map(|(orbit, i)| orbit.iter().map(move |&v| (v, i)));
        // The members of an orbit are alike, so the edges of the first stand for those of all.
        let firsts = Vec::from_iter(orbits.iter().map(|orbit| orbit[0]));
        let mut quotient = Renumbering::new(self, names, budget).apply_to_all_sets(&firsts)?;
        for (vertex, orbit) in quotient.vertices.iter_mut().zip(orbits.iter()) {
            let weight = vertex.weight.checked_mul(orbit.len() as Weight);
            vertex.weight =
                weight.ok_or_else(|| Error::limit("the weights are too large to add"))?;
        }
        Ok(quotient.with_sorted_sets())
    }

    /// A model for each of the `components`, in time that follows its own size. No rule may join
    /// two of them. Other vertices are never chosen, and a set that has only such is left out.
    pub fn parts<'a>(
        &'a self,
        components: &'a Lists,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Self>> {
        let names = components.iter().flat_map(|part| part.iter().copied().zip(0..));
        let renumbering = Renumbering::new(self, names, budget);
        let mut part_of = vec![NONE; self.len()];
        for (part, index) in components.iter().zip(0..) {
            part.iter().for_each(|&v| part_of[v as usize] = index);
        }
        let owner = |set: &[u32]| set.iter().map(|&v| part_of[v as usize]).find(|&p| p != NONE);
        let sets = Lists::from_iter(self.sets().map(owner)).transposed(components.len());
        components.iter().enumerate().map(move |(index, part)| {
            budget.check()?;
            renumbering.apply(part, sets[index].iter().map(|&set| set as usize))
        })
    }

    /// Leaves only these targets, in this order.
    pub fn keep_targets(&mut self, kept: &[usize]) {
        self.targets = kept.iter().map(|&target| self.targets[target].iter().copied()).collect();
        let squares = kept.iter().filter_map(|&target| self.target_squares.get(target).copied());
        self.target_squares = squares.collect();
    }

    /// The sets in dictionary order, without repeats.
    pub(super) fn with_sorted_sets(mut self) -> Self {
        let distinct = |lists: &Lists| {
            let mut sorted = Vec::from_iter(lists.iter().zip(0..));
            sorted.sort_unstable();
            sorted.dedup_by_key(|&mut (list, _)| list);
            Vec::from_iter(sorted.into_iter().map(|(_, index): (_, usize)| index))
        };
        if self.lines.len() > 1 {
            let lines = distinct(&self.lines).into_iter();
            self.lines = lines.map(|line| self.lines[line].iter().copied()).collect();
        }
        if self.targets.len() > 1 {
            self.keep_targets(&distinct(&self.targets));
        }
        self.limits.sort_unstable();
        self.limits.dedup();
        self
    }

    fn require_copies(&self, budget: &Budget) -> Result<()> {
        budget.require(3 * self.bytes(), || "the list of conflicts".into())
    }
}
