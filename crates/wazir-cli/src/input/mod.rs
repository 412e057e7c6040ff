//! From flags, files and standard input to problems.

mod case;
mod families;
mod files;
mod problems;
mod sizes;
mod source;

pub use case::Case;
pub use families::{families, has_letter};
pub use problems::Setting;
pub use sizes::{Sides, SizeStream};
pub use source::Source;
