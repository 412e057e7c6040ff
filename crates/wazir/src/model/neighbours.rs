//! A model's rules vertex by vertex: with whom each conflicts, and which targets it guards.

use super::{Lists, Model};
use crate::{Budget, Result};

/// The conflicts of each vertex, whether they come from edges or lines.
pub(crate) struct Neighbours<'a> {
    model: &'a Model,
    lines_through: Lists,
}

impl<'a> Neighbours<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, lines_through: model.lines.transposed(model.len()) }
    }

    /// The vertices that conflict with `v`. One may come more than once.
    pub fn of(&self, v: u32) -> impl Iterator<Item = u32> {
        let lines = self.lines_through[v as usize].iter();
        let on_lines = lines.flat_map(|&line| &self.model.lines[line as usize]);
        self.model.edges[v as usize].iter().chain(on_lines).copied().filter(move |&u| u != v)
    }

    /// The same in order and without repeats, in place of what `out` held.
    pub fn sorted(&self, v: u32, out: &mut Vec<u32>) {
        out.clear();
        out.extend(self.of(v));
        out.sort();
        out.dedup();
    }

    pub fn conflict(&self, u: u32, v: u32) -> bool {
        let lines = |v: u32| &self.lines_through[v as usize];
        self.model.adjacent(u, v) || lines(u).iter().any(|line| lines(v).contains(line))
    }
}

/// A model that has the targets of each vertex at hand.
#[derive(Clone, Debug)]
pub(crate) struct Indexed {
    model: Model,
    /// For each vertex, the targets that it guards, sorted.
    pub covers: Lists,
}

impl Indexed {
    pub fn new(model: Model, budget: &Budget) -> Result<Self> {
        let covers = Lists::transposing(model.targets.iter(), model.len(), || budget.check())?;
        Ok(Self { model, covers })
    }

    pub fn into_model(self) -> Model {
        self.model
    }
}

impl std::ops::Deref for Indexed {
    type Target = Model;

    #[inline]
    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Model {
    /// For each vertex, itself and all that conflict with it. With these as targets the placements
    /// are the maximal ones.
    pub fn closed_neighbourhoods(&self, budget: &Budget) -> Result<Lists> {
        let neighbours = Neighbours::new(self);
        let (mut all, mut around) = (Lists::default(), Vec::new());
        for v in 0..self.len() as u32 {
            budget.check()?;
            neighbours.sorted(v, &mut around);
            around.insert(around.partition_point(|&u| u < v), v);
            all.push(around.iter().copied());
        }
        Ok(all)
    }
}
