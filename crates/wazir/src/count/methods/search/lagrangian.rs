//! A Lagrangian bound on the pieces that guard some targets, in integers.
//!
//! Give each unguarded target a multiplier of 0 or more, and call a vertex's weight less the
//! multipliers of its targets its loss. A placement that guards them all weighs at least the sum of
//! the multipliers plus the losses of its vertices. Any multipliers give a sound bound; subgradient
//! steps from the parent's bring it near that of the linear program.
//!
//! The multipliers are part of a node, and the nodes' digest names a cut in parts and checkpoints.
//! So this arithmetic must stay as it is, bit for bit, and no floating-point solver can replace it.

use super::tree::{Found, ones, remove};
use crate::model::Lists;

/// The weight of one piece.
const UNIT: i64 = 1 << 14;

pub(super) struct Lagrangian {
    /// The targets of each vertex.
    pub covers: Lists,
}

impl Lagrangian {
    /// Drops from `free` vertices that no placement of weight `need` can hold, and leaves better
    /// `multipliers`. False if there is no such placement at all.
    pub fn narrow(
        &self,
        free: &mut [u64],
        open: &[u64],
        multipliers: &mut [u64],
        weights: &[u32],
        need: u64,
        found: &mut Found,
    ) -> bool {
        let targets: Vec<usize> = ones(open.iter().copied()).collect();
        let is_open = |&&target: &&u32| open[target as usize / 64] >> (target % 64) & 1 == 1;
        let bits: Vec<usize> = ones(free.iter().copied()).collect();
        let covers: Lists =
            bits.iter().map(|&bit| self.covers[bit].iter().filter(is_open).copied()).collect();
        let is_fresh = targets.iter().all(|&target| multipliers[target] == 0);
        let (rounds, mut stride) = if is_fresh { (400, 256) } else { (10, 192) };
        let (allowed, mut best, mut stalled) = (need as i64 * UNIT, i64::MIN, 0);
        let mut trial: Vec<i64> = multipliers.iter().map(|&multiplier| multiplier as i64).collect();
        let (mut losses, mut lack) = (vec![0; bits.len()], vec![0i64; multipliers.len()]);
        for _ in 0..rounds {
            found.work += (covers.total() + 6 * bits.len() + 6 * targets.len()) as u64;
            targets.iter().for_each(|&target| lack[target] = 1);
            let mut bound: i64 = targets.iter().map(|&target| trial[target]).sum();
            for ((loss, own), &bit) in losses.iter_mut().zip(covers.iter()).zip(&bits) {
                // Multipliers are at most 4 units, so no sum comes near overflow.
                let weight = i64::from(weights[bit]) * UNIT;
                *loss = own.iter().fold(weight, |loss, &t| loss.wrapping_sub(trial[t as usize]));
                if *loss < 0 {
                    bound += *loss;
                    own.iter().for_each(|&target| lack[target as usize] -= 1);
                }
            }
            if bound > allowed {
                return false;
            }
            let ruled_out = bits.iter().zip(&losses).filter(|&(_, &loss)| loss > allowed - bound);
            ruled_out.for_each(|(&bit, _)| remove(free, bit));
            if bound > best {
                (best, stalled) = (bound, 0);
                targets.iter().for_each(|&target| multipliers[target] = trial[target] as u64);
            } else {
                stalled += 1;
                if stalled % if is_fresh { 12 } else { 2 } == 0 {
                    stride = stride * 2 / 3;
                }
            }
            let moves = |&&target: &&usize| lack[target] > 0 || trial[target] > 0;
            let norm: i64 = targets.iter().filter(moves).map(|&target| lack[target].pow(2)).sum();
            if norm == 0 || !is_fresh && allowed - best > allowed / 4 + 3 * UNIT {
                break;
            }
            let step = (allowed + UNIT / 2 - bound).min(3 * UNIT) * stride / (256 * norm);
            for &target in &targets {
                trial[target] = (trial[target] + step.max(1) * lack[target]).clamp(0, 4 * UNIT);
            }
        }
        true
    }
}
