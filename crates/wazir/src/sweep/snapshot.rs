//! A layer of the sweep as bytes, so that a long one can be resumed.
//!
//! Words, lowest byte first: a digest of the steps, the steps taken, the terms and limbs of a
//! value, the number of states, and then each state with its value.

use std::io::{self, Read, Write};

use twox_hash::XxHash64;

use super::shard::Shard;
use super::{Adder, Bits, Layout, Machine, read_words, write_words};
use crate::Result;

type WriteLayer<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// How a sweep saves its layer.
pub(crate) struct Saving<'a> {
    /// What an earlier run of it wrote.
    pub saved: Option<Box<dyn Read + 'a>>,
    /// Called if that turns out to be of other steps.
    pub reject: &'a dyn Fn(),
    /// Called between runs of steps, and with `true` before a stop.
    pub offer: &'a dyn Fn(bool, WriteLayer) -> Result<()>,
}

#[derive(Clone, Copy)]
pub(super) struct Head {
    pub step: usize,
    pub layout: Layout,
    pub states: usize,
}

/// Tells machines apart, since a state means nothing to one with other slots.
pub(super) fn digest<const N: usize>(machine: &Machine<N>) -> u64 {
    let slots = machine.steps.iter().flat_map(|step| step.changes().0);
    XxHash64::oneshot(0, &Vec::from_iter(slots.flat_map(u64::to_le_bytes)))
}

impl Head {
    pub fn write<'a, const N: usize>(
        self,
        digest: u64,
        pieces: impl Iterator<Item = &'a Shard<N>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (terms, limbs) = self.layout.shape();
        let head = [self.step, terms, limbs, self.states].map(|number| number as u64);
        write_words(out, [digest].into_iter().chain(head))?;
        let mut bytes = Vec::new();
        for piece in pieces {
            for (state, value) in piece.states.iter().zip(piece.values.chunks(self.layout.stride()))
            {
                state.0.iter().chain(value).for_each(|word| bytes.extend(word.to_le_bytes()));
                if bytes.len() >= 1 << 20 {
                    out.write_all(&bytes)?;
                    bytes.clear();
                }
            }
        }
        out.write_all(&bytes)
    }

    /// `None` unless it is of the machine with this digest, whose values start as `layout`.
    pub fn read(input: &mut dyn Read, digest: u64, layout: Layout) -> Option<Self> {
        let words: [u64; 5] = read_words(input).ok()?;
        let [step, terms, limbs, states] = [1, 2, 3, 4].map(|i| usize::try_from(words[i]).ok());
        let (terms, limbs) = (terms.filter(|&t| t < 1 << 28)?, limbs.filter(|&l| l < 1 << 24)?);
        let layout = layout.holding(terms.checked_sub(1)?, 64 * limbs);
        let head = Self { step: step?, layout, states: states.filter(|&s| (s as u64) < 1 << 40)? };
        (words[0] == digest && layout.shape() == (terms, limbs)).then_some(head)
    }

    /// Reads the states that follow the head, into the shard that `shard_of` names.
    pub fn read_states<const N: usize>(
        self,
        input: &mut dyn Read,
        shards: usize,
        shard_of: impl Fn(Bits<N>) -> usize,
    ) -> Option<Vec<Shard<N>>> {
        let (stride, share) = (self.layout.stride(), self.states / shards + 1);
        let mut dealt: Vec<Shard<N>> = (0..shards).map(|_| Shard::default()).collect();
        let mut words = vec![[0; 8]; N + stride];
        for _ in 0..self.states {
            input.read_exact(words.as_flattened_mut()).ok()?;
            let state = Bits(std::array::from_fn(|i| u64::from_le_bytes(words[i])));
            let shard = &mut dealt[shard_of(state)];
            if shard.states.len() == shard.states.capacity() {
                let more = share.max(shard.states.len()) / 4 + 1;
                shard.states.reserve_exact(more);
                shard.values.reserve_exact(more * stride);
            }
            shard.states.push(state);
            shard.values.extend(words[N..].iter().copied().map(u64::from_le_bytes));
        }
        Some(dealt)
    }
}
