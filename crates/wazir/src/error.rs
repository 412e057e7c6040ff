//! The one error type of the library.

/// The result of anything that can fail in this library.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in a sentence for the person who asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The sorts of failure that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The question is malformed or contradicts itself.
    Input,
    /// A limit of time, memory or size was reached.
    Limit,
    /// The [`Budget`](crate::Budget) was cancelled.
    Cancelled,
    /// A result did not survive its check.
    Check,
    /// A writer failed.
    Write,
}

impl Error {
    /// The sort of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// A result of our own that failed its own check.
    pub(crate) fn fault(what: impl std::fmt::Display) -> Self {
        Self::new(ErrorKind::Check, format!("{what}; this is a fault in wazir, please report it"))
    }

    /// Whether the work was stopped from outside, so that what it had found still stands.
    pub(crate) fn is_stop(&self) -> bool {
        matches!(self.kind, ErrorKind::Limit | ErrorKind::Cancelled)
    }

    pub(crate) fn write(error: std::io::Error) -> Self {
        Self::new(ErrorKind::Write, error.to_string())
    }

    /// Bad input gets another message, such as the same with a hint. Other failures keep theirs.
    pub(crate) fn reworded(self, message: impl FnOnce(&str) -> String) -> Self {
        if self.kind == ErrorKind::Input { Self::input(message(&self.message)) } else { self }
    }

    /// Puts the place where it happened, such as `line 4`, before the message.
    pub(crate) fn at(self, place: impl std::fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }
}

/// A user's text, shortened and with control characters escaped, for use in a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut out = String::from("'");
    for c in text.chars().take(SHOWN) {
        if c.is_control() { out.extend(c.escape_default()) } else { out.push(c) }
    }
    if text.chars().nth(SHOWN).is_some() {
        out.push('…');
    }
    out + "'"
}
