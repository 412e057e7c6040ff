//! The flags that pick a variant of domination.

use wazir::notation::parse_square;
use wazir::{Domination, Size};

use crate::failure::{Failure, Result};

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Domination")]
pub struct VariantArgs {
    /// No two pieces may conflict
    #[arg(long)]
    pub independent: bool,

    /// Occupied squares must be attacked too
    #[arg(long)]
    pub total: bool,

    /// Guard only this square, which may be a hole; may repeat
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    pub target: Vec<String>,
}

impl VariantArgs {
    /// The first of these flags that was given.
    pub fn given(&self) -> Option<&'static str> {
        let flags = [
            (self.independent, "--independent"),
            (self.total, "--total"),
            (!self.target.is_empty(), "--target"),
        ];
        flags.into_iter().find(|(given, _)| *given).map(|(_, flag)| flag)
    }

    pub fn on(&self, size: &Size) -> Result<Domination> {
        let targets: wazir::Result<Vec<_>> =
            self.target.iter().map(|text| parse_square(text, size)).collect();
        let mut variant = Domination::default()
            .with_targets(targets.map_err(|e| Failure::from(e).at("--target"))?);
        (variant.independent, variant.total) = (self.independent, self.total);
        Ok(variant)
    }
}
