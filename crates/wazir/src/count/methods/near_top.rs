//! Nearly as many pieces as there are cliques in a cover, counted by the cliques that stay empty.
//!
//! The cliques are swept outwards from one of them. A state has the later vertices that are blocked,
//! and the cliques that are lost. One is lost as soon as all its vertices are blocked, so most wrong
//! choices end at once, and the states grow only as a power of the frontier.

use std::sync::Arc;

use hashbrown::HashMap;

use super::cliques::cliques;
use super::trial::{self, Growth};
use crate::job::Job;
use crate::model::{Lists, Model, Rule};
use crate::query::Region;
use crate::{Budget, Error, Progress, Result};

/// The most vertices of the sweep between two that conflict.
const WINDOW: usize = 512;
const MOST_LOST: usize = 8;
/// The general methods count smaller regions as soon.
const SMALLEST: usize = 64;
/// For one state and one clique.
const SECONDS: f64 = 1e-7;
const STATE_BYTES: u64 = 500;

/// A bit for each vertex ahead, by its place modulo the window.
type Blocked = [u64; WINDOW / 64];
type States = HashMap<(Blocked, usize), u128>;

/// Vertices are known by their places in the sweep.
struct Sweep {
    cliques: Lists,
    /// For each vertex, those of later cliques that it blocks, and those cliques.
    blocks: Lists,
    touches: Lists,
    most_lost: usize,
}

pub(super) fn offer(region: &Arc<Region>, to_beat: f64, budget: &Budget) -> Result<Option<Job>> {
    let Region { model, task, embedding, .. } = &**region;
    let may_apply = (SMALLEST..=WINDOW * WINDOW).contains(&model.len())
        && model.has_only(&[Rule::Edges])
        && !budget.is_for_parts();
    let Some(pieces) = task.only.filter(|&pieces| may_apply && 5 * pieces >= model.len()) else {
        return Ok(None);
    };
    let cover = cliques(model, &**embedding, budget)?;
    let most_lost = cover.len().checked_sub(pieces).filter(|&lost| lost <= MOST_LOST);
    let from = |first: usize| Sweep::new(model, &cover, first, most_lost?);
    let Some(sweep) = from(0) else { return Ok(None) };
    let (mut states, enough) =
        (start(), (to_beat / SECONDS / 8.0).min((budget.memory() / STATE_BYTES) as f64));
    let (total, peak) = trial::states(cover.len(), Growth::Polynomial, enough, budget, |clique| {
        sweep.take(clique, &mut states, budget).map(|()| states.len())
    })?;
    let (second, ring, seconds) = (from(cover.len() - 1), task.ring.clone(), SECONDS * total);
    let job = Job::whole(seconds, peak * STATE_BYTES as f64, move |attempt| {
        let (sweep, budget) =
            (second.as_ref().filter(|_| attempt.again).unwrap_or(&sweep), attempt.budget);
        let mut states = start();
        for clique in 0..sweep.cliques.len() {
            budget.report(Progress::Share(clique as f64 / sweep.cliques.len() as f64));
            budget
                .require(STATE_BYTES * states.len() as u64, || "the states of the sweep".into())?;
            sweep.take(clique, &mut states, budget)?;
        }
        let ways = states.remove(&(Blocked::default(), sweep.most_lost)).unwrap_or(0);
        Ok(ring.single(pieces, ways.into()))
    });
    Ok((seconds < to_beat).then_some(job))
}

fn start() -> States {
    States::from([((Blocked::default(), 0), 1)])
}

fn bit(vertex: u32) -> (usize, u64) {
    (vertex as usize % WINDOW / 64, 1 << (vertex % 64))
}

fn has(blocked: &Blocked, vertex: u32) -> bool {
    blocked[bit(vertex).0] & bit(vertex).1 != 0
}

impl Sweep {
    /// Breadth first from the `first` clique. `None` if the frontier is too long.
    fn new(model: &Model, cover: &Lists, first: usize, most_lost: usize) -> Option<Self> {
        let (owners, mut is_met) = (cover.transposed(model.len()), vec![false; cover.len()]);
        let mut order = Vec::new();
        for seed in (first..cover.len()).chain(0..first) {
            let mut next = order.len();
            order.extend((!std::mem::replace(&mut is_met[seed], true)).then_some(seed));
            while let Some(&clique) = order.get(next) {
                let near = cover[clique].iter().flat_map(|&v| model.around(v));
                let near = near.map(|&u| owners[u as usize][0] as usize);
                order.extend(near.filter(|&own| !std::mem::replace(&mut is_met[own], true)));
                next += 1;
            }
        }
        let vertices = Vec::from_iter(order.iter().flat_map(|&clique| &cover[clique]).copied());
        let mut places = vec![0; model.len()];
        vertices.iter().zip(0..).for_each(|(&v, place)| places[v as usize] = place);
        let placed = |v: &u32| places[*v as usize];
        let cliques =
            Lists::from_iter(order.iter().map(|&clique| cover[clique].iter().map(placed)));
        let (owners, mut blocks, mut touches) =
            (cliques.transposed(model.len()), Lists::default(), Lists::default());
        let owner = |place: &u32| owners[*place as usize][0];
        for (&v, place) in vertices.iter().zip(0..) {
            let later = model.around(v).iter().map(placed).filter(|u| owner(u) > owner(&place));
            let mut later = Vec::from_iter(later);
            let mut touched = Vec::from_iter(later.iter().map(owner));
            let start = cliques[owner(&place) as usize][0];
            let fits =
                |&clique: &u32| cliques[clique as usize].iter().all(|u| u - start < WINDOW as u32);
            touched.iter().chain([&owner(&place)]).all(fits).then_some(())?;
            blocks.push_set(&mut later);
            touches.push_set(&mut touched);
        }
        Some(Self { cliques, blocks, touches, most_lost })
    }

    fn is_lost(&self, clique: usize, blocked: &Blocked) -> bool {
        self.cliques[clique].iter().all(|&v| has(blocked, v))
    }

    /// Puts a piece on one vertex of a clique, or on none.
    fn take(&self, clique: usize, states: &mut States, budget: &Budget) -> Result<()> {
        let before = std::mem::replace(states, States::with_capacity(states.len()));
        let mut add = |blocked: Blocked, lost: usize, ways: u128| {
            if lost <= self.most_lost {
                let sum = states.entry((blocked, lost)).or_default();
                *sum =
                    sum.checked_add(ways).ok_or_else(|| Error::limit("the count is too large"))?;
            }
            Ok(())
        };
        for (seen, ((blocked, lost), ways)) in before.into_iter().enumerate() {
            if seen % 4096 == 0 {
                budget.check()?;
            }
            let mut rest = blocked;
            self.cliques[clique].iter().for_each(|&v| rest[bit(v).0] &= !bit(v).1);
            add(rest, lost + usize::from(!self.is_lost(clique, &blocked)), ways)?;
            for &v in self.cliques[clique].iter().filter(|&&v| !has(&blocked, v)) {
                let mut next = rest;
                self.blocks[v as usize].iter().for_each(|&u| next[bit(u).0] |= bit(u).1);
                let touched = self.touches[v as usize].iter().map(|&own| own as usize);
                let more =
                    touched.filter(|&own| self.is_lost(own, &next) && !self.is_lost(own, &rest));
                add(next, lost + more.count(), ways)?;
            }
        }
        Ok(())
    }
}
