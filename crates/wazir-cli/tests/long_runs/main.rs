//! `--part`, `merge` and `--checkpoint`, with real processes and real kills.

mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod kills;
mod parts;
mod release;

/// A sweep of many short runs of steps. The hole keeps it from being a strip.
const SWEEP: &str = "count 7x150 -p knight --hole 1,1";
/// A search of hundreds of units.
const SEARCH: &str = "count 10x11 -p queen -k 9";

/// `text` with the checksum that its other lines call for.
fn resealed(text: &str) -> String {
    let body = &text[..text.rfind("checksum: ").unwrap()];
    format!("{body}checksum: {:016x}\n", twox_hash::XxHash64::oneshot(0, body.as_bytes()))
}
