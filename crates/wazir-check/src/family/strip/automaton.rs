//! Every placement on a strip, as a walk that decides its squares column by column.
//!
//! A state is all that the decided squares mean for the rest: which of the next squares they rule
//! out, and which squares near the next one have a guard. Its bits move on by one at each step.

use std::collections::HashMap;

use super::Strip;
use super::parts::Part;
use crate::error::{Error, Result};

/// The state of a walk that has broken a rule.
const DEAD: u32 = 0;
/// The state in which a walk begins, before the first square of any column.
pub(super) const ROOT: usize = 1;
const BYTES_PER_STATE: u64 = 80;

/// The states before one square.
pub(super) struct Layer {
    pub states: Vec<u128>,
    /// For each, the state of the next layer without a piece on that square, and with one.
    pub next: Vec<[u32; 2]>,
    numbers: HashMap<u128, u32>,
}

/// The meaning of the bits, as seen from the next square.
pub(super) struct Window {
    /// The lowest bit says that the next square is ruled out. It is 0 where conflicts are allowed.
    ruled_out: u128,
    /// The bits that say that the oldest square of the window has a guard, and that the next has.
    oldest: u128,
    own: u128,
    /// By row: the bits that a piece sets.
    marks: Vec<u128>,
    /// By row: the squares whose last chance of a guard this is, or was.
    due: Vec<u128>,
    root: u128,
}

impl Window {
    pub fn new(strip: &Strip) -> Result<Self> {
        let (question, width) = (strip.statement.question, strip.width as i32);
        let mut attacks = Vec::new();
        for (from, attacked) in (0..).zip(&strip.attacks) {
            let distance = |to: u32, cols: i32| cols * width + to as i32 - from as i32;
            attacks
                .extend(attacked.iter().map(|&(to, cols)| (from, to as usize, distance(to, cols))));
        }
        let far = attacks.iter().map(|attack| attack.2.abs()).max().unwrap_or(0);
        let oldest = if question.forbids_conflicts() { far + 1 } else { 0 };
        if oldest + if question.has_targets() { 2 * far + 1 } else { 0 } > 128 {
            return Err(Error::limit("the states of this sweep would pass 128 bits"));
        }
        let guard =
            |distance: i32| if question.has_targets() { 1 << (oldest + far + distance) } else { 0 };
        let own = if question.guards_own_square() { guard(0) } else { 0 };
        let (mut marks, mut last_guard) = (vec![own; width as usize], vec![0; width as usize]);
        for (from, to, distance) in attacks {
            marks[from] |= guard(distance);
            last_guard[to] = last_guard[to].max(-distance);
            if question.forbids_conflicts() {
                marks[if distance > 0 { from } else { to }] |= 1 << distance.abs();
            }
        }
        let due = |row: i32| {
            let is_due = |&back: &i32| last_guard[(row - back).rem_euclid(width) as usize] <= back;
            (0..=far).filter(is_due).map(|back| guard(-back)).sum()
        };
        // Nothing before the first column needs a guard. A ring has no first column, so there the
        // root is the state that allows the most, from which every true state is reached.
        let root = (-far..if strip.is_ring { far } else { 0 }).map(guard).sum();
        let (ruled_out, due) = (question.forbids_conflicts().into(), (0..width).map(due).collect());
        Ok(Self { ruled_out, oldest: guard(-far), own: guard(0), marks, due, root })
    }

    /// Whether a strip with open ends may end in this state: no earlier square lacks a guard.
    pub fn may_end(&self, state: u128) -> bool {
        state & self.root == self.root
    }

    fn step(&self, mut state: u128, square: usize, has_piece: bool, part: &Part) -> Option<u128> {
        let row = square % self.marks.len();
        if has_piece {
            if !part.holds[square] || state & self.ruled_out != 0 {
                return None;
            }
            state |= self.marks[row];
        }
        if !part.guards[square] {
            state |= self.own;
        }
        (state & self.due[row] == self.due[row]).then_some((state & !self.oldest) >> 1)
    }
}

impl Layer {
    fn number(&mut self, state: u128) -> u32 {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.states.len() as u32 - 1
        })
    }
}

/// A layer for each square of `part`, with every state that a walk can reach.
pub(super) fn explore(strip: &Strip, window: &Window, part: &Part) -> Result<Vec<Layer>> {
    let dead_only = |_| Layer { states: vec![0], next: vec![[DEAD; 2]], numbers: HashMap::new() };
    let mut layers = Vec::from_iter(part.holds.iter().map(dead_only));
    layers.iter_mut().step_by(strip.width as usize).for_each(|layer| _ = layer.number(window.root));
    let mut explored = 0;
    while layers.iter().any(|layer| layer.next.len() < layer.states.len()) {
        for square in 0..layers.len() {
            let following = (square + 1) % layers.len();
            while let Some(&state) = layers[square].states.get(layers[square].next.len()) {
                let next =
                    [false, true].map(|has_piece| window.step(state, square, has_piece, part));
                let next =
                    next.map(|next| next.map_or(DEAD, |next| layers[following].number(next)));
                layers[square].next.push(next);
                explored += 1;
                strip.meter.spend(16)?;
                strip.meter.require_memory(explored * BYTES_PER_STATE)?;
                if explored > 1 << 30 {
                    return Err(Error::limit("this sweep has too many states"));
                }
            }
        }
    }
    Ok(layers)
}
