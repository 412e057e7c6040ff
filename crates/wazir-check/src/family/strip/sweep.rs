//! The bound from the cheapest walks through the automaton.
//!
//! A piece costs 1 in domination, and an empty square costs 1 for a maximum. Let W(n) give for each
//! state the least cost of n more columns. One more column is the same monotone map each time, and
//! it commutes with adding a constant. So once W(s + p) ≥ W(s) + c, W(n + p) ≥ W(n) + c for every
//! n ≥ s.

use super::automaton::{Layer, ROOT, Window, explore};
use super::parts::{Part, parts};
use super::{Bound, Strip};
use crate::error::{Error, Result, ensure, wrong};
use crate::reader::Words;
use crate::statement::Question;

/// The cost where there is no walk. Saturating sums keep it, and no true cost gets as high.
const NEVER: i16 = i16::MAX;
/// The states from which walks round a ring are followed side by side.
const BATCH: usize = 16;
const LARGEST_SPLIT: usize = 64;

/// What is known of the cheapest walks so far.
struct Cheapest {
    /// By length, up to the end of the first period.
    costs: Vec<i16>,
    /// The c above.
    gain: i16,
}

/// Reads the rest of the line `bound from s every p split q`.
pub(super) fn bound(mut words: Words, strip: &Strip) -> Result<Bound> {
    let start = usize::from(words.labelled::<u16>("from")?);
    let period = usize::from(words.labelled::<u16>("every")?);
    let (split, width): (usize, _) = (words.labelled("split")?, strip.width as usize);
    words.finish()?;
    ensure!(strip.endless.is_empty(), "no sweep follows a ride along the whole strip");
    ensure!((1..=LARGEST_SPLIT).contains(&split), "the split must be from 1 to {LARGEST_SPLIT}");
    ensure!(
        period > 0 && period.is_multiple_of(split),
        "the period must be a multiple of the split"
    );
    ensure!(split == 1 || !strip.is_ring, "the split of a ring must be 1");
    if width * (start + period) >= NEVER as usize {
        return Err(Error::limit(format!("a sweep must cover fewer than {NEVER} squares")));
    }

    let (window, mut totals, mut gain) = (Window::new(strip)?, vec![Some(0); start + period], 0);
    for part in parts(strip, split) {
        let layers = explore(strip, &window, &part)?;
        let sweep = Sweep { strip, part: &part, layers: &layers, start };
        let mut cheapest = Cheapest { costs: vec![NEVER; start + period], gain: NEVER };
        if strip.is_ring {
            // A placement on a ring is a walk that ends in the state in which it began.
            for first in (ROOT..layers[0].states.len()).step_by(BATCH) {
                let origins: [_; BATCH] =
                    std::array::from_fn(|i| (first + i).min(layers[0].states.len() - 1));
                sweep.run(origins, |state, origin| state == origin, &mut cheapest)?;
            }
        } else {
            let may_end = |state, _| state >= ROOT && window.may_end(layers[0].states[state]);
            sweep.run([ROOT], may_end, &mut cheapest)?;
        }
        for (total, cost) in totals.iter_mut().zip(cheapest.costs) {
            *total = total.filter(|_| cost < NEVER).map(|total| total + cost as u64);
        }
        gain += if cheapest.gain < NEVER { cheapest.gain as u64 } else { 0 };
    }

    let pieces = |cost: u64, columns: usize| match strip.statement.question {
        Question::Max => ((width * columns) as u64).saturating_sub(cost),
        Question::Dominate { .. } => cost,
    };
    let values = totals.iter().zip(0..).map(|(cost, length)| cost.map(|cost| pieces(cost, length)));
    // On a shorter ring a move may lead back to its own square, and so attack nothing.
    let shortest = if strip.is_ring { strip.reach + 1 } else { 1 };
    Ok(Bound {
        shortest,
        start: start as u32,
        gain: pieces(gain, period),
        values: values.collect(),
    })
}

struct Sweep<'a> {
    strip: &'a Strip<'a>,
    part: &'a Part,
    layers: &'a [Layer],
    start: usize,
}

impl Sweep<'_> {
    /// Lowers `cheapest` by the walks from each of `origins` to a state that `ends` it.
    fn run<const N: usize>(
        &self,
        origins: [usize; N],
        ends: impl Fn(usize, usize) -> bool,
        cheapest: &mut Cheapest,
    ) -> Result<()> {
        let no_columns = |state| origins.map(|origin| if ends(state, origin) { 0 } else { NEVER });
        let mut costs = Vec::from_iter((0..self.layers[0].states.len()).map(no_columns));
        let (mut squares, mut at_start) = ((0..self.layers.len()).rev().cycle(), Vec::new());
        for (length, least) in cheapest.costs.iter_mut().enumerate() {
            *least = (0..N).map(|i| costs[origins[i]][i]).fold(*least, i16::min);
            if length == self.start {
                at_start = costs.clone();
            }
            for square in squares.by_ref().take(self.strip.width as usize) {
                costs = self.before(square, &costs)?;
            }
        }
        for (&then, &now) in at_start.as_flattened().iter().zip(costs.as_flattened()) {
            if now < NEVER {
                let gain = Some(now - then).filter(|&gain| gain >= 0);
                let gain = gain.ok_or_else(|| {
                    wrong!("the sweep does not yet repeat from length {}", self.start)
                })?;
                cheapest.gain = cheapest.gain.min(gain);
            }
        }
        Ok(())
    }

    /// The costs from before `square`, given those from after it.
    fn before<const N: usize>(&self, square: usize, after: &[[i16; N]]) -> Result<Vec<[i16; N]>> {
        let [empty, piece] = match self.strip.statement.question {
            Question::Max => [i16::from(self.part.holds[square]), 0],
            Question::Dominate { .. } => [0, 1],
        };
        let next = &self.layers[square].next;
        self.strip.meter.spend(next.len() as u64)?;
        let cheaper = |next: &[u32; 2]| {
            let [without, with] = next.map(|state| &after[state as usize]);
            std::array::from_fn(|i| {
                without[i].saturating_add(empty).min(with[i].saturating_add(piece))
            })
        };
        Ok(next.iter().map(cheaper).collect())
    }
}
