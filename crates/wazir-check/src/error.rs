//! Why a certificate was not accepted.

/// A refusal, with the line that caused it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Error {
    /// The sort of refusal.
    pub kind: ErrorKind,
    /// The line of the certificate, from 1.
    pub line: u64,
    /// The cause.
    pub message: String,
}

/// The sorts of refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input can't be read, or is no certificate at all.
    Unreadable,
    /// The certificate is damaged or of a later version, or does not prove its claim.
    Wrong,
    /// The check would pass a limit of memory or size.
    Limit,
    /// [`Limits::stop`](crate::Limits::stop) asked for it.
    Stopped,
    /// An exported file could not be written.
    Write,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The line is filled in by the loop that reads the file.
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, line: 0, message: message.into() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }
}

/// The error for a wrong certificate, with a message as for `format!`.
macro_rules! wrong {
    ($($message:tt)*) => {
        $crate::Error::new($crate::ErrorKind::Wrong, format!($($message)*))
    };
}

/// Returns [`wrong!`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::error::wrong!($($message)*));
        }
    };
}

pub(crate) use {ensure, wrong};
