//! Strips: boards with one fixed side, which is called the rows here whichever it is.
//!
//! The kind of proof gives a [`Bound`] for every length. The certificate then meets that bound on
//! each length up to the end of a first period, and in that period each placement has a block of
//! columns that may be repeated:
//!
//! ```text
//!     @ │ . . . @ │ .          start, block, end
//!     . │ . @ . . │ .
//! ```

mod attacks;
mod automaton;
mod bound;
mod lengths;
mod lines;
mod parts;
mod sweep;

use attacks::Strip;
use bound::Bound;

use super::{FamilyStatement, FamilyVerdict};
use crate::error::{Result, ensure};
use crate::reader::Reader;

/// Reads what follows `by sweep`.
pub(super) fn by_sweep(reader: &mut Reader, statement: FamilyStatement) -> Result<FamilyVerdict> {
    let strip = Strip::new(&statement, reader.meter)?;
    let bound = sweep::bound(reader.require("bound")?, &strip)?;
    conclude(reader, &strip, &bound)
}

/// Reads what follows `by lines`.
pub(super) fn by_lines(reader: &mut Reader, statement: FamilyStatement) -> Result<FamilyVerdict> {
    let strip = Strip::new(&statement, reader.meter)?;
    conclude(reader, &strip, &lines::bound(&strip)?)
}

/// Reads the `answers` line, and the lengths up to the end of its first period.
fn conclude(reader: &mut Reader, strip: &Strip, bound: &Bound) -> Result<FamilyVerdict> {
    let mut words = reader.require("answers")?;
    let start = u32::from(words.labelled::<u16>("from")?);
    let period = u32::from(words.labelled::<u16>("every")?);
    let gain = u64::from(words.labelled::<u32>("add")?);
    words.finish()?;
    ensure!(start > 0 && period > 0, "the start and the period must be 1 or more");
    // The bound repeats too, so what holds over one of its periods holds for ever.
    for length in start..start.max(bound.start) + bound.period() {
        let (now, later) = (bound.at(length)?, bound.at(length + period)?);
        let follows = later == now.map(|now| now + gain);
        ensure!(
            follows,
            "the bound does not grow by {gain} from length {length} to {}",
            length + period
        );
    }

    let mut answers = vec![Some(0)];
    for length in 1..start {
        answers.push(lengths::check_short(reader, length, strip, bound)?);
    }
    for length in start..start + period {
        lengths::check_repeating(reader, length, (period, gain), strip, bound)?;
    }
    FamilyVerdict::new(strip.statement.clone(), (start, period), reader.meter, |length| {
        if length < start { Ok(answers[length as usize]) } else { bound.at(length) }
    })
}
