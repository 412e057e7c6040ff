//! The optimum of every size at once, with its explanation, picture and certificate.

use std::time::Instant;

use wazir::render::Picture;
use wazir::request::Request;

use super::args::OptimumArgs;
use crate::commands::formula::{BFILE_NEEDS_A_RANGE, Formulas, refuse_for_families};
use crate::failure::{Failure, Result};
use crate::input::families;
use crate::output::{OutputFile, PictureFiles, colour, note, stats, stdout};

pub fn run(request: &Request, args: &OptimumArgs) -> Result {
    refuse_for_families(&[
        (args.sequence.bfile, "--bfile", BFILE_NEEDS_A_RANGE),
        (args.show, "--show", "it shows one board; --explain shows how the placement grows"),
    ])?;
    let families = families(&args.sizes, &args.problem)?;
    let file_flag = args.proof.as_ref().map(|_| "--proof").or(args.picture.given());
    if let Some(flag) = file_flag.filter(|_| families.len() > 1) {
        return Err(Failure::input(format!("{flag} names one file, so it takes one size")));
    }
    let mut proof_file =
        args.proof.as_ref().map(|path| OutputFile::create(path, &[])).transpose()?;
    let mut pictures = PictureFiles::open(&args.picture, &[], args.proof.as_deref())?;

    let formulas = Formulas { request, args: &args.formula, json: args.json, limits: &args.limits };
    let mut start = Instant::now();
    formulas.print(&families, |family, solution, budget| {
        if args.stats {
            stats(
                format_args!("{}:", family.sizes()),
                std::mem::replace(&mut start, Instant::now()),
            );
        }
        let Ok(optimum) = solution.optimum() else {
            if args.explain || file_flag.is_some() {
                note("a conjecture has no explanation, picture or certificate");
            }
            return Ok(());
        };
        let mut printed = Ok(());
        if args.explain {
            let text = colour::explanation(optimum.explanation(budget)?);
            printed = stdout::line(format_args!("\n{}", text.trim_end()));
        }
        if let Some(mut file) = proof_file.take() {
            let certified = optimum.certify(file.writer(), budget);
            certified.map_err(|error| Failure::from(error).at("no certificate was written"))?;
            file.keep()?;
        }
        pictures.take().map_or(Ok(()), |files| files.write(Picture::of_family(optimum, budget)))?;
        printed
    })
}
