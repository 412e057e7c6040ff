//! VeriPB has no rule for a symmetry, so the image of a lemma is proved again on the mapped squares.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use crate::lemmas::{Lemmas, Step, weighted};

/// A lemma, and the number of the map under which it is written. Map 0 is the identity.
pub(super) type Instance = (usize, usize);

/// The steps so far, and which of their instances have been written.
#[derive(Default)]
pub(super) struct Replay {
    /// From lemma 1.
    steps: Vec<Rc<Step>>,
    step_bytes: u64,
    /// From map 1.
    maps: Vec<Rc<[u32]>>,
    numbers: HashMap<Rc<[u32]>, usize>,
    written: HashSet<Instance>,
}

impl Replay {
    pub fn keep(&mut self, step: Rc<Step>) {
        self.step_bytes += 96
            + match &*step {
                Step::Clique(squares) => size_of_val(&squares[..]),
                Step::Spread(cases) => size_of_val(&cases[..]),
                Step::Sum { terms, tilt, .. } => {
                    2 * size_of_val(&terms[..])
                        + tilt.as_ref().map_or(0, |tilt| 8 * tilt.taken.len())
                }
                _ => 0,
            } as u64;
        self.steps.push(step);
    }

    pub fn bytes(&self) -> u64 {
        let maps = self.maps.first().map_or(0, |map| (64 + 4 * map.len()) * self.maps.len());
        self.step_bytes + (maps + 40 * self.written.len()) as u64
    }

    pub fn step(&self, lemma: usize) -> Rc<Step> {
        self.steps[lemma - 1].clone()
    }

    /// `None` for the identity.
    pub fn map(&self, number: usize) -> Option<Rc<[u32]>> {
        Some(self.maps[number.checked_sub(1)?].clone())
    }

    pub fn is_written(&self, instance @ (lemma, map): Instance) -> bool {
        lemma == 0 || map == 0 || self.written.contains(&instance)
    }

    pub fn note_written(&mut self, instance: Instance) {
        self.written.insert(instance);
    }

    /// The instances that `step` rests on when it is written under `map`.
    pub fn cited(&mut self, step: &Step, map: usize, lemmas: &Lemmas) -> Vec<Instance> {
        let cited = match *step {
            Step::Clique(_)
            | Step::Line { .. }
            | Step::Target(_)
            | Step::Lines { .. }
            | Step::Residues { .. } => Vec::new(),
            Step::Spread(ref cases) => cases.clone(),
            Step::Sum { ref terms, rest, .. } => {
                weighted(terms).map(|(_, lemma)| lemma).chain(rest).collect()
            }
            Step::Branch { without, with, .. } | Step::Orbit { without, with, .. } => {
                vec![without, with]
            }
            Step::Given { lemma, .. } => vec![lemma],
            Step::Image { lemma, symmetry } => {
                return vec![(lemma, self.after(&lemmas.symmetries[symmetry - 1], map))];
            }
        };
        cited.into_iter().map(|lemma| (lemma, map)).collect()
    }

    /// The number of the map that takes `first`, and then the one numbered `second`.
    fn after(&mut self, first: &[u32], second: usize) -> usize {
        let second = self.map(second);
        let image = |&square: &u32| second.as_ref().map_or(square, |map| map[square as usize]);
        let both: Rc<[u32]> = first.iter().map(image).collect();
        if both.iter().copied().eq(0..both.len() as u32) {
            return 0;
        }
        *self.numbers.entry(both.clone()).or_insert_with(|| {
            self.maps.push(both);
            self.maps.len()
        })
    }
}

/// The label of an instance in the proof.
pub(super) fn label((lemma, map): Instance) -> String {
    if lemma == 0 || map == 0 { format!("@l{lemma}") } else { format!("@l{lemma}_{map}") }
}
