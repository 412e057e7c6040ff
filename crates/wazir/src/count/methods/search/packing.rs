//! The tree of placements of a given number of pieces, or of an army, with no two in conflict.
//!
//! Vertices lie in lanes, which are cliques: for queens, the rows. A branch ends once fewer lanes
//! are open than pieces are left. When every lane is needed, the one with the fewest choices goes
//! first. The last two pieces are counted and not placed.

use std::ops::Range;

use super::lanes::Lanes;
use super::masks::Masks;
use super::pairs;
use super::tree::{Found, Tree, common, ones};
use crate::model::{Lists, Model, NONE};
use crate::{Budget, Result};

/// After the available vertices a node holds the weight left of the current kind, that kind, and
/// the word and bits of the branches that are waiting.
const NEED: usize = 0;
const KIND: usize = 1;
const WORD: usize = 2;
const CHOICES: usize = 3;

struct Kind {
    words: Range<usize>,
    /// `None` for the one kind of a model without quotas.
    quota: Option<u64>,
}

pub(super) struct Table {
    masks: Masks,
    heaviest: u64,
    lanes: Vec<Lanes>,
    kinds: Vec<Kind>,
}

/// The tree on `WORDS` words of vertices, or any number if that is 0.
struct Packing<const WORDS: usize>(Table);

pub(super) fn tree(model: &Model, cliques: &Lists, budget: &Budget) -> Result<Box<dyn Tree>> {
    // The kinds that close the most squares go first.
    let mut kinds: Vec<usize> = (0..model.quotas.len().max(1)).collect();
    let kind_of = |v: u32| usize::from(model.vertices[v as usize].kind);
    kinds.sort_by_cached_key(|&kind| {
        let own = (0..model.len() as u32).filter(|&v| kind_of(v) == kind);
        let (number, conflicts) =
            own.fold((1, 0), |(n, c), v| (n + 1, c + model.edges[v as usize].len()));
        std::cmp::Reverse(16 * conflicts / number)
    });
    let (mut vertices, mut lanes, mut ranges) = (Vec::new(), Vec::new(), Vec::new());
    for kind in kinds {
        let first = lanes.len();
        for lane in cliques.iter().filter(|c| kind_of(c[0]) == kind).flat_map(|c| c.chunks(64)) {
            if vertices.len() + lane.len() > 64 * lanes.len() {
                vertices.resize(64 * lanes.len(), NONE);
                lanes.push(Lanes::default());
            }
            let word = &mut lanes[vertices.len() / 64];
            word.lows |= 1 << (vertices.len() % 64);
            vertices.extend(lane);
            word.highs |= 1 << ((vertices.len() - 1) % 64);
        }
        vertices.resize(64 * lanes.len(), NONE);
        let quota = model.quotas.get(kind).map(|&quota| quota.into());
        ranges.push(Kind { words: first..lanes.len(), quota });
    }
    let words = if lanes.len() <= 8 { lanes.len().max(1).next_multiple_of(2) } else { lanes.len() };
    lanes.resize(words, Lanes::default());
    budget.require(8 * (vertices.len() * words) as u64, || "the search".into())?;
    let masks = Masks::new(model, vertices, words, budget)?;
    let heaviest = masks.weights.iter().max().map_or(1, |&weight| weight.into());
    let table = Table { masks, heaviest, lanes, kinds: ranges };
    Ok(match words {
        2 => Box::new(Packing::<2>(table)),
        4 => Box::new(Packing::<4>(table)),
        6 => Box::new(Packing::<6>(table)),
        8 => Box::new(Packing::<8>(table)),
        _ => Box::new(Packing::<0>(table)),
    })
}

impl<const WORDS: usize> Packing<WORDS> {
    #[inline(always)]
    fn words(&self) -> usize {
        if WORDS == 0 { self.0.lanes.len() } else { WORDS }
    }

    #[inline(always)]
    fn compatible(&self, bit: usize) -> &[u64] {
        &self.0.masks.compatible[bit.wrapping_mul(self.words())..][..self.words()]
    }

    /// Sets the lane to branch on next, unless too few are open.
    #[inline(always)]
    fn choose(&self, node: &mut [u64]) -> bool {
        let (free, rest) = node.split_at_mut(self.words());
        let choice = match &self.0.kinds[..] {
            [_] => self.choose_in(free, &self.0.lanes[..self.words()], rest[NEED]),
            kinds => {
                let words = kinds[rest[KIND] as usize].words.clone();
                let choice =
                    self.choose_in(&free[words.clone()], &self.0.lanes[words.clone()], rest[NEED]);
                choice.map(|(word, bits)| (words.start + word, bits))
            }
        };
        let Some((word, bits)) = choice else { return false };
        (rest[WORD], rest[CHOICES]) = (word as u64, bits);
        true
    }

    #[inline(always)]
    fn choose_in(&self, free: &[u64], lanes: &[Lanes], need: u64) -> Option<(usize, u64)> {
        let open = free.iter().zip(lanes).map(|(&word, lanes)| lanes.occupied(word).count_ones());
        let room = u64::from(open.fold(0, u32::wrapping_add)).wrapping_mul(self.0.heaviest);
        let spare = room.checked_sub(need)?;
        if spare < self.0.heaviest && WORDS == 0 {
            // On a large board a wrong turn costs far more than a look at every lane.
            let open = free.iter().zip(lanes).enumerate().flat_map(|(index, (&word, lanes))| {
                ones([lanes.occupied(word)]).map(move |high| (index, word & lanes.first(1 << high)))
            });
            return open.min_by_key(|(_, choices)| choices.count_ones());
        } else if spare < self.0.heaviest {
            for most in 1..=2 {
                for (index, (&word, lanes)) in free.iter().zip(lanes).enumerate() {
                    let thinned = (0..most).fold(word, |word, _| lanes.thinned(word));
                    let scarce = lanes.occupied(word) & !lanes.occupied(thinned);
                    if scarce != 0 {
                        return Some((index, word & lanes.first(scarce)));
                    }
                }
            }
        }
        let index = free.iter().position(|&word| word != 0)?;
        Some((index, free[index] & lanes[index].first(lanes[index].occupied(free[index]))))
    }

    /// The pairs of available vertices in `words` that may be chosen together.
    #[inline(always)]
    fn pairs(&self, free: &[u64], words: Range<usize>, found: &mut Found) {
        let (free, first) = (&free[words.clone()], (64 * self.words() + 1) * words.start);
        let Some(compatible) = self.0.masks.compatible.get(first..) else { return };
        found.work += u64::from(common(free, free)) * (2 + words.len() as u64);
        found.full += u128::from(pairs::count(free, compatible, self.words()));
    }
}

impl<const WORDS: usize> Tree for Packing<WORDS> {
    fn vertices(&self) -> &[u32] {
        &self.0.masks.vertices
    }

    fn root(&self, pieces: usize) -> Vec<u64> {
        [&self.0.masks.all[..], &[self.0.kinds[0].quota.unwrap_or(pieces as u64), 0, 0, 0]].concat()
    }

    #[inline(always)]
    fn place(&self, node: &[u64], bit: usize, child: &mut [u64]) -> bool {
        let ((free, rest), (next, next_rest)) =
            (node.split_at(self.words()), child.split_at_mut(self.words()));
        let Some(need) = rest[NEED].checked_sub(self.0.masks.weights[bit].into()) else {
            return false;
        };
        for ((next, free), compatible) in next.iter_mut().zip(free).zip(self.compatible(bit)) {
            *next = free & compatible;
        }
        (next_rest[NEED], next_rest[KIND]) = (need, rest[KIND]);
        true
    }

    #[inline(always)]
    fn settle(&self, node: &mut [u64], found: &mut Found) -> bool {
        found.work = found.work.wrapping_add(8 + 4 * self.words() as u64);
        let (free, rest) = node.split_at_mut(self.words());
        while rest[NEED] == 0 {
            let Some(kind) = self.0.kinds.get(rest[KIND] as usize + 1) else {
                found.full += 1;
                return false;
            };
            (rest[NEED], rest[KIND]) = (kind.quota.unwrap_or(0), rest[KIND] + 1);
        }
        let [kind, later @ ..] = &self.0.kinds[rest[KIND] as usize..] else { return false };
        if later.is_empty() && rest[NEED] <= 2 && !found.one_by_one {
            let words = kind.words.clone();
            if rest[NEED] == 1 {
                found.full += u128::from(common(&free[words.clone()], &self.0.masks.light[words]));
                return false;
            } else if self.0.heaviest == 1 {
                self.pairs(free, words, found);
                return false;
            }
        }
        let has_room = |kind: &Kind| free[kind.words.clone()].iter().any(|&word| word != 0);
        later.iter().all(has_room) && self.choose(node)
    }

    #[inline(always)]
    fn pick(&self, node: &mut [u64]) -> Option<usize> {
        if node[self.words() + CHOICES] == 0 && !self.choose(node) {
            return None;
        }
        let (free, rest) = node.split_at_mut(self.words());
        let (word, bit) = (rest[WORD] as usize, rest[CHOICES].trailing_zeros());
        rest[CHOICES] ^= 1 << bit;
        free[word] ^= 1 << bit;
        Some(word << 6 | bit as usize)
    }
}
