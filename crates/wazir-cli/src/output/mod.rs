//! Answers to standard output and files; notes and progress to standard error.

pub mod colour;
mod file;
pub mod forced;
mod json;
mod picture;
mod progress;
mod sequence;
pub mod stdout;

use std::fmt::Display;
use std::io::Write;
use std::time::Instant;

pub use file::OutputFile;
pub use json::JsonLine;
pub use picture::PictureFiles;
pub use progress::Meter;
pub use sequence::{BFile, Row};

use crate::host::status;

pub fn note(text: impl Display) {
    say("note", text);
}

/// The line of `--stats`, for work that began at `start`.
pub fn stats(subject: impl Display, start: Instant) {
    let mebibytes = |bytes| format!("{:.1} MiB", bytes as f64 / 1048576.0);
    let peak = status::peak_memory().map_or("unknown".into(), mebibytes);
    let seconds = start.elapsed().as_secs_f64();
    say("stats", format_args!("{subject} time: {seconds:.3} s; peak memory: {peak}"));
}

/// A line on standard error, after the answers so far. If that stream is closed, nobody is told.
pub fn say(label: &str, text: impl Display) {
    _ = stdout::flush();
    _ = writeln!(std::io::stderr(), "{label}: {text}");
}

/// Whether board files take `letter` for a piece.
pub fn is_known(letter: char) -> bool {
    "KQRBNPpWFDAHCZG".contains(letter)
}

/// Says what each letter of an army stands for, unless board files know it.
pub fn note_letters(kinds: &[&wazir::Piece]) {
    let spare = wazir::render::letters(kinds).into_iter().zip(kinds);
    for (letter, piece) in spare.filter(|kind| !is_known(kind.0)) {
        note(format_args!("{letter} stands for the {}", piece.noun(false)));
    }
}
