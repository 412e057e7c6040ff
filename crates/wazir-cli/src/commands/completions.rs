//! `wazir completions`: a script for the shell, made from the command's own definition.

use clap_complete::Shell;

use crate::failure::Result;
use crate::output::stdout;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(wazir completions bash)")]
pub struct Args {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: &Args, mut wazir: clap::Command) -> Result {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut wazir, "wazir", &mut script);
    stdout::answer(|out| out.write_all(&script))
}
