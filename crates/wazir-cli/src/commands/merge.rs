//! `wazir merge`.

use std::path::PathBuf;

use wazir::count::{Part, merge, verify_merged};
use wazir::notation::decode;
use wazir::{Budget, ErrorKind};

use super::count::{json, with_verification};
use crate::failure::{Failure, Result};
use crate::input::Source;
use crate::output::{JsonLine, note, say, stdout};

#[derive(clap::Args)]
pub struct Args {
    /// Files of parts from `wazir count --part`, one or more in each; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result {
    let mut parts = Vec::new();
    for path in &args.files {
        let mut source = Source::open(path, "the parts")?;
        let bytes = source.read_all(Budget::default().memory())?;
        let text = decode(&bytes).map_err(|error| Failure::from(error).at(&source))?;
        let found = Part::read_all(&text, &source.to_string())?;
        if found.is_empty() {
            note(format_args!("{source} holds no part: its job was stopped, or is still running"));
        }
        parts.extend(found);
    }
    let count = merge(&parts)?;
    let (size, values) = (parts[0].size(), count.decimal(&Budget::default())?);
    let verification = verify_merged(&parts);
    if args.json {
        let line = json(&count, &values, JsonLine::new(size), parts[0].counts_each_size());
        with_verification(line, verification.as_ref().ok().and_then(Option::as_ref)).print()?;
    } else {
        stdout::line(values.join(" "))?;
    }
    match verification {
        Ok(how) => how.into_iter().for_each(|how| say("verified", format_args!("{size}: {how}"))),
        Err(error) if error.kind() == ErrorKind::Input => {
            note(format_args!("not verified, since {error}; pass --verify to every part"));
        }
        Err(error) => return Err(error.into()),
    }
    Ok(())
}
