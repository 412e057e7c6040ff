//! The flags that say which placements are meant, which `count`, `list` and `pose` share.

use wazir::count::Query;

use wazir::Budget;
use wazir::request::{Ask, Control, Options, Request};

use super::options::{note_army, options, targets};
use crate::args::{ProblemArgs, SizeArgs, VariantArgs};
use crate::failure::Result;
use crate::input::{Case, Setting, SizeStream};

#[derive(clap::Args)]
#[command(next_help_heading = "Placements")]
pub struct SelectionArgs {
    /// How many pieces: a number, n (the shorter side), 2n, n-1, max, min, or each [default: any number]
    #[arg(short = 'k', value_name = "K")]
    pieces: Option<String>,

    /// Only placements to which no piece can be added
    #[arg(long)]
    maximal: bool,

    /// Placements that occupy or attack every free square, in conflict or not
    #[arg(long)]
    dominating: bool,

    /// A mix of pieces, such as 2K,2Q,2B,N or "3 camel, 2 nightrider"
    #[arg(long, value_name = "PIECES")]
    army: Option<String>,

    /// One of each class under the problem's rotations and reflections
    #[arg(long)]
    distinct: bool,

    /// With --distinct: the shifts round joined edges are symmetries too
    #[arg(long)]
    shifts: bool,

    #[command(flatten)]
    variant: VariantArgs,

    #[command(flatten)]
    pub problem: ProblemArgs,
}

impl SelectionArgs {
    pub fn options(&self, ask: Ask) -> Options {
        options(ask, &self.problem, &self.variant)
            .with_k(self.pieces.as_deref())
            .with_army(self.army.as_deref())
            .with(Control::Maximal, self.maximal)
            .with(Control::Dominating, self.dominating)
            .with(Control::Distinct, self.distinct)
            .with(Control::Shifts, self.shifts)
    }

    /// Reads the files that the flags name, and finds the sizes to answer.
    pub fn read(
        &self,
        request: &Request,
        sizes: &SizeArgs,
        budget: &Budget,
    ) -> Result<(Setting<'_>, SizeStream)> {
        self.note_army();
        Setting::with_sizes(request, &self.problem, sizes, budget)
    }

    pub fn note_army(&self) {
        note_army(self.army.as_deref());
    }

    pub fn query(&self, request: &Request, case: Case) -> Result<Query> {
        let targets = targets(request, &case, &self.variant)?;
        Ok(request.query(case.problem, targets))
    }
}
