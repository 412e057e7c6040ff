//! A sweep that keeps one layer and adds up placements, on all cores.
//!
//! A short run of steps changes only some slots, so states that differ in the others never meet
//! during it. Dealt by those other slots, they fall into shards that take the whole run alone and
//! in cache, and are then dealt afresh. Memory: up to twice the live states with their values.

use std::io::Read;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::layout::{Fill, Plain};
use super::shard::{Shard, Workbench};
use super::slice::{Lasting, Slice};
use super::snapshot::{self, Head, Saving};
use super::step::Step;
use super::{Adder, Bits, Counts, Layout, Machine, Ring, width};
use crate::budget::Bytes;
use crate::model::Model;
use crate::{Budget, Error, Progress, Result};

/// The widest frontier that [`tally`] takes.
pub(crate) const WIDEST: usize = 512;
const SHARD_BYTES: usize = 96 << 10;
const MOST_SHARDS: usize = 1 << 13;
pub(super) const LONGEST_RUN: usize = 16;

/// The placements of `model`, with its vertices swept in their order.
pub(crate) fn tally(model: &Model, ring: &Ring, budget: &Budget) -> Result<Counts> {
    tally_unit(model, ring, None, None, budget)
}

/// As [`tally`], perhaps for one slice. With `saving`, a stop waits for the end of a run, where the
/// layer is whole.
pub(crate) fn tally_unit(
    model: &Model,
    ring: &Ring,
    slice: Option<Slice>,
    saving: Option<Saving>,
    budget: &Budget,
) -> Result<Counts> {
    match width(model) {
        _ if model.is_hopeless() => Ok(Counts::default()),
        0..=64 => sweep::<1>(model, ring, slice, saving, budget),
        65..=128 => sweep::<2>(model, ring, slice, saving, budget),
        129..=256 => sweep::<4>(model, ring, slice, saving, budget),
        _ => sweep::<8>(model, ring, slice, saving, budget),
    }
}

/// The shards of a layer, each in pieces.
type Layer<const N: usize> = Vec<Vec<Shard<N>>>;

/// A saved layer, dealt for the run that follows it. `None` if it is of another sweep.
fn restore<const N: usize>(
    saved: &mut dyn Read,
    machine: &Machine<N>,
    start: Layout,
    budget: &Budget,
) -> Result<Option<(Layout, Run<N>, Layer<N>)>> {
    let head = Head::read(saved, snapshot::digest(machine), start);
    let Some(head) = head.filter(|head| head.step <= machine.steps.len()) else { return Ok(None) };
    let stride = head.layout.stride();
    let bytes = (head.states as u64).saturating_mul(10 * (N + stride) as u64);
    budget.require(bytes, || "the sweep".into())?;
    let slots = machine.steps[..head.step].iter().fold(Bits::EMPTY, |s, step| step.slots_after(s));
    let run = Run::plan(&machine.steps, head.step, slots, head.states, stride);
    let shards = head.read_states(saved, run.shards, |state| run.shard_of(state));
    Ok(shards.map(|all| (head.layout, run, all.into_iter().map(|shard| vec![shard]).collect())))
}

fn sweep<const N: usize>(
    model: &Model,
    ring: &Ring,
    slice: Option<Slice>,
    mut saving: Option<Saving>,
    budget: &Budget,
) -> Result<Counts> {
    budget.require(Machine::<N>::bytes(model), || "the sweep".into())?;
    let machine = Machine::<N>::new(model)
        .ok_or_else(|| Error::limit("the board is too wide for the sweep"))?;
    let (mut layout, values) = Layout::start(ring);
    let mut layer = vec![vec![Shard { states: vec![machine.start], values }]];
    let mut run = Run::plan(&machine.steps, 0, Bits::EMPTY, 1, layout.stride());
    if let Some(saving) = &mut saving
        && let Some(mut saved) = saving.saved.take()
    {
        match restore(&mut saved, &machine, layout, budget)? {
            Some(restored) => (layout, run, layer) = restored,
            None => (saving.reject)(),
        }
    }
    let fills = layer.iter().flatten().map(|piece| layout.fill(&piece.values));
    let (mut fill, first_step) = (fills.fold(Fill::default(), Fill::max), run.steps.start);
    let digest = saving.as_ref().map_or(0, |_| snapshot::digest(&machine));
    let in_run = &if saving.is_some() { budget.without_deadline() } else { budget.clone() };
    let mut done = 0.0;
    let lasting =
        || Lasting::new(&machine.steps).ok_or_else(|| Error::fault("a sweep has no slices"));
    let mut slicing = slice.map(|slice| lasting().map(|lasting| (slice, lasting))).transpose()?;
    loop {
        let is_due = |(_, lasting): &mut (_, Lasting<N>)| lasting.steps.contains(&run.steps.start);
        if let Some((slice, lasting)) = slicing.take_if(is_due) {
            layer
                .iter_mut()
                .flatten()
                .for_each(|piece| lasting.keep(slice, piece, layout.stride()));
        }
        let pieces = || layer.iter().flatten();
        let states: usize = pieces().map(|piece| piece.states.len()).sum();
        let steps = &machine.steps[run.steps.clone()];
        if steps.is_empty() || states == 0 {
            let mut values =
                pieces().flat_map(|p| p.states.iter().zip(p.values.chunks(layout.stride())));
            let goal = values.find(|(state, _)| state.is_empty());
            return Ok(goal.map_or_else(Counts::default, |(_, value)| layout.unpack(value, ring)));
        }
        if let Some(saving) = &saving {
            let (head, verdict) = (Head { step: run.steps.start, layout, states }, budget.check());
            if head.step > first_step {
                (saving.offer)(verdict.is_err(), &mut |out| head.write(digest, pieces(), out))?;
            }
            verdict?;
        }
        let left = states as f64 * (machine.steps.len() - run.steps.start) as f64;
        budget.report(Progress::Share(done / (done + left)));
        done += (states * steps.len()) as f64;

        // A value sums at most every state's value, once for each way through the run.
        let bits = states.next_power_of_two().ilog2() as usize + steps.len();
        let weight = steps.iter().map(|step| step.weight as usize).sum();
        let to = layout.grown(fill, weight, bits);
        let next = Run::plan(&machine.steps, run.steps.end, run.slots_after, states, to.stride());
        let held = Machine::<N>::bytes(model) + pieces().map(Shard::bytes).sum::<u64>();
        let workers = budget.threads().min(layer.len());
        let pass = Pass {
            steps,
            from: layout,
            to,
            next: &next,
            share: states / (workers * next.shards),
            queue: Mutex::new(layer),
            held: held.into(),
            budget: in_run,
        };
        layer = (0..next.shards).map(|_| Vec::new()).collect();
        fill = Fill::default();
        for dealt in budget.map(vec![(); workers], |()| pass.work()) {
            let (pieces, filled) = dealt?;
            layer.iter_mut().zip(pieces).for_each(|(shard, piece)| shard.push(piece));
            fill = fill.max(filled);
        }
        (layout, run) = (to, next);
    }
}

/// Some steps, and how to deal the states for them.
struct Run<const N: usize> {
    steps: Range<usize>,
    unchanged: Bits<N>,
    shards: usize,
    slots_after: Bits<N>,
}

impl<const N: usize> Run<N> {
    /// The run from step `start`, where about `states` states use `slots`.
    fn plan(all: &[Step<N>], start: usize, slots: Bits<N>, states: usize, stride: usize) -> Self {
        let wanted = (states * 8 * (N + stride + 4)).div_ceil(SHARD_BYTES);
        let shards = if wanted > 1 { wanted.next_multiple_of(4).min(MOST_SHARDS) } else { 1 };
        // With slots taken as equally telling, leave enough alone to fill the shards evenly.
        let telling = (8.0 * shards as f64).ln() / (states.max(2) as f64).ln();
        let needed = if shards > 1 { telling.min(0.8) * f64::from(slots.count()) } else { 0.0 };
        let mut run = Self { steps: start..start, unchanged: slots, shards, slots_after: slots };
        for step in all[start..].iter().take(LONGEST_RUN) {
            let (unchanged, after) =
                (run.unchanged & !step.changes(), step.slots_after(run.slots_after));
            let swells = after.count() > slots.count() + 4;
            if !run.steps.is_empty() && (swells || f64::from(unchanged.count()) < needed) {
                break;
            }
            run = Self { steps: start..run.steps.end + 1, unchanged, shards, slots_after: after };
        }
        run
    }

    #[inline(always)]
    fn shard_of(&self, state: Bits<N>) -> usize {
        let hash = (state & self.unchanged).scramble(0xD6E8_FEB8_6659_FD93);
        ((hash >> 32).wrapping_mul(self.shards as u64) >> 32) as usize
    }
}

/// One run over all shards.
struct Pass<'a, const N: usize> {
    steps: &'a [Step<N>],
    from: Layout,
    to: Layout,
    next: &'a Run<N>,
    /// About how many states one worker deals to one shard.
    share: usize,
    /// The shards that wait, each in pieces.
    queue: Mutex<Layer<N>>,
    held: AtomicU64,
    budget: &'a Budget,
}

impl<const N: usize> Pass<'_, N> {
    /// Takes shards until none is left. Gives this worker's piece of each shard of the next run.
    fn work(&self) -> Result<(Vec<Shard<N>>, Fill)> {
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
        let (mut bench, mut bench_bytes, mut fill) = (Workbench::default(), 0, Fill::default());
        while let Some(pieces) = self.queue.lock().ok().and_then(|mut queue| queue.pop()) {
            bench.shard.states.clear();
            bench.shard.values.clear();
            pieces.iter().for_each(|piece| bench.shard.states.extend_from_slice(&piece.states));
            let mut make_room = |bench: &Workbench<N>| {
                let more = bench.bytes(stride).saturating_sub(bench_bytes);
                bench_bytes += more;
                if bench.shard.states.len() >> 30 > 0 {
                    return Err(Error::limit("the sweep has too many states"));
                }
                self.hold(more)
            };
            make_room(&bench)?;
            for piece in pieces {
                self.to.repack(&self.from, &piece.values, &mut bench.shard.values);
                self.held.fetch_sub(piece.bytes(), Relaxed);
            }
            for step in self.steps {
                make_room(&bench)?;
                bench.advance(step, adder, self.budget)?;
            }
            let Shard { states, values } = &bench.shard;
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
