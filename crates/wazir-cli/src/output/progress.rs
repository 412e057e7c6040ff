//! Progress on a terminal: both bounds of a search, or a bar with the time left.

use std::io::IsTerminal;
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use wazir::{Budget, Progress};

/// Quicker work shows nothing.
const QUIET: Duration = Duration::from_millis(300);
const BAR_STEPS: u64 = 1_000_000;

/// Shows the progress of one size, and clears it when dropped.
pub struct Meter {
    bar: Option<Arc<Mutex<Option<ProgressBar>>>>,
}

impl Meter {
    /// Progress is for a terminal only.
    pub fn is_shown() -> bool {
        static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| std::io::stderr().is_terminal());
        *IS_TERMINAL
    }

    /// The budget to work with, and the meter to drop before printing.
    pub fn attach(budget: Budget) -> (Budget, Self) {
        if !Self::is_shown() {
            return (budget, Self { bar: None });
        }
        let (slot, start) = (Arc::new(Mutex::new(None)), Instant::now());
        let shared = Arc::downgrade(&slot);
        let budget = budget.with_progress(move |progress| {
            if let Some(slot) = shared.upgrade().filter(|_| start.elapsed() > QUIET)
                && let Ok(mut slot) = slot.lock()
            {
                show(slot.get_or_insert_with(|| new_bar(start)), progress);
            }
        });
        (budget, Self { bar: Some(slot) })
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.take().and_then(|slot| slot.lock().ok()?.take()) {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(start: Instant) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(BAR_STEPS), ProgressDrawTarget::stderr_with_hz(8));
    let bar = bar.with_elapsed(start.elapsed()).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

fn show(bar: &ProgressBar, progress: Progress) {
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    match progress {
        Progress::Bounds { lower, upper } => {
            bar.set_style(style("{spinner} {elapsed} {msg}"));
            bar.set_message(format!("at least {lower}, at most {upper}"));
        }
        Progress::Share(share) => {
            bar.set_style(style("{elapsed} [{bar:30}] {percent}%, about {eta} left"));
            let position = (share * BAR_STEPS as f64) as u64;
            // A second count starts again, and the first one's pace says nothing of it.
            if position < bar.position() / 2 {
                bar.reset_eta();
            }
            bar.set_position(position);
        }
        _ => {}
    }
}
