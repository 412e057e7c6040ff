//! The flags as the library's request layer knows them.

use std::path::Path;
use std::sync::Once;

use wazir::Square;
use wazir::notation::piece_note;
use wazir::render::Picture;
use wazir::request::{Ask, Control, Options, Request};

use crate::args::{PictureArgs, ProblemArgs, SequenceArgs, VariantArgs};
use crate::failure::{Failure, Result};
use crate::input::{Case, Setting, SizeStream};
use crate::output::{BFile, PictureFiles, note};

const FLAGS: &[(Control, &str)] = &[
    (Control::Piece, "-p"),
    (Control::Placed, "--place"),
    (Control::K, "-k"),
    (Control::Maximal, "--maximal"),
    (Control::Dominating, "--dominating"),
    (Control::Independent, "--independent"),
    (Control::Total, "--total"),
    (Control::Targets, "--target"),
    (Control::Army, "--army"),
    (Control::Distinct, "--distinct"),
    (Control::Modulus, "--mod"),
    (Control::Verify, "--verify"),
    (Control::Marks, "a board file or holes"),
    (Control::Guess, "--guess"),
    (Control::Shifts, "--shifts"),
    (Control::Peaceable, "--peaceable"),
    (Control::Quotas, "a quota or --clues"),
    (Control::Forced, "--forced"),
];

/// The options that every question has.
pub fn options(ask: Ask, problem: &ProblemArgs, variant: &VariantArgs) -> Options {
    Options::new(ask, FLAGS)
        .with(Control::Piece, problem.piece.is_some())
        .with(Control::Placed, problem.places())
        .with(Control::Marks, problem.has_marks())
        .with(Control::Quotas, problem.rules.has_limits())
        .with(Control::Independent, variant.independent)
        .with(Control::Total, variant.total)
        .with(Control::Targets, !variant.target.is_empty())
}

/// The squares that the flags and the board file give to guard, if guards are asked for.
pub fn targets(request: &Request, case: &Case, variant: &VariantArgs) -> Result<Vec<Square>> {
    match request.has(Control::Dominating) {
        true => Ok(case.domination(variant)?.targets),
        false => {
            static NOTED: Once = Once::new();
            if case.has_marked_targets() {
                NOTED.call_once(|| note("only domination has targets; here they are free squares"));
            }
            Ok(Vec::new())
        }
    }
}

/// The b-file, if one is asked for. Its sizes are put in its order.
pub fn bfile(args: &SequenceArgs, sizes: &mut SizeStream) -> Result<Option<BFile>> {
    if !args.bfile {
        return Ok(None);
    }
    BFile::new(args.offset, sizes.order_for_bfile()).map(Some)
}

/// The picture files for the one board that there must be. Too large a board is refused at once.
pub fn pictures<'a>(
    args: &'a PictureArgs,
    sizes: &mut SizeStream,
    setting: Option<&Setting>,
    beside: Option<&Path>,
) -> Result<Option<PictureFiles<'a>>> {
    let Some(flag) = args.given() else { return Ok(None) };
    let size = sizes.only(&format!("{flag} names one file"))?;
    let board = match setting {
        Some(setting) => setting.peek(&size)?.0,
        None => wazir::Form::default().board(&size)?,
    };
    let blank = Picture::of_board(&board, &[]);
    let blank = blank.map_err(|error| Failure::from(error).at(flag))?;
    if args.tikz.is_some() {
        blank.tikz().map_err(|error| Failure::from(error).at("--tikz"))?;
    }
    *sizes = SizeStream::of(size);
    PictureFiles::open(args, &setting.map_or(Vec::new(), Setting::files), beside)
}

/// Says which piece a name in an army was taken for, where people disagree.
pub fn note_army(army: Option<&str>) {
    let entries = army.into_iter().flat_map(|text| text.split(','));
    let mut names = entries.map(|entry| entry.trim().trim_start_matches(char::is_numeric));
    names.find_map(piece_note).into_iter().for_each(note);
}
