//! Answers for every size at once.
//!
//! A letter in the [`Sizes`] stands for every whole number from 0. The answer is a [`Formula`],
//! and every formula is a theorem.

mod counts;
mod formula;
pub(crate) mod optimum;
mod print;
mod question;
mod sizes;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use counts::Batch;
pub use counts::count;
pub use formula::Formula;
pub use optimum::{Checked, FamilyOptimum, FamilySettled, check, dominate, max};
pub use print::Format;
pub(crate) use sizes::Base;
pub use sizes::Sizes;
pub use terms::{Agreement, Conjecture, Terms};

use crate::{Form, Piece, Problem, Shape, Size};

/// One kind of piece on the plain boards of a family of sizes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    sizes: Sizes,
    form: Form,
    piece: Piece,
}

impl Family {
    /// The problems of putting pieces like `piece` on plane boards of these sizes.
    pub fn new(sizes: Sizes, piece: Piece) -> Self {
        Self { sizes, form: Form::default(), piece }
    }

    /// The same family with other edges joined.
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { form: self.form.with_shape(shape), ..self }
    }

    /// The same family on boards of this form. Fails where the form and the sizes don't go together.
    pub fn with_form(self, form: Form) -> crate::Result<Self> {
        let sizes = self.sizes.in_form(&form)?;
        sizes.form(&form).check().map(|()| Self { sizes, form, ..self })
    }

    /// The form of its boards.
    pub fn form(&self) -> Form {
        self.sizes.form(&self.form)
    }

    /// The sizes of its boards.
    pub fn sizes(&self) -> &Sizes {
        &self.sizes
    }

    /// The joined edges of its boards.
    pub fn shape(&self) -> Shape {
        self.form.shape()
    }

    /// The kind of its pieces.
    pub fn piece(&self) -> &Piece {
        &self.piece
    }

    /// The problem on one board. In a box `size` gives the last two sides.
    pub fn problem(&self, size: Size) -> Problem {
        Problem::new(self.form().spanning(size), self.piece.clone())
    }
}
