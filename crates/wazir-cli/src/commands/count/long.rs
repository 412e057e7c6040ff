//! `--part` and `--checkpoint`: counts that are too long for one machine or one sitting.

use std::path::PathBuf;
use std::time::Duration;

use wazir::Budget;
use wazir::count::Checkpoint;
use wazir::request::{Counter, Request};

use crate::args::seconds;
use crate::failure::{Failure, Result};
use crate::host::signals;
use crate::output::{Meter, note};

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongArgs {
    /// Count part I of N, from 1, and print it for `wazir merge`
    #[arg(long, value_name = "I/N", value_parser = share, conflicts_with = "bfile")]
    pub part: Option<(u64, u64)>,

    /// Save the work in FILE, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "estimate")]
    pub checkpoint: Option<PathBuf>,

    /// Save this often [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

fn share(text: &str) -> std::result::Result<(u64, u64), String> {
    let number = |text: &str| text.trim().parse::<u64>().ok();
    match text.split_once('/').and_then(|(index, parts)| number(index).zip(number(parts))) {
        None => Err("give the part and the number of parts, such as 3/16".into()),
        Some((_, 0)) => Err("a count has 1 part or more".into()),
        Some((index, parts)) if (1..=parts).contains(&index) => Ok((index, parts)),
        Some((_, parts)) => Err(format!("the parts are numbered from 1 to {parts}")),
    }
}

impl LongArgs {
    /// Opens the checkpoint, if there is one.
    pub fn counter(&self, request: &Request) -> Result<Counter> {
        let Some(path) = &self.checkpoint else { return Ok(request.counter(None)) };
        if path.as_os_str() == "-" {
            return Err(Failure::input("--checkpoint needs a file, and - is none"));
        }
        let checkpoint = Checkpoint::open(path)?.with_notes(|text| note(text));
        let checkpoint =
            self.checkpoint_every.into_iter().fold(checkpoint, Checkpoint::with_interval);
        Ok(request.counter(Some(checkpoint)))
    }

    /// Runs `work` under a progress bar. A signal waits for it if it has a checkpoint to save.
    pub fn run<T>(
        &self,
        budget: Budget,
        work: impl FnOnce(&Budget) -> wazir::Result<T>,
    ) -> Result<T> {
        let (budget, _meter) = Meter::attach(budget);
        Ok(match self.checkpoint {
            Some(_) => signals::while_saving(|| work(&budget))?,
            None => work(&budget)?,
        })
    }
}
