//! Cliques: a quick cover of the vertices, a cover of the edges, and those that a point overfills.

use crate::model::{Lists, Model};
use crate::optimise::method::poll;
use crate::{Budget, Result};

/// Grows `clique` by the first of `candidates` that fits, until none does.
fn grow(graph: &Model, clique: &mut Vec<u32>, candidates: &mut Vec<u32>) {
    while let Some(&next) = candidates.first() {
        clique.push(next);
        candidates.retain(|&v| graph.adjacent(next, v));
    }
}

/// Cliques that split the vertices between them, each grown from the first vertex left.
pub(crate) fn greedy_cliques(graph: &Model, budget: &Budget) -> Result<Lists> {
    let (mut cliques, mut covered) = (Lists::default(), vec![false; graph.len()]);
    let (mut clique, mut candidates) = (Vec::new(), Vec::new());
    for v in 0..graph.len() as u32 {
        poll(v as usize, budget)?;
        if !covered[v as usize] {
            clique.push(v);
            candidates.extend(graph.around(v).iter().filter(|&&u| !covered[u as usize]));
            grow(graph, &mut clique, &mut candidates);
            cliques.push(clique.drain(..).inspect(|&u| covered[u as usize] = true));
        }
    }
    Ok(cliques)
}

/// The riders' lines, and a maximal clique round each edge that no earlier clique holds.
pub(super) fn covering_edges(graph: &Model, families: &[&[u32]], budget: &Budget) -> Result<Lists> {
    let line_of = |family: &[u32], v: u32| family[graph.square(v) as usize];
    let mut cliques = Lists::default();
    for family in families {
        let mut vertices: Vec<u32> = (0..graph.len() as u32).collect();
        vertices.sort_by_key(|&v| line_of(family, v));
        let lines = vertices.chunk_by(|&u, &v| line_of(family, u) == line_of(family, v));
        lines.filter(|line| line.len() > 1).for_each(|line| cliques.push(line.iter().copied()));
    }
    // For each vertex, the cliques so far that hold it and start before it.
    let mut holding: Vec<Vec<u32>> = vec![Vec::new(); graph.len()];
    let mut shared_with = vec![u32::MAX; graph.len()];
    let (mut clique, mut candidates) = (Vec::new(), Vec::new());
    for v in 0..graph.len() as u32 {
        poll(v as usize, budget)?;
        for index in std::mem::take(&mut holding[v as usize]) {
            cliques[index as usize].iter().for_each(|&u| shared_with[u as usize] = v);
        }
        for &u in graph.around(v).iter().filter(|&&u| u > v) {
            if shared_with[u as usize] == v
                || families.iter().any(|family| line_of(family, u) == line_of(family, v))
            {
                continue;
            }
            clique.extend([v, u]);
            candidates.extend(graph.around(v).iter().filter(|&&w| graph.adjacent(u, w)));
            candidates.sort_by_key(|&w| w < v || shared_with[w as usize] == v);
            grow(graph, &mut clique, &mut candidates);
            clique.sort_unstable();
            for &w in clique.iter().filter(|&&w| w > v) {
                shared_with[w as usize] = v;
                holding[w as usize].push(cliques.len() as u32);
            }
            cliques.push(clique.drain(..));
        }
    }
    Ok(cliques)
}

/// Cliques whose values add up to well over 1.
pub(super) fn overfull(graph: &Model, value: &[f32], budget: &Budget) -> Result<Vec<Vec<u32>>> {
    const SEEDS: usize = 6;
    let (mut found, mut around, mut candidates) = (Vec::new(), Vec::new(), Vec::new());
    for v in (0..graph.len() as u32).filter(|&v| (0.02..0.98).contains(&value[v as usize])) {
        budget.check()?;
        around.clear();
        around.extend(graph.around(v));
        around.sort_by(|&a: &u32, &b: &u32| value[b as usize].total_cmp(&value[a as usize]));
        let weight = |vertices: &[u32]| vertices.iter().map(|&u| value[u as usize]).sum::<f32>();
        let mut best = (1.03, Vec::new());
        for &seed in around.iter().take(SEEDS) {
            let mut clique = vec![v, seed];
            candidates.clear();
            candidates.extend(around.iter().filter(|&&u| graph.adjacent(seed, u)));
            if weight(&clique) + weight(&candidates) > best.0 {
                grow(graph, &mut clique, &mut candidates);
                if weight(&clique) > best.0 {
                    best = (weight(&clique), clique);
                }
            }
        }
        best.1.sort_unstable();
        found.extend(Some(best.1).filter(|clique| clique.len() > 2));
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}
