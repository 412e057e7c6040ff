//! The matrix of one row of a sweep, as small as it can be made.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashMap;

use crate::sweep::{Bits, Counts, Machine, Model, Ring};
use crate::{Budget, Error, Result};

type State = Bits<2>;
type Row = Vec<(usize, Counts)>;

/// With t rows in the middle, the count is head · matrix^t · tail.
pub(super) struct Transfer {
    pub head: Vec<Counts>,
    /// The entries that are not 0, row by row.
    pub matrix: Vec<Row>,
    pub tail: Vec<Counts>,
}

const ENTRY_BYTES: u64 = 256;

fn sweep(
    machine: &Machine<2>,
    steps: Range<usize>,
    from: State,
    ring: &Ring,
    budget: &Budget,
) -> Result<Vec<(State, Counts)>> {
    let mut layer = vec![(from, ring.one())];
    for step in &machine.steps[steps] {
        budget.check()?;
        budget.require(3 * ENTRY_BYTES * layer.len() as u64, || "the transfer matrix".into())?;
        let piece = ring.single(step.weight as usize, 1u32.into());
        let mut next: HashMap<State, Counts> = HashMap::with_capacity(layer.len());
        for (state, counts) in layer {
            if let (placed, true) = step.place(state) {
                ring.add(next.entry(placed).or_default(), ring.multiply(&counts, &piece, budget)?);
            }
            if let (skipped, true) = step.skip(state) {
                ring.add(next.entry(skipped).or_default(), counts);
            }
        }
        layer = next.into_iter().filter(|(_, counts)| !counts.is_zero()).collect();
    }
    Ok(layer)
}

impl Transfer {
    /// For a model in which the vertices of `row` could be repeated at will.
    pub fn new(model: &Model, row: Range<usize>, ring: &Ring, budget: &Budget) -> Result<Self> {
        if model.is_hopeless() {
            return Ok(Self { head: Vec::new(), matrix: Vec::new(), tail: Vec::new() });
        }
        let machine = Machine::<2>::new(model)
            .ok_or_else(|| Error::limit("the strip is too wide for a transfer matrix"))?;
        // Sorted, the facts after the row answer one by one to those before it.
        let (before, after) = (machine.facts(row.start), machine.facts(row.end));
        if before.len() != after.len() {
            return Err(Error::fault("the rows of a strip differ"));
        }
        let rewound = |state: State| {
            let mut rewound = state;
            after.iter().for_each(|&(_, slot)| rewound.remove(slot));
            let held = before.iter().zip(&after).filter(|(_, (_, slot))| state.contains(*slot));
            held.for_each(|(&(_, slot), _)| rewound.insert(slot));
            rewound
        };
        let (mut states, mut head): (Vec<State>, Vec<Counts>) =
            sweep(&machine, 0..row.start, machine.start, ring, budget)?.into_iter().unzip();
        let mut index: HashMap<State, usize> = states.iter().copied().zip(0..).collect();
        let (mut matrix, mut entries) = (Vec::new(), 0);
        while let Some(&state) = states.get(matrix.len()) {
            let reached = sweep(&machine, row.clone(), state, ring, budget)?.into_iter();
            let numbered = reached.map(|(next, counts)| {
                let number = *index.entry(rewound(next)).or_insert_with_key(|&next| {
                    states.push(next);
                    states.len() - 1
                });
                entries += ENTRY_BYTES + 2 * counts.bytes();
                (number, counts)
            });
            matrix.push(numbered.collect());
            budget.require(entries, || "the transfer matrix".into())?;
        }
        head.resize(states.len(), Counts::default());
        let tail = endings(&machine, row.start, states, ring, budget)?;
        Self { head, matrix, tail }.lumped(ring, budget)
    }

    /// Merges states from which all futures count alike, and drops those that have none.
    fn lumped(self, ring: &Ring, budget: &Budget) -> Result<Self> {
        let mut is_live: Vec<bool> = self.tail.iter().map(|tail| !tail.is_zero()).collect();
        let leads_on = |is_live: &[bool], s: usize| self.matrix[s].iter().any(|&(t, _)| is_live[t]);
        loop {
            budget.check()?;
            let found: Vec<usize> =
                (0..is_live.len()).filter(|&s| !is_live[s] && leads_on(&is_live, s)).collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|state| is_live[state] = true);
        }
        let (mut class, mut classes) = (vec![0; is_live.len()], 0);
        loop {
            let mut known: HashMap<(usize, &Counts, Row), usize> = HashMap::new();
            let mut finer = class.clone();
            for state in (0..class.len()).filter(|&state| is_live[state]) {
                budget.check()?;
                let mut row: BTreeMap<usize, Counts> = BTreeMap::new();
                for (next, counts) in self.matrix[state].iter().filter(|(next, _)| is_live[*next]) {
                    ring.add(row.entry(class[*next]).or_default(), counts.clone());
                }
                let (future, fresh) =
                    ((class[state], &self.tail[state], Vec::from_iter(row)), known.len());
                finer[state] = *known.entry(future).or_insert(fresh);
            }
            if known.len() > classes {
                (classes, class) = (known.len(), finer);
                continue;
            }
            let nothing = vec![Counts::default(); classes];
            let mut lumped =
                Self { head: nothing.clone(), matrix: vec![Vec::new(); classes], tail: nothing };
            for (class, tail, row) in known.into_keys() {
                (lumped.tail[class], lumped.matrix[class]) = (tail.clone(), row);
            }
            for (state, head) in self.head.iter().enumerate().filter(|&(state, _)| is_live[state]) {
                ring.add(&mut lumped.head[class[state]], head.clone());
            }
            return Ok(lumped);
        }
    }
}

/// For each of `states`, the ways from step `first` to the end.
fn endings(
    machine: &Machine<2>,
    first: usize,
    states: Vec<State>,
    ring: &Ring,
    budget: &Budget,
) -> Result<Vec<Counts>> {
    let (mut layer, mut arcs, mut bytes) = (states, Vec::new(), 0);
    for step in &machine.steps[first..] {
        budget.check()?;
        bytes += 32 * layer.len() as u64;
        budget.require(bytes + 2 * ENTRY_BYTES * layer.len() as u64, || {
            "the transfer matrix".into()
        })?;
        let (mut next, mut index) = (Vec::new(), HashMap::new());
        let mut number = |(state, allowed): (State, bool)| {
            let add = || {
                next.push(state);
                next.len() - 1
            };
            allowed.then(|| *index.entry(state).or_insert_with(add))
        };
        let both =
            layer.iter().map(|&state| [step.skip(state), step.place(state)].map(&mut number));
        arcs.push((step.weight, both.collect::<Vec<_>>()));
        layer = next;
    }
    let at_end = |state: &State| ring.single(0, u32::from(state.is_empty()).into());
    let mut ways: Vec<Counts> = layer.iter().map(at_end).collect();
    for (weight, arcs) in arcs.into_iter().rev() {
        budget.check()?;
        let piece = ring.single(weight as usize, 1u32.into());
        let earlier = arcs.into_iter().map(|[skip, place]| {
            let mut sum = skip.map(|next| ways[next].clone()).unwrap_or_default();
            if let Some(next) = place {
                ring.add(&mut sum, ring.multiply(&ways[next], &piece, budget)?);
            }
            Ok(sum)
        });
        ways = earlier.collect::<Result<_>>()?;
    }
    Ok(ways)
}
