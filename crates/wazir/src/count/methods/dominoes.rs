//! The fullest placements where conflicts have two colours, counted from a maximum matching.
//!
//! Each domino of the matching holds exactly one piece, on its light square or its dark one. If one
//! is light, so is every domino whose dark square that piece attacks. What is counted are the sets of
//! dominoes that are closed under this rule (Dulmage and Mendelsohn), and most boards have few.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::job::Job;
use crate::model::{Lists, Model, Rule};
use crate::optimise::matching::{Matching, Side, UNMATCHED, colour};
use crate::query::Region;
use crate::sweep::Keep;
use crate::{Budget, Error, Result};

/// A sweep counts smaller regions as soon.
const SMALLEST: usize = 64;
/// The count gives up after visiting so many vertices, besides a few passes, or at such a depth.
const VISITS: usize = 1 << 21;
const DEEPEST: usize = 300;

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let Region { model, task, .. } = &**region;
    let may_be_most =
        task.ring.keep == Keep::Most || task.only.is_some_and(|only| 2 * only >= model.len());
    if !may_be_most || model.len() < SMALLEST || !model.has_only(&[Rule::Edges]) {
        return Ok(None);
    }
    let Some((size, ways)) = count(model, task.only, false, budget)? else { return Ok(None) };
    let (seconds, bytes, region) =
        (1e-7 * model.len() as f64, 3.0 * model.bytes() as f64, region.clone());
    Ok(Some(Job::whole(seconds, bytes, move |attempt| {
        let Region { model, task, .. } = &*region;
        let found = if attempt.again {
            count(model, task.only, true, attempt.budget)?
        } else {
            Some((size, ways.clone()))
        };
        let (size, ways) =
            found.ok_or_else(|| Error::limit("the dominoes have too many closed sets"))?;
        Ok(task.ring.single(size, ways))
    })))
}

/// The most pieces and their placements, or none of `only` so many if that is more.
fn count(
    model: &Model,
    only: Option<usize>,
    is_swapped: bool,
    budget: &Budget,
) -> Result<Option<(usize, BigUint)>> {
    let Some(mut sides) = colour(&model.edges, &vec![true; model.len()], budget)? else {
        return Ok(None);
    };
    sides.iter_mut().filter(|_| is_swapped).for_each(|side| *side = side.other());
    let Matching { mate, stopped, .. } = Matching::new(&model.edges, &sides, budget);
    stopped.map_or(Ok(()), Err)?;
    // A domino goes by its light square, and a single square by itself.
    let is_light = |v: u32| sides[v as usize] == Side::Light;
    let tile =
        |v: u32| if is_light(v) || mate[v as usize] == UNMATCHED { v } else { mate[v as usize] };
    let tiles = Vec::from_iter((0..model.len() as u32).filter(|&v| tile(v) == v));
    match only {
        Some(only) if only < tiles.len() => return Ok(None),
        Some(only) if only > tiles.len() => return Ok(Some((only, BigUint::ZERO))),
        _ => {}
    }
    let follows =
        |v: u32| model.around(v).iter().filter(move |_| is_light(v)).map(|&dark| tile(dark));
    let forward = Lists::from_iter((0..model.len() as u32).map(follows));
    let mut order = Order {
        ways: [forward.transposed(model.len()), forward],
        is_open: vec![false; model.len()],
        known: HashMap::new(),
        visits: VISITS + 16 * model.len(),
    };
    order.open(&tiles);
    for &single in tiles.iter().filter(|&&v| mate[v as usize] == UNMATCHED) {
        order.close(single, &[usize::from(is_light(single))]);
    }
    let left = order.take_open(&tiles);
    Ok(order.closed_sets(&left, 0).map(|ways| (tiles.len(), ways)))
}

struct Order {
    /// The dominoes that a dark one makes dark, and those that a light one makes light.
    ways: [Lists; 2],
    /// All false between steps.
    is_open: Vec<bool>,
    known: HashMap<Vec<u32>, BigUint>,
    visits: usize,
}

impl Order {
    fn open(&mut self, tiles: &[u32]) {
        tiles.iter().for_each(|&v| self.is_open[v as usize] = true);
    }

    fn take_open(&mut self, tiles: &[u32]) -> Vec<u32> {
        tiles.iter().copied().filter(|&v| std::mem::take(&mut self.is_open[v as usize])).collect()
    }

    /// Closes the open dominoes that these `ways` reach from `start`, and returns them.
    fn close(&mut self, start: u32, ways: &[usize]) -> Vec<u32> {
        let mut reached =
            Vec::from_iter(std::mem::take(&mut self.is_open[start as usize]).then_some(start));
        for at in 0.. {
            let Some(&v) = reached.get(at) else { break };
            let next = ways.iter().flat_map(|&way| &self.ways[way][v as usize]);
            reached.extend(next.filter(|&&u| std::mem::take(&mut self.is_open[u as usize])));
        }
        reached
    }

    /// A product over the parts that hang together, each by cases on a domino in its middle.
    fn closed_sets(&mut self, tiles: &[u32], depth: usize) -> Option<BigUint> {
        self.visits = self.visits.checked_sub(8 + tiles.len()).filter(|_| depth < DEEPEST)?;
        self.open(tiles);
        let parts = Vec::from_iter(
            tiles.iter().map(|&v| self.close(v, &[0, 1])).filter(|part| !part.is_empty()),
        );
        let mut product = BigUint::from(1u8) << parts.iter().filter(|part| part.len() == 1).count();
        for mut part in parts.into_iter().filter(|part| part.len() > 1) {
            part.sort_unstable();
            if !self.known.contains_key(&part) {
                let mut sum = BigUint::ZERO;
                for way in [0, 1] {
                    self.open(&part);
                    self.close(part[part.len() / 2], &[way]);
                    let left = self.take_open(&part);
                    sum += self.closed_sets(&left, depth + 1)?;
                }
                self.known.insert(part.clone(), sum);
            }
            product *= &self.known[&part];
        }
        Some(product)
    }
}
