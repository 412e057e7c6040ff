//! The flags that several commands share. A command's own stand beside its code.

mod formula;
mod limits;
mod picture;
mod problem;
mod rules;
mod sequence;
mod variant;

pub use self::formula::FormulaArgs;
pub use self::limits::{LimitArgs, seconds};
pub use self::picture::PictureArgs;
pub use self::problem::{ProblemArgs, SizeArgs};
pub use self::rules::{ArmyArgs, RuleArgs};
pub use self::sequence::SequenceArgs;
pub use self::variant::VariantArgs;
