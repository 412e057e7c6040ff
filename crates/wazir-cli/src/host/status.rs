//! What Linux says of this process. Other systems say nothing.

fn field(key: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once(key)?.1.split_whitespace().next()?.into())
}

/// The most memory that the process has held, in bytes.
pub fn peak_memory() -> Option<u64> {
    Some(field("VmHWM:")?.parse::<u64>().ok()? << 10)
}

/// A test of whether a signal is ignored, as `nohup` ignores SIGHUP.
pub fn ignored_signals() -> impl Fn(i32) -> bool {
    let mask = field("SigIgn:").and_then(|mask| u128::from_str_radix(&mask, 16).ok());
    move |signal| mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}
