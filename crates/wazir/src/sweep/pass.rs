//! Taking every shard of a layer through one run, on all cores and within the memory.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::{Fill, Plain};
use super::run::Run;
use super::shard::{ActiveShard, Shard};
use super::step::Step;
use super::{Adder, Layout};
use crate::budget::Bytes;
use crate::{Budget, Error, Result};

/// The shards of a layer, each in pieces.
pub(super) type Layer<const N: usize> = Vec<Vec<Shard<N>>>;

/// One run over all shards.
pub(super) struct Pass<'a, const N: usize> {
    pub steps: &'a [Step<N>],
    pub from: Layout,
    pub to: Layout,
    pub next: &'a Run<N>,
    /// About how many states one worker deals to one shard.
    pub share: usize,
    /// The shards that wait, each in pieces.
    pub queue: Mutex<Layer<N>>,
    pub held: AtomicU64,
    pub budget: &'a Budget,
}

impl<const N: usize> Pass<'_, N> {
    /// Takes shards until none is left. Gives this worker's piece of each shard of the next run.
    pub fn work(&self) -> Result<(Vec<Shard<N>>, Fill)> {
        match self.to.plain() {
            Some(1) => self.work_with(&Plain::<1>),
            Some(2) => self.work_with(&Plain::<2>),
            Some(3) => self.work_with(&Plain::<3>),
            Some(4) => self.work_with(&Plain::<4>),
            _ => self.work_with(&self.to),
        }
    }

    fn work_with(&self, adder: &impl Adder) -> Result<(Vec<Shard<N>>, Fill)> {
        let stride = adder.stride();
        let mut dealt: Vec<Shard<N>> = (0..self.next.shards).map(|_| Shard::default()).collect();
        let (mut active, mut active_bytes, mut fill) = (ActiveShard::default(), 0, Fill::default());
        while let Some(pieces) = self.queue.lock().ok().and_then(|mut queue| queue.pop()) {
            active.shard.states.clear();
            active.shard.values.clear();
            pieces.iter().for_each(|piece| active.shard.states.extend_from_slice(&piece.states));
            let mut make_room = |active: &ActiveShard<N>| {
                let more = active.bytes(stride).saturating_sub(active_bytes);
                active_bytes += more;
                if active.shard.states.len() >> 30 > 0 {
                    return Err(Error::limit("the sweep has too many states"));
                }
                self.hold(more)
            };
            make_room(&active)?;
            for piece in pieces {
                self.to.repack(&self.from, &piece.values, &mut active.shard.values);
                self.held.fetch_sub(piece.bytes(), Relaxed);
            }
            for step in self.steps {
                make_room(&active)?;
                active.advance(step, adder, self.budget)?;
            }
            let Shard { states, values } = &active.shard;
            fill = fill.max(self.to.fill(values));
            for (&state, value) in states.iter().zip(values.chunks_exact(stride)) {
                let piece = &mut dealt[self.next.shard_of(state)];
                if piece.states.len() == piece.states.capacity() {
                    self.grow(piece, stride)?;
                }
                piece.states.push(state);
                piece.values.extend_from_slice(&value[..stride]);
            }
        }
        Ok((dealt, fill))
    }

    #[cold]
    fn grow(&self, piece: &mut Shard<N>, stride: usize) -> Result<()> {
        let more = match piece.states.len() {
            0 => self.share + self.share / 8 + 1,
            length => length / 2 + 1,
        };
        self.hold(8 * (more * (N + stride)) as u64)?;
        piece.states.reserve_exact(more);
        piece.values.reserve_exact(more * stride);
        Ok(())
    }

    /// Books `bytes`, before they are allocated. An eighth is left for the allocator's waste.
    fn hold(&self, bytes: u64) -> Result<()> {
        if bytes == 0 || self.held.fetch_add(bytes, Relaxed) + bytes <= self.budget.memory() / 8 * 7
        {
            return Ok(());
        }
        let limit = Bytes(self.budget.memory() as f64);
        Err(Error::limit(format!("the sweep needs more than the {limit} that it may use")))
    }
}
