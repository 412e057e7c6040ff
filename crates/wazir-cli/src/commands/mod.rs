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
mod selection;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::failure::{Failure, Result};

/// Chessboard placement problems: how many pieces fit, in how many ways, and why no more can.
#[derive(Parser)]
#[command(name = "wazir", bin_name = "wazir", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  wazir max 5 --explain
  wazir max n -p knight
  wazir max --board holes.txt -p camel --proof holes.proof
  wazir check holes.proof
  wazir count 8 -p queen -k 8 --distinct
  wazir count 4xn -p king --format python
  wazir dominate 8 -p queen";

#[derive(Subcommand)]
enum Command {
    /// The most pieces that fit with no two in conflict
    Max(optimum::MaxArgs),
    /// The fewest pieces that guard the board
    Dominate(optimum::DominateArgs),
    /// Count placements
    Count(count::Args),
    /// Combine the parts of a count
    Merge(merge::Args),
    /// List or sample placements
    List(list::Args),
    /// Verify a certificate, or judge your own placement
    Check(check::Args),
    /// The checkerboard numbering of a board
    Number(number::Args),
    /// Draw a piece's moves, or list the catalogue
    Piece(piece::Args),
    /// Write the problem for another solver: a graph, CNF, LP or OPB
    Export(export::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page, to read with: wazir man | man -l -
    Man,
}

fn definition() -> clap::Command {
    // A negative number then reaches our own parsers, which say what is wrong with it.
    Cli::command().mut_subcommands(|command| command.allow_negative_numbers(true))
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
    let matches = definition().try_get_matches_from(arguments);
    let (cli, matches) = match matches.and_then(|all| Ok((Cli::from_arg_matches(&all)?, all))) {
        Ok(parsed) => parsed,
        Err(usage) => return print_usage(&usage),
    };
    let (_, own_matches) = matches.subcommand().expect("clap requires a command");
    match cli.command {
        Command::Max(args) => optimum::max(&args),
        Command::Dominate(args) => optimum::dominate(&args),
        Command::Count(args) => count::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::List(args) => list::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Number(args) => number::run(args, own_matches),
        Command::Piece(args) => piece::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Completions(args) => completions::run(&args, definition()),
        Command::Man => man::run(definition()),
    }
}
