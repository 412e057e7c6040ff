//! Random models with every kind of rule, and their placements by brute force.

use rand::Rng as _;

use super::Rng;
use crate::model::{Limit, Lists, Model, Rule, Vertex};

pub(crate) const EVERY_RULE: [Rule; 6] =
    [Rule::Edges, Rule::Lines, Rule::Targets, Rule::Quotas, Rule::Limits, Rule::Weights];

/// Up to `most` vertices, each on the square of its own number, under some of these `rules`.
pub(crate) fn random_model(rng: &mut Rng, most: u32, rules: &[Rule]) -> Model {
    let size = rng.random_range(0..=most);
    let rules = Vec::from_iter(rules.iter().filter(|_| rng.random_bool(0.6)));
    let has = |rule| rules.contains(&&rule);
    let sets = |rng: &mut Rng, rule, most_sets: u32, shortest, longest| -> Vec<Vec<u32>> {
        let count = if has(rule) && size > 0 { rng.random_range(0..=most_sets) } else { 0 };
        let set = |_| {
            let length = rng.random_range(shortest..=longest);
            let mut members = Vec::from_iter((0..length).map(|_| rng.random_range(0..size)));
            members.sort_unstable();
            if rule != Rule::Limits {
                members.dedup();
            }
            members
        };
        (0..count).map(set).collect()
    };
    let pairs = sets(rng, Rule::Edges, size, 2, 2);
    let around =
        |v: u32| Vec::from_iter((0..size).filter(|&u| pairs.contains(&vec![v.min(u), u.max(v)])));
    let limit = |members: Vec<u32>, rng: &mut Rng| {
        let least = rng.random_range(0..=2);
        Limit { members, least, most: least + rng.random_range(0..=3) }
    };
    let kinds = if has(Rule::Quotas) { rng.random_range(1..=2) } else { 0 };
    let vertex = |square| {
        let weight = if has(Rule::Weights) { rng.random_range(0..=5) } else { 1 };
        Vertex { square, kind: rng.random_range(0..kinds.max(1)), weight }
    };
    Model {
        vertices: (0..size).map(vertex).collect(),
        edges: (0..size).map(around).collect(),
        lines: sets(rng, Rule::Lines, 3, 2, 4).into_iter().filter(|line| line.len() > 1).collect(),
        targets: Lists::from_iter(sets(rng, Rule::Targets, size, 1, 4)),
        target_squares: Vec::new(),
        quotas: (0..kinds).map(|_| rng.random_range(0..=3)).collect(),
        limits: sets(rng, Rule::Limits, 3, 1, 7).into_iter().map(|set| limit(set, rng)).collect(),
    }
}

/// Every placement as a mask of its vertices, in ascending order, with its weight.
pub(crate) fn model_placements(model: &Model) -> Vec<(u32, usize)> {
    let Model { vertices, edges, lines, targets, target_squares: _, quotas, limits } = model;
    let placement = |set: u32| {
        let held = |members: &[u32]| members.iter().map(|v| set >> v & 1).sum::<u32>();
        let chosen = || (0..).zip(vertices).filter(|(v, _)| set >> v & 1 == 1);
        let of_kind =
            |kind| chosen().filter(|(_, v)| v.kind == kind).map(|(_, v)| v.weight).sum::<u32>();
        let is_legal = chosen().all(|(v, _): (usize, _)| held(&edges[v]) == 0)
            && lines.iter().all(|line| held(line) <= 1)
            && targets.iter().all(|guards| held(guards) >= 1)
            && quotas.iter().zip(0..).all(|(&quota, kind)| quota == of_kind(kind))
            && limits
                .iter()
                .all(|limit| (limit.least..=limit.most).contains(&held(&limit.members)));
        is_legal.then(|| (set, chosen().map(|(_, vertex)| vertex.weight as usize).sum()))
    };
    (0..1 << model.len()).filter_map(placement).collect()
}
