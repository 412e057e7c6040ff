//! What is left of a covering after some vertices are chosen and some ruled out.

use super::balance::{Balance, WEIGHT};
use crate::lp::{ABSENT, Point};
use crate::model::Indexed;
use crate::optimise::tree::{Link, Note, Record};

#[derive(Clone)]
pub(super) struct Node {
    /// Where its linear program starts. Vertices out of play and guarded targets are [`ABSENT`].
    pub point: Point,
    /// Where the program of each balance starts.
    tilted: Vec<Point>,
    /// For each target, its guards that are still in play.
    pub guards_left: Vec<u32>,
    pub unguarded: usize,
    pub chosen: Vec<u32>,
    /// The pieces that may still be added.
    pub room: usize,
    /// The symmetries that fix each chosen vertex. They map the node's smallest placements onto
    /// each other, because multipliers never rule one of those out.
    pub group: Vec<u32>,
    pub link: Link,
}

pub(super) enum State {
    Open,
    Closed,
    Solved,
}

impl Node {
    /// In a tree with so many `symmetries` and `balances`.
    pub fn root(
        model: &Indexed,
        [symmetries, balances]: [usize; 2],
        point: &Point,
        room: usize,
    ) -> Self {
        let tilted = vec![point.clone(); balances];
        let guards_left = model.targets.iter().map(|guards| guards.len() as u32).collect();
        let (point, group) = (point.clone(), (0..symmetries as u32).collect());
        let (unguarded, chosen) = (model.targets.len(), Vec::new());
        Self { point, tilted, guards_left, unguarded, chosen, room, group, link: Link::default() }
    }

    /// The point under so many balances.
    pub fn point_at(&self, level: usize) -> &Point {
        if level == 0 { &self.point } else { &self.tilted[level - 1] }
    }

    pub fn point_at_mut(&mut self, level: usize) -> &mut Point {
        if level == 0 { &mut self.point } else { &mut self.tilted[level - 1] }
    }

    pub fn is_live(&self, v: u32) -> bool {
        self.point.values[v as usize] >= 0.0
    }

    /// The targets that still need a guard.
    pub fn waiting(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.point.duals).filter(|(_, dual)| **dual >= 0.0).map(|(target, _)| target)
    }

    /// Whether there is a piece to spare for every target or every vertex.
    pub fn is_roomy(&self) -> bool {
        self.room >= self.unguarded.min(self.point.values.len() - self.chosen.len())
    }

    pub fn exclude(&mut self, model: &Indexed, v: u32) {
        if self.is_live(v) {
            self.point.values[v as usize] = ABSENT;
            model.covers[v as usize].iter().for_each(|&t| self.guards_left[t as usize] -= 1);
        }
    }

    fn choose(&mut self, model: &Indexed, symmetries: &[Vec<u32>], v: u32) {
        for &target in &model.covers[v as usize] {
            let dual = std::mem::replace(&mut self.point.duals[target as usize], ABSENT);
            self.unguarded -= usize::from(dual >= 0.0);
        }
        self.point.values[v as usize] = ABSENT;
        model.around(v).iter().for_each(|&u| self.exclude(model, u));
        self.group.retain(|&g| symmetries[g as usize][v as usize] == v);
        self.chosen.push(v);
        self.room -= 1;
    }

    /// The cases without `v` or any image of it, and with `v`.
    pub fn split(
        mut self,
        model: &Indexed,
        symmetries: &[Vec<u32>],
        v: u32,
        record: &mut Record<u32>,
    ) -> [Self; 2] {
        let links = record.note(self.link, || Note::Branch(v, self.group[..].into()));
        let mut with = self.clone();
        with.choose(model, symmetries, v);
        self.exclude(model, v);
        for index in 0..self.group.len() {
            self.exclude(model, symmetries[self.group[index] as usize][v as usize]);
        }
        [self.link, with.link] = links;
        [self, with]
    }

    /// Chooses each last guard of a target, until none is left or the node is decided.
    pub fn settle(
        &mut self,
        model: &Indexed,
        symmetries: &[Vec<u32>],
        record: &mut Record<u32>,
    ) -> State {
        loop {
            let before = self.room;
            for target in 0..self.point.duals.len() {
                if self.point.duals[target] < 0.0 || (self.guards_left[target] > 1 && self.room > 0)
                {
                    continue;
                }
                let guard = model.targets[target].iter().copied().find(|&v| self.is_live(v));
                // With all guards of the target taken as empty, any bound holds.
                let bound = self.room as u32 + 1;
                let terms = || [(target as u32, bound)].into();
                let unmet =
                    || Note::Sum { depth: 1, terms: terms(), tilt: None, has_rest: false, bound };
                let Some(v) = guard.filter(|_| self.room > 0) else {
                    record.note(self.link, unmet);
                    return State::Closed;
                };
                let [without, with] = record.note(self.link, || Note::Branch(v, [].into()));
                record.note(without, unmet);
                self.link = with;
                self.choose(model, symmetries, v);
            }
            if self.unguarded == 0 {
                return State::Solved;
            } else if self.room == before {
                return State::Open;
            }
        }
    }

    /// The vertex to split on: one that the relaxation is in doubt about, and that guards many
    /// waiting targets with few guards left, so that both cases raise the bound. Where only conflicts
    /// can close the node, a guard of the target with the fewest.
    pub fn pivot(&self, model: &Indexed, balances: &[Balance]) -> Option<u32> {
        if self.is_roomy() {
            let hardest = self.waiting().min_by_key(|&target| self.guards_left[target as usize])?;
            return model.targets[hardest as usize].iter().copied().find(|&v| self.is_live(v));
        }
        let urgency = self.urgency();
        // The lighter half is finished first, since it has the least to spare.
        let tilt = |v: u32| balances.first().map_or(0, |half| half.tilts[v as usize]);
        let favour = |v: u32| 1.0 + 0.9 * tilt(v) as f32 / WEIGHT as f32;
        let (mut pivot, mut best) = (None, 0.0);
        for (v, &value) in (0..).zip(&self.point.values) {
            // A vertex without a value is seldom the best, so it is passed over where another will do.
            if value > 0.0 || (value == 0.0 && pivot.is_none()) {
                let score = (0.05 + value * (1.0 - value).max(0.0)) * urgency(model, v) * favour(v);
                if score > best {
                    (pivot, best) = (Some(v), score);
                }
            }
        }
        pivot
    }

    /// The same under the last of some `balances`, unless its program is so nearly whole that splits
    /// would not use up the `spare` weight.
    pub fn pivot_within(&self, model: &Indexed, balances: &[Balance], spare: i64) -> Option<u32> {
        let Balance { weights, is_costly, .. } = balances.last()?;
        let (urgency, values) = (self.urgency(), &self.point_at(balances.len()).values);
        let (mut pivot, mut best, mut doubts) = (None, 0.0, 0.0);
        for (v, (&weight, &x)) in (0..).zip(weights.iter().zip(values)) {
            let doubt = weight as f32 * x * (1.0 - x);
            // One that has lost its last such target keeps a stale value.
            let is_waiting =
                |&t: &u32| is_costly[t as usize] && self.point.duals[t as usize] >= 0.0;
            if doubt > 0.0 && self.is_live(v) && model.covers[v as usize].iter().any(is_waiting) {
                let score = doubt * urgency(model, v);
                doubts += doubt;
                if score > best {
                    (pivot, best) = (Some(v), score);
                }
            }
        }
        pivot.filter(|_| doubts > 1.8 * spare as f32)
    }

    /// For a vertex, the sum over its waiting targets of 1 over their guards.
    fn urgency(&self) -> impl Fn(&Indexed, u32) -> f32 + use<> {
        let share = |(&dual, &guards): (&f32, &u32)| f32::from(dual >= 0.0) / guards.max(1) as f32;
        let shares = Vec::from_iter(self.point.duals.iter().zip(&self.guards_left).map(share));
        move |model, v| model.covers[v as usize].iter().map(|&t| shares[t as usize]).sum()
    }
}
