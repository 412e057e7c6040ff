//! The placements on one part of a strip, as walks that decide its squares column by column.
//!
//! A state says which of the next squares are ruled out, and which squares near the next one have
//! a guard. The checker derives the same states, so a period that holds for these holds for its.

use hashbrown::HashMap;

use super::attacks::Strip;
use super::parts::{self, Part};
use crate::{Budget, Result};

/// The state of a walk that has broken a rule.
pub(super) const DEAD: u32 = 0;
/// The state before the first column.
pub(super) const ROOT: u32 = 1;
/// What a state takes while the states are being found, here and in the checker.
pub(super) const BYTES_PER_STATE: u64 = 80;
pub(super) const WIDEST: u32 = 128;

/// The decision on one square.
pub(super) struct Layer {
    /// For each state, the state of the next layer without a piece and with one.
    pub arcs: Vec<[u32; 2]>,
    /// What those cost. A piece costs 1 in domination, and an empty square does for a maximum.
    pub costs: [i16; 2],
}

pub(super) struct Automaton {
    /// One for each square of the split. The last leads back to the first.
    pub layers: Vec<Layer>,
    /// The states of the first layer in which no earlier square lacks a guard.
    pub may_end: Vec<bool>,
}

impl Automaton {
    pub fn states(&self) -> u64 {
        self.layers.iter().map(|layer| layer.arcs.len() as u64 - 1).sum()
    }
}

/// The bits of a state, as seen from the next square. Bit 0 says that it is ruled out, and the
/// bits on guards come after all of that kind.
pub(super) struct Frontier {
    ruled_out: u128,
    oldest_guard: u128,
    own_guard: u128,
    /// By row: the bits that a piece sets, and those of the squares whose last guard has passed.
    sets: Vec<u128>,
    due: Vec<u128>,
    root: u128,
    piece_costs: bool,
}

impl Frontier {
    /// `None` if the bits are too many.
    pub fn new(strip: &Strip) -> Option<Self> {
        let (rules, width) = (strip.rules(), strip.width as i32);
        let attacks = (0..).zip(&strip.attacks).flat_map(|(from, attacks)| {
            attacks
                .iter()
                .map(move |&(to, cols)| (from, to as i32, cols * width + to as i32 - from))
        });
        let far = attacks.clone().map(|(.., ahead)| ahead.abs()).max().unwrap_or(0);
        let centre = i32::from(rules.conflicts) * (far + 1) + far;
        let bits = if rules.guards { centre + far + 1 } else { far + 1 };
        if bits > 128 || strip.width > WIDEST {
            return None;
        }
        let guard = |ahead: i32| if rules.guards { 1 << (centre + ahead) } else { 0 };
        let mut sets = vec![if rules.own_square { guard(0) } else { 0 }; width as usize];
        let mut wait = vec![0; width as usize];
        for (from, to, ahead) in attacks {
            sets[from as usize] |= guard(ahead);
            sets[if ahead > 0 { from } else { to } as usize] |=
                u128::from(rules.conflicts) << ahead.abs();
            wait[to as usize] = wait[to as usize].max(-ahead);
        }
        let due = (0..width).map(|row| {
            let passed =
                (0..=far).filter(|back| wait[(row - back).rem_euclid(width) as usize] <= *back);
            passed.map(|back| guard(-back)).sum()
        });
        // A ring has no first column. Every true state is reached from the one that allows the most.
        let guarded = -far..if strip.is_ring { far } else { 0 };
        Some(Self {
            ruled_out: rules.conflicts.into(),
            oldest_guard: guard(-far),
            own_guard: guard(0),
            due: due.collect(),
            sets,
            root: guarded.map(guard).sum(),
            piece_costs: rules.guards,
        })
    }

    /// The states without a piece on `square` and with one, where those break no rule.
    fn successors(&self, state: u128, square: usize, part: &Part) -> [Option<u128>; 2] {
        let row = square % self.sets.len();
        let empty = if part.guards[square] { state } else { state | self.own_guard };
        let is_open = part.holds[square] && state & self.ruled_out == 0;
        let passed = |state: u128| {
            (self.due[row] & !state == 0).then_some((state & !self.oldest_guard) >> 1)
        };
        [passed(empty), passed(empty | self.sets[row]).filter(|_| is_open)]
    }
}

/// The automata of all parts.
pub(super) struct Automata {
    pub split: u32,
    pub parts: Vec<Automaton>,
}

impl Automata {
    /// `None` if they have more than `most` states in all, or a state has too many bits.
    pub fn explore(strip: &Strip, mut most: u64, budget: &Budget) -> Result<Option<Self>> {
        let Some(frontier) = Frontier::new(strip) else { return Ok(None) };
        let (split, parts) = parts::finest(strip, budget)?;
        let parts = parts.iter().map(|part| explore(&frontier, part, &mut most, budget));
        Ok(parts.collect::<Result<Option<_>>>()?.map(|parts| Self { split, parts }))
    }

    pub fn states(&self) -> u64 {
        self.parts.iter().map(Automaton::states).sum()
    }
}

fn explore(
    frontier: &Frontier,
    part: &Part,
    left: &mut u64,
    budget: &Budget,
) -> Result<Option<Automaton>> {
    let layer = |&holds: &bool| {
        let costs = if frontier.piece_costs { [0, 1] } else { [holds.into(), 0] };
        Layer { arcs: vec![[DEAD; 2]], costs }
    };
    let mut layers = Vec::from_iter(part.holds.iter().map(layer));
    let mut states = vec![(vec![0], HashMap::new()); layers.len()];
    let number = |(all, numbers): &mut (Vec<u128>, HashMap<u128, u32>), state: u128| {
        *numbers.entry(state).or_insert_with(|| {
            all.push(state);
            all.len() as u32 - 1
        })
    };
    states
        .iter_mut()
        .step_by(frontier.sets.len())
        .for_each(|first| _ = number(first, frontier.root));
    while layers.iter().zip(&states).any(|(layer, (all, _))| layer.arcs.len() < all.len()) {
        for (square, layer) in layers.iter_mut().enumerate() {
            let next = (square + 1) % states.len();
            while let Some(&state) = states[square].0.get(layer.arcs.len()) {
                let Some(fewer) = left.checked_sub(1) else { return Ok(None) };
                *left = fewer;
                if fewer % 4096 == 0 {
                    budget.check()?;
                }
                let successors = frontier.successors(state, square, part);
                layer
                    .arcs
                    .push(successors.map(|to| to.map_or(DEAD, |to| number(&mut states[next], to))));
            }
        }
    }
    let is_guarded = |state: &u128| frontier.root & !state == 0;
    let may_end = std::iter::once(false).chain(states[0].0[1..].iter().map(is_guarded)).collect();
    Ok(Some(Automaton { layers, may_end }))
}
