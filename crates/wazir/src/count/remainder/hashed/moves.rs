//! What deciding each vertex does to a state, which is a key of 128 bits.
//!
//! A fact has a field of the key from the first vertex that can change it to the last that asks for
//! it. The facts are that a vertex has a chosen neighbour, that a line or a target has a piece, and
//! how much a quota or a limit has.

use crate::model::Model;

pub(super) type Key = u128;

/// A field that adds up the chosen members of a quota or a limit.
struct Counter {
    mask: Key,
    /// What this vertex adds.
    amount: u64,
    most: u64,
    /// With less than this after the vertex, the later members can't make it up.
    least: u64,
}

#[derive(Default)]
pub(super) struct Move {
    pub pieces: usize,
    /// The vertex can't be chosen if one of these is set.
    barred_by: Key,
    /// Choosing it sets these.
    sets: Key,
    /// The targets that it is the last guard of.
    due: Key,
    /// The fields that are not needed after it.
    ends: Key,
    counters: Vec<Counter>,
}

impl Move {
    /// The state after the vertex is chosen or left out, unless that breaks a rule.
    #[inline]
    pub fn after(&self, mut key: Key, is_chosen: bool) -> Option<Key> {
        if is_chosen {
            if key & self.barred_by != 0 {
                return None;
            }
            key |= self.sets;
        }
        for &Counter { mask, amount, most, least } in &self.counters {
            let shift = mask.trailing_zeros();
            let sum = ((key & mask) >> shift) as u64 + if is_chosen { amount } else { 0 };
            if sum < least || sum > most {
                return None;
            }
            key = key & !mask | Key::from(sum) << shift;
        }
        (key & self.due == self.due).then_some(key & !self.ends)
    }
}

enum Fact<'a> {
    /// Some earlier neighbour of this vertex is chosen.
    Attacked(u32),
    Line(&'a [u32]),
    Target(&'a [u32]),
    /// Each member comes with its amount.
    Sum {
        members: Vec<(u32, u64)>,
        least: u64,
        most: u64,
    },
}

fn facts(model: &Model) -> Vec<Fact<'_>> {
    let vertices = || (0..).zip(&model.vertices);
    let quotas = model.quotas.iter().enumerate().map(|(kind, &quota)| {
        let members = vertices().filter(|(_, vertex)| usize::from(vertex.kind) == kind);
        let members = members.map(|(v, vertex)| (v, vertex.weight.into())).collect();
        Fact::Sum { members, least: quota.into(), most: quota.into() }
    });
    let limits = model.limits.iter().map(|limit| {
        let members =
            limit.members.chunk_by(|u, v| u == v).map(|same| (same[0], same.len() as u64));
        let most = u64::from(limit.most).min(limit.members.len() as u64);
        Fact::Sum { members: members.collect(), least: limit.least.into(), most }
    });
    let attacked = vertices().map(|(v, _)| Fact::Attacked(v));
    let sets = model.lines.iter().map(Fact::Line).chain(model.targets.iter().map(Fact::Target));
    attacked.chain(sets).chain(quotas).chain(limits).collect()
}

/// Whether a rule that needs a piece has no vertex at all, so that no move would look at it.
pub(super) fn has_an_empty_rule(model: &Model) -> bool {
    facts(model).iter().any(|fact| match fact {
        Fact::Attacked(_) | Fact::Line(_) => false,
        Fact::Target(guards) => guards.is_empty(),
        Fact::Sum { members, least, .. } => members.is_empty() && *least > 0,
    })
}

/// The moves in order, where `time` is each vertex's place in it. `None` if a key is too short.
pub(super) fn moves(model: &Model, time: &[usize]) -> Option<Vec<Move>> {
    let when = |v: &u32| time[*v as usize];
    // Each fact with the times that concern it, the earliest first.
    let facts = facts(model).into_iter().map(|mut fact| {
        let mut times: Vec<usize> = match &mut fact {
            Fact::Attacked(v) => {
                let earlier = model.around(*v).iter().map(when).filter(|&time| time < when(v));
                earlier.chain([when(v)]).collect()
            }
            Fact::Line(members) | Fact::Target(members) => members.iter().map(when).collect(),
            Fact::Sum { members, .. } => {
                members.sort_by_key(|(v, _)| when(v));
                members.iter().map(|(v, _)| when(v)).collect()
            }
        };
        times.sort_unstable();
        (times, fact)
    });
    let mut facts = Vec::from_iter(facts.filter(|(times, _)| !times.is_empty()));
    facts.sort_by_key(|(times, _)| times[0]);

    let mut moves = Vec::from_iter(time.iter().map(|_| Move::default()));
    (0..).zip(&model.vertices).for_each(|(v, at)| moves[when(&v)].pieces = at.weight as usize);
    let (mut used, mut now) = (0, 0);
    for (times, fact) in facts {
        let (first, last) = (times[0], times[times.len() - 1]);
        moves[now..first].iter().for_each(|done| used &= !done.ends);
        now = first;
        let largest = if let Fact::Sum { most, .. } = fact { most.max(1) } else { 1 };
        let mask = free_field(used, largest.ilog2() + 1)?;
        used |= mask;
        moves[last].ends |= mask;
        match &fact {
            Fact::Attacked(_) => moves[last].barred_by |= mask,
            Fact::Line(_) => times.iter().for_each(|&time| moves[time].barred_by |= mask),
            Fact::Target(_) => moves[last].due |= mask,
            Fact::Sum { members, least, most } => {
                let mut later: u64 = members.iter().map(|member| member.1).sum();
                for (&time, &(_, amount)) in times.iter().zip(members) {
                    later -= amount;
                    let least = least.saturating_sub(later);
                    moves[time].counters.push(Counter { mask, amount, most: *most, least });
                }
                continue;
            }
        }
        times.iter().for_each(|&time| moves[time].sets |= mask);
    }
    Some(moves)
}

fn free_field(used: Key, bits: u32) -> Option<Key> {
    (0..=Key::BITS - bits).map(|shift| ((1 << bits) - 1) << shift).find(|mask| mask & used == 0)
}
