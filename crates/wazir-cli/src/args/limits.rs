//! `--time-limit`, `--memory` and `--threads`.

use std::time::Duration;

use wazir::Budget;
use wazir::notation::parse_memory;

use crate::host::signals;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop work on a size after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Use at most this much memory, such as 500M or 4G [default: 3/4 of the machine's]
    #[arg(long, value_name = "AMOUNT", value_parser = parse_memory)]
    memory: Option<u64>,

    /// Use this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl LimitArgs {
    /// The budget of the whole run, which Ctrl-C cancels. It has no time limit yet.
    pub fn budget(&self) -> Budget {
        Budget::for_machine(self.memory, self.threads.map(Into::into))
            .with_cancel(|| signals::exit_status().is_some())
    }

    pub fn has_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// The budget of one size, whose time starts now.
    pub fn timed(&self, budget: &Budget) -> Budget {
        match self.time_limit {
            Some(limit) => budget.clone().with_time_limit(limit),
            None => budget.clone(),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
