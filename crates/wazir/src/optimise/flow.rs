//! The heaviest placement where the vertices have two colours, by a minimum cut.
//!
//! Each vertex of the lighter colour, a seeker, supplies its weight. Each of the other, a holder, takes
//! up to its own, and an edge carries any amount. A flow is a set of dominoes with weights, and so bounds
//! every placement. As in a matching, a seeker with something left pushes it into its neighbour with the
//! lowest label, and those that it displaces do the same.

use super::matching::{POLL_EVERY, Side, colour, indices_where};
use crate::job::ones;
use crate::model::Lists;
use crate::{Budget, Result};

const FAR: u32 = u32::MAX - 1;
/// The holders that a seeker tries before it waits for its next turn.
const TRIES: usize = 4;

pub(crate) struct Flow {
    /// Where the arcs of each vertex start in `heads`, which has the other end of each.
    starts: Vec<u32>,
    heads: Vec<u32>,
    /// What each arc of a seeker carries.
    flows: Vec<i64>,
    /// A bit for each arc, either way, that carries something.
    carries: Vec<u64>,
    seeks: Vec<bool>,
    /// What a seeker has left, or minus the room of a holder.
    excess: Vec<i64>,
    /// No way to a holder with room passes fewer holders.
    labels: Vec<u32>,
}

impl Flow {
    /// `None` if the `edges` have an odd cycle.
    pub fn greatest(edges: &Lists, weights: &[i64], budget: &Budget) -> Result<Option<Self>> {
        let Some(sides) = colour(edges, &vec![true; edges.len()], budget)? else { return Ok(None) };
        budget.require(16 * edges.total() as u64 + 32 * edges.len() as u64, || "a flow".into())?;
        if u32::try_from(edges.total()).is_err() {
            return Ok(None);
        }
        let total = |side| {
            weights.iter().zip(&sides).filter(|own| *own.1 == side).map(|own| own.0).sum::<i64>()
        };
        let lighter =
            if total(Side::Light) <= total(Side::Dark) { Side::Light } else { Side::Dark };
        let (seeks, mut starts) =
            (Vec::from_iter(sides.iter().map(|&side| side == lighter)), vec![0]);
        let mut heads = Vec::with_capacity(edges.total());
        for around in edges.iter() {
            heads.extend_from_slice(around);
            starts.push(heads.len() as u32);
        }
        let mut flow = Self {
            starts,
            flows: vec![0; heads.len()],
            carries: vec![0; heads.len() / 64 + 1],
            heads,
            excess: weights
                .iter()
                .zip(&seeks)
                .map(|(&w, &seeks)| if seeks { w } else { -w })
                .collect(),
            labels: Vec::new(),
            seeks,
        };
        flow.fill_greedily();
        while flow.push_for_a_while(budget)? {}
        Ok(Some(flow))
    }

    fn arcs(&self, v: u32) -> std::ops::Range<usize> {
        self.starts[v as usize] as usize..self.starts[v as usize + 1] as usize
    }

    /// The arc from `v` to `u`.
    fn arc(&self, v: u32, u: u32) -> usize {
        let arcs = self.arcs(v);
        arcs.start + self.heads[arcs].partition_point(|&head| head < u)
    }

    /// Visits the arcs of `v` that carry something.
    #[inline(always)]
    fn carrying(&self, v: u32, mut visit: impl FnMut(usize)) {
        let (mut at, end) = (self.arcs(v).start, self.arcs(v).end);
        while at < end {
            let length = (64 - at % 64).min(end - at);
            ones(self.carries[at / 64] >> (at % 64) & !0 >> (64 - length))
                .for_each(|bit| visit(at + bit));
            at += length;
        }
    }

    /// Adds `amount` to the edge that is `out` from its seeker, and `back` from its holder.
    #[inline(always)]
    fn send(&mut self, [out, back]: [usize; 2], amount: i64) {
        self.flows[out] += amount;
        for arc in [out, back] {
            let word = &mut self.carries[arc / 64];
            *word = *word & !(1 << (arc % 64)) | u64::from(self.flows[out] > 0) << (arc % 64);
        }
        self.excess[self.heads[back] as usize] -= amount;
        self.excess[self.heads[out] as usize] += amount;
    }

    fn fill_greedily(&mut self) {
        for seeker in indices_where(self.seeks.iter().copied()) {
            for out in self.arcs(seeker) {
                let holder = self.heads[out];
                let amount = self.excess[seeker as usize].min(-self.excess[holder as usize]);
                if amount > 0 {
                    self.send([out, self.arc(holder, seeker)], amount);
                }
            }
        }
    }

    /// The distances from some vertices of one colour: along any edge, and back along one that carries.
    fn distances(&self, mut level: Vec<u32>) -> Vec<u32> {
        let (mut distances, mut between) =
            (vec![FAR; self.seeks.len()], vec![0; self.seeks.len() + 1]);
        level.iter().for_each(|&v| distances[v as usize] = 0);
        for distance in 0.. {
            let mut reached = 0;
            for v in level.drain(..) {
                for &u in &self.heads[self.arcs(v)] {
                    let old = distances[u as usize];
                    (distances[u as usize], between[reached]) = (old.min(distance), u);
                    reached += usize::from(old == FAR);
                }
            }
            for &u in &between[..reached] {
                self.carrying(u, |arc| {
                    let v = self.heads[arc];
                    if distances[v as usize] == FAR {
                        distances[v as usize] = distance + 1;
                        level.push(v);
                    }
                });
            }
            if level.is_empty() {
                break;
            }
        }
        distances
    }

    /// Makes the labels exact, and pushes for about as long as that took. False if nothing can move.
    fn push_for_a_while(&mut self, budget: &Budget) -> Result<bool> {
        self.labels = self.distances(indices_where(self.excess.iter().map(|&excess| excess < 0)));
        let is_active =
            self.excess.iter().zip(&self.labels).map(|(&excess, &label)| excess > 0 && label < FAR);
        let (mut active, mut pushes) = (indices_where(is_active), 0);
        while pushes <= self.labels.len() / 3 && !active.is_empty() {
            for some in std::mem::take(&mut active).chunks(POLL_EVERY) {
                budget.check()?;
                some.iter().for_each(|&seeker| self.push(seeker, &mut active));
                pushes += some.len();
            }
        }
        Ok(pushes > 0)
    }

    #[inline(always)]
    fn push(&mut self, seeker: u32, waiting: &mut Vec<u32>) {
        // A label above an arc, so that the least key is the nearest neighbour.
        let key = |flow: &Self, arc: usize| {
            u64::from(flow.labels[flow.heads[arc] as usize]) << 32 | arc as u64
        };
        let split = |key: u64| (((key >> 32) as u32).min(FAR), key as u32 as usize);
        for _ in 0..TRIES {
            let keys = self.arcs(seeker).map(|arc| key(self, arc));
            let (best, second) = keys.fold((!0, !0), |(best, second): (u64, u64), key| {
                (best.min(key), second.min(best.max(key)))
            });
            let ((label, out), (second, _)) = (split(best), split(second));
            self.labels[seeker as usize] = label;
            if label == FAR {
                return;
            }
            let holder = self.heads[out];
            let (own, room) = ([out, self.arc(holder, seeker)], -self.excess[holder as usize]);
            self.send(own, room.min(self.excess[seeker as usize]));
            while self.excess[holder as usize] == 0 {
                let mut lowest = !0;
                self.carrying(holder, |arc| {
                    lowest = lowest.min(if arc == own[1] { !0 } else { key(self, arc) })
                });
                let ((low, back), label) = (split(lowest), &mut self.labels[holder as usize]);
                *label = (low.min(second) + 1).clamp(*label, FAR);
                self.labels[seeker as usize] = second.min(*label);
                if self.excess[seeker as usize] == 0 || low >= second {
                    break;
                }
                let (other, left) = (self.heads[back], self.excess[seeker as usize]);
                let out = self.arc(other, holder);
                let amount = left.min(self.flows[out]);
                waiting.extend((self.excess[other as usize] == 0).then_some(other));
                self.send([out, back], -amount);
                self.send(own, amount);
            }
            if self.excess[seeker as usize] == 0 {
                return;
            }
        }
        waiting.push(seeker);
    }

    /// A heaviest placement: the holders that can reach room, and the seekers that can't.
    pub fn chosen(&self) -> Vec<u32> {
        indices_where(
            self.seeks.iter().zip(&self.labels).map(|(&seeks, &label)| seeks == (label == FAR)),
        )
    }

    /// For each vertex, whether some heaviest placements leave it out, and whether some choose it.
    /// Without weights this is the decomposition of Dulmage and Mendelsohn.
    pub fn uses(&self) -> Vec<[bool; 2]> {
        let from_supply =
            self.distances(indices_where(self.excess.iter().map(|&excess| excess > 0)));
        let sides = |((&to_room, from_supply), &seeks)| match seeks {
            true => [from_supply == FAR, to_room == FAR],
            false => [to_room == FAR, from_supply == FAR],
        };
        self.labels.iter().zip(from_supply).zip(&self.seeks).map(sides).collect()
    }

    /// The two ends of each edge that carries something, and how much.
    pub fn dominoes(&self) -> impl Iterator<Item = ([u32; 2], u64)> {
        let arcs =
            (0..self.labels.len() as u32).flat_map(|v| self.arcs(v).map(move |arc| (v, arc)));
        arcs.map(|(v, arc)| ([v, self.heads[arc]], self.flows[arc] as u64))
            .filter(|domino| domino.1 > 0)
    }
}
