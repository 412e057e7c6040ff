//! A run as copies and additions among *slots*, one for each word of the side that moves.

use super::schedule::{Run, Schedule};
use super::side::Side;
use crate::count::remainder::tally::{Sizes, Tally};
use crate::model::Model;

/// So many words of the side that stands still go through the steps together. A slot has an entry
/// for each of them.
pub(super) const LANES: usize = 8;

/// Each pair is a slot to read and a slot to write.
enum Step {
    /// A vertex is decided. The placements that may take it are copied, but for the lanes whose
    /// word meets `against`.
    Take { pairs: Vec<[u32; 2]>, against: u64 },
    /// A vertex is forgotten. The placements that have it join those that don't, and only now do
    /// its `pieces` count.
    Release { pairs: Vec<[u32; 2]>, pieces: usize },
}

pub(super) struct Steps {
    steps: Vec<Step>,
    /// The words that the side had. At first each is in the slot of its rank.
    pub before: usize,
    /// The slot of each word that it has now.
    pub after: Vec<u32>,
    pub slots: usize,
}

impl Steps {
    /// Takes `side` through `run`, while `other` stands still.
    pub fn new(
        model: &Model,
        schedule: &Schedule,
        run: &Run,
        side: &mut Side,
        other: &Side,
    ) -> Self {
        let before = side.words.len();
        let (mut steps, mut slots, mut unused) = (Vec::new(), before, Vec::new());
        let mut after = Vec::from_iter(0..before as u32);
        for now in run.times.start..=run.times.end {
            while let Some(bit) = schedule.spent(&side.held, now) {
                let pieces = model.vertices[side.held[bit] as usize].weight as usize;
                let ranks = side.release(bit);
                let pairs =
                    Vec::from_iter(ranks.iter().map(|&(from, to)| [after[from], after[to]]));
                unused.extend(pairs.iter().rev().map(|pair| pair[0]));
                ranks.iter().for_each(|&(from, _)| after[from] = u32::MAX);
                after.retain(|&slot| slot != u32::MAX);
                steps.push(Step::Release { pairs, pieces });
            }
            if now < run.times.end {
                let v = schedule.order[now];
                let copy = |rank: usize| {
                    let slot = unused.pop().unwrap_or(slots as u32);
                    slots = slots.max(slot as usize + 1);
                    after.push(slot);
                    [after[rank], slot]
                };
                let pairs = side.take(model, v).into_iter().map(copy).collect();
                steps.push(Step::Take { pairs, against: other.against(model, v) });
            }
        }
        Self { steps, before, after, slots }
    }

    /// Does the steps on `slots`, whose lanes stand for these `words` of the other side.
    pub fn apply(&self, slots: &mut [u64], words: &[u64], tally: Tally) {
        match tally.sizes {
            // The compiler makes a copy for the common case, in which it knows the slots' length.
            Sizes::Any => self.apply_inline(slots, words, Tally { sizes: Sizes::Any, ..tally }),
            _ => self.apply_inline(slots, words, tally),
        }
    }

    #[inline(always)]
    fn apply_inline(&self, slots: &mut [u64], words: &[u64], tally: Tally) {
        let width = tally.width();
        for step in &self.steps {
            match step {
                Step::Take { pairs, against } => {
                    for &pair in pairs {
                        let (from, to) = both(slots, pair, LANES * width);
                        to.copy_from_slice(from);
                    }
                    for lane in (0..words.len()).filter(|&lane| words[lane] & against != 0) {
                        for &[_, to] in pairs {
                            slots[(to as usize * LANES + lane) * width..][..width].fill(0);
                        }
                    }
                }
                Step::Release { pairs, pieces } => {
                    for &pair in pairs {
                        let (from, to) = both(slots, pair, LANES * width);
                        tally.add(to, from, *pieces);
                    }
                }
            }
        }
    }
}

/// Two different slots of this `length`.
#[inline(always)]
fn both(slots: &mut [u64], pair: [u32; 2], length: usize) -> (&[u64], &mut [u64]) {
    let [from, to] = pair.map(|slot| slot as usize * length);
    let (low, high) = slots.split_at_mut(from.max(to));
    let (low, high) = (&mut low[from.min(to)..][..length], &mut high[..length]);
    if from < to { (low, high) } else { (high, low) }
}
