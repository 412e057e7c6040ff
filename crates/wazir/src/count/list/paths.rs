//! Placements as paths through the sweep's diagram, with the ways on from every state counted.
//!
//! No step leads to a dead end, and the placement of any rank is found in one pass.

use num_bigint::BigUint;

use super::source::{Rng, Visit, below, too_large};
use crate::model::{Model, NONE};
use crate::query::Task;
use crate::sweep::{Adder, Diagram, Keep, Layout};
use crate::{Budget, Progress, Result};

pub(in crate::count) struct Paths {
    diagram: Diagram,
    /// For each layer, the packed ways from each of its states to the goal.
    ways: Vec<(Layout, Vec<u64>)>,
    /// The pieces in a placement, unless any number will do.
    pieces: Option<usize>,
}

/// A state of a layer, and the pieces still to place from there.
#[derive(Clone, Copy)]
struct Place {
    layer: usize,
    state: u32,
    need: usize,
}

impl Paths {
    pub fn new(model: &Model, task: &Task, budget: &Budget) -> Result<Self> {
        let diagram = Diagram::build(model, budget)?.ok_or_else(|| too_large(0.0, budget))?;
        let (layout, one) = Layout::start(&task.ring);
        let mut last = vec![0; layout.stride() * diagram.states(diagram.depth())];
        if let Some(goal) = diagram.goal {
            last[goal as usize * one.len()..][..one.len()].copy_from_slice(&one);
        }
        let mut ways = vec![(layout, last)];
        let mut held = Diagram::BYTES_PER_STATE * diagram.total() as u64;
        for layer in (0..diagram.depth()).rev() {
            budget.check()?;
            budget.report(Progress::Share(1.0 - layer as f64 / diagram.depth() as f64));
            let (from, later) = &ways[ways.len() - 1];
            let layout = from.grown(from.fill(later), 1, 1);
            let (stride, mut widened) = (layout.stride(), Vec::new());
            let bytes = 8 * (stride * diagram.states(layer)) as u64;
            held += bytes + 64;
            budget.require(held + 2 * bytes, String::new).map_err(|_| too_large(0.0, budget))?;
            layout.repack(from, later, &mut widened);
            let mut here = vec![0; stride * diagram.states(layer)];
            for (sum, arcs) in here.chunks_exact_mut(stride).zip(diagram.arcs(layer)) {
                for (pieces, &next) in arcs.iter().enumerate().filter(|&(_, &next)| next != NONE) {
                    layout.add(sum, &widened[next as usize * stride..][..stride], pieces);
                }
            }
            ways.push((layout, here));
        }
        ways.reverse();
        let pieces = match task.ring.keep {
            Keep::Most | Keep::Fewest => Some(ways[0].1[0].saturating_sub(1) as usize),
            Keep::Total | Keep::UpTo(_) => task.only,
        };
        Ok(Self { diagram, ways, pieces })
    }

    fn start(&self) -> Place {
        Place { layer: 0, state: 0, need: self.pieces.unwrap_or(0) }
    }

    fn value(&self, place: Place) -> (&Layout, &[u64]) {
        let (layout, values) = &self.ways[place.layer];
        (layout, &values[place.state as usize * layout.stride()..][..layout.stride()])
    }

    fn number(&self, place: Place) -> BigUint {
        let (layout, value) = self.value(place);
        layout.number(value, place.need)
    }

    fn leads_on(&self, &place: &Place) -> bool {
        let (layout, value) = self.value(place);
        layout.limbs(value, place.need).iter().any(|&limb| limb != 0)
    }

    /// Where leaving the next vertex empty, and choosing it, lead, if placements go that way.
    fn branches(&self, Place { layer, state, need }: Place) -> [Option<Place>; 2] {
        [0, 1].map(|choice| {
            let state =
                Some(self.diagram.arcs(layer)[state as usize][choice]).filter(|&s| s != NONE)?;
            let need = if self.pieces.is_some() { need.checked_sub(choice)? } else { 0 };
            Some(Place { layer: layer + 1, state, need }).filter(|place| self.leads_on(place))
        })
    }

    pub fn list(&self, visit: Visit, budget: &Budget) -> Result<()> {
        let mut waiting =
            Vec::from_iter(Some((self.start(), 0)).filter(|(start, _)| self.leads_on(start)));
        let mut chosen = Vec::new();
        while let Some((mut place, pieces)) = waiting.pop() {
            budget.check()?;
            chosen.truncate(pieces);
            while place.layer < self.diagram.depth() {
                let [skip, choose] = self.branches(place);
                if choose.is_some() {
                    waiting.extend(skip.map(|skip| (skip, chosen.len())));
                    chosen.push(place.layer as u32);
                }
                place = choose.or(skip).expect("a state with ways has a branch with ways");
            }
            if !visit(&chosen) {
                break;
            }
        }
        Ok(())
    }

    pub fn sample(&self, rng: &mut Rng, visit: Visit, budget: &Budget) -> Result<()> {
        let total = self.number(self.start());
        if total == BigUint::ZERO {
            return Ok(());
        }
        loop {
            budget.check()?;
            let (mut rank, mut place, mut chosen) = (below(&total, rng), self.start(), Vec::new());
            for vertex in 0..self.diagram.depth() as u32 {
                let [skip, choose] = self.branches(place);
                let skipping = skip.map_or(BigUint::ZERO, |skip| self.number(skip));
                let next = if rank < skipping {
                    skip
                } else {
                    rank -= skipping;
                    chosen.push(vertex);
                    choose
                };
                place = next.expect("a rank lies below the ways of its state");
            }
            if !visit(&chosen) {
                return Ok(());
            }
        }
    }
}
