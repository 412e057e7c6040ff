//! A sweep that keeps one layer and adds up placements.
//!
//! The layer takes a [`Run`] of steps at a time, and is then dealt afresh into shards for the next.
//! Memory: up to twice the live states with their values.

use std::io::Read;
use std::sync::Mutex;

use super::layout::Fill;
use super::pass::{Layer, Pass};
use super::run::Run;
use super::shard::Shard;
use super::slice::{Lasting, Slice};
use super::snapshot::{self, Head, Saving};
use super::{Adder, Bits, Counts, Layout, Machine, Ring, width};
use crate::model::Model;
use crate::{Budget, Error, Progress, Result};

/// The widest frontier that [`tally`] takes.
pub(crate) const WIDEST: usize = 512;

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
