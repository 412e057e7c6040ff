//! A local search with weights on the targets, after the row weighting of Gao, Yao, Weise and Li.
//!
//! The walk keeps one piece fewer than its best placement. Each step guards an unguarded target
//! and lifts the piece that is missed least. Targets that stay unguarded gain weight, which pushes
//! the walk out of a dead end.

use std::cmp::Reverse;

use rand::Rng as _;

use crate::model::{Indexed, NONE};
use crate::optimise::method::{Rng, poll};
use crate::{Budget, Result};

/// Of more pieces than this, only a sample is looked at for one to lift.
const SAMPLE: usize = 48;
/// Work between two looks at the budget.
const POLL: i64 = 1 << 19;

pub(super) struct Walk {
    /// The pieces that each vertex stands for.
    costs: Vec<u32>,
    /// The weight that adding a vertex would guard, or that lifting a piece would leave.
    scores: Vec<i64>,
    /// The step at which each vertex last changed.
    stamps: Vec<u64>,
    targets: Vec<Target>,
    pieces: IndexedSet,
    unguarded: IndexedSet,
    /// The pieces that the last addition made less needed.
    relieved: Vec<u32>,
    cost: usize,
    fewest: usize,
    best: IndexedSet,
    /// The vertices that have changed since `best`, so that saving it takes no full copy.
    changed: IndexedSet,
    step: u64,
    work: i64,
}

#[derive(Clone, Copy)]
struct Target {
    weight: i64,
    guards: u32,
    /// The exclusive or of its guards, which names a sole one.
    sole: u32,
}

struct IndexedSet {
    items: Vec<u32>,
    positions: Vec<u32>,
}

impl IndexedSet {
    fn new(bound: usize) -> Self {
        Self { items: Vec::new(), positions: vec![NONE; bound] }
    }

    fn contains(&self, item: u32) -> bool {
        self.positions[item as usize] != NONE
    }

    fn flip(&mut self, item: u32) {
        let position = std::mem::replace(&mut self.positions[item as usize], NONE);
        if position == NONE {
            self.positions[item as usize] = self.items.len() as u32;
            return self.items.push(item);
        }
        self.items.swap_remove(position as usize);
        if let Some(&moved) = self.items.get(position as usize) {
            self.positions[moved as usize] = position;
        }
    }
}

impl Walk {
    /// Begins with the pieces of `start`, and gives each target that they leave its best guard.
    pub fn new(model: &Indexed, start: &[u32], budget: &Budget) -> Result<Self> {
        let (vertices, targets) = (model.len(), model.targets.len());
        let all = || (0..targets as u32).collect();
        let mut walk = Self {
            costs: model.vertices.iter().map(|vertex| vertex.weight).collect(),
            scores: model.covers.iter().map(|targets| targets.len() as i64).collect(),
            stamps: vec![0; vertices],
            targets: vec![Target { weight: 1, guards: 0, sole: 0 }; targets],
            pieces: IndexedSet::new(vertices),
            unguarded: IndexedSet { items: all(), positions: all() },
            relieved: Vec::new(),
            cost: 0,
            fewest: usize::MAX,
            best: IndexedSet::new(vertices),
            changed: IndexedSet::new(vertices),
            step: 3,
            work: 0,
        };
        for &v in start {
            poll(v as usize, budget)?;
            if walk.fits(model, v) {
                walk.add(model, v);
            }
        }
        for (target, guards) in model.targets.iter().enumerate() {
            poll(target, budget)?;
            if walk.targets[target].guards == 0 {
                let fits = |&v: &u32| walk.fits(model, v);
                let rate = |&v: &u32| walk.rate(v, walk.scores[v as usize]);
                if let Some(v) = guards.iter().copied().filter(fits).max_by_key(rate) {
                    walk.add(model, v);
                }
            }
        }
        for v in walk.pieces.items.clone() {
            if walk.scores[v as usize] == 0 {
                walk.lift(model, v);
            }
        }
        walk.save();
        Ok(walk)
    }

    /// The pieces in the best placement so far; `usize::MAX` before the first.
    pub fn fewest(&self) -> usize {
        self.fewest
    }

    pub fn best(&self) -> Option<Vec<u32>> {
        (self.fewest < usize::MAX).then(|| self.best.items.clone())
    }

    /// Walks for about `quota`, or until it has `enough` pieces or fewer. Returns the work done.
    pub fn run(
        &mut self,
        model: &Indexed,
        quota: i64,
        enough: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<i64> {
        let mut polled = 0;
        self.work = 0;
        while self.work < quota && self.fewest > enough {
            if self.work - polled > POLL {
                polled = self.work;
                budget.check()?;
            }
            self.step += 1;
            let added = self.guard_a_target(model, rng);
            self.save();
            while self.cost >= self.fewest {
                let v = self.least_missed(added, rng);
                self.lift(model, v);
                self.save();
            }
            for &target in &self.unguarded.items {
                let guards = &model.targets[target as usize];
                self.targets[target as usize].weight += 1;
                shift(&mut self.scores, guards, 1);
                self.work += guards.len() as i64 + 8;
            }
            self.work += 60;
        }
        Ok(self.work)
    }

    fn fits(&self, model: &Indexed, v: u32) -> bool {
        !model.around(v).iter().any(|&u| self.pieces.contains(u))
    }

    fn save(&mut self) {
        if self.unguarded.items.is_empty() && self.cost < self.fewest {
            self.fewest = self.cost;
            while let Some(&v) = self.changed.items.last() {
                self.changed.flip(v);
                self.best.flip(v);
            }
        }
    }

    /// A score for each piece that the vertex stands for.
    fn rate(&self, v: u32, score: i64) -> i64 {
        match self.costs[v as usize] {
            1 => score << 6,
            2 => score << 5,
            4 => score << 4,
            cost => (score << 6) / i64::from(cost),
        }
    }

    /// Adds the best guard of a random unguarded target, in place of all that conflict with it.
    fn guard_a_target(&mut self, model: &Indexed, rng: &mut Rng) -> u32 {
        let waiting = &self.unguarded.items;
        if waiting.is_empty() {
            return NONE;
        }
        let guards = &model.targets[waiting[rng.random_range(0..waiting.len())] as usize];
        let rested = self.step - 1 - rng.random_range(0..2);
        let merit = |&v: &u32| {
            let evicted = model.around(v).iter().filter(|&&u| self.pieces.contains(u));
            let score =
                self.scores[v as usize] - evicted.map(|&u| self.scores[u as usize]).sum::<i64>();
            let stamp = self.stamps[v as usize];
            (stamp < rested, self.rate(v, score), Reverse(stamp))
        };
        let Some(v) = guards.iter().copied().max_by_key(merit) else { return NONE };
        self.work += (guards.len() * (4 + model.around(v).len())) as i64;
        for &u in model.around(v) {
            if self.pieces.contains(u) {
                self.lift(model, u);
            }
        }
        self.add(model, v);
        v
    }

    fn least_missed(&mut self, added: u32, rng: &mut Rng) -> u32 {
        let pieces = &self.pieces.items;
        let key = |&v: &u32| match v == added {
            true => (i64::MAX, 0),
            false => (self.rate(v, self.scores[v as usize]), self.stamps[v as usize]),
        };
        let least = if pieces.len() <= 2 * SAMPLE {
            pieces.iter().copied().min_by_key(key)
        } else {
            let sample = (0..SAMPLE).map(|_| pieces[rng.random_range(0..pieces.len())]);
            let near = self.relieved.iter().copied().filter(|&v| self.pieces.contains(v));
            sample.chain(near).min_by_key(key)
        };
        self.work += 3 * pieces.len().min(2 * SAMPLE) as i64;
        least.unwrap_or(added)
    }

    fn add(&mut self, model: &Indexed, v: u32) {
        let gain = self.scores[v as usize];
        self.relieved.clear();
        for &t in &model.covers[v as usize] {
            let target = &mut self.targets[t as usize];
            if target.guards == 0 {
                let guards = &model.targets[t as usize];
                shift(&mut self.scores, guards, -target.weight);
                self.unguarded.flip(t);
                self.work += guards.len() as i64 + 8;
            } else if target.guards == 1 {
                self.scores[target.sole as usize] -= target.weight;
                self.relieved.push(target.sole);
            }
            (target.guards, target.sole) = (target.guards + 1, target.sole ^ v);
        }
        self.cost += self.costs[v as usize] as usize;
        self.flip(model, v, gain);
    }

    fn lift(&mut self, model: &Indexed, v: u32) {
        let loss = self.scores[v as usize];
        for &t in &model.covers[v as usize] {
            let target = &mut self.targets[t as usize];
            (target.guards, target.sole) = (target.guards - 1, target.sole ^ v);
            if target.guards == 0 {
                let guards = &model.targets[t as usize];
                shift(&mut self.scores, guards, target.weight);
                self.unguarded.flip(t);
                self.work += guards.len() as i64 + 8;
            } else if target.guards == 1 {
                self.scores[target.sole as usize] += target.weight;
            }
        }
        self.cost -= self.costs[v as usize] as usize;
        self.flip(model, v, loss);
    }

    fn flip(&mut self, model: &Indexed, v: u32, score: i64) {
        (self.scores[v as usize], self.stamps[v as usize]) = (score, self.step);
        self.pieces.flip(v);
        self.changed.flip(v);
        self.work += 6 * model.covers[v as usize].len() as i64;
    }
}

#[inline]
fn shift(scores: &mut [i64], vertices: &[u32], by: i64) {
    vertices.iter().for_each(|&v| scores[v as usize] += by);
}
