//! The heaviest placement where the vertices have two colours, by a minimum cut.
//!
//! Each light vertex supplies its weight, each dark one takes up to its own, and an edge carries any
//! amount. A flow is a set of dominoes with weights, and so bounds every placement. The greatest flow
//! is found by FIFO push-relabel with global relabelling.

use std::collections::VecDeque;

use super::matching::{Side, colour};
use crate::model::Lists;
use crate::{Budget, Result};

const FAR: u32 = u32::MAX;

pub(crate) struct Flow {
    /// Where the arcs of each vertex start in `heads`, which has the other end of each.
    starts: Vec<u32>,
    heads: Vec<u32>,
    /// What each arc of a dark vertex brings it.
    flows: Vec<u64>,
    is_light: Vec<bool>,
    /// What a vertex has too much; for a dark one with room left, minus that room.
    excess: Vec<i64>,
    /// No way to a dark vertex with room is shorter.
    heights: Vec<u32>,
}

impl Flow {
    /// `None` if the `edges` have an odd cycle.
    pub fn greatest(edges: &Lists, weights: &[i64], budget: &Budget) -> Result<Option<Self>> {
        let Some(sides) = colour(edges, &vec![true; edges.len()], budget)? else { return Ok(None) };
        budget.require(16 * edges.total() as u64 + 32 * edges.len() as u64, || "a flow".into())?;
        if u32::try_from(edges.total()).is_err() {
            return Ok(None);
        }
        let (is_light, mut end) =
            (Vec::from_iter(sides.iter().map(|&side| side == Side::Light)), 0);
        let ends = edges.iter().map(|around| {
            end += around.len() as u32;
            end
        });
        let mut flow = Self {
            starts: [0].into_iter().chain(ends).collect(),
            heads: edges.iter().flatten().copied().collect(),
            flows: vec![0; edges.total()],
            excess: weights
                .iter()
                .zip(&is_light)
                .map(|(&w, &light)| if light { w } else { -w })
                .collect(),
            heights: vec![0; edges.len()],
            is_light,
        };
        flow.fill_greedily();
        while flow.discharge(budget)? {}
        flow.take_back_excess();
        Ok(Some(flow))
    }

    fn arcs(&self, v: u32) -> std::ops::Range<usize> {
        self.starts[v as usize] as usize..self.starts[v as usize + 1] as usize
    }

    /// The arc of `dark` that leads to `light`.
    fn arc(&self, dark: u32, light: u32) -> usize {
        let arcs = self.arcs(dark);
        arcs.start + self.heads[arcs].partition_point(|&head| head < light)
    }

    fn fill_greedily(&mut self) {
        for dark in (0..self.excess.len() as u32).filter(|&v| !self.is_light[v as usize]) {
            for arc in self.arcs(dark) {
                let light = self.heads[arc] as usize;
                let amount = self.excess[light].min(-self.excess[dark as usize]);
                self.flows[arc] = amount as u64;
                self.excess[light] -= amount;
                self.excess[dark as usize] += amount;
            }
        }
    }

    /// The distance of each vertex from those that pass `is_end`: along arcs with room if they are
    /// light, and against them if they are dark.
    fn distances(&self, is_end: impl Fn(usize) -> bool, from_light: bool, distances: &mut [u32]) {
        let mut queue = Vec::from_iter((0..distances.len() as u32).filter(|&v| is_end(v as usize)));
        distances.fill(FAR);
        queue.iter().for_each(|&v| distances[v as usize] = 0);
        let mut next = 0;
        while let Some(&v) = queue.get(next) {
            next += 1;
            let (is_light, further) = (self.is_light[v as usize], distances[v as usize] + 1);
            for arc in self.arcs(v) {
                let u = self.heads[arc];
                let carries = || self.flows[if is_light { self.arc(u, v) } else { arc }] > 0;
                if distances[u as usize] == FAR && (is_light == from_light || carries()) {
                    distances[u as usize] = further;
                    queue.push(u);
                }
            }
        }
    }

    /// Makes the heights exact, and pushes for about as long as that took. False if nothing can move.
    fn discharge(&mut self, budget: &Budget) -> Result<bool> {
        let mut heights = std::mem::take(&mut self.heights);
        self.distances(|v| self.excess[v] < 0, false, &mut heights);
        let is_active = |&v: &u32| self.excess[v as usize] > 0 && heights[v as usize] != FAR;
        let mut active = VecDeque::from_iter((0..heights.len() as u32).filter(is_active));
        let has_moved = !active.is_empty();
        for step in 0..heights.len() + active.len() {
            let Some(v) = active.pop_front() else { break };
            if step % (1 << 16) == 0 {
                budget.check()?;
            }
            let is_light = self.is_light[v as usize];
            while self.excess[v as usize] > 0 {
                let open = self.arcs(v).filter(|&arc| is_light || self.flows[arc] > 0);
                let lowest = open.min_by_key(|&arc| heights[self.heads[arc] as usize]);
                let Some(arc) = lowest.filter(|&arc| heights[self.heads[arc] as usize] != FAR)
                else {
                    heights[v as usize] = FAR;
                    break;
                };
                let (u, mut amount) = (self.heads[arc], self.excess[v as usize]);
                heights[v as usize] = heights[u as usize] + 1;
                if is_light {
                    let arc = self.arc(u, v);
                    self.flows[arc] += amount as u64;
                } else {
                    amount = amount.min(self.flows[arc] as i64);
                    self.flows[arc] -= amount as u64;
                }
                self.excess[v as usize] -= amount;
                self.excess[u as usize] += amount;
                if (1..=amount).contains(&self.excess[u as usize]) {
                    active.push_back(u);
                }
            }
        }
        self.heights = heights;
        Ok(has_moved)
    }

    fn take_back_excess(&mut self) {
        for dark in (0..self.excess.len() as u32).filter(|&v| !self.is_light[v as usize]) {
            for arc in self.arcs(dark) {
                let amount = self.excess[dark as usize].clamp(0, self.flows[arc] as i64);
                self.flows[arc] -= amount as u64;
                self.excess[dark as usize] -= amount;
                self.excess[self.heads[arc] as usize] += amount;
            }
        }
    }

    /// A heaviest placement: the dark vertices that can reach room, and the light ones that can't.
    pub fn chosen(&self) -> Vec<u32> {
        let is_in = |&v: &u32| self.is_light[v as usize] == (self.heights[v as usize] == FAR);
        (0..self.heights.len() as u32).filter(is_in).collect()
    }

    /// For each vertex, whether some heaviest placements leave it out, and whether some choose it.
    /// Without weights this is the decomposition of Dulmage and Mendelsohn.
    pub fn uses(&self) -> Vec<[bool; 2]> {
        let mut from_supply = vec![0; self.heights.len()];
        self.distances(|v| self.excess[v] > 0, true, &mut from_supply);
        let uses = self.heights.iter().zip(from_supply).zip(&self.is_light);
        let sides = |((&to_room, from_supply), &is_light)| match is_light {
            true => [from_supply == FAR, to_room == FAR],
            false => [to_room == FAR, from_supply == FAR],
        };
        uses.map(sides).collect()
    }

    /// The two ends of each edge that carries something, and how much.
    pub fn dominoes(&self) -> impl Iterator<Item = ([u32; 2], u64)> {
        let arcs =
            (0..self.heights.len() as u32).flat_map(|v| self.arcs(v).map(move |arc| (v, arc)));
        arcs.map(|(v, arc)| ([v, self.heads[arc]], self.flows[arc])).filter(|domino| domino.1 > 0)
    }
}
