//! A board as a theorem sees it, and what is said about it.

use crate::optimum::MaxTheorem;
use crate::optimum::Surface;
use crate::{BigUint, Optimum};

pub(super) struct View<'a> {
    pub theorem: &'a MaxTheorem,
    pub optimum: &'a Optimum,
    pub m: &'a BigUint,
    pub n: &'a BigUint,
    /// What the theorem's rows are on the board: "row" or "column".
    pub row: &'static str,
    /// What its columns are.
    pub col: &'static str,
    /// The name of the piece, in the plural.
    pub many: String,
}

pub(super) struct Prose {
    /// Why no more fit.
    pub bound: String,
    /// How to place so many, as an order.
    pub placement: String,
    /// The answer for all sizes.
    pub rule: String,
}

impl<'a> View<'a> {
    pub fn new(theorem: &'a MaxTheorem, optimum: &'a Optimum) -> Self {
        let size = optimum.problem().board().size();
        let ((m, n), (row, col)) =
            (theorem.turn((&size.rows, &size.cols)), theorem.turn(("row", "column")));
        Self { theorem, optimum, m, n, row, col, many: optimum.problem().piece().noun(true) }
    }

    /// The sentence that gives a `formula` for all boards of this shape.
    pub fn rule(&self, formula: &str) -> String {
        let board = match self.theorem.shape {
            Surface::Plane => "a plain m×n board",
            Surface::Cylinder => "a cylinder m long and n round",
            Surface::Torus => "an m×n torus",
        };
        format!("For {} on {board} the most is {formula}.", self.many)
    }

    /// The argument for a single row, which a piece whose moves all leave it fills.
    pub fn single_row(&self, rule: String) -> Option<Prose> {
        (self.theorem.shape == Surface::Plane && *self.m == 1u8.into()).then(|| Prose {
            bound: format!("The board has {} squares.", self.n),
            placement: format!(
                "fill every square, since no move stays within a single {}",
                self.row
            ),
            rule,
        })
    }
}
