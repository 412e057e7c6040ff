//! The flags that say which placements are meant, which `count` and `list` share.

use wazir::count::Query;
use wazir::notation::piece_note;
use wazir::request::{Ask, Control, Options, Request};
use wazir::{Budget, Piece};

use super::options::{options, targets};
use crate::args::{ProblemArgs, SizeArgs, VariantArgs};
use crate::failure::Result;
use crate::input::{Case, Setting, SizeStream};
use crate::output::note;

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
        let Some(army) = request.army() else {
            return Setting::with_sizes(&self.problem, sizes, budget);
        };
        self.note_army();
        let rides = army.kinds().any(|(piece, _)| piece.rides());
        Setting::with_sizes_for(&self.problem, sizes, Piece::default(), rides, budget)
    }

    /// Says which piece a name in the army was taken for, where people disagree.
    pub fn note_army(&self) {
        let entries = self.army.iter().flat_map(|text| text.split(','));
        let mut names = entries.map(|entry| entry.trim().trim_start_matches(char::is_numeric));
        names.find_map(piece_note).into_iter().for_each(note);
    }

    pub fn query(&self, request: &Request, case: Case) -> Result<Query> {
        let targets = targets(request, &case, &self.variant)?;
        Ok(request.query(case.problem, targets))
    }
}
