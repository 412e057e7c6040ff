//! `wazir max` and `wazir dominate`, which print their answers in the same ways.

mod args;
mod boards;
mod families;

pub use args::{DominateArgs, MaxArgs};
use wazir::request::{Ask, Control};

use super::formula::refuse_format;
use super::options::{note_army, options};
use crate::args::{ArmyArgs, VariantArgs};
use crate::failure::Result;
use crate::input::has_letter;

pub fn max(args: &MaxArgs) -> Result {
    note_army(args.armies.army.as_deref());
    run(Ask::Max, &args.optimum, &VariantArgs::default(), &args.armies)
}

pub fn dominate(args: &DominateArgs) -> Result {
    run(Ask::Dominate, &args.optimum, &args.variant, &ArmyArgs::default())
}

fn run(ask: Ask, args: &args::OptimumArgs, variant: &VariantArgs, armies: &ArmyArgs) -> Result {
    let request = armies
        .add_to(options(ask, &args.problem, variant))
        .with(Control::Forced, args.forced)
        .with(Control::Family, has_letter(&args.sizes))
        .with(Control::Guess, args.formula.guess)
        .with(Control::Verify, args.verify)
        .check()?;
    if request.has(Control::Family) {
        return families::run(&request, args);
    }
    refuse_format(&args.formula)?;
    boards::run(&request, args, variant)
}
