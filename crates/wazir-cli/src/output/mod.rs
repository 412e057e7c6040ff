//! Answers to standard output and files; notes and progress to standard error.

pub mod colour;
mod file;
mod json;
mod picture;
mod progress;
mod sequence;
pub mod stdout;

use std::fmt::Display;
use std::io::Write;

pub use file::OutputFile;
pub use json::JsonLine;
pub use picture::PictureFiles;
pub use progress::Meter;
pub use sequence::{BFile, Row};

pub fn note(text: impl Display) {
    say("note", text);
}

/// A line on standard error, after the answers so far. If that stream is closed, nobody is told.
pub fn say(label: &str, text: impl Display) {
    _ = stdout::flush();
    _ = writeln!(std::io::stderr(), "{label}: {text}");
}
