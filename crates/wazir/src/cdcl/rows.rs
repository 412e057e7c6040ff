//! A model's rules as rows of literals.

use crate::model::{Lists, Model, Neighbours};
use crate::proof::{Inference, Literal};
use crate::{Budget, Result};

/// The literals that hold must weigh `degree` or more.
#[derive(Clone, Debug, Default)]
pub(super) struct Row<T = i64> {
    /// The heaviest come first, and none weighs 0.
    pub terms: Vec<(Literal, T)>,
    pub degree: T,
    /// The place of its inference, if those are recorded.
    pub id: u32,
}

impl Row {
    /// The sum of the coefficients of the chosen vertices is `least` or more.
    pub fn new(terms: impl Iterator<Item = (u32, i64)>, mut least: i64) -> Self {
        let mut terms = Vec::from_iter(terms.filter(|term| term.1 != 0).map(|(v, by)| {
            least -= by.min(0);
            (Literal::new(v, by > 0), by.abs())
        }));
        terms.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        Self { terms, degree: least, id: 0 }
    }

    /// A sorted set, in which a vertex may come several times, holds `least` or more if `sign` is 1.
    fn of_set(set: &[u32], sign: i64, least: u32) -> Self {
        let terms = set.chunk_by(u32::eq).map(|same| (same[0], sign * same.len() as i64));
        Self::new(terms, sign * i64::from(least))
    }
}

/// The rows of all rules but the quotas of an army, each with the rule that gives it.
pub(super) fn of(model: &Model, budget: &Budget) -> Result<Vec<(Row, Inference)>> {
    let cliques = covering_cliques(model, budget)?;
    let packed = model.lines.iter().chain(cliques.iter());
    let mut rows =
        Vec::from_iter(packed.map(|set| (Row::of_set(set, -1, 1), Inference::Clique(set.into()))));
    let targets = model.targets.iter().enumerate();
    rows.extend(targets.map(|(at, set)| (Row::of_set(set, 1, 1), Inference::Target(at))));
    for (at, limit) in model.limits.iter().enumerate() {
        rows.push((Row::of_set(&limit.members, 1, limit.least), Inference::Least(at)));
        rows.push((Row::of_set(&limit.members, -1, limit.most), Inference::Most(at)));
    }
    rows.retain(|(row, _)| row.degree > 0);
    Ok(rows)
}

/// Cliques that hold every edge. Large ones make the linear program tight.
pub(crate) fn covering_cliques(model: &Model, budget: &Budget) -> Result<Lists> {
    let (neighbours, mut cliques) = (Neighbours::new(model), Lists::default());
    let mut covered = Vec::from_iter(model.edges.iter().map(|around| vec![false; around.len()]));
    let (mut clique, mut around) = (Vec::new(), Vec::new());
    for v in 0..model.len() as u32 {
        budget.check()?;
        neighbours.sorted(v, &mut around);
        for (at, &u) in model.around(v).iter().enumerate() {
            if covered[v as usize][at] {
                continue;
            }
            clique.extend([v, u]);
            // Edges that no clique has yet are taken first.
            let is_new = |&w: &u32| {
                model.around(v).binary_search(&w).is_ok_and(|at| !covered[v as usize][at])
            };
            for w in around.iter().copied().filter(is_new).chain(around.iter().copied()) {
                if clique[1..].iter().all(|&member| member != w && neighbours.conflict(member, w)) {
                    clique.push(w);
                }
            }
            for (a, b) in clique.iter().flat_map(|a| clique.iter().map(move |b| (a, b))) {
                if let Ok(at) = model.around(*a).binary_search(b) {
                    covered[*a as usize][at] = true;
                }
            }
            cliques.push_set(&mut clique);
        }
    }
    Ok(cliques)
}
