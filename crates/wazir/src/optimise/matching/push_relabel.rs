//! Maximum matching by push-relabel with global relabelling.
//!
//! The free vertices of one colour are *goals*, and those of the other *seekers*. A round labels
//! each vertex with its distance from a goal. Then each seeker takes its neighbour with the lowest
//! label, and whoever it displaces does the same, so no path is ever stored. What no goal reaches is
//! on no augmenting path, now or later, and is settled for good. The colours trade roles now and then,
//! so that the graph shrinks from both sides.

use super::bands::{Bands, STEPS, View};
use super::greedy::karp_sipser;
use super::network::{Network, POLL_EVERY, Side, UNMATCHED};
use crate::scan::tally;
use crate::{Budget, Error, Result};

/// The labels of a vertex that is out of the graph, of a goal, and of one that no goal reaches.
const OUT: u32 = 0;
const GOAL: u32 = 1;
const UNREACHED: u32 = u32::MAX;
/// Pushes raise no label past this.
const FAR: u32 = UNREACHED - 1;

pub(crate) struct Matching {
    pub mate: Vec<u32>,
    /// Vertices of which no two are adjacent: one of each pair and all that are unmatched.
    /// After a stop, only the larger colour.
    pub independent: Vec<bool>,
    pub stopped: Option<Error>,
}

impl Matching {
    pub fn new(network: &impl Network, sides: &[Side], budget: &Budget) -> Self {
        let mut mate = vec![UNMATCHED; sides.len()];
        let so_far = karp_sipser(network, sides, &mut mate, budget);
        Self::complete(network, sides, mate, so_far, budget)
    }

    /// Extends `mate` to a maximum matching, unless the work `so_far` was stopped.
    pub fn complete(
        network: &impl Network,
        sides: &[Side],
        mut mate: Vec<u32>,
        so_far: Result<()>,
        budget: &Budget,
    ) -> Self {
        let [light, dark] = [Side::Light, Side::Dark].map(|side| tally(sides, |&s| s == side));
        let larger = if dark <= light { Side::Light } else { Side::Dark };
        let bands = Bands::new(network, sides.len(), budget);
        let work = || augment(network, sides, larger, &mut mate, &bands);
        match so_far.and_then(|()| bands.run(work)) {
            Ok(independent) => Self { mate, independent, stopped: None },
            Err(stop) => {
                let independent = sides.iter().map(|&side| side == larger).collect();
                Self { mate, independent, stopped: Some(stop) }
            }
        }
    }
}

/// Returns König's set: what a round leaves unreached has its pieces on the seekers' colour.
fn augment(
    network: &impl Network,
    sides: &[Side],
    larger: Side,
    mate: &mut [u32],
    bands @ &Bands { budget, .. }: &Bands,
) -> Result<Vec<bool>> {
    let (mut seeking, mut chosen) = (larger.other(), vec![false; sides.len()]);
    let [mut seekers, mut goals] = free(sides, mate, seeking, budget)?;
    if seekers.is_empty() {
        return Ok(sides.iter().map(|&side| side == larger).collect());
    }
    let mut label = vec![OUT; sides.len()];
    let start = |side: &Side| if *side == Side::Absent { OUT } else { UNREACHED };
    let chunks = label.chunks_mut(POLL_EVERY).zip(sides.chunks(POLL_EVERY));
    let mut live = bands.total(chunks.collect(), |(label, sides): (&mut [u32], &[Side])| {
        label.iter_mut().zip(sides).for_each(|(label, side)| *label = start(side));
        tally(sides, |&side| side != Side::Absent)
    })?;
    loop {
        let (mut frontier, mut distance) = (goals.clone(), GOAL);
        goals.iter().for_each(|&v| label[v as usize] = GOAL);
        while !frontier.is_empty() {
            let search = |view: View, frontier| relabel(network, view, frontier, distance, budget);
            frontier = bands.advance(frontier, (&mut label, mate), search)?;
            distance += STEPS;
        }
        seekers.retain(|&v| label[v as usize] != UNREACHED);
        // Pushing goes on until it has cost about as much as a relabelling.
        let (mut pushes, mut stuck) = (0, Vec::new());
        while pushes <= live / 5 && !seekers.is_empty() {
            pushes += STEPS as usize * seekers.len();
            let push = |view: View, seekers| push(network, view, seekers, budget);
            seekers = bands.advance(seekers, (&mut label, mate), push)?;
            stuck.extend(seekers.extract_if(.., |&mut v| label[v as usize] == FAR));
        }
        seekers.append(&mut stuck);
        seekers.sort_unstable();
        goals.retain(|&v| mate[v as usize] == UNMATCHED);

        let is_last = seekers.is_empty() || goals.is_empty();
        let rest = is_last.then_some(if seekers.is_empty() { seeking.other() } else { seeking });
        let chunks = label.chunks_mut(POLL_EVERY).zip(chosen.chunks_mut(POLL_EVERY));
        let chunks = chunks.zip(sides.chunks(POLL_EVERY));
        live = bands.total(chunks.collect(), |((label, chosen), sides)| {
            settle(label, chosen, sides, [seeking, rest.unwrap_or(Side::Absent)])
        })?;
        if is_last {
            return Ok(chosen);
        }
        // Most goals are then out of every seeker's reach, which a round from the other side shows.
        if 8 * seekers.len() < goals.len() {
            (seeking, seekers, goals) = (seeking.other(), goals, seekers);
        }
    }
}

/// The free vertices of the `seeking` colour, and of the other.
fn free(sides: &[Side], mate: &[u32], seeking: Side, budget: &Budget) -> Result<[Vec<u32>; 2]> {
    const CHUNK: usize = 16;
    let is_free = |(&mate, &side)| (mate == UNMATCHED) & (side != Side::Absent);
    let mut free = [Vec::new(), Vec::new()];
    let chunks = mate.chunks(CHUNK).zip(sides.chunks(CHUNK));
    for (start, (mate, own)) in (0..).step_by(CHUNK).zip(chunks) {
        if start % (CHUNK * POLL_EVERY) == 0 {
            budget.check()?;
        }
        let flags = mate.iter().zip(own).map(is_free);
        if flags.clone().fold(false, |any, flag| any | flag) {
            for (v, _) in (start..).zip(flags).filter(|(_, flag)| *flag) {
                free[usize::from(sides[v] != seeking)].push(v as u32);
            }
        }
    }
    Ok(free)
}

/// Takes the unreached vertices out of the graph, and readies the others for the next round. Pieces
/// go on the first of the `colours` among the unreached, and on the second among the others.
/// Returns how many are left.
fn settle(label: &mut [u32], chosen: &mut [bool], sides: &[Side], colours: [Side; 2]) -> usize {
    let mut live = 0u32;
    for ((label, chosen), &side) in label.iter_mut().zip(chosen).zip(sides) {
        let (is_unreached, is_live) = (*label == UNREACHED, label.wrapping_sub(1) < FAR);
        *chosen |= is_unreached & (side == colours[0]) | is_live & (side == colours[1]);
        *label = if is_live { UNREACHED } else { OUT };
        live = live.wrapping_add(is_live.into());
    }
    live as usize
}

/// Labels the next [`STEPS`] levels after a `frontier` of the goals' colour at `distance`, and
/// returns the last. A label that another band gave first is lowered if it was too high.
fn relabel(
    network: &impl Network,
    View { first, label, mate }: View,
    mut frontier: Vec<u32>,
    distance: u32,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let (place, mut reached) = (|v: u32| v.wrapping_sub(first) as usize, Vec::new());
    for distance in distance + 1..=distance + STEPS {
        let mut count = 0;
        for (index, &v) in frontier.iter().enumerate() {
            if index % POLL_EVERY == POLL_EVERY - 1 {
                budget.check()?;
            }
            // The list is written without a branch, so it keeps room past its end.
            if reached.len() <= count + network.most_around(v) {
                reached.resize(2 * count + network.most_around(v) + 64, 0);
            }
            let reached = &mut reached[..];
            network.around(v, |u| {
                let old = label[place(u)];
                (label[place(u)], reached[count]) = (old.min(distance), u);
                count = count.wrapping_add(usize::from(distance < old));
            });
        }
        frontier.clear();
        frontier
            .extend(reached[..count].iter().map(|&u| mate[place(u)]).filter(|&v| v != UNMATCHED));
        frontier.iter().for_each(|&v| label[place(v)] = distance);
    }
    Ok(frontier)
}

/// Pushes each of the `seekers` [`STEPS`] times, and returns those that are free then. One that has
/// nowhere to go gets the label [`FAR`].
fn push(
    network: &impl Network,
    View { first, label, mate }: View,
    mut seekers: Vec<u32>,
    budget: &Budget,
) -> Result<Vec<u32>> {
    let (place, mut stuck) = (|v: u32| v.wrapping_sub(first) as usize, Vec::new());
    for _ in 0..STEPS {
        let mut kept = 0;
        for index in 0..seekers.len() {
            if index % POLL_EVERY == POLL_EVERY - 1 {
                budget.check()?;
            }
            // Each key is a label less 1, which puts those that are out last, above the vertex.
            let (v, mut best, mut second) = (seekers[index], u64::MAX, u64::MAX);
            network.around(v, |u| {
                let key = u64::from(label[place(u)].wrapping_sub(1)) << 32 | u64::from(u);
                second = second.min(best.max(key));
                best = best.min(key);
            });
            if (best >> 32) as u32 >= FAR - 1 {
                label[place(v)] = FAR;
                stuck.push(v);
                continue;
            }
            let u = best as u32;
            label[place(u)] = ((second >> 32) as u32).min(FAR - 2).wrapping_add(2);
            mate[place(v)] = u;
            let displaced = std::mem::replace(&mut mate[place(u)], v);
            if displaced != UNMATCHED {
                (mate[place(displaced)], seekers[kept]) = (UNMATCHED, displaced);
                kept += 1;
            }
        }
        seekers.truncate(kept);
    }
    seekers.append(&mut stuck);
    Ok(seekers)
}
