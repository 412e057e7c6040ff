//! One problem of a run.

use wazir::notation::parse_square;
use wazir::{Domination, Problem};

use crate::args::VariantArgs;
use crate::failure::{Failure, Result};

pub struct Case {
    pub problem: Problem,
}

impl Case {
    /// The variant that the flags ask for, on this board.
    pub fn domination(&self, args: &VariantArgs) -> Result<Domination> {
        let size = self.problem.board().size();
        let targets: wazir::Result<Vec<_>> =
            args.target.iter().map(|text| parse_square(text, size)).collect();
        let mut variant = Domination::default()
            .with_targets(targets.map_err(|e| Failure::from(e).at("--target"))?);
        (variant.independent, variant.total) = (args.independent, args.total);
        Ok(variant)
    }
}
