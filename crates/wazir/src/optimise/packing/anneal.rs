//! Simulated annealing: pieces slide freely, and now and then one takes the place of two.
//!
//! Runs cool from hot to cold, each longer than the last, and every second one starts warm from
//! the best placement known. States of a run are merged into the best, so that on a large board
//! the luck of different regions adds up.

use rand::{RngCore, SeedableRng};

use super::placements::merge;
use crate::model::Model;
use crate::optimise::method::Rng;
use crate::{Budget, Result};

/// Added to the count of a vertex that holds a piece.
const OCCUPIED: u32 = 1 << 30;
/// The chance to trade two pieces for one, at the start of each kind of run.
const WARM: f32 = 0.01;
const HOT: f32 = 0.04;
/// Runs are measured in scans of all vertices.
const FIRST_RUN: u64 = 64;
const LONGEST_RUN: u64 = 1 << 16;
const SCANS_PER_MERGE: u64 = 32;

pub(super) struct Annealer {
    pub best: Vec<u32>,
    /// For each vertex, the pieces in conflict with it.
    conflicts: Vec<u32>,
    pieces: usize,
    rng: Rng,
    runs: u64,
    /// The scans that the present run has made, and is to make.
    scans: (u64, u64),
    work: u64,
}

impl Annealer {
    pub fn new(graph: &Model) -> Self {
        Self {
            best: Vec::new(),
            conflicts: vec![0; graph.len()],
            pieces: 0,
            rng: Rng::seed_from_u64(1),
            runs: 0,
            scans: (0, 0),
            work: 0,
        }
    }

    /// Does about `quota` units of work, or less if it reaches `upper`.
    pub fn advance(
        &mut self,
        graph: &Model,
        known: &[u32],
        upper: usize,
        quota: u64,
        budget: &Budget,
    ) -> Result<()> {
        if known.len() > self.best.len() {
            self.best = known.to_vec();
        }
        let end = self.work + quota;
        while self.work < end && self.best.len() < upper {
            budget.check()?;
            if self.scans.0 == self.scans.1 {
                self.start_run(graph);
            }
            self.scans.0 += 1;
            let is_warm = self.runs % 2 == 1;
            let cooled = self.scans.0 as f32 / self.scans.1 as f32;
            // The chance to trade two pieces for one falls to a thirtieth, without a call to `exp`,
            // whose last bit differs between machines.
            let heat = if is_warm { WARM } else { HOT };
            let fall = 1.0 + 1.35 * cooled;
            self.scan(graph, (heat / (fall * fall * fall * fall) * u32::MAX as f32) as u32, upper);
            let is_due = self.scans.0.is_multiple_of(SCANS_PER_MERGE) && (is_warm || cooled > 0.5);
            if is_due || self.pieces > self.best.len() {
                self.best = merge(graph, &self.best, &self.placement(), budget);
                self.work += 20 * graph.len() as u64;
            }
        }
        Ok(())
    }

    fn start_run(&mut self, graph: &Model) {
        self.runs += 1;
        self.scans = (0, (FIRST_RUN << (self.runs / 4).min(16)).min(LONGEST_RUN));
        self.conflicts.fill(0);
        self.pieces = 0;
        if self.runs % 2 == 1 {
            self.best.clone().into_iter().for_each(|v| self.put(graph, v));
        }
    }

    fn placement(&self) -> Vec<u32> {
        (0..self.conflicts.len() as u32)
            .filter(|&v| self.conflicts[v as usize] == OCCUPIED)
            .collect()
    }

    /// Offers each vertex a piece once. It ends early on a record, where the graph is so small that
    /// the record would not last.
    fn scan(&mut self, graph: &Model, chance_of_loss: u32, upper: usize) {
        let record = if graph.len() < 4096 { self.best.len() + 1 } else { upper };
        let chances = [u32::MAX, u32::MAX / 2, chance_of_loss];
        self.work += graph.len() as u64;
        for v in 0..graph.len() as u32 {
            let conflicts = self.conflicts[v as usize];
            if conflicts > 2 || self.rng.next_u32() > chances[conflicts as usize] {
                continue;
            }
            for &u in graph.around(v) {
                if self.conflicts[v as usize] == 0 {
                    break;
                }
                if self.conflicts[u as usize] == OCCUPIED {
                    self.conflicts[u as usize] = 0;
                    graph.around(u).iter().for_each(|&w| self.conflicts[w as usize] -= 1);
                    self.pieces -= 1;
                }
            }
            self.put(graph, v);
            self.work += 16 + 2 * graph.around(v).len() as u64;
            if self.pieces >= record {
                return;
            }
        }
    }

    fn put(&mut self, graph: &Model, v: u32) {
        self.conflicts[v as usize] = OCCUPIED;
        graph.around(v).iter().for_each(|&u| self.conflicts[u as usize] += 1);
        self.pieces += 1;
    }
}
