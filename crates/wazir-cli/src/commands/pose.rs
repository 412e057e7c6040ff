//! `wazir pose`: a puzzle with one solution.

use std::hash::{BuildHasher, RandomState};

use wazir::render::{self, Picture};
use wazir::request::Ask;

use super::options::pictures;
use super::selection::SelectionArgs;
use crate::args::{LimitArgs, PictureArgs, SizeArgs};
use crate::failure::Result;
use crate::output::{colour, note, stdout};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,

    /// The seed of the puzzle [default: a new one, which is noted]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Print and draw the solution in place of the puzzle
    #[arg(long)]
    solution: bool,

    #[command(flatten)]
    selection: SelectionArgs,

    #[command(flatten)]
    picture: PictureArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result {
    let request = args.selection.options(Ask::List).check()?;
    let budget = args.limits.budget();
    let (mut setting, mut sizes) = args.selection.read(&request, &args.sizes, &budget)?;
    let pictures = pictures(&args.picture, &mut sizes, Some(&setting), None)?;
    let query =
        args.selection.query(&request, setting.only(&mut sizes, "a puzzle is one file")?)?;
    let seed = args.seed.unwrap_or_else(|| new_seed("this puzzle"));
    let puzzle = wazir::pose(&query, seed, &args.limits.timed(&budget))?;
    if let Some(files) = pictures {
        let layers = if args.solution { "board,pieces" } else { "board" }.parse()?;
        files.write(Picture::of_puzzle(&puzzle).map(|picture| picture.with_layers(layers)))?;
    }
    let board = puzzle.problem.board();
    let text = match args.solution {
        true => colour::board(board, render::board(board, &puzzle.solution)?),
        false => puzzle.to_string(),
    };
    stdout::answer(|out| out.write_all(text.as_bytes()))
}

pub fn new_seed(repeated: &str) -> u64 {
    let seed = RandomState::new().hash_one(()) >> 16;
    note(format_args!("--seed {seed} repeats {repeated}"));
    seed
}
