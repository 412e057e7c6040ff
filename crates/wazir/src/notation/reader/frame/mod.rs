//! The first step: strips what stands round a board or a list, and is no part of it.

mod boxes;
mod brackets;
mod encoding;
mod labels;
mod lines;
mod markup;
mod respell;
mod staggered;

pub(super) use boxes::{Inside, inside};
pub(super) use brackets::{Item, Items, OPENERS, closing, opening};
pub use encoding::decode;
pub(super) use labels::{column_labels, count_off};
pub(super) use lines::{Gap, Line, lines, offset};
pub(super) use respell::text;
pub use staggered::straightened;
