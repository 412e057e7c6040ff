//! The flags for rules beyond attack, and for armies.

use std::path::PathBuf;

use wazir::request::Options;
use wazir::{Per, Quota};

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleArgs {
    /// Read a weight for each square, and seek the best total; it gives the size
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,

    /// Read the label of a region for each square; it gives the size
    #[arg(long, value_name = "FILE")]
    pub regions: Option<PathBuf>,

    /// Pieces in each row: exactly K, at most ..K, or at least K..
    #[arg(long, value_name = "K")]
    per_row: Option<Quota>,

    /// The same in each column
    #[arg(long, value_name = "K", alias = "per-column")]
    per_col: Option<Quota>,

    /// The same in each region
    #[arg(long, value_name = "K")]
    pub per_region: Option<Quota>,

    /// A digit in the board file is a wall with so many pieces beside it
    #[arg(long, requires = "board")]
    pub clues: bool,
}

impl RuleArgs {
    pub fn quotas(&self) -> impl Iterator<Item = (Per, Quota)> {
        let all =
            [(Per::Row, self.per_row), (Per::Column, self.per_col), (Per::Region, self.per_region)];
        all.into_iter().filter_map(|(per, quota)| Some((per, quota?)))
    }

    /// Whether a file of weights or regions gives the size.
    pub fn has_grid(&self) -> bool {
        self.weights.is_some() || self.regions.is_some()
    }

    pub fn has_limits(&self) -> bool {
        self.clues || self.quotas().next().is_some()
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Armies")]
pub struct ArmyArgs {
    /// Copies of a mix of pieces, such as Q,N or "3 camel, 2 nightrider"
    #[arg(long, value_name = "PIECES")]
    pub army: Option<String>,

    /// Equal armies of 2 colours, or of N, with no attack between the colours
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "2")]
    pub peaceable: Option<usize>,
}

impl ArmyArgs {
    pub fn add_to(&self, options: Options) -> Options {
        options.with_army(self.army.as_deref()).with_peaceable(self.peaceable)
    }
}
