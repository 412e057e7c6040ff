//! What a count will take, judged from random descents through each half, and how it shares out
//! its memory.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::bits::WIDTH;
use super::halves::strips_of;
use super::layout::{Join, Layout};
use super::subsets::binomial;
use crate::Budget;
use crate::job::ones;

/// Measured nanoseconds: to deal the columns once, to make a strip's placement, to list a half, to
/// sift one on a torus, and for a bottom to meet a block of tops.
const DEAL: f64 = 40.0;
const STRIP: f64 = 70.0;
const HALF: f64 = 7.0;
const SIFT: f64 = 10.0;
const MEETING: f64 = 2.5;

/// Larger caches save little, since strips are a small share of the work by then.
const MAX_CACHES: f64 = 1e9;
/// Sorting more halves at once would keep a cancelled count waiting.
const MAX_BATCH: f64 = 3e6;
/// For each half in a batch: a top and a bottom, their sorted copies, and the bottom's offsets.
const BYTES_PER_HALF: f64 = 56.0;

#[derive(Clone, Copy)]
pub struct Cost {
    /// On one core.
    pub seconds: f64,
    /// The bytes of all strips.
    strips: f64,
    /// The most halves that a split is likely to have.
    halves: f64,
    /// The bytes that a thread needs besides its batches.
    scratch: f64,
}

pub struct Allotment {
    pub threads: usize,
    pub caches: usize,
    pub batch: usize,
    /// In all. More than the budget has only if the least is too much.
    pub bytes: f64,
}

impl Cost {
    pub fn of(layout: &Layout) -> Self {
        let classes = (layout.splits() as f64 / layout.group.len() as f64).ceil();
        let [top, bottom] = layout.halves.each_ref().map(|rows| mean_placements(layout, rows));
        let (mut each, mut strips, mut listed, mut remade, mut scratch) = (0.0, 0.0, 0.0, 0.0, 0.0);
        for rows in &layout.halves {
            let (near_rows, far_rows) = strips_of(rows);
            let [near, far] = [near_rows, far_rows].map(|rows| mean_placements(layout, rows));
            let [nears, fars] =
                [near_rows, far_rows].map(|r| binomial(layout.columns, r.len()) as f64);
            let deals = binomial(rows.len(), far_rows.len()) as f64;
            let pages = (near / 64.0 + 0.6) * (8 * (far_rows.len() * layout.columns + 64)) as f64;
            each += deals * DEAL;
            strips += nears * (pages + 40.0) + fars * (16.0 * far + 40.0);
            listed += nears * near + fars * far;
            remade += classes * deals * (near + far);
            scratch += 8.0 * pages + 2000.0 * far;
        }
        each += HALF * (top + bottom);
        each += match layout.join {
            // Each doubling of the blocks lets sorting spare a quarter of the meetings.
            Join::Disjoint(_) => MEETING * bottom * libm::pow(top / WIDTH as f64 + 1.0, 0.6),
            Join::Complement(_) => SIFT * (top + bottom),
        };
        let making = STRIP * (listed + remade * (1.0 - MAX_CACHES / strips).max(0.0));
        Self {
            seconds: 2e-4 + 1e-9 * (classes * each + making),
            strips: 1.5 * strips + 1e4,
            halves: 4.0 * top.max(bottom) + 1000.0,
            scratch: scratch + 1e5,
        }
    }

    /// With less memory, fewer strips are kept, lists are matched in batches, and threads rest.
    pub fn allot(&self, budget: &Budget) -> Allotment {
        let memory = budget.real_memory() as f64;
        let (least, most) = ((self.halves / 8.0).min(MAX_BATCH / 4.0), self.halves.min(MAX_BATCH));
        let bytes = |batch: f64| self.scratch + BYTES_PER_HALF * batch;
        let threads = (0.6 * memory / bytes(least)).floor().clamp(1.0, budget.threads() as f64);
        let batch = ((0.6 * memory / threads - self.scratch) / BYTES_PER_HALF).clamp(least, most);
        let working = threads * bytes(batch);
        let caches = (0.7 * (memory - working)).clamp(0.0, self.strips.min(MAX_CACHES));
        let (threads, batch) = (threads as usize, batch as usize);
        Allotment { threads, caches: caches as usize, batch, bytes: working + caches }
    }
}

/// Knuth's estimate of the placements on `rows`, for each set of as many columns.
fn mean_placements(layout: &Layout, rows: &[usize]) -> f64 {
    const DESCENTS: usize = 64;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let descend = |_| {
        let (mut open, mut ways) = (layout.open.clone(), 1.0);
        for &row in rows {
            let choices = open[row].count_ones();
            let choice = rng.random_range(0..choices.max(1));
            let Some(column) = ones(open[row]).nth(choice as usize) else { return 0.0 };
            ways *= f64::from(choices);
            open.iter_mut().zip(&layout.attacks[row][column]).for_each(|(open, hit)| *open &= !hit);
        }
        ways
    };
    let total: f64 = (0..DESCENTS).map(descend).sum();
    total / DESCENTS as f64 / binomial(layout.columns, rows.len()) as f64
}
