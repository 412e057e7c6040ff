//! The flags that pick a variant of domination.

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
}
