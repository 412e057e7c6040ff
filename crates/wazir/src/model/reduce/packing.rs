//! Dropping the vertices that some heaviest placement avoids.
//!
//! When u and v conflict, u weighs no less, and all else that conflicts with u conflicts with v, a
//! piece on v can move to u. A vertex whose neighbours are a clique ends up alone this way.

use std::collections::VecDeque;

use super::Reduction;
use crate::model::{Model, Rule};
use crate::{Budget, Result};

impl Reduction {
    /// For the heaviest placement. Nothing is dropped where there are rules other than edges.
    pub fn packing(model: &Model, budget: &Budget) -> Result<Self> {
        if !model.has_only(&[Rule::Edges, Rule::Weights]) {
            return Ok(Self::nothing(model));
        }
        let weight = |v: u32| model.vertices[v as usize].weight;
        let (mut live, mut queued) = (vec![true; model.len()], vec![true; model.len()]);
        let mut queue: VecDeque<u32> = (0..model.len() as u32).collect();
        let (mut drops, mut worse, mut visits) = (Vec::new(), Vec::new(), 0u64);
        while let Some(better) = queue.pop_front() {
            queued[better as usize] = false;
            visits += 1;
            if visits.is_multiple_of(256) {
                budget.check()?;
            }
            if !live[better as usize] {
                continue;
            }
            let around = || model.around(better).iter().copied().filter(|&v| live[v as usize]);
            worse.clear();
            worse.extend(around().filter(|&v| weight(v) <= weight(better)));
            // Neighbours at opposite ends have little in common, so they empty the list soonest.
            for other in around().zip(around().rev()).flat_map(<[u32; 2]>::from) {
                worse.retain(|&v| v == other || model.adjacent(other, v));
                if worse.is_empty() {
                    break;
                }
            }
            for &v in &worse {
                live[v as usize] = false;
                drops.push((model.square(v), model.square(better)));
                queue.extend(
                    model
                        .around(v)
                        .iter()
                        .filter(|&&u| !std::mem::replace(&mut queued[u as usize], true)),
                );
            }
        }
        Ok(Self { vertices: live, targets: Vec::new(), drops })
    }
}
