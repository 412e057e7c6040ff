//! Maximum matching by FIFO push-relabel with global relabelling.
//!
//! Each vertex of the larger colour has a label, a lower bound on its distance to a free one. A
//! free vertex of the smaller colour takes its neighbour with the lowest label, and whoever it
//! displaces does the same, so no path is ever stored and no stack grows.

use super::greedy::karp_sipser;
use super::network::{Network, POLL_EVERY, Side, UNMATCHED};
use crate::scan::tally;
use crate::{Budget, Error, Result};

/// The label of a vertex from which no free one can be reached.
const FAR: u32 = u32::MAX - 1;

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
        let mut search = Search::new(network, sides, &mut mate);
        let larger = search.seeking.other();
        let outcome = so_far.and_then(|()| search.augment(budget));
        let independent = match outcome {
            Ok(Ending::Stuck) => search.into_independent(),
            _ => sides.iter().map(|&side| side == larger).collect(),
        };
        Self { mate, independent, stopped: outcome.err() }
    }
}

enum Ending {
    /// Every vertex of the smaller colour is matched.
    Saturated,
    /// The labels are exact, and show that no free seeker can reach a free vertex.
    Stuck,
}

struct Search<'a, N> {
    network: &'a N,
    sides: &'a [Side],
    /// The colour whose free vertices look for mates.
    seeking: Side,
    /// The number of vertices of the other colour.
    larger: usize,
    mate: &'a mut [u32],
    label: Vec<u32>,
}

impl<'a, N: Network> Search<'a, N> {
    fn new(network: &'a N, sides: &'a [Side], mate: &'a mut [u32]) -> Self {
        let [light, dark] = [Side::Light, Side::Dark].map(|side| tally(sides, |&s| s == side));
        let seeking = if dark <= light { Side::Dark } else { Side::Light };
        Self { network, sides, seeking, larger: light.max(dark), mate, label: vec![] }
    }

    /// The free seekers, and the free vertices of the other colour.
    fn free(&self, budget: &Budget) -> Result<[Vec<u32>; 2]> {
        const CHUNK: usize = 16;
        let is_free = |(&mate, &side)| (mate == UNMATCHED) & (side != Side::Absent);
        let mut free = [Vec::new(), Vec::new()];
        let chunks = self.mate.chunks(CHUNK).zip(self.sides.chunks(CHUNK));
        for (start, (mate, sides)) in (0..).step_by(CHUNK).zip(chunks) {
            if start % (CHUNK * POLL_EVERY) == 0 {
                budget.check()?;
            }
            let flags = mate.iter().zip(sides).map(is_free);
            let mut bits = flags.rev().fold(0u32, |bits, flag| bits << 1 | u32::from(flag));
            while bits != 0 {
                let v = start + bits.trailing_zeros() as usize;
                free[usize::from(self.sides[v] != self.seeking)].push(v as u32);
                bits &= bits - 1;
            }
        }
        Ok(free)
    }

    fn augment(&mut self, budget: &Budget) -> Result<Ending> {
        let [mut active, mut goals] = self.free(budget)?;
        let surplus = goals.len() - active.len();
        let mut queue = vec![0; self.larger + 1];
        loop {
            goals.retain(|&v| self.mate[v as usize] == UNMATCHED);
            if goals.len() == surplus {
                return Ok(Ending::Saturated);
            }
            self.relabel(&goals, &mut queue, budget)?;
            active.retain(|&v| (self.two_nearest(v).0 >> 32) < FAR.into());
            if active.is_empty() {
                return Ok(Ending::Stuck);
            }
            active.sort_unstable();
            self.push_for_a_while(&mut active, budget)?;
        }
    }

    /// Pushes each free seeker in turn, until that has cost about as much as a relabelling.
    fn push_for_a_while(&mut self, active: &mut Vec<u32>, budget: &Budget) -> Result<()> {
        let (mut pushes, mut next_poll) = (0, 0);
        while pushes <= self.larger / 2 && !active.is_empty() {
            let mut kept = 0;
            for start in (0..active.len()).step_by(POLL_EVERY) {
                if pushes >= next_poll {
                    budget.check()?;
                    next_poll = pushes + POLL_EVERY;
                }
                let end = active.len().min(start + POLL_EVERY);
                for index in start..end {
                    let displaced = self.push(active[index]);
                    active[kept] = displaced;
                    kept += usize::from(displaced != UNMATCHED);
                }
                pushes += end - start;
            }
            active.truncate(kept);
        }
        Ok(())
    }

    /// The two neighbours of `v` with the lowest labels, each as its label above its index.
    #[inline(always)]
    fn two_nearest(&self, v: u32) -> (u64, u64) {
        let (mut best, mut second) = (u64::MAX, u64::MAX);
        self.network.around(v, |u| {
            let key = u64::from(self.label[u as usize]) << 32 | u64::from(u);
            second = second.min(best.max(key));
            best = best.min(key);
        });
        (best, second)
    }

    /// Matches `v` if it can still reach a free vertex, and returns the vertex displaced, if any.
    #[inline(always)]
    fn push(&mut self, v: u32) -> u32 {
        let (best, second) = self.two_nearest(v);
        if (best >> 32) as u32 >= FAR {
            return UNMATCHED;
        }
        let u = best as u32;
        self.label[u as usize] = ((second >> 32) as u32).min(FAR - 1) + 1;
        self.mate[v as usize] = u;
        let displaced = std::mem::replace(&mut self.mate[u as usize], v);
        if let Some(mate) = self.mate.get_mut(displaced as usize) {
            *mate = UNMATCHED;
        }
        displaced
    }

    /// Makes every label exact, by a search outwards from the free `goals`.
    fn relabel(&mut self, goals: &[u32], queue: &mut [u32], budget: &Budget) -> Result<()> {
        // Until it is reached, a matched seeker's slot holds its mate, so one load tests an edge.
        let seeking = self.seeking;
        self.label.clear();
        self.label.reserve_exact(self.mate.len());
        for (mate, sides) in self.mate.chunks(POLL_EVERY).zip(self.sides.chunks(POLL_EVERY)) {
            budget.check()?;
            let slot = |(&mate, &side)| mate | u32::from(side != seeking).wrapping_neg();
            self.label.extend(mate.iter().zip(sides).map(slot));
        }
        let label = &mut self.label[..];
        queue[..goals.len()].copy_from_slice(goals);
        let (mut head, mut tail) = (0, goals.len());
        let (mut distance, mut level_end, mut next_poll) = (0, tail, POLL_EVERY);
        while head < tail {
            if head == level_end {
                (distance, level_end) = (distance + 1, tail);
            }
            if head == next_poll {
                budget.check()?;
                next_poll += POLL_EVERY;
            }
            let end = level_end.min(next_poll);
            for index in std::mem::replace(&mut head, end)..end {
                let v = queue[index];
                label[v as usize] = distance;
                self.network.around(v, |u| {
                    let next = std::mem::replace(&mut label[u as usize], UNMATCHED);
                    queue[tail] = next;
                    tail = tail.wrapping_add(usize::from(next != UNMATCHED));
                });
            }
        }
        Ok(())
    }

    /// König's construction, read off exact labels: of each pair, the larger colour's vertex if
    /// it can reach a free one, and else the seeker. Just those have a value in their slot.
    fn into_independent(self) -> Vec<bool> {
        let vertices = self.label.iter().zip(self.mate.iter()).zip(self.sides);
        let is_in = |((&label, &mate), &side)| {
            (label != UNMATCHED) | ((mate == UNMATCHED) & (side != Side::Absent))
        };
        vertices.map(is_in).collect()
    }
}
