//! The cheapest walks through one part, for every length up to some limit.
//!
//! On a strip with two ends they lead from the root to any state that may end. Round a ring they
//! lead from any state back to the same, so every state is an origin.

use super::attacks::Strip;
use super::automaton::{Automaton, ROOT};
use super::costs::{Costs, NEVER, Walk};
use crate::{Budget, Result};

/// The origins that are followed side by side.
pub(super) const LANES: usize = 16;

pub(super) struct Survey<'a> {
    strip: &'a Strip,
    automaton: &'a Automaton,
    /// On a strip with two ends, the costs so far.
    open: Option<Costs<1>>,
    /// By length: the least cost, and the origin of a walk that has it.
    pub cheapest: Vec<(i16, u32)>,
    /// By period: the least that any cost grows in so many columns from the start.
    pub gains: Vec<i16>,
}

impl<'a> Survey<'a> {
    pub fn new(strip: &'a Strip, automaton: &'a Automaton) -> Self {
        let open = (!strip.is_ring)
            .then(|| Costs::new(automaton, |state| [automaton.may_end[state as usize]]));
        Self { strip, automaton, open, cheapest: Vec::new(), gains: Vec::new() }
    }

    /// Goes on to twice `start` columns. Each start must be twice the last, or more.
    pub fn extend(&mut self, start: usize, budget: &Budget) -> Result<()> {
        self.cheapest.resize(2 * start + 1, (NEVER, ROOT));
        self.gains = vec![NEVER; start + 1];
        if let Some(mut costs) = self.open.take() {
            self.follow(&mut costs, [ROOT], budget)?;
            self.open = Some(costs);
            return Ok(());
        }
        let last = self.automaton.may_end.len() as u32 - 1;
        for first in (ROOT..=last).step_by(LANES) {
            let origins: [u32; LANES] = std::array::from_fn(|lane| last.min(first + lane as u32));
            let mut costs =
                Costs::new(self.automaton, |state| origins.map(|origin| origin == state));
            self.follow(&mut costs, origins, budget)?;
        }
        Ok(())
    }

    fn follow<const N: usize>(
        &mut self,
        costs: &mut Costs<N>,
        origins: [u32; N],
        budget: &Budget,
    ) -> Result<()> {
        let (start, mut at_start) = (self.gains.len() - 1, Vec::new());
        loop {
            let found =
                (0..N).map(|lane| (costs.values[origins[lane] as usize][lane], origins[lane]));
            self.cheapest[costs.length] = found.fold(self.cheapest[costs.length], Ord::min);
            match costs.length.checked_sub(start) {
                None => {}
                Some(0) => at_start = costs.values.clone(),
                // States are comparable only at the same column of the split.
                Some(period)
                    if !(period * self.width()).is_multiple_of(self.automaton.layers.len()) => {}
                Some(period) => {
                    self.gains[period] = self.gains[period].min(costs.gain_since(&at_start))
                }
            }
            if costs.length == 2 * start {
                return Ok(());
            }
            budget.check()?;
            costs.add_column(self.automaton, self.width());
        }
    }

    fn width(&self) -> usize {
        self.strip.width as usize
    }

    /// A cheapest walk of each length, where there is one.
    pub fn walks(&self, budget: &Budget) -> Result<Vec<Option<Walk>>> {
        let mut walks = vec![None; self.cheapest.len()];
        let mut lengths =
            Vec::from_iter((0..walks.len()).filter(|&length| self.cheapest[length].0 < NEVER));
        lengths.sort_by_key(|&length| self.cheapest[length].1);
        for lengths in lengths.chunk_by(|&a, &b| self.cheapest[a].1 == self.cheapest[b].1) {
            let origin = self.cheapest[lengths[0]].1;
            let mut closed = Costs::new(self.automaton, |state| [state == origin]);
            for &length in lengths {
                while self.open.is_none() && closed.length < length {
                    budget.check()?;
                    closed.add_column(self.automaton, self.width());
                }
                let costs = self.open.as_ref().unwrap_or(&closed);
                walks[length] = Some(costs.walk(self.automaton, self.width(), origin, length));
            }
        }
        Ok(walks)
    }
}
