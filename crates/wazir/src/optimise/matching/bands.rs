//! Work on a lattice in bands of rows, which suits both the threads and the cache.
//!
//! A search or a push moves only so far in a few steps. So the vertices in every second band can
//! take those steps side by side, each band with half of its two neighbours to itself. The bands
//! depend on the problem alone, and so does the outcome.

use super::network::{Network, POLL_EVERY};
use crate::{Budget, Result};

/// The steps that the vertices of a band take at a time.
pub(super) const STEPS: u32 = 16;
/// Fewer vertices than this take their steps on one thread.
const FEW: usize = 128;

/// The labels and the mates of the vertices from `first` on.
pub(super) struct View<'a> {
    pub first: u32,
    pub label: &'a mut [u32],
    pub mate: &'a mut [u32],
}

pub(super) struct Bands<'a> {
    /// The vertices in a band; `None` if there would be too few bands.
    length: Option<usize>,
    pub budget: &'a Budget,
}

impl<'a> Bands<'a> {
    pub fn new(network: &impl Network, vertices: usize, budget: &'a Budget) -> Self {
        // A step goes along two edges.
        let length = |span: usize| (4 * STEPS as usize * span).max(POLL_EVERY / 2);
        Self { length: network.span().map(length).filter(|length| 3 * length < vertices), budget }
    }

    /// Does the whole `work` on one of the budget's threads, from where it shares out steps sooner.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        if self.length.is_some() { self.budget.join(work, || ()).0 } else { work() }
    }

    /// The sum of `work` on each of the `shares`.
    pub fn total<T: Send>(
        &self,
        shares: Vec<T>,
        work: impl Fn(T) -> usize + Sync,
    ) -> Result<usize> {
        let budget = self.budget;
        budget.map(shares, |share| budget.check().map(|()| work(share))).into_iter().sum()
    }

    /// What `work` makes of the `vertices`, in [`STEPS`] steps.
    pub fn advance(
        &self,
        vertices: Vec<u32>,
        (label, mate): (&mut [u32], &mut [u32]),
        work: impl Fn(View, Vec<u32>) -> Result<Vec<u32>> + Sync,
    ) -> Result<Vec<u32>> {
        self.budget.check()?;
        let Some(length) = self.length.filter(|_| vertices.len() >= FEW) else {
            return work(View { first: 0, label, mate }, vertices);
        };
        let mut bands = vec![Vec::new(); label.len().div_ceil(length)];
        for run in vertices.chunk_by(|u, v| u / length as u32 == v / length as u32) {
            bands[run[0] as usize / length].extend_from_slice(run);
        }
        let mut after = Vec::with_capacity(vertices.len());
        for parity in 0..2 {
            let (mut label, mut mate, mut first, mut jobs) = (&mut *label, &mut *mate, 0, vec![]);
            for (index, band) in bands.iter_mut().enumerate().skip(parity).step_by(2) {
                let size = ((index + 1) * length + length / 2 - first).min(label.len());
                let (own_label, own_mate);
                ((own_label, label), (own_mate, mate)) =
                    (label.split_at_mut(size), mate.split_at_mut(size));
                let view = View { first: first as u32, label: own_label, mate: own_mate };
                jobs.extend((!band.is_empty()).then(|| (view, std::mem::take(band))));
                first += size;
            }
            for outcome in self.budget.map(jobs, |(view, band)| work(view, band)) {
                after.append(&mut outcome?);
            }
        }
        Ok(after)
    }
}
