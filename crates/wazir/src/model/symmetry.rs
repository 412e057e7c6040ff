//! The symmetries of a model, as permutations of its vertices.
//!
//! The board proposes maps of its squares, and each is confirmed on the model's own lists. So
//! nothing is assumed about the piece or the marks, and a part gets just the maps that keep it.

use hashbrown::{HashMap, HashSet, HashTable};

use super::{Embedding, Limit, Lists, Model, NONE, Neighbours, Vertex};
use crate::{Budget, Result};

/// In list items. On a larger model no search gets far enough to gain from a symmetry.
const LARGEST_MODEL: usize = 1 << 22;
/// Shifts are left out where confirming all maps would read more list items than this.
const MOST_WORK: usize = 1 << 26;

/// The members of a group but its identity, each as the image of every vertex.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    members: Vec<Vec<u32>>,
    /// For each, the number of the map that it came from.
    pub numbers: Vec<usize>,
}

impl Group {
    /// The symmetries of the board that keep `model`, as far as they are worth finding.
    pub fn new(model: &Model, embedding: &dyn Embedding, budget: &Budget) -> Result<Self> {
        Self::among(model, embedding, |_| true, budget)
    }

    /// The same among those that pass a `test`, which must be a group.
    pub fn among(
        model: &Model,
        embedding: &dyn Embedding,
        test: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let items = model.edges.total() + model.sets().map(<[u32]>::len).sum::<usize>();
        let (size, all) = (items + 4 * model.len(), embedding.symmetries(true));
        if size > LARGEST_MODEL {
            return Ok(Self::default());
        }
        let shifts = all.saturating_mul(size) <= MOST_WORK
            && (4 * all * model.len()) as u64 <= budget.memory() / 8;
        let map = |&symmetry: &usize| move |square| embedding.mapped(symmetry, square);
        let tried =
            Vec::from_iter((1..embedding.symmetries(shifts)).filter(|&number| test(number)));
        let mut group = Self::keeping(model, tried.iter().map(map), budget)?;
        group.numbers.iter_mut().for_each(|number| *number = tried[*number]);
        Ok(group)
    }

    /// Those of some `maps` of the squares that keep `model`, in their order. Of those that move
    /// the vertices alike, as on a single row a half turn and a flip do, the first is taken.
    pub fn keeping(
        model: &Model,
        maps: impl Iterator<Item = impl Fn(u32) -> u32>,
        budget: &Budget,
    ) -> Result<Self> {
        let (numbers, mut rules, mut kept) = (model.numbers(), None, Self::default());
        let mut seen: HashSet<Vec<u32>> = [(0..model.len() as u32).collect()].into();
        for (number, map) in maps.enumerate() {
            budget.check()?;
            let is_kept = |image: &Vec<u32>| {
                rules.get_or_insert_with(|| RuleIndex::new(model)).is_kept_by(image)
                    && seen.insert(image.clone())
            };
            kept.members.extend(model.images(&numbers, map).filter(is_kept));
            kept.numbers.resize(kept.members.len(), number);
        }
        Ok(kept)
    }
}

impl std::ops::Deref for Group {
    type Target = [Vec<u32>];

    #[inline]
    fn deref(&self) -> &[Vec<u32>] {
        &self.members
    }
}

impl Model {
    /// Where a `map` of the squares takes each vertex; `None` if it takes one out of the model.
    /// Whether it keeps the rules is for the caller to know.
    pub fn permutation(&self, map: impl Fn(u32) -> u32) -> Option<Vec<u32>> {
        self.images(&self.numbers(), map)
    }

    /// The orbits of the group that some symmetries generate, in the order of their first vertices,
    /// without those whose members conflict.
    pub fn orbits(&self, generators: &[&[u32]]) -> Lists {
        let (neighbours, mut seen) = (Neighbours::new(self), vec![false; self.len()]);
        let (mut orbits, mut orbit) = (Lists::default(), Vec::new());
        for first in 0..self.len() as u32 {
            let mut is_new = |&v: &u32| !std::mem::replace(&mut seen[v as usize], true);
            orbit.clear();
            orbit.extend(Some(first).filter(&mut is_new));
            let mut next = 0;
            while let Some(&v) = orbit.get(next) {
                next += 1;
                orbit.extend(generators.iter().map(|image| image[v as usize]).filter(&mut is_new));
            }
            if next > 0 && !orbit[1..].iter().any(|&v| neighbours.conflict(first, v)) {
                orbits.push(orbit.iter().copied());
            }
        }
        orbits
    }

    fn numbers(&self) -> HashMap<Vertex, u32> {
        self.vertices.iter().copied().zip(0..).collect()
    }

    /// An image has the kind and the weight of its vertex.
    fn images(&self, numbers: &HashMap<Vertex, u32>, map: impl Fn(u32) -> u32) -> Option<Vec<u32>> {
        let image = |v: &Vertex| numbers.get(&Vertex { square: map(v.square), ..*v }).copied();
        self.vertices.iter().map(image).collect()
    }
}

/// A model's rules, arranged to look up the image of each without sorting it.
struct RuleIndex<'a> {
    model: &'a Model,
    /// The lines and the targets, under a hash that ignores the order of their members.
    sets: [HashTable<&'a [u32]>; 2],
    limits: HashSet<&'a Limit>,
    /// For each vertex, the number of the last comparison that marked it.
    marks: Vec<u32>,
}

impl<'a> RuleIndex<'a> {
    fn new(model: &'a Model) -> Self {
        let sets = [&model.lines, &model.targets].map(|lists| {
            let (mut table, hash) = (HashTable::new(), |set: &&[u32]| hash(set.iter().copied()));
            lists.iter().for_each(|set| _ = table.insert_unique(hash(&set), set, hash));
            table
        });
        Self { model, sets, limits: model.limits.iter().collect(), marks: vec![NONE; model.len()] }
    }

    fn is_kept_by(&mut self, image: &[u32]) -> bool {
        let Self { model, sets, limits, marks } = self;
        let (image, mut comparison) = (|v: &u32| image[*v as usize], 0);
        marks.fill(NONE);
        let mut maps_onto = |from: &[u32], to: &[u32]| {
            comparison += 1;
            to.iter().for_each(|&v| marks[v as usize] = comparison);
            from.len() == to.len() && from.iter().all(|v| marks[image(v) as usize] == comparison)
        };
        let keeps_limit = |limit: &Limit| {
            let mut members = Vec::from_iter(limit.members.iter().map(image));
            members.sort_unstable();
            limits.contains(&Limit { members, ..*limit })
        };
        (0..model.len() as u32).all(|v| maps_onto(model.around(v), model.around(image(&v))))
            && [&model.lines, &model.targets].into_iter().zip(&*sets).all(|(lists, table)| {
                lists.iter().all(|set| {
                    table.find(hash(set.iter().map(image)), |other| maps_onto(set, other)).is_some()
                })
            })
            && model.limits.iter().all(keeps_limit)
    }
}

fn hash(members: impl Iterator<Item = u32>) -> u64 {
    let scramble = |v: u32| {
        let mixed = (u64::from(v) + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    members.map(scramble).fold(0, u64::wrapping_add).rotate_left(32)
}
