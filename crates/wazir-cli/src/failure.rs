//! Why the command ends early, and with which exit status.

use std::fmt::Display;
use std::io;

use wazir::ErrorKind;

use crate::host::signals;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub status: u8,
    /// None when there is nothing to add to what was printed.
    pub message: Option<String>,
}

impl Failure {
    /// A check failed.
    pub fn check(message: impl Display) -> Self {
        Self::new(1, message)
    }

    pub fn input(message: impl Display) -> Self {
        Self::new(2, message)
    }

    pub fn limit(message: impl Display) -> Self {
        Self::new(3, message)
    }

    /// A write failed. A closed pipe is no failure: the reader has what it wanted.
    pub fn write(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { status: 0, message: None },
            _ => Self::new(4, format!("writing failed: {error}")),
        }
    }

    /// Two flags that have no meaning together.
    pub fn clash(first: &str, second: &str, why: &str) -> Self {
        Self::input(format!("{first} and {second} don't go together: {why}"))
    }

    pub fn interrupted(status: u8) -> Self {
        Self::new(status, "interrupted")
    }

    fn new(status: u8, message: impl Display) -> Self {
        Self { status, message: Some(message.to_string()) }
    }

    /// Puts a file's name or a flag before the message.
    pub fn at(mut self, place: impl Display) -> Self {
        if let Some(message) = &mut self.message {
            let joint = if message.starts_with("line ") { "," } else { ":" };
            *message = format!("{place}{joint} {message}");
        }
        self
    }

    /// The same exit status, for a cause that has been reported already.
    pub fn silent(self) -> Self {
        Self { message: None, ..self }
    }
}

impl From<wazir::Error> for Failure {
    fn from(error: wazir::Error) -> Self {
        match error.kind() {
            ErrorKind::Check => Self::check(error),
            ErrorKind::Limit => Self::limit(error),
            ErrorKind::Write => Self::new(4, format!("writing failed: {error}")),
            ErrorKind::Cancelled => Self::interrupted(signals::exit_status().unwrap_or(130)),
            _ => Self::input(error),
        }
    }
}
