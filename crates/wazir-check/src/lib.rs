//! Checks the certificates that `wazir` writes, and shares no code with its solvers.
//!
//! A certificate is text: a problem, a placement, numbered lemmas and a claim. The checker works
//! out who attacks whom from the piece's move vectors, replays each lemma in whole numbers, and
//! accepts the claim only where the placement and the last word of the lemmas meet.
//!
//! ```
//! let certificate = "\
//! wazir certificate 1
//! question max
//! board 1 3 plane
//! moves 0,1 0,-1 1,0 -1,0
//! open 3
//! pieces 1,1 1,3
//! 1 clique 1,1 1,2
//! 2 clique 1,3
//! 3 cover depth 1 of 1 2 holds 2
//! claim 2 by 3
//! end
//! ";
//! let verdict = wazir_check::check(certificate.as_bytes(), &wazir_check::Limits::default())?;
//! assert_eq!(verdict.answer, Some(2));
//! # Ok::<(), wazir_check::Error>(())
//! ```
//!
//! The source reads in this order:
//!
//! | Module | Job |
//! | --- | --- |
//! | `statement` | The problem that the first lines state |
//! | `geometry`, `board` | Where a move leads, and so who attacks whom |
//! | `lemmas` | Sets of squares with their bounds, and the lines that derive them |
//! | `packing`, `covering` | The rules for a maximum, and those for domination |
//! | `symmetry` | The rule that reuses a lemma on the images of its squares |
//! | `linear` | The rules for a problem with weights, quotas, clues or armies |
//! | `single` | A certificate about one board, from its placement to its claim |
//! | `family` | A certificate about every size |
//! | `veripb` | The translation for VeriPB, on which no verdict depends |

#![forbid(unsafe_code)]

mod board;
mod covering;
mod error;
mod family;
mod geometry;
mod lemmas;
mod limits;
mod linear;
mod packing;
mod reader;
mod single;
mod statement;
mod symmetry;
#[cfg(test)]
mod testing;
mod veripb;

use std::io::{BufRead, Write};

use error::wrong;
pub use error::{Error, ErrorKind};
pub use family::{FamilyStatement, FamilyVerdict, Side};
pub use limits::Limits;
use limits::Meter;
use reader::Reader;
pub use single::Verdict;
pub use statement::{
    Cells, EXTENDED_VERSION, FAMILY_VERSION, Graph, Move, Outline, Question, Rules, Shape,
    Statement, VERSION,
};
use statement::{Subject, read_version};
use veripb::Export;

/// What a sound certificate of either kind settles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a check makes just one")]
pub enum AnyVerdict {
    /// The answer on one board.
    Board(Verdict),
    /// The answer on every board of a family.
    Family(FamilyVerdict),
}

/// Checks a certificate about one board, in one pass.
pub fn check(mut certificate: impl BufRead, limits: &Limits) -> Result<Verdict, Error> {
    check_board(&mut certificate, &Meter::new(limits), None)
}

/// Checks a certificate about one board and translates it for VeriPB 3: the problem goes to `opb`
/// and the proof to `pbp`. Neither is of use when the check fails.
pub fn check_and_export(
    mut certificate: impl BufRead,
    limits: &Limits,
    mut opb: impl Write,
    mut pbp: impl Write,
) -> Result<Verdict, Error> {
    let meter = Meter::new(limits);
    check_board(&mut certificate, &meter, Some(Export::new(&mut opb, &mut pbp, &meter)))
}

/// Checks a certificate about one board, or about every size of a family.
pub fn check_any(mut certificate: impl BufRead, limits: &Limits) -> Result<AnyVerdict, Error> {
    Reader::read_all(&mut certificate, &Meter::new(limits), |reader| match read_version(reader)? {
        Subject::Board(version) => single::check(reader, version, None).map(AnyVerdict::Board),
        Subject::Family => family::check(reader).map(AnyVerdict::Family),
    })
}

fn check_board(
    certificate: &mut dyn BufRead,
    meter: &Meter,
    export: Option<Export>,
) -> Result<Verdict, Error> {
    Reader::read_all(certificate, meter, |reader| match read_version(reader)? {
        Subject::Board(version) => single::check(reader, version, export),
        Subject::Family => Err(wrong!(
            "this certificate is about a family of boards, and one about a single board is needed here"
        )),
    })
}
