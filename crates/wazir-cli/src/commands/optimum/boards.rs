//! The optimum of each board in turn.

use std::time::Instant;

use wazir::render::Picture;
use wazir::request::Request;
use wazir::{Budget, ErrorKind, Forced, Optimum, render};

use super::args::OptimumArgs;
use crate::args::VariantArgs;
use crate::commands::options::{bfile, pictures, targets};
use crate::failure::{Failure, Result};
use crate::input::{Setting, SizeStream};
use crate::output::{
    BFile, JsonLine, Meter, OutputFile, Row, colour, forced, note, note_letters, stats, stdout,
};

/// A longer placement is left out of a JSON line.
const MOST_PIECES_IN_JSON: u32 = 25_000_000;

pub fn run(request: &Request, args: &OptimumArgs, variant: &VariantArgs) -> Result {
    let whole_run = args.limits.budget();
    let (mut setting, mut sizes) =
        Setting::with_sizes(request, &args.problem, &args.sizes, &whole_run)?;
    let (mut bfile, mut row) = (bfile(&args.sequence, &mut sizes)?, Row::default());
    let mut proof_file = None;
    if let Some(path) = &args.proof {
        sizes = SizeStream::of(sizes.only("--proof names one file")?);
        proof_file = Some(OutputFile::create(path, &setting.files())?);
    }
    let mut pictures = pictures(&args.picture, &mut sizes, Some(&setting), args.proof.as_deref())?;
    // What has been found is shown even when the time is up or Ctrl-C has come.
    let for_showing = Budget::default().with_memory(whole_run.memory()).with_threads(1);

    let mut unfinished = None;
    while let Some(case) = setting.next(&mut sizes)? {
        let (problem, targets) = (&case.problem, targets(request, &case, variant)?);
        let start = args.stats.then(Instant::now);
        // A batch of a million sizes feels each copy of a budget.
        let limited = args.limits.has_time_limit().then(|| args.limits.timed(&whole_run));
        let timed = limited.as_ref().unwrap_or(&whole_run);
        let metered = Meter::is_shown().then(|| Meter::attach(timed.clone()));
        let optimum = request.optimum(problem, targets, metered.as_ref().map_or(timed, |(b, _)| b));
        drop(metered);
        let optimum = optimum?;

        let forced =
            (args.forced && optimum.is_proved()).then(|| optimum.forced(timed)).transpose();
        let (forced, unforced) = match forced {
            Ok(forced) => (forced.flatten(), Ok(())),
            Err(error) => (None, Err(Failure::from(error).at("--forced"))),
        };

        let printed = match &mut bfile {
            Some(bfile) => print_term(&optimum, bfile),
            None if !(args.json || args.show || args.explain || args.forced) => {
                row.push(&optimum, sizes.ends_row())
            }
            None => print(
                &optimum,
                forced.as_ref(),
                args,
                if timed.check().is_ok() { timed } else { &for_showing },
            ),
        };
        if let Some(start) = start {
            stats(
                format_args!("{}: method: {};", problem.board().label(), optimum.method()),
                start,
            );
        }
        // A closed pipe or Ctrl-C fails the printing, and the picture is still wanted.
        if let Some(files) = pictures.take() {
            let budget = if whole_run.check().is_ok() { &whole_run } else { &for_showing };
            let piece = Some(problem.piece()).filter(|_| request.army().is_none());
            files.write(match &forced {
                Some(forced) => Picture::of_forced(forced, piece),
                None => Picture::of_optimum(&optimum, budget),
            })?;
        }
        printed.and(unforced)?;
        if let Some(stop) = optimum.stopped() {
            if stop.kind() == ErrorKind::Cancelled {
                return Err(stop.clone().into());
            }
            let no_proof =
                if proof_file.is_some() { ", and no certificate was written" } else { "" };
            note(format_args!(
                "{}: {stop}, so these are bounds{no_proof}",
                problem.board().label()
            ));
            unfinished = Some(Failure::from(stop.clone()).silent());
        } else if let Some(file) = proof_file.take() {
            write_proof(optimum, file, timed)
                .map_err(|failure| failure.at("no certificate was written"))?;
        }
    }
    unfinished.map_or(Ok(()), Err)
}

/// A b-file holds only exact numbers and has no gaps, so anything else ends it.
fn print_term(optimum: &Optimum, bfile: &mut BFile) -> Result {
    let size = optimum.problem().board().label();
    match (optimum.value(), optimum.stopped()) {
        (Some(_), _) => bfile.term(optimum),
        (None, Some(stop)) => Err(Failure::from(stop.clone())
            .at(format_args!("the b-file ends before {size}, which lies in {optimum}"))),
        (None, None) => Err(Failure::input(format!(
            "the answer for {size} is none, and --bfile holds only numbers"
        ))),
    }
}

fn print(
    optimum: &Optimum,
    forced: Option<&Forced>,
    args: &OptimumArgs,
    budget: &Budget,
) -> Result {
    if args.json {
        return forced::json(json(optimum, budget)?, forced).print();
    }
    let mut text = String::new();
    if args.show && optimum.pieces().is_some() {
        let board = optimum.problem().board();
        if optimum.problem().army().is_some() {
            note_letters(&optimum.problem().kinds());
        }
        let picture = render::best(optimum, budget);
        text += &colour::board(board, picture.map_err(|error| Failure::from(error).at("--show"))?);
    }
    if args.explain {
        let explanation = render::explanation(optimum, budget)?;
        text = text + "\n" + &colour::explanation(explanation);
    }
    let gap = if text.is_empty() || forced.is_none() { "" } else { "\n" };
    stdout::answer(|out| write!(out, "{optimum}\n{text}{gap}"))?;
    forced::print(forced)
}

fn json(optimum: &Optimum, budget: &Budget) -> Result<JsonLine> {
    let (lower, upper) = optimum.bounds().unzip();
    let line = JsonLine::of_board(optimum.problem().board())
        .text("value", optimum.value())
        .text("lower", lower)
        .text("upper", upper)
        .raw("proved", optimum.is_proved());
    // The text of a square takes about three times the room of the square.
    let room = u64::from(MOST_PIECES_IN_JSON).min(budget.memory() / 64);
    if optimum.pieces().is_none_or(|count| *count > room.into()) {
        return Ok(line);
    }
    match optimum.placement(budget) {
        Ok(placement) => {
            let (problem, kinds) = (optimum.problem(), optimum.kinds());
            let line = line.squares("placement", problem.board(), &placement);
            Ok(match (problem.army(), problem.colours()) {
                (Some(_), _) => line.kinds(&problem.kinds(), &kinds),
                (_, Some(_)) => line.raw(
                    "colours",
                    serde_json::Value::from_iter(kinds.iter().map(|kind| kind + 1)),
                ),
                _ => line,
            })
        }
        Err(error) if error.kind() == ErrorKind::Limit => Ok(line),
        Err(error) => Err(error.into()),
    }
}

/// The file appears only once the checker has accepted it for this very problem.
fn write_proof(optimum: Optimum, mut file: OutputFile, budget: &Budget) -> Result {
    optimum.certify(file.writer(), budget)?;
    file.keep()
}
