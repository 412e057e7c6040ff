//! What the sources of placements share.

use num_bigint::BigUint;
use rand::RngCore;

use crate::budget::Bytes;
use crate::count::words::Need;
use crate::{Budget, Error};

pub(in crate::count) type Rng = rand_xoshiro::Xoshiro256PlusPlus;

/// Is shown the vertices of a placement, and says whether to go on.
pub(in crate::count) type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> bool;

pub(super) fn too_large(bytes: f64, budget: &Budget) -> Error {
    let limit = Bytes(budget.memory() as f64);
    let need = if bytes > limit.0 { Need(bytes).to_string() } else { "more memory".into() };
    Error::limit(format!("weighing every placement needs {need}, and the limit is {limit}"))
}

/// Each number below `bound`, which is not 0, with equal chance.
pub(super) fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let random = BigUint::new((0..digits).map(|_| rng.next_u32()).collect());
        let random = random >> (32 * digits - bound.bits());
        if &random < bound {
            return random;
        }
    }
}
