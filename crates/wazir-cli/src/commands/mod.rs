//! The command line, and a file for each command.

mod check;
mod completions;
mod count;
mod export;
mod formula;
mod list;
mod man;
mod merge;
mod number;
mod optimum;
mod options;
mod piece;
mod pose;
mod selection;

use std::ffi::OsString;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::failure::{Failure, Result};

const ABOUT: &str =
    "Chessboard placement problems: how many pieces fit, in how many ways, and why no more can";

const EXAMPLES: &str = "Examples:
  wazir max 5 --explain
  wazir max n -p knight
  wazir max --board holes.txt -p camel --proof holes.proof
  wazir check holes.proof
  wazir count 8 -p queen -k 8 --distinct
  wazir count 4xn -p king --format python
  wazir dominate 8 -p queen";

fn definition() -> Command {
    let commands = [
        command::<optimum::MaxArgs>("max", "The most pieces that fit with no two in conflict"),
        command::<optimum::DominateArgs>("dominate", "The fewest pieces that guard the board"),
        command::<count::Args>("count", "Count placements"),
        command::<merge::Args>("merge", "Combine the parts of a count"),
        command::<list::Args>("list", "List or sample placements"),
        command::<pose::Args>("pose", "Make a puzzle with one solution"),
        command::<check::Args>("check", "Verify a certificate, or judge your own placement"),
        command::<number::Args>("number", "The checkerboard numbering of a board"),
        command::<piece::Args>("piece", "Draw a piece's moves, or list the catalogue"),
        command::<export::Args>(
            "export",
            "Write the problem for another solver: a graph, CNF, LP or OPB",
        ),
        command::<completions::Args>("completions", "Print a completion script for a shell"),
        Command::new("man").about("Print the manual page, to read with: wazir man | man -l -"),
    ];
    let all = Command::new("wazir").bin_name("wazir").version(env!("CARGO_PKG_VERSION"));
    all.about(ABOUT)
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands)
}

/// Its flags are defined only once it is chosen, since defining them all takes longer than most answers.
fn command<A: Args>(name: &'static str, about: &'static str) -> Command {
    Command::new(name).about(about).defer(|command| {
        let about = command.get_about().cloned().unwrap_or_default();
        // A negative number then reaches our own parsers, which say what is wrong with it.
        A::augment_args(command).about(about).long_about(None).allow_negative_numbers(true)
    })
}

fn args<A: FromArgMatches>(matches: &ArgMatches) -> Result<A> {
    A::from_arg_matches(matches).map_err(Failure::input)
}

/// Prints the help, the version, or why the arguments make no sense.
fn print_usage(usage: &clap::Error) -> Result {
    let printed = usage.print();
    if usage.use_stderr() {
        return Err(Failure::input(usage).silent());
    }
    printed.map_err(Failure::write)
}

pub fn run(arguments: Vec<OsString>) -> Result {
    let matches = match definition().try_get_matches_from(arguments) {
        Ok(matches) => matches,
        Err(usage) => return print_usage(&usage),
    };
    let (name, own) = matches.subcommand().expect("clap requires a command");
    match name {
        "max" => optimum::max(&args(own)?),
        "dominate" => optimum::dominate(&args(own)?),
        "count" => count::run(&args(own)?),
        "merge" => merge::run(&args(own)?),
        "list" => list::run(&args(own)?),
        "pose" => pose::run(&args(own)?),
        "check" => check::run(&args(own)?),
        "number" => number::run(args(own)?, own),
        "piece" => piece::run(&args(own)?),
        "export" => export::run(&args(own)?),
        "completions" => completions::run(&args(own)?, definition()),
        _ => man::run(definition()),
    }
}
