//! The flags of `max` and `dominate`.

use std::path::PathBuf;

use crate::args::{
    ArmyArgs, FormulaArgs, LimitArgs, PictureArgs, ProblemArgs, SequenceArgs, SizeArgs, VariantArgs,
};

#[derive(clap::Args)]
pub struct OptimumArgs {
    #[command(flatten)]
    pub sizes: SizeArgs,

    /// Print the board with a best placement on it
    #[arg(long, conflicts_with_all = ["json", "bfile"])]
    pub show: bool,

    /// Draw the placement and say why none is better
    #[arg(long, conflicts_with_all = ["json", "bfile"])]
    pub explain: bool,

    /// Print the board with @ where every best placement has a piece, and ? where some have
    #[arg(long, conflicts_with = "bfile")]
    pub forced: bool,

    /// Write a certificate for `wazir check`
    #[arg(long, value_name = "FILE")]
    pub proof: Option<PathBuf>,

    /// Print a JSON object for each size
    #[arg(long, conflicts_with = "bfile")]
    pub json: bool,

    #[command(flatten)]
    pub sequence: SequenceArgs,

    /// Say on standard error which method ran, and its time and memory
    #[arg(long)]
    pub stats: bool,

    /// Hold a formula against single boards, and fail if they differ
    #[arg(long)]
    pub verify: bool,

    #[command(flatten)]
    pub problem: ProblemArgs,

    #[command(flatten)]
    pub formula: FormulaArgs,

    #[command(flatten)]
    pub picture: PictureArgs,

    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(clap::Args)]
pub struct MaxArgs {
    #[command(flatten)]
    pub optimum: OptimumArgs,

    #[command(flatten)]
    pub armies: ArmyArgs,
}

#[derive(clap::Args)]
pub struct DominateArgs {
    #[command(flatten)]
    pub optimum: OptimumArgs,

    #[command(flatten)]
    pub variant: VariantArgs,
}
