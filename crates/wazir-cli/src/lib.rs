//! The `wazir` command: flags in, lines out.
//!
//! The library is only [`run`], for the Python package. To call the engines from Rust, use the
//! `wazir` crate.

mod args;
mod commands;
mod failure;
mod host;
mod input;
mod output;

use std::ffi::OsString;

/// Runs the command and returns its exit status. The first argument is the program's name.
///
/// It takes over the process: its signals and standard streams, and sometimes its exit.
pub fn run(arguments: Vec<OsString>) -> u8 {
    host::signals::install();
    let outcome = commands::run(arguments);
    // Lines that were answered stay answered, whatever came after them.
    let flushed = output::stdout::flush();
    let Err(failure) = outcome.and(flushed) else { return 0 };
    failure.message.into_iter().for_each(|message| output::say("error", message));
    failure.status
}
