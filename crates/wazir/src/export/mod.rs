//! A problem in the formats that other solvers read.
//!
//! ```
//! use wazir::export::{Format, Model};
//! use wazir::{Board, Budget, Piece, Problem, Question};
//!
//! let (problem, budget) = (Problem::new(Board::new(1, 3), Piece::wazir()), Budget::default());
//! let mut text = Vec::new();
//! Model::new(&problem, &Question::Max, &budget)?.write(Format::Dimacs, &mut text, &budget)?;
//! assert!(text.ends_with(b"c square 3 1,3\np edge 3 2\ne 1 2\ne 2 3\n"));
//! # Ok::<(), wazir::Error>(())
//! ```

mod cnf;
mod comments;
mod dimacs;
mod lp;
mod opb;
mod problem;
mod program;
mod rows;
mod sorter;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::str::FromStr;

pub use problem::Model;

use self::program::{Goal, Program};
use crate::error::quoted;
use crate::text::Text;
use crate::{Budget, Error, Result};

/// A file format. Parses from `dimacs`, `cnf`, `lp` or `opb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The conflicts as a DIMACS graph, whose independence number is the most pieces that fit.
    Dimacs,
    /// DIMACS clauses, with exactly one model for each placement.
    Cnf,
    /// An integer program in CPLEX's LP format.
    Lp,
    /// A pseudo-Boolean problem. The format only minimises, so a maximum comes out negated.
    Opb,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "dimacs" => Ok(Self::Dimacs),
            "cnf" => Ok(Self::Cnf),
            "lp" => Ok(Self::Lp),
            "opb" => Ok(Self::Opb),
            _ => Err(Error::input(format!(
                "unknown format {}; the formats are dimacs, cnf, lp and opb",
                quoted(text)
            ))),
        }
    }
}

impl Format {
    fn write(self, program: &Program, out: &mut dyn Write, budget: &Budget) -> Result<()> {
        let mut text = Text::new(out, budget);
        match self {
            Self::Dimacs => dimacs::write(program, &mut text, budget),
            Self::Cnf => cnf::write(program, &mut text, budget),
            Self::Lp => lp::write(program, &mut text, budget),
            Self::Opb => opb::write(program, &mut text, budget),
        }?;
        text.finish()
    }
}
