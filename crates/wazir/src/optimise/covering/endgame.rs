//! The last few pieces of a node, by plain search on bit masks.
//!
//! Some guard of the hardest target must be chosen. The very last piece must guard all that is
//! left, and intersecting the guards of a few targets nearly always shows that none does.

use super::node::Node;
use crate::model::{Indexed, Lists};
use crate::sweep::Bits;

/// About as many tries for a last piece as take the time of a node's linear program.
const MOST_LEAVES: u32 = 4000;

pub(super) struct Endgame(Box<dyn Finish>);

/// The search, for one length of mask.
trait Finish: Send + Sync {
    fn finish(&self, node: &Node, work: &mut u64) -> Option<Vec<u32>>;
}

impl Endgame {
    /// `None` where the masks would be too long to pay.
    pub fn new(model: &Indexed) -> Option<Self> {
        Some(Self(match model.len().max(model.targets.len()).div_ceil(64) {
            ..=2 => Box::new(Masks::<2>::new(model)),
            3 => Box::new(Masks::<3>::new(model)),
            4 => Box::new(Masks::<4>::new(model)),
            5..=8 => Box::new(Masks::<8>::new(model)),
            9..=16 => Box::new(Masks::<16>::new(model)),
            _ => return None,
        }))
    }

    /// Whether trying everything costs less than the linear program would.
    pub fn suits(node: &Node) -> bool {
        node.room <= 5 && {
            let fewest = node.waiting().map(|t| node.guards_left[t as usize]).min().unwrap_or(0);
            (1..node.room).fold(1, |leaves, _| fewest.saturating_mul(leaves)) <= MOST_LEAVES
        }
    }

    /// Pieces that complete the node, if it has room for them.
    pub fn finish(&self, node: &Node, work: &mut u64) -> Option<Vec<u32>> {
        self.0.finish(node, work)
    }
}

struct Masks<const N: usize> {
    /// The bit of each target. Those with few guards come first, and neighbours lie apart.
    bits: Vec<u32>,
    covers: Vec<Bits<N>>,
    /// By the bit of the target.
    guards: Vec<Bits<N>>,
    conflicts: Vec<Bits<N>>,
}

fn mask<const N: usize>(items: impl Iterator<Item = u32>) -> Bits<N> {
    let mut mask = Bits::EMPTY;
    items.for_each(|item| mask.insert(item as usize));
    mask
}

/// The first result that `visit` gives for a member of `set`.
#[inline(always)]
fn find<const N: usize, T>(set: Bits<N>, mut visit: impl FnMut(usize) -> Option<T>) -> Option<T> {
    for (index, mut word) in set.0.into_iter().enumerate() {
        while word != 0 {
            if let Some(found) = visit(64 * index + word.trailing_zeros() as usize) {
                return Some(found);
            }
            word &= word - 1;
        }
    }
    None
}

impl<const N: usize> Masks<N> {
    fn new(model: &Indexed) -> Self {
        let mut order: Vec<u32> = (0..model.targets.len() as u32).collect();
        order.sort_by_key(|&t| (model.targets[t as usize].len(), t.wrapping_mul(0x9E37_79B9)));
        let mut bits = vec![0; order.len()];
        (0..).zip(&order).for_each(|(bit, &target)| bits[target as usize] = bit);
        let row = |lists: &Lists, index: u32| mask(lists[index as usize].iter().copied());
        Self {
            covers: model
                .covers
                .iter()
                .map(|all| mask(all.iter().map(|&t| bits[t as usize])))
                .collect(),
            guards: order.iter().map(|&target| row(&model.targets, target)).collect(),
            conflicts: (0..model.len() as u32).map(|v| row(&model.edges, v)).collect(),
            bits,
        }
    }

    /// Whether one of `live` guards all that is `waiting`; it is then added to `pieces`.
    #[inline(always)]
    fn last(&self, waiting: Bits<N>, mut live: Bits<N>, pieces: &mut Vec<u32>) -> bool {
        let stranded = find(waiting, |target| {
            live = live & self.guards[target];
            live.is_empty().then_some(())
        });
        if stranded.is_none() && !waiting.is_empty() {
            pieces.extend(find(live, |v| Some(v as u32)));
        }
        stranded.is_none()
    }

    /// As [`Self::last`], with `room` for two pieces or more.
    fn several(
        &self,
        waiting: Bits<N>,
        mut live: Bits<N>,
        room: usize,
        pieces: &mut Vec<u32>,
        work: &mut u64,
    ) -> bool {
        let (mut options, mut fewest, mut seen) = (Bits::EMPTY, u32::MAX, 0);
        let looked_at = if room == 2 { 3 } else { 32 };
        find(waiting, |target| {
            let guards = self.guards[target] & live;
            let count = guards.count();
            if count < fewest {
                (options, fewest) = (guards, count);
            }
            seen += 1;
            (seen == looked_at).then_some(())
        });
        if seen == 0 {
            return true;
        }
        *work += (N as u64 + 2) * (seen + 3 * u64::from(fewest));
        let found = find(options, |v| {
            let (rest, others) = (waiting & !self.covers[v], live & !self.conflicts[v]);
            let done = match room {
                2 => self.last(rest, others, pieces),
                _ => self.several(rest, others, room - 1, pieces, work),
            };
            live.0[v / 64] &= !(1 << (v % 64));
            done.then_some(v as u32)
        });
        pieces.extend(found);
        found.is_some()
    }
}

impl<const N: usize> Finish for Masks<N> {
    fn finish(&self, node: &Node, work: &mut u64) -> Option<Vec<u32>> {
        let waiting = mask(node.waiting().map(|target| self.bits[target as usize]));
        let live = mask((0..self.covers.len() as u32).filter(|&v| node.is_live(v)));
        let mut pieces = Vec::new();
        let done = match node.room {
            0 => waiting.is_empty(),
            1 => self.last(waiting, live, &mut pieces),
            room => self.several(waiting, live, room, &mut pieces, work),
        };
        done.then_some(pieces)
    }
}
