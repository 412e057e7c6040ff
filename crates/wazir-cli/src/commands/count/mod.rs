//! `wazir count`.

mod long;

use long::LongArgs;
use wazir::count::{Count, Estimate, Query, Verification};
use wazir::notation::parse_number;
use wazir::request::{Ask, Control, Request};
use wazir::{Board, Budget};

use super::formula::{BFILE_NEEDS_A_RANGE, Formulas, refuse_for_families, refuse_format};
use super::options::bfile;
use super::selection::SelectionArgs;
use crate::args::{FormulaArgs, LimitArgs, SequenceArgs, SizeArgs};
use crate::failure::{Failure, Result};
use crate::input::{families, has_letter};
use crate::output::{JsonLine, Row, forced, say, stdout};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,

    /// Print the count modulo M
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,

    /// Count again in another way, and fail if the two differ
    #[arg(long)]
    verify: bool,

    /// Print the method, its memory and a rough time, without counting
    #[arg(long, conflicts_with_all = ["verify", "bfile"])]
    estimate: bool,

    /// Print the board with @ where every placement has a piece, and ? where some have
    #[arg(long, conflicts_with_all = ["estimate", "bfile", "part"])]
    forced: bool,

    /// Print a JSON object for each size
    #[arg(long, conflicts_with = "bfile")]
    json: bool,

    #[command(flatten)]
    sequence: SequenceArgs,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    formula: FormulaArgs,

    #[command(flatten)]
    long: LongArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result {
    let modulus = args.modulus.as_deref().map(parse_number).transpose();
    let request = (args.selection.options(Ask::Count))
        .with_modulus(modulus.map_err(|error| Failure::from(error).at("--mod"))?)
        .with(Control::Verify, args.verify)
        .with(Control::Forced, args.forced)
        .with(Control::Family, has_letter(&args.sizes))
        .with(Control::Guess, args.formula.guess)
        .check()?;
    if request.has(Control::Family) {
        return run_families(args, &request);
    }
    refuse_format(&args.formula)?;
    let whole_run = args.limits.budget();
    let (mut setting, mut sizes) = args.selection.read(&request, &args.sizes, &whole_run)?;
    if let Some(share) = args.long.part {
        let case = setting.only(&mut sizes, "--part cuts one count")?;
        let query = args.selection.query(&request, case)?;
        return run_part(args, &request, &query, share, args.limits.timed(&whole_run));
    }
    let (mut bfile, mut row) = (bfile(&args.sequence, &mut sizes)?, Row::default());
    let mut counter = args.long.counter(&request)?;
    while let Some(case) = setting.next(&mut sizes)? {
        let query = args.selection.query(&request, case)?;
        let (board, budget) = (query.board(), args.limits.timed(&whole_run));
        if args.estimate {
            print_estimate(&query.estimate(&budget)?, board, args.json)?;
            continue;
        }
        if request.counts_each_size() && sizes.is_in_table() && !args.json {
            let why = "a table holds one number for each size; pass --json";
            return Err(Failure::clash("-k each", "two ranges", why));
        }
        let (count, verification) =
            args.long.run(budget.clone(), |budget| counter.count(&query, budget))?;
        let values = count.decimal(&budget)?;
        let forced = || match args.forced {
            true => query.forced(&budget).map_err(|error| Failure::from(error).at("--forced")),
            false => Ok(None),
        };
        if let Some(bfile) = &mut bfile {
            values.iter().try_for_each(|value| bfile.term(value))?;
        } else if args.json {
            let line = json(&count, &values, JsonLine::of_board(board), request.counts_each_size());
            let line = with_verification(line, verification.as_ref());
            forced::json(line, forced()?.as_ref()).print()?;
        } else {
            row.push(values.join(" "), sizes.ends_row() || args.forced)?;
            forced::print(forced()?.as_ref())?;
        }
        verification
            .into_iter()
            .for_each(|how| say("verified", format_args!("{}: {how}", board.label())));
    }
    args.long.run(whole_run, |_| counter.close())
}

fn run_families(args: &Args, request: &Request) -> Result {
    let one_count = "it is for the count of one board";
    refuse_for_families(&[
        (args.sequence.bfile, "--bfile", BFILE_NEEDS_A_RANGE),
        (args.estimate, "--estimate", one_count),
        (args.long.part.is_some(), "--part", one_count),
        (args.long.checkpoint.is_some(), "--checkpoint", one_count),
    ])?;
    args.selection.note_army();
    let formulas = Formulas { request, args: &args.formula, json: args.json, limits: &args.limits };
    formulas.print(&families(&args.sizes, &args.selection.problem)?, |_, _, _| Ok(()))
}

fn run_part(
    args: &Args,
    request: &Request,
    query: &Query,
    (index, parts): (u64, u64),
    budget: Budget,
) -> Result {
    if args.estimate {
        let estimate = query.estimate_part(index, parts, &budget)?;
        return print_estimate(&estimate, query.board(), args.json);
    }
    if args.json {
        return Err(Failure::clash("--part", "--json", "a part is text for `wazir merge --json`"));
    }
    let mut counter = args.long.counter(request)?;
    stdout::line(args.long.run(budget.clone(), |b| counter.count_part(query, index, parts, b))?)?;
    args.long.run(budget, |_| counter.close())
}

/// `values` are the count's, in decimal.
pub fn json(count: &Count, values: &[String], line: JsonLine, is_each: bool) -> JsonLine {
    let line = match is_each {
        true => line.texts("values", values),
        false => line.text("value", values.first()),
    };
    line.texts("methods", count.methods())
}

/// Adds what a second count compared, if there was one.
pub fn with_verification(line: JsonLine, how: Option<&Verification>) -> JsonLine {
    let Some(how) = how else { return line };
    let remainder = how.remainder().map(|remainder| {
        serde_json::json!({
            "modulus": remainder.modulus().to_string(),
            "point": remainder.point().map(|point| point.to_string()),
            "value": remainder.value().to_string(),
        })
    });
    line.texts("second_methods", how.methods()).raw("remainder", serde_json::Value::from(remainder))
}

fn print_estimate(estimate: &Estimate, board: &Board, as_json: bool) -> Result {
    if !as_json {
        return stdout::line(format_args!("{}: {estimate}", board.label()));
    }
    JsonLine::of_board(board)
        .texts("methods", estimate.methods())
        .raw("bytes", serde_json::Value::from(estimate.bytes().ceil()))
        .raw("seconds", serde_json::Value::from(estimate.seconds()))
        .raw("covers_one_stage", estimate.covers_one_stage())
        .print()
}
