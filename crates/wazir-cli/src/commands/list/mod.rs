//! `wazir list`.

mod format;

use std::ops::ControlFlow;

use format::{Format, Printer};
use wazir::count::Placement;
use wazir::limits;
use wazir::render::Picture;
use wazir::request::Ask;

use super::options::pictures;
use super::pose::new_seed;
use super::selection::SelectionArgs;
use crate::args::{LimitArgs, PictureArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::output::{Meter, note};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,

    /// How to print a placement [default: board]
    #[arg(long, value_enum)]
    format: Option<Format>,

    /// The same as --format json
    #[arg(long)]
    json: bool,

    /// Stop after this many placements of each size of board
    #[arg(long, value_name = "N", conflicts_with = "sample")]
    limit: Option<u64>,

    /// Draw this many placements at random, each equally likely, with replacement
    #[arg(long, value_name = "N")]
    sample: Option<u64>,

    /// The seed of the samples [default: a new one, which is noted]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result {
    let request = args.selection.options(Ask::List).check()?;
    let format = match (args.json, args.format) {
        (true, None | Some(Format::Json)) => Format::Json,
        (true, _) => return Err(Failure::clash("--json", "--format", "each names a format")),
        (false, format) => format.unwrap_or(Format::Board),
    };
    let whole_run = args.limits.budget();
    let (mut setting, mut sizes) = args.selection.read(&request, &args.sizes, &whole_run)?;
    let (mut pictures, mut sheet) =
        (pictures(&args.picture, &mut sizes, Some(&setting), None)?, Vec::new());
    let seed = args.sample.map(|_| args.seed.unwrap_or_else(|| new_seed("these samples")));
    let mut printer = None;
    let wanted = args.sample.or(args.limit);
    while let Some(case) = setting.next(&mut sizes)? {
        let query = args.selection.query(&request, case)?;
        let printer = printer
            .get_or_insert_with(|| Printer::new(format, &query.kinds(), request.army().is_some()));
        if wanted == Some(0) {
            continue;
        }
        let (budget, meter) = Meter::attach(args.limits.timed(&whole_run));
        let (mut meter, mut shown, mut printed) = (Some(meter), 0, Ok(()));
        let show = |placement: &Placement| {
            // From here on the placements themselves show progress.
            drop(meter.take());
            printed = printer.print(&query, placement);
            sheet.extend(pictures.is_some().then(|| placement.clone()));
            shown += 1;
            if printed.is_err() || wanted == Some(shown) || sheet.len() > limits::SHEET_SQUARES / 16
            {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let listed = match seed {
            Some(seed) => query.sample(seed, &budget, show),
            None => query.list(&budget, show),
        };
        drop(meter);
        printed.and(listed.map_err(Failure::from))?;
        if let Some(files) = pictures.take() {
            let picture = Picture::of_placements(&query, &sheet);
            files.write(picture)?;
        }
        if shown == 0 {
            note(format_args!("there is no such placement on {}", query.board().label()));
        }
    }
    Ok(())
}
