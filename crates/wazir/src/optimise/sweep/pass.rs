//! One pass of the sweep, which can pause between layers. Memory: 4 bytes a state.
//!
//! It seeks the least cost: a [`UNIT`] for each piece of a covering, or each empty vertex of a packing.

use crate::lp::{Sense, UNIT};
use crate::model::{Indexed, NONE};
use crate::sweep::{Bits, Fact, Machine, Successors};
use crate::{Budget, Result};

pub(super) struct Outcome {
    /// No placement costs fewer units.
    pub lower: usize,
    /// The cost that the multipliers alone prove, and the least through a dropped state.
    pub levels: (u64, u64),
    /// The best placement that the pass met.
    pub pieces: Option<Vec<u32>>,
    /// For each layer, what the pieces before it waste at least, in a placement that is sought.
    pub wastes: Vec<u64>,
}

pub(super) trait Passing: Send + Sync {
    /// Its memory during the next layer.
    fn bytes(&self) -> u64;

    /// Takes one more layer in search of a cost below `upper` units. Gives a result after the last.
    fn advance(
        &mut self,
        model: &Indexed,
        upper: usize,
        credit: &mut i64,
        budget: &Budget,
    ) -> Result<Option<Outcome>>;
}

pub(super) struct Pass<const N: usize> {
    pub machine: Machine<N>,
    sense: Sense,
    /// The multiplier of each target, and the cost before any vertex is decided.
    multipliers: Vec<u32>,
    start: u64,
    /// The slot of each target.
    slots: Vec<u8>,
    /// For each layer, what the pieces from there on waste at least. May be empty.
    ahead: Vec<u64>,
    beam: usize,
    pub states: Vec<Bits<N>>,
    /// For each state, its least cost, which includes the multipliers of its waiting targets.
    costs: Vec<u64>,
    /// The same with a piece on the next vertex; `u64::MAX` if that would guard nothing new.
    pub costs_with: Vec<u64>,
    pub next: Successors<N>,
    /// For each state of each layer after the first: twice the state before it, plus 1 if a piece
    /// was put down on the way.
    trail: Vec<Box<[u32]>>,
    trail_bytes: u64,
    /// The least cost of a dropped state, and the least that a placement through one could cost.
    least_dropped: (u64, u64),
    wastes: Vec<u64>,
}

fn of_target((fact, slot): (Fact, usize)) -> Option<(u32, usize)> {
    if let Fact::Guarded(target) = fact { Some((target, slot)) } else { None }
}

impl<const N: usize> Pass<N> {
    pub fn new(
        sense: Sense,
        model: &Indexed,
        multipliers: &[u32],
        ahead: Vec<u64>,
        beam: usize,
    ) -> Option<Self> {
        let machine = Machine::new(model)?;
        let mut slots = vec![0; model.targets.len()];
        for (target, slot) in machine.slots().filter_map(of_target) {
            slots[target as usize] = slot as u8;
        }
        let start = match sense {
            Sense::Packing => model.len() as u64 * u64::from(UNIT),
            Sense::Covering => multipliers.iter().copied().map(u64::from).sum(),
        };
        Some(Self {
            sense,
            start,
            states: vec![machine.start],
            machine,
            multipliers: multipliers.to_vec(),
            slots,
            ahead,
            beam,
            costs: vec![start],
            costs_with: Vec::new(),
            next: Successors::default(),
            trail: Vec::new(),
            trail_bytes: Machine::<N>::bytes(model),
            least_dropped: (u64::MAX, u64::MAX),
            wastes: vec![0],
        })
    }

    /// The targets that a state of `layer` speaks of, sorted, each with its slot.
    pub fn frontier(&self, layer: usize) -> Vec<(u32, usize)> {
        self.machine.facts(layer).into_iter().filter_map(of_target).collect()
    }

    /// Fills `costs_with` for the vertex `v`.
    fn cost_piece(&mut self, model: &Indexed, v: usize) {
        self.costs_with.clear();
        if self.sense == Sense::Packing {
            return self.costs_with.extend(self.costs.iter().map(|cost| cost - u64::from(UNIT)));
        }
        let (mut slots, mut mask, mut waste) = (Vec::new(), Bits::<N>::EMPTY, u64::from(UNIT));
        for &target in &model.covers[v] {
            let (slot, share): (usize, u64) =
                (self.slots[target as usize].into(), self.multipliers[target as usize].into());
            waste -= share;
            mask.insert(slot);
            slots.extend((share > 0).then_some((slot, share)));
        }
        let with = |(state, &cost): (&Bits<N>, &u64)| {
            // These multipliers add up to a unit at most.
            let twice = slots.iter().fold(0u64, |sum, &(slot, share)| {
                sum.wrapping_add(share & (state.0[slot / 64 % N] >> (slot % 64) & 1).wrapping_neg())
            });
            if (mask & !*state).is_empty() { u64::MAX } else { cost + waste + twice }
        };
        self.costs_with.extend(self.states.iter().zip(&self.costs).map(with));
    }

    /// Decides the next vertex, in search of placements that cost `limit` or less.
    pub fn step(&mut self, model: &Indexed, limit: u64, budget: &Budget) -> Result<()> {
        let v = self.trail.len();
        let ahead = self.ahead.get(v + 1).copied().unwrap_or(0);
        let limit = limit.saturating_sub(ahead);
        self.cost_piece(model, v);
        let (costs_with, step) = (&self.costs_with, &self.machine.steps[v]);
        self.next.find(&self.states, step, |state| costs_with[state] <= limit, budget)?;
        let count = self.next.states().len();
        let (mut costs, mut trail) = (vec![u64::MAX; count], vec![NONE; count]);
        for (took, (moves, old)) in
            (0..).zip(self.next.moves().into_iter().zip([&self.costs, costs_with]))
        {
            for &[from, to] in moves {
                let (cost, to) = (old[from as usize], to as usize);
                trail[to] = if cost < costs[to] { from << 1 | took } else { trail[to] };
                costs[to] = costs[to].min(cost);
            }
        }
        self.states.clear();
        self.states.extend_from_slice(self.next.states());
        self.costs = costs;
        if count > self.beam + self.beam / 4 {
            let cut = self.narrow(&mut trail);
            self.least_dropped = (
                self.least_dropped.0.min(cut),
                self.least_dropped.1.min(cut.saturating_add(ahead)),
            );
        }
        let least = self.costs.iter().fold(self.least_dropped.0, |least, &cost| least.min(cost));
        self.wastes.push(least.saturating_sub(self.start));
        self.trail_bytes += 4 * trail.len() as u64 + 56;
        self.trail.push(trail.into());
        Ok(())
    }

    /// Keeps the `beam` cheapest states, and returns the cost of the next.
    fn narrow(&mut self, trail: &mut Vec<u32>) -> u64 {
        let mut sorted = self.costs.clone();
        let (cheaper, &mut cut, _) = sorted.select_nth_unstable(self.beam);
        let mut ties = cheaper.iter().filter(|&&cost| cost == cut).count();

        let mut kept = 0;
        for index in 0..trail.len() {
            let cost = self.costs[index];
            (self.states[kept], self.costs[kept], trail[kept]) =
                (self.states[index], cost, trail[index]);
            let tie = cost == cut && ties > 0;
            ties -= usize::from(tie);
            kept += usize::from(cost < cut || tie);
        }
        self.states.truncate(kept);
        self.costs.truncate(kept);
        trail.truncate(kept);
        cut
    }

    /// The pieces on the way to the one state after the last layer, if that was reached.
    fn pieces(&self) -> Option<Vec<u32>> {
        self.states.first()?;
        let (mut state, mut pieces) = (0, Vec::new());
        for (v, trail) in self.trail.iter().enumerate().rev() {
            pieces.extend((trail[state] & 1 == 1).then_some(v as u32));
            state = trail[state] as usize >> 1;
        }
        Some(pieces)
    }
}

impl<const N: usize> Passing for Pass<N> {
    fn bytes(&self) -> u64 {
        let states = self.states.len();
        match states >> 24 {
            0 => {
                self.trail_bytes + Successors::<N>::bytes(states) + (states * (16 * N + 64)) as u64
            }
            // One layer of more would hold up a stop.
            _ => u64::MAX,
        }
    }

    fn advance(
        &mut self,
        model: &Indexed,
        upper: usize,
        credit: &mut i64,
        budget: &Budget,
    ) -> Result<Option<Outcome>> {
        // The cost of a packing only falls, so none can be dropped for it.
        let limit = if self.sense == Sense::Packing { model.len() } else { upper - 1 };
        self.step(model, limit as u64 * u64::from(UNIT), budget)?;
        *credit -= (self.states.len() * (24 + 6 * N) + 300) as i64;
        if !self.states.is_empty() && self.trail.len() < model.len() {
            return Ok(None);
        }
        let pieces = self.pieces();
        let dropped = usize::try_from(self.least_dropped.1.div_ceil(UNIT.into())).unwrap_or(upper);
        let reached = self.costs.first().map_or(upper, |cost| (cost / u64::from(UNIT)) as usize);
        let lower = reached.min(upper).min(dropped);
        // Waste only grows, so the last figure holds for the layers that no state reached.
        let mut wastes = std::mem::take(&mut self.wastes);
        wastes.resize(model.len() + 1, wastes.last().copied().unwrap_or(0));
        Ok(Some(Outcome { lower, levels: (self.start, self.least_dropped.1), pieces, wastes }))
    }
}
