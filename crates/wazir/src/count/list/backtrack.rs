//! Plain backtracking in the order of the vertices, in memory linear in the board.
//!
//! It has next to no bounds, so it serves where placements are plentiful and the board is large.

use super::source::Visit;
use crate::model::{Lists, Model, Neighbours};
use crate::{Budget, Result};

struct Partial<'a> {
    model: &'a Model,
    neighbours: Neighbours<'a>,
    covers: Lists,
    /// The chosen vertices that conflict with each vertex, and that guard each target.
    blockers: Vec<u32>,
    guards: Vec<u32>,
    unguarded: usize,
    /// For each kind, the pieces still to place. Empty if any number will do.
    left: Vec<usize>,
    /// For each vertex, how many of its kind come from it on.
    remaining: Vec<u32>,
}

impl Partial<'_> {
    fn kind(&self, v: u32) -> usize {
        self.model.vertices[v as usize].kind.into()
    }

    fn set(&mut self, v: u32, is_chosen: bool) {
        let change = |count: &mut u32| *count = if is_chosen { *count + 1 } else { *count - 1 };
        self.neighbours.of(v).for_each(|u| change(&mut self.blockers[u as usize]));
        for &target in &self.covers[v as usize] {
            let guards = &mut self.guards[target as usize];
            self.unguarded -= usize::from(*guards == 0);
            change(guards);
            self.unguarded += usize::from(*guards == 0);
        }
        let kind = self.kind(v);
        if let Some(left) = self.left.get_mut(kind) {
            *left = if is_chosen { *left - 1 } else { *left + 1 };
        }
    }

    fn may_choose(&self, v: u32) -> bool {
        self.blockers[v as usize] == 0 && self.left.get(self.kind(v)) != Some(&0)
    }

    fn may_skip(&self, v: u32) -> bool {
        let waits_for_it = |&target: &u32| {
            self.guards[target as usize] == 0
                && self.model.targets[target as usize].last() == Some(&v)
        };
        !self.covers[v as usize].iter().any(waits_for_it)
            && self
                .left
                .get(self.kind(v))
                .is_none_or(|&left| left < self.remaining[v as usize] as usize)
    }

    fn is_full(&self) -> bool {
        !self.left.is_empty() && self.left.iter().all(|&left| left == 0)
    }

    fn is_placement(&self) -> bool {
        self.unguarded == 0 && (self.left.is_empty() || self.is_full())
    }
}

/// The placements of `pieces` pieces, or of any number, or of the model's army.
pub(in crate::count) fn list(
    model: &Model,
    pieces: Option<usize>,
    visit: Visit,
    budget: &Budget,
) -> Result<()> {
    let mut of_kind = [0; 256];
    let remaining = model.vertices.iter().rev().map(|vertex| {
        of_kind[usize::from(vertex.kind)] += 1;
        of_kind[usize::from(vertex.kind)]
    });
    let mut partial = Partial {
        model,
        neighbours: Neighbours::new(model),
        covers: model.targets.transposed(model.len()),
        blockers: vec![0; model.len()],
        guards: vec![0; model.targets.len()],
        unguarded: model.targets.len(),
        left: model.quotas.iter().map(|&quota| quota as usize).chain(pieces).collect(),
        remaining: remaining.collect(),
    };
    partial.remaining.reverse();
    let (mut chosen, mut next) = (Vec::new(), 0);
    let mut goes_on = !partial.is_placement() || visit(&[]);
    while goes_on {
        budget.check()?;
        let end = if partial.is_full() { 0 } else { model.len() as u32 };
        let stop = (next..end).find(|&v| partial.may_choose(v) || !partial.may_skip(v));
        if let Some(v) = stop.filter(|&v| partial.may_choose(v)) {
            partial.set(v, true);
            chosen.push(v);
            next = v + 1;
            goes_on = !partial.is_placement() || visit(&chosen);
        } else {
            let Some(last) = chosen.pop() else { break };
            partial.set(last, false);
            next = if partial.may_skip(last) { last + 1 } else { u32::MAX };
        }
    }
    Ok(())
}
