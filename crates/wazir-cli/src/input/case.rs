//! One problem of a run.

use std::rc::Rc;

use wazir::notation::Reader;
use wazir::{Domination, Problem, Square};

use crate::args::VariantArgs;
use crate::failure::{Failure, Result};

pub struct Case {
    pub problem: Problem,
    /// The squares that bear a target's mark in the board file.
    pub(super) targets: Vec<Square>,
    pub(super) reader: Rc<Reader>,
}

impl Case {
    pub fn has_marked_targets(&self) -> bool {
        !self.targets.is_empty()
    }

    /// The variant that the flags ask for, on this board.
    pub fn domination(&self, args: &VariantArgs) -> Result<Domination> {
        let board = self.problem.board();
        let named: wazir::Result<Vec<_>> =
            args.target.iter().map(|text| self.reader.cell(text, board)).collect();
        let named = named.map_err(|error| Failure::from(error).at("--target"))?;
        let mut variant = Domination::default().with_targets([&self.targets[..], &named].concat());
        (variant.independent, variant.total) = (args.independent, args.total);
        Ok(variant)
    }
}
