//! A model compiled to bit masks: one step for each vertex, on a state of reusable slots.

use super::Bits;
use super::counter::{Counter, bit_length};
use super::frontier::{Fact, Span, quota_slots, spans};
use super::step::{Masks, Step};
use crate::model::{Lists, Model};

/// A placement is a way through the steps from `start` to the empty state.
#[derive(Debug)]
pub(crate) struct Machine<const N: usize> {
    pub start: Bits<N>,
    pub steps: Vec<Step<N>>,
    /// The facts that each slot holds, in turn.
    by_slot: Vec<Vec<Span>>,
}

impl<const N: usize> Machine<N> {
    /// `None` if the frontier is wider than `N` words.
    pub fn new(model: &Model) -> Option<Self> {
        Some(Self::prefix(model)).filter(|machine| machine.steps.len() == model.len())
    }

    /// About the memory of the machine for `model`.
    pub fn bytes(model: &Model) -> u64 {
        let facts = model.len() + model.lines.len() + model.targets.len();
        (model.len() * size_of::<Step<N>>() + 3 * facts * size_of::<Span>()) as u64 + model.bytes()
    }

    /// The steps up to the first that would need more than `N` words.
    pub fn prefix(model: &Model) -> Self {
        let mut machine =
            Self { start: Bits::EMPTY, steps: Vec::new(), by_slot: vec![Vec::new(); 64 * N] };
        // The quotas share the first word, with room to subtract too much from the last.
        if quota_slots(model) > 61 {
            return machine;
        }
        let (mut quotas, mut reserved) = (Vec::new(), 0);
        for &quota in &model.quotas {
            quotas.push(((1u64 << bit_length(quota)) - 1, reserved));
            machine.start.0[0] |= u64::from(quota) << reserved;
            reserved += bit_length(quota) as usize;
        }
        let mut spans: Vec<Span> = spans(model).collect();
        spans.sort_by_key(|span| span.first);
        let mut waiting = spans.iter().peekable();
        let mut free: Vec<usize> = (reserved..64 * N).rev().collect();
        let (mut blocked, mut taken, mut guarded) =
            (vec![None; model.len()], vec![0; model.lines.len()], vec![0; model.targets.len()]);
        let lines = model.lines.transposed(model.len());
        let targets = model.targets.transposed(model.len());
        let members = model.limits.iter().map(|limit| limit.members.iter().copied());
        let limits = Lists::from_iter(members).transposed(model.len());
        let mut counted = vec![Vec::new(); model.limits.len()];
        for (v, vertex) in model.vertices.iter().enumerate() {
            while let Some(&span) = waiting.next_if(|span| span.first as usize == v) {
                let Some(slot) = free.pop() else { return machine };
                machine.by_slot[slot].push(span);
                match span.fact {
                    Fact::Blocked(u) => blocked[u as usize] = Some(slot as u16),
                    Fact::Taken(line) => taken[line as usize] = slot,
                    Fact::Guarded(target) => guarded[target as usize] = slot,
                    Fact::Counted(limit, _) => counted[limit as usize].push(slot),
                }
            }
            let [mut forbids, mut sets, mut due, mut ends] = [Bits::EMPTY; 4];
            let mut end = |slot: usize| {
                ends.insert(slot);
                free.push(slot);
            };
            if let Some(slot) = blocked[v] {
                forbids.insert(slot.into());
                end(slot.into());
            }
            let later = model.edges[v].iter().filter(|&&u| u as usize > v);
            later.filter_map(|&u| blocked[u as usize]).for_each(|slot| sets.insert(slot.into()));
            for line in lines[v].iter().map(|&line| line as usize) {
                forbids.insert(taken[line]);
                sets.insert(taken[line]);
                if model.lines[line].last() == Some(&(v as u32)) {
                    end(taken[line]);
                }
            }
            for target in targets[v].iter().map(|&target| target as usize) {
                sets.insert(guarded[target]);
                if model.targets[target].last() == Some(&(v as u32)) {
                    due.insert(guarded[target]);
                    end(guarded[target]);
                }
            }
            let counters = limits[v].chunk_by(u32::eq).map(|repeats| {
                let (limit, slots) =
                    (&model.limits[repeats[0] as usize], &counted[repeats[0] as usize]);
                if limit.members.last() == Some(&(v as u32)) {
                    slots.iter().for_each(|&slot| end(slot));
                }
                Counter::new(limit, v as u32, slots.clone())
            });
            let (counters, weight) = (counters.collect(), vertex.weight);
            let (quota, cost) = match quotas.get(usize::from(vertex.kind)) {
                Some(&(ones, shift)) => (ones << shift, u64::from(weight).min(ones + 1) << shift),
                None => (0, 0),
            };
            let masks = Masks { forbids, sets, due, ends, quota, cost };
            machine.steps.push(Step { masks, counters, weight });
        }
        machine
    }

    /// Every fact, with the slot that holds it while it lasts.
    pub fn slots(&self) -> impl Iterator<Item = (Fact, usize)> {
        let by_slot = self.by_slot.iter().enumerate();
        by_slot.flat_map(|(slot, spans)| spans.iter().map(move |span| (span.fact, slot)))
    }

    /// The facts that a state speaks of when `decided` vertices are, sorted, with their slots.
    pub fn facts(&self, decided: usize) -> Vec<(Fact, usize)> {
        let held = self.by_slot.iter().enumerate().filter_map(|(slot, spans)| {
            let span = spans.get(spans.partition_point(|span| (span.last as usize) < decided))?;
            ((span.first as usize) < decided).then_some((span.fact, slot))
        });
        let mut facts: Vec<_> = held.collect();
        facts.sort_unstable();
        facts
    }
}
