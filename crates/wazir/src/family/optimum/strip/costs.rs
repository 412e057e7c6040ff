//! The least cost of n more columns from each state, in (min, +) arithmetic.

use super::attacks::Place;
use super::automaton::Automaton;

/// The cost where there is no walk. Saturating sums keep it, and no true cost gets as high.
pub(super) const NEVER: i16 = i16::MAX;

/// The costs of walks to `LANES` different ends, side by side. One lane also keeps its choices.
pub(super) struct Costs<const LANES: usize> {
    pub length: usize,
    pub values: Vec<[i16; LANES]>,
    spare: Vec<[i16; LANES]>,
    /// A bit for each state of each square, counted from the end: whether a piece is best.
    choices: Vec<u64>,
    first_choice: Vec<usize>,
}

/// A cheapest walk.
#[derive(Clone, Default)]
pub(super) struct Walk {
    /// Before each column, and after the last.
    pub states: Vec<u32>,
    pub pieces: Vec<Place>,
}

impl<const LANES: usize> Costs<LANES> {
    /// For no columns. `ends` says in which lanes a walk may end in a state.
    pub fn new(automaton: &Automaton, ends: impl Fn(u32) -> [bool; LANES]) -> Self {
        let states = 0..automaton.may_end.len() as u32;
        let values =
            states.map(|state| ends(state).map(|ends| if ends { 0 } else { NEVER })).collect();
        Self { length: 0, values, spare: Vec::new(), choices: Vec::new(), first_choice: Vec::new() }
    }

    pub fn add_column(&mut self, automaton: &Automaton, width: usize) {
        let split = automaton.layers.len() / width;
        let column = split - 1 - self.length % split;
        for layer in automaton.layers[column * width..][..width].iter().rev() {
            let (after, before, [empty, piece]) = (&self.values, &mut self.spare, layer.costs);
            before.clear();
            self.first_choice.push(self.choices.len());
            for arcs in layer.arcs.chunks(64) {
                let mut choices = 0;
                before.extend(arcs.iter().zip(0..64).map(|(&[without, with], bit)| {
                    let without = after[without as usize].map(|cost| cost.saturating_add(empty));
                    let with = after[with as usize].map(|cost| cost.saturating_add(piece));
                    choices |= u64::from(LANES == 1 && with[0] <= without[0]) << bit;
                    std::array::from_fn(|lane| without[lane].min(with[lane]))
                }));
                if LANES == 1 {
                    self.choices.push(choices);
                }
            }
            std::mem::swap(&mut self.values, &mut self.spare);
        }
        self.length += 1;
    }

    /// The least by which a cost has grown since it was `earlier`; [`NEVER`] if no walk is left.
    pub fn gain_since(&self, earlier: &[[i16; LANES]]) -> i16 {
        let pairs = self.values.as_flattened().iter().zip(earlier.as_flattened());
        pairs
            .map(|(&now, &then)| if now == NEVER { NEVER } else { now.saturating_sub(then) })
            .fold(NEVER, i16::min)
    }
}

impl Costs<1> {
    /// A cheapest walk of `length` columns from `state`, where there is one.
    pub fn walk(&self, automaton: &Automaton, width: usize, mut state: u32, length: usize) -> Walk {
        let (mut walk, layers) =
            (Walk { states: vec![state], pieces: Vec::new() }, &automaton.layers);
        for (square, from_end) in (0..length * width).rev().enumerate() {
            let choices = self.choices[self.first_choice[from_end] + state as usize / 64];
            let has_piece = choices >> (state % 64) & 1;
            let layer = &layers[layers.len() - 1 - from_end % layers.len()];
            state = layer.arcs[state as usize][has_piece as usize];
            if has_piece == 1 {
                walk.pieces.push(((square % width) as u32, (square / width) as u32));
            }
            if from_end % width == 0 {
                walk.states.push(state);
            }
        }
        walk
    }
}
