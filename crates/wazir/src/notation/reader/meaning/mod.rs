//! The last step: gives marks their meaning.

mod definitions;
mod doubts;
mod fields;
mod legend;
mod letters;
mod rows;

pub(super) use fields::{is_invisible, one_mark, whole_number, whole_part};
pub(super) use legend::Legend;
pub use letters::letters_as_attempt;
pub(super) use rows::Rows;
