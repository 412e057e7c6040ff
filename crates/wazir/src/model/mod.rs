//! A placement problem with the board taken away: numbered vertices with weights, and sets of them
//! that hold at most, at least or exactly so many pieces.
//!
//! A [`Limit`] can state any rule. The common ones have lists of their own, which is what makes the
//! engines fast:
//!
//! | [`Rule`] | Set | Holds |
//! | --- | --- | --- |
//! | `Edges` | Two vertices in conflict | One at most |
//! | `Lines` | The squares on a rider's line | One at most |
//! | `Targets` | The guards of a target | One at least |
//! | `Quotas` | The vertices of one kind in an army | Exactly so much weight |
//! | `Limits` | Any vertices | From `least` to `most` |
//!
//! An engine names what it honours in [`Model::has_only`], and does not apply to other models.

mod components;
mod embedding;
mod lazy;
mod lists;
mod neighbours;
mod reduce;
mod renumber;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use embedding::Embedding;
pub(crate) use lazy::{LazyLists, LazyModel};
pub(crate) use lists::Lists;
pub(crate) use neighbours::{Indexed, Neighbours};
pub(crate) use reduce::Reduction;
pub(crate) use symmetry::Group;

/// No vertex, or no state.
pub(crate) const NONE: u32 = u32::MAX;

/// What a vertex adds to the size of a placement.
pub(crate) type Weight = u32;

/// One thing to choose: a piece on a square, or on each square of an orbit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Vertex {
    /// The number of its square, or of the first in its orbit. Only the geometry knows where that is.
    pub square: u32,
    /// Its kind in an army; otherwise 0.
    pub kind: u8,
    /// 1 for a plain piece, and for an orbit the sum over its pieces.
    pub weight: Weight,
}

/// From `least` to `most` of the `members` are chosen, whatever their weights.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Limit {
    /// Sorted. An orbit is listed, and counts, once for each of its pieces that is in the set.
    pub members: Vec<u32>,
    pub least: u32,
    pub most: u32,
}

/// What a model may ask an engine to honour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    Edges,
    Lines,
    Targets,
    Quotas,
    Limits,
    /// Some weight is not 1.
    Weights,
}

/// A placement is a set of vertices that obeys every rule. Every list is sorted.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub vertices: Vec<Vertex>,
    /// For each vertex, others that can't be chosen with it.
    pub edges: Lists,
    /// Sets with one chosen vertex at most. A rider's line is far smaller so than as edges.
    pub lines: Lists,
    /// Sets with one chosen vertex at least: the guards of each target.
    pub targets: Lists,
    /// The square of each target, which proofs cite. Empty where the targets have none.
    pub target_squares: Vec<u32>,
    /// For an army, the weight to choose of each kind. Otherwise empty.
    pub quotas: Vec<u32>,
    pub limits: Vec<Limit>,
}

impl Model {
    /// A vertex of weight 1 on each of the squares, with the neighbours that `edges` gives it.
    pub fn graph(squares: impl IntoIterator<Item = u32>, edges: Lists) -> Self {
        let vertices = squares.into_iter().map(|square| Vertex { square, kind: 0, weight: 1 });
        Self { vertices: vertices.collect(), edges, ..Self::default() }
    }

    /// Vertices on these squares, with no conflicts.
    pub fn unbound(squares: Vec<u32>) -> Self {
        let edges = squares.iter().map(|_| []).collect();
        Self::graph(squares, edges)
    }

    /// The same with other targets: a vertex of each sorted list in `guards` must be chosen.
    pub fn with_targets(self, guards: Lists) -> Self {
        Self { targets: guards, target_squares: Vec::new(), ..self }
    }

    /// The number of vertices.
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn square(&self, v: u32) -> u32 {
        self.vertices[v as usize].square
    }

    pub fn squares(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        self.vertices.iter().map(|vertex| vertex.square)
    }

    /// The vertices that an edge joins to `v`. [`Neighbours`] has those on its lines too.
    #[inline]
    pub fn around(&self, v: u32) -> &[u32] {
        &self.edges[v as usize]
    }

    /// Whether an edge joins `u` and `v`.
    #[inline]
    pub fn adjacent(&self, u: u32, v: u32) -> bool {
        self.around(u).binary_search(&v).is_ok()
    }

    /// The weight of all vertices together.
    pub fn weight(&self) -> usize {
        self.vertices.iter().map(|vertex| vertex.weight as usize).sum()
    }

    pub fn bytes(&self) -> u64 {
        let limits = self.limits.iter().map(|limit| size_of::<Limit>() + 4 * limit.members.len());
        let vectors = size_of_val(&self.vertices[..]) + 4 * self.target_squares.len();
        let lists = self.edges.bytes() + self.lines.bytes() + self.targets.bytes();
        (vectors + limits.sum::<usize>()) as u64 + lists
    }

    /// Whether an engine that honours just these rules can take the model.
    pub fn has_only(&self, honoured: &[Rule]) -> bool {
        // Every field is named, so that a new one can't be forgotten here.
        let Self { vertices, edges, lines, targets, target_squares: _, quotas, limits } = self;
        let allows = |rule| honoured.contains(&rule);
        (allows(Rule::Edges) || edges.total() == 0)
            && (allows(Rule::Lines) || lines.len() == 0)
            && (allows(Rule::Targets) || targets.len() == 0)
            && (allows(Rule::Quotas) || quotas.is_empty())
            && (allows(Rule::Limits) || limits.is_empty())
            && (allows(Rule::Weights) || vertices.iter().all(|vertex| vertex.weight == 1))
    }

    pub fn has_conflicts(&self) -> bool {
        self.edges.total() + self.lines.total() > 0
    }

    /// Whether some target or limit can't be met even by itself, so that there is no placement.
    pub fn is_hopeless(&self) -> bool {
        let is_unmet = |limit: &Limit| limit.least > limit.most.min(limit.members.len() as u32);
        self.targets.iter().any(<[u32]>::is_empty) || self.limits.iter().any(is_unmet)
    }

    /// The members of each line, then of each target, then of each limit.
    fn sets(&self) -> impl Iterator<Item = &[u32]> + Clone {
        let limits = self.limits.iter().map(|limit| &limit.members[..]);
        self.lines.iter().chain(self.targets.iter()).chain(limits)
    }

    /// One of [`Self::sets`].
    #[inline]
    fn set(&self, index: usize) -> &[u32] {
        let Some(index) = index.checked_sub(self.lines.len()) else { return &self.lines[index] };
        match index.checked_sub(self.targets.len()) {
            None => &self.targets[index],
            Some(index) => &self.limits[index].members,
        }
    }
}
