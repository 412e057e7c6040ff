//! A certificate about every size: a statement with letters for sides, and one kind of induction.

mod blocks;
mod statement;
mod strip;
mod verdict;

pub use statement::{FamilyStatement, Side};
pub use verdict::FamilyVerdict;

use crate::error::{Result, wrong};
use crate::reader::{Reader, shown};

/// Reads from after the `by` line to the last before `end`.
type Check = fn(&mut Reader, FamilyStatement) -> Result<FamilyVerdict>;

/// The kinds of proof, by the word after `by`.
const KINDS: &[(&str, Check)] =
    &[("blocks", blocks::check), ("sweep", strip::by_sweep), ("lines", strip::by_lines)];

/// Reads from the `question` line to the last before `end`.
pub(crate) fn check(reader: &mut Reader) -> Result<FamilyVerdict> {
    let statement = FamilyStatement::read(reader)?;
    let mut words = reader.require("by")?;
    let kind = words.word()?;
    let check = KINDS.iter().find(|(name, _)| *name == kind).map(|&(_, check)| check);
    let check = check.ok_or_else(|| wrong!("{} is no kind of proof", shown(kind)))?;
    words.finish()?;
    check(reader, statement)
}
