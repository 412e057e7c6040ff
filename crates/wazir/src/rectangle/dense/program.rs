//! The work of one pass on one strip: what to read, what to add, and what to write.

use std::iter::repeat_n;

use hashbrown::HashMap;

use super::kernel::shapes::SHAPES;
use super::kernel::{Additions, BAND};
use super::words::{Band, Frontier};
use super::writer::{Advance, State, Sums, Writer};

/// The slot that always holds 0.
const ZERO: u32 = 0;

/// The matrix as one side sees it, before or after a pass.
pub(super) struct View<'a> {
    pub cut: Frontier<'a>,
    pub bands: &'a [Band],
}

/// A block of the matrix, in one row or column of blocks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Place {
    pub band: usize,
    pub layer: u64,
}

pub(super) struct Program {
    /// The words of these blocks fill the slots from 1 on.
    pub inputs: Vec<Place>,
    /// For each advance, its additions and the slots of its results.
    pub steps: Vec<(Additions, Vec<u32>)>,
    /// For each block of the result, the slot of each word.
    pub outputs: Vec<(Place, [u32; BAND])>,
    pub slots: usize,
}

impl Program {
    /// For `side`, where the other side's word is of class `other`.
    pub fn new(side: usize, other: u64, views: [&View; 2], advances: &[Advance]) -> Self {
        let [inputs, outputs] = views.map(|view| {
            let places = view.bands.iter().enumerate().flat_map(|(band, Band { class, .. })| {
                let layers = view.cut.layers(side, *class, other);
                layers.into_iter().map(move |layer| Place { band, layer })
            });
            places.collect::<Vec<_>>()
        });
        let words = inputs.iter().flat_map(|&Place { band, layer }| {
            views[0].bands[band].words.iter().map(move |&word| (word, layer))
        });
        let named = words.zip(1..).map(|((cells, layer), name)| State { cells, layer, name });
        let mut states = Vec::from_iter(named);
        let given = states.len() + 1;
        let mut writer = Writer::new(given as u32);
        let advance = |&advance| writer.advance(&mut states, side, other, advance);
        let mut steps = Vec::from_iter(advances.iter().map(advance));
        let (slot, slots) = allot_slots(&mut steps, given, writer.names());
        let found: HashMap<_, _> =
            states.iter().map(|s| ((s.cells, s.layer), slot[s.name as usize])).collect();
        let outputs = outputs.into_iter().map(|place| {
            let words = &views[1].bands[place.band].words;
            let slot = |i| words.get(i).and_then(|&word| found.get(&(word, place.layer)));
            (place, std::array::from_fn(|i| slot(i).copied().unwrap_or(ZERO)))
        });
        let step = |step: Sums| (Additions::new(step.batches, step.operands), step.results);
        Self {
            inputs,
            steps: steps.into_iter().map(step).collect(),
            outputs: outputs.collect(),
            slots,
        }
    }

    pub fn bytes(&self) -> usize {
        let step =
            |(additions, results): &(Additions, Vec<u32>)| additions.bytes() + 4 * results.len();
        self.steps.iter().map(step).sum::<usize>() + size_of_val(&self.outputs[..])
    }
}

/// Turns names into slots, reusing the slot that was last freed since it is still in cache.
/// The first `given` names keep their numbers. Gives each name's slot, and how many there are.
fn allot_slots(steps: &mut [Sums], given: usize, names: usize) -> (Vec<u32>, usize) {
    // A name stands once where it is made, which for the given ones is outside the steps.
    let mut uses = vec![0u32; names];
    uses[..given].fill(1);
    for step in steps.iter() {
        step.operands.iter().chain(&step.results).for_each(|&name| uses[name as usize] += 1);
    }
    let (mut slot, mut slots, mut free) = (Vec::from_iter(0..names as u32), given, Vec::new());
    let mut read = |names: &mut [u32], slot: &[u32], free: &mut Vec<u32>| {
        for name in names {
            let index = std::mem::replace(name, slot[*name as usize]) as usize;
            uses[index] -= 1;
            if uses[index] == 1 {
                free.push(*name);
            }
        }
    };
    for step in steps {
        let mut rest = &mut step.operands[..];
        for batch in step.batches.iter().flat_map(|batch| repeat_n(batch, batch.operations)) {
            let (inputs, outputs);
            (inputs, rest) = rest.split_at_mut(SHAPES[batch.shape].inputs);
            (outputs, rest) = rest.split_at_mut(SHAPES[batch.shape].outputs.len());
            read(inputs, &slot, &mut free);
            for name in outputs {
                slot[*name as usize] = free.pop().unwrap_or_else(|| {
                    slots += 1;
                    slots as u32 - 1
                });
                *name = slot[*name as usize];
            }
        }
        read(&mut step.results, &slot, &mut free);
        step.results.sort_unstable();
    }
    (slot, slots)
}
