//! The fullest placements where every row must be as full as it can be, as on a torus of odd width.
//!
//! A ring of odd length holds less than its cliques do, so a search that knows only cliques sees its
//! dead ends late. But such a row has few fullest placements. If those of all rows can be chained, no
//! placement is fuller, and the chains are all that have so many.

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::job::Job;
use crate::model::{Model, Rule};
use crate::query::Region;
use crate::sweep::Keep;
use crate::{Budget, Result};

/// The most vertices of a row, and the most fullest placements.
const LONGEST: usize = 256;
/// The general methods count smaller regions as soon.
const SMALLEST: usize = 64;

/// Places in a row.
type Set = [u64; LONGEST / 64];

pub(super) fn offer(region: &Arc<Region>, _: f64, budget: &Budget) -> Result<Option<Job>> {
    let Region { model, task, embedding, .. } = &**region;
    let may_be_most =
        task.ring.keep == Keep::Most || task.only.is_some_and(|only| 3 * only >= model.len());
    let is_sparse = model.has_only(&[Rule::Edges]) && model.edges.total() <= 4 * model.len();
    let fits = (SMALLEST..=LONGEST * LONGEST).contains(&model.len());
    if !may_be_most || !is_sparse || !fits || budget.is_for_parts() {
        return Ok(None);
    }
    for direction in 0..embedding.directions().min(2) {
        let rank = |&v: &u32| embedding.rank(direction, model.square(v));
        let mut order = Vec::from_iter(0..model.len() as u32);
        order.sort_by_cached_key(rank);
        let rows = Vec::from_iter(order.chunk_by(|a, b| rank(a).0 == rank(b).0));
        let Some((size, ways)) = count(model, &rows, budget)? else { continue };
        if ways.is_zero() || task.only.is_some_and(|only| only != size) {
            continue;
        }
        let backwards = Vec::from_iter(rows.iter().rev().map(|row| row.to_vec()));
        let (seconds, region) = (1e-7 * model.len() as f64, region.clone());
        return Ok(Some(Job::whole(seconds, 3.0 * model.bytes() as f64, move |attempt| {
            let rows = Vec::from_iter(backwards.iter().map(Vec::as_slice));
            let again =
                if attempt.again { count(&region.model, &rows, attempt.budget)? } else { None };
            Ok(region.task.ring.single(size, again.map_or_else(|| ways.clone(), |again| again.1)))
        })));
    }
    Ok(None)
}

fn set_of(places: impl IntoIterator<Item = usize>) -> Set {
    let mut set = Set::default();
    places.into_iter().for_each(|place| set[place / 64] |= 1 << (place % 64));
    set
}

/// The pieces of the fullest rows, and the ways to chain those. `None` unless conflicts reach one row,
/// and some row is a ring of odd length.
fn count(model: &Model, rows: &[&[u32]], budget: &Budget) -> Result<Option<(usize, BigUint)>> {
    let mut places = vec![(0, 0); model.len()];
    for (row, vertices) in rows.iter().enumerate() {
        vertices.iter().enumerate().for_each(|(place, &v)| places[v as usize] = (row, place));
    }
    let around = |v: u32| model.around(v).iter().map(|&u| places[u as usize]);
    // Within a row, a vertex may conflict only with those beside it.
    let is_near = |v: u32| {
        let (row, place) = places[v as usize];
        let is_next =
            |a: usize, b: usize, all: usize| a.abs_diff(b) == 1 || a.abs_diff(b) == all - 1;
        around(v).all(|(own, at)| {
            if own == row {
                is_next(at, place, rows[row].len())
            } else {
                is_next(own, row, rows.len())
            }
        })
    };
    let links = |row: &&[u32]| {
        Vec::from_iter((0..row.len()).map(|at| model.adjacent(row[at], row[(at + 1) % row.len()])))
    };
    let links = Vec::from_iter(rows.iter().map(links));
    let has_ring = links.iter().any(|links| links.len() % 2 == 1 && links.iter().all(|&link| link));
    if !has_ring || rows.len() < 3 || !(0..model.len() as u32).all(is_near) {
        return Ok(None);
    }
    let Some(options) = links.iter().map(|links| fullest(links)).collect::<Option<Vec<_>>>() else {
        return Ok(None);
    };
    // For each placement of each row, those of the next row that go with it.
    let mut follows = Vec::new();
    for (row, own) in options.iter().enumerate() {
        budget.check()?;
        let next = (row + 1) % rows.len();
        let later =
            Vec::from_iter(options[next].iter().map(|option| set_of(option.iter().copied())));
        follows.push(Vec::from_iter(own.iter().map(|option| {
            let attacked = option.iter().flat_map(|&place| around(rows[row][place]));
            let blocked = set_of(attacked.filter(|at| at.0 == next).map(|at| at.1));
            let fits = |&index: &usize| later[index].iter().zip(blocked).all(|(a, b)| a & b == 0);
            Vec::from_iter((0..later.len()).filter(fits))
        })));
    }
    let mut total = BigUint::ZERO;
    for first in 0..options[0].len() {
        let mut ways = Vec::from_iter((0..options[0].len()).map(|own| BigUint::from(own == first)));
        for (row, follows) in follows.iter().enumerate() {
            budget.check()?;
            let mut sums = vec![BigUint::ZERO; options[(row + 1) % rows.len()].len()];
            for (ways, next) in ways.iter().zip(follows).filter(|pair| !pair.0.is_zero()) {
                next.iter().for_each(|&index| sums[index] += ways);
            }
            ways = sums;
        }
        total += &ways[first];
    }
    Ok(Some((options.iter().map(|own| own[0].len()).sum(), total)))
}

/// The fullest placements of a row in which each place conflicts with the next where it `links` to it.
/// `None` if they are too many.
fn fullest(links: &[bool]) -> Option<Vec<Vec<usize>>> {
    let length = Some(links.len()).filter(|&length| length <= LONGEST)?;
    let Some(last) = links.iter().position(|&link| !link) else {
        let from =
            |first: usize| (0..length / 2).map(|piece| (first + 2 * piece) % length).collect();
        return Some((0..if length % 2 == 1 { length } else { 2 }).map(from).collect());
    };
    let (places, mut all) =
        (Vec::from_iter((1..=length).map(|at| (last + at) % length)), vec![Vec::new()]);
    for path in places.split_inclusive(|&place| !links[place]) {
        // On a path of even length, the pieces from some one on may move a step further.
        let (pieces, spare) = (path.len().div_ceil(2), 1 - path.len() % 2);
        let ways = (0..=spare * pieces).map(|moved| {
            (0..pieces).map(move |piece| path[2 * piece + usize::from(piece + moved >= pieces)])
        });
        let joined = |before: &Vec<usize>| {
            Vec::from_iter(ways.clone().map(|way| before.iter().copied().chain(way).collect()))
        };
        all =
            Some(Vec::from_iter(all.iter().flat_map(joined))).filter(|all| all.len() <= LONGEST)?;
    }
    Some(all)
}
