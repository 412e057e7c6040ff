//! Pieces for a choice of lines: some lines need one, and others may have none.

use std::array::from_fn;

use super::families::{Families, Through};
use crate::Budget;
use crate::scan::ones;

pub(super) enum Ending {
    Placed(Vec<u32>),
    /// The work or the budget ran out.
    Unfinished,
}

pub(super) struct Placing<'a> {
    families: &'a Families,
    chosen: Vec<u32>,
    nodes: u64,
    pub work: u64,
    most_work: u64,
}

impl<'a> Placing<'a> {
    pub fn new(families: &'a Families, most_work: u64) -> Self {
        Self { families, chosen: Vec::new(), nodes: 0, work: 0, most_work }
    }

    /// Seeks `room` more pieces at most, on `allowed` lines, that leave no line `waiting`.
    pub fn place(
        &mut self,
        waiting: [u64; 4],
        mut allowed: [u64; 4],
        room: u32,
        budget: &Budget,
    ) -> Result<(), Ending> {
        if waiting == [0; 4] {
            return Err(Ending::Placed(std::mem::take(&mut self.chosen)));
        }
        for (waiting, allowed) in waiting.iter().zip(&mut allowed) {
            match waiting.count_ones() {
                count if count > room => return Ok(()),
                count if count == room => *allowed &= waiting,
                _ => {}
            }
        }
        (self.nodes, self.work) = (self.nodes + 1, self.work + 100 + 50 * u64::from(room));
        if self.work > self.most_work
            || (self.nodes.is_multiple_of(1024) && budget.check().is_err())
        {
            return Err(Ending::Unfinished);
        }
        let families = self.families;
        let is_allowed = |own: &Through| (1..4).fold(1, |all, f| all & allowed[f] >> own[f]) == 1;
        let options = || {
            let all = ones(allowed[0]).flat_map(|row| &families.vertices_in[row]);
            all.filter(|(_, own)| is_allowed(own))
        };
        let mut counts = [[0u16; 64]; 4];
        options().for_each(|(_, own)| (0..4).for_each(|f| counts[f][usize::from(own[f])] += 1));
        let lines = (0..4).flat_map(|family| ones(waiting[family]).map(move |line| (family, line)));
        let hardest = lines.min_by_key(|&(family, line)| counts[family][line]);
        let Some((family, line)) = hardest.filter(|&(f, line)| counts[f][line] > 0) else {
            return Ok(());
        };
        for &(v, own) in options().filter(|(_, own)| usize::from(own[family]) == line) {
            let without = |lines: [u64; 4]| from_fn(|f| lines[f] & !(1 << own[f]));
            let allowed = if families.is_independent { without(allowed) } else { allowed };
            self.chosen.push(v);
            self.place(without(waiting), allowed, room - 1, budget)?;
            self.chosen.pop();
        }
        Ok(())
    }
}
