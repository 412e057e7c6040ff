//! Whether a family's certificate is about the boards that a user expects.

use num_bigint::BigUint;

use crate::Size;
use crate::family::{Base, FamilySettled, Sizes};

impl FamilySettled {
    /// Whether every board of these sizes is one of the family's.
    pub fn covers(&self, sizes: &Sizes) -> bool {
        [Base::Rectangle, sizes.base()].contains(&self.family.sizes().base())
    }

    /// The arguments at which the formula is about this size, if the family has it.
    pub fn arguments_for(&self, size: &Size) -> Option<Vec<BigUint>> {
        let Size { rows, cols } = size.clone();
        let tries = [vec![rows.clone()], vec![cols.clone()], vec![rows, cols]];
        tries.into_iter().find(|tried| self.family.sizes().at(tried).is_ok_and(|at| at == *size))
    }
}
