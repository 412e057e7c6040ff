//! `wazir export`: the problem in a format that other solvers read.

use std::io::{self, Write};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use wazir::export::Format;
use wazir::request::{Ask, Control};

use super::options::{note_army, options, targets};
use crate::args::{ArmyArgs, LimitArgs, ProblemArgs, SizeArgs, VariantArgs};
use crate::failure::{Failure, Result};
use crate::input::Setting;
use crate::output::stdout;

const FORMATS: [(&str, &str); 4] = [
    ("dimacs", "The conflict graph"),
    ("cnf", "Clauses with one model for each placement"),
    ("lp", "An integer program"),
    ("opb", "A pseudo-Boolean problem"),
];

#[derive(clap::Args)]
#[command(mut_arg("sizes", |size| size.help("8, or 3x7 (rows by columns) [default: standard input]")))]
pub struct Args {
    #[command(flatten)]
    sizes: SizeArgs,

    /// The format of the output
    #[arg(long, ignore_case = true, value_parser = formats())]
    format: Format,

    /// Exactly this many pieces, or copies of an army: a number, n (the shorter side), 2n, n-1, max, or min with --dominating
    #[arg(short = 'k', value_name = "K")]
    pieces: Option<String>,

    /// Placements that occupy or attack every free square, in conflict or not
    #[arg(long)]
    dominating: bool,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    armies: ArmyArgs,

    #[command(flatten)]
    problem: ProblemArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names = FORMATS.map(|(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

pub fn run(args: &Args) -> Result {
    note_army(args.armies.army.as_deref());
    let request = args
        .armies
        .add_to(options(Ask::Export, &args.problem, &args.variant))
        .with_k(args.pieces.as_deref())
        .with(Control::Dominating, args.dominating)
        .check()?;
    let budget = args.limits.budget();
    let (mut setting, mut sizes) =
        Setting::with_sizes(&request, &args.problem, &args.sizes, &budget)?;
    let case = setting.only(&mut sizes, "an export is one file")?;
    let budget = args.limits.timed(&budget);
    let model = request.model(&case.problem, targets(&request, &case, &args.variant)?, &budget)?;
    let mut out = Output(Ok(()));
    let written = model.write(args.format, &mut out, &budget);
    out.0.and(written.map_err(Failure::from))
}

/// Standard output. It keeps its own failure, which knows a closed pipe from a full disk.
struct Output(Result);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = stdout::answer(|out| out.write_all(bytes));
        if self.0.is_ok() { Ok(bytes.len()) } else { Err(io::ErrorKind::Other.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
