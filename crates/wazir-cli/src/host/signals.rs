//! Ctrl-C, SIGTERM and SIGHUP: they cancel the budget, so that bounds are printed before the end.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::{consts, flag};

use super::status;

const ENDINGS: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// How long a cancelled command may take to end by itself. One that is blocked on a pipe never does.
const GRACE: Duration = Duration::from_secs(5);
const WATCH_EVERY: Duration = Duration::from_millis(50);

static STATUS: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static WAITING: AtomicBool = AtomicBool::new(false);
static SAVING: AtomicBool = AtomicBool::new(false);

/// Where a handler or the thread can't be had, the signal ends the process as it otherwise would.
pub fn install() {
    if std::thread::Builder::new().spawn(watch).is_ok() {
        let is_ignored = status::ignored_signals();
        for &signal in ENDINGS.iter().filter(|&&signal| !is_ignored(signal)) {
            _ = flag::register_usize(signal, STATUS.clone(), 128 + signal as usize);
        }
    }
    // A write past the limit on a file's size then fails, as on a full disk, and is reported.
    #[cfg(unix)]
    let _ = flag::register(consts::SIGXFSZ, Arc::default());
}

/// Ends the process after a signal, where the command does not.
fn watch() {
    let mut noticed = None;
    loop {
        std::thread::sleep(WATCH_EVERY);
        let Some(status) = exit_status() else { continue };
        if SAVING.load(SeqCst) {
            noticed = None;
        } else if WAITING.load(SeqCst) || noticed.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            exit(status);
        }
    }
}

fn exit(status: u8) -> ! {
    let drafts = drafts();
    drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
    std::process::exit(status.into())
}

/// The unfinished files to remove if a signal ends the process, since no destructor runs then.
pub fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// 128 and the signal's number, once one has come.
pub fn exit_status() -> Option<u8> {
    Some(STATUS.load(SeqCst) as u8).filter(|&status| status != 0)
}

/// Runs `work`, which answers a signal by saving. It may take as long as it needs to.
pub fn while_saving<T>(work: impl FnOnce() -> T) -> T {
    SAVING.store(true, SeqCst);
    let result = work();
    SAVING.store(false, SeqCst);
    result
}

/// Runs `wait`, during which a signal ends the process at once, since there is nothing to save.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = wait();
    WAITING.store(false, SeqCst);
    // Ctrl-C also ends the writer of a pipe, whose input must not then pass for complete.
    if let Some(status) = exit_status() {
        exit(status);
    }
    result
}
