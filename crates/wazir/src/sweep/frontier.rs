//! What a sweep must remember at each step, and so how wide its states are.

use super::counter::{bit_length, slots_of};
use crate::model::Model;

/// What a set bit of the state says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fact {
    /// This later vertex conflicts with a chosen one.
    Blocked(u32),
    /// This line has its one vertex.
    Taken(u32),
    /// This target has a chosen guard.
    Guarded(u32),
    /// The count of this limit has this bit.
    Counted(u32, u8),
}

impl Fact {
    /// The vertices whose choice may set it.
    pub(super) fn members(self, model: &Model) -> &[u32] {
        match self {
            Self::Blocked(vertex) => model.around(vertex),
            Self::Taken(line) => &model.lines[line as usize],
            Self::Guarded(target) => &model.targets[target as usize],
            Self::Counted(limit, _) => &model.limits[limit as usize].members,
        }
    }
}

/// A fact holds a slot from the step that may first set it to the last that reads it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub fact: Fact,
    pub first: u32,
    pub last: u32,
}

/// The spans with the vertices in their present order.
pub(super) fn spans(model: &Model) -> impl Iterator<Item = Span> {
    spans_by(model, |v| v, |list| Some((*list.first()?, *list.last()?)))
}

/// The spans when vertex `v` is swept at `step(v)`. `ends` gives a list's first and last step.
fn spans_by<'a>(
    model: &'a Model,
    step: impl Fn(u32) -> u32 + 'a,
    ends: impl Fn(&[u32]) -> Option<(u32, u32)> + Copy + 'a,
) -> impl Iterator<Item = Span> {
    let blocked = model.edges.iter().zip(0..).filter_map(move |(around, v)| {
        let (first, last) = (ends(around)?.0, step(v));
        (first < last).then_some(Span { fact: Fact::Blocked(v), first, last })
    });
    let span = move |(list, fact)| ends(list).map(|(first, last)| Span { fact, first, last });
    let taken = model.lines.iter().zip((0..).map(Fact::Taken));
    let guarded = model.targets.iter().zip((0..).map(Fact::Guarded));
    let counted = model.limits.iter().zip(0..).flat_map(|(limit, index)| {
        (0..slots_of(limit) as u8).map(move |bit| (&limit.members[..], Fact::Counted(index, bit)))
    });
    blocked.chain(taken.chain(guarded).chain(counted).filter_map(span))
}

/// The number of facts in use during each step.
pub(super) fn widths(model: &Model) -> Vec<u32> {
    overlaps(model.len(), spans(model))
}

fn overlaps(steps: usize, spans: impl Iterator<Item = Span>) -> Vec<u32> {
    let mut change = vec![0i32; steps + 1];
    spans.for_each(|span| {
        change[span.first as usize] += 1;
        change[span.last as usize + 1] -= 1;
    });
    let running = change[..steps].iter().scan(0, |width, change| {
        *width += change;
        Some(*width as u32)
    });
    running.collect()
}

/// The slots that a sweep needs with the vertices in their present order. Takes linear time.
pub(crate) fn width(model: &Model) -> usize {
    widths(model).into_iter().max().unwrap_or(0) as usize + quota_slots(model)
}

/// The [`width`] with vertex `order[i]` swept `i`th, without reordering the model.
pub(crate) fn width_in(model: &Model, order: &[u32]) -> usize {
    let mut steps = vec![0; model.len()];
    order.iter().zip(0..).for_each(|(&v, step)| steps[v as usize] = step);
    let step = |v: u32| steps[v as usize];
    let ends = |list: &[u32]| {
        let steps = list.iter().copied().map(step);
        steps.clone().min().zip(steps.max())
    };
    let widths = overlaps(model.len(), spans_by(model, step, ends));
    widths.into_iter().max().unwrap_or(0) as usize + quota_slots(model)
}

/// An army's state begins with a number for each kind: the weight that is still to be placed.
pub(super) fn quota_slots(model: &Model) -> usize {
    model.quotas.iter().map(|&quota| bit_length(quota) as usize).sum()
}
