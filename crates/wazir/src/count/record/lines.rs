//! The frame of both formats: a line that names the format, `key: value` lines, and a checksum.
//!
//! The checksum is XXH64 of the lines before it, each without the space round it and ended by a
//! line feed. Blank lines don't count.

use std::fmt::{Display, Write};
use std::str::FromStr;

use crate::error::quoted;
use crate::job::digest;
use crate::{Error, Result};

const FORMAT: u64 = 1;

#[derive(Clone, Copy, Debug)]
pub(in crate::count) enum Document {
    Part,
    Checkpoint,
}

impl Document {
    fn name(self) -> &'static str {
        match self {
            Self::Part => "part",
            Self::Checkpoint => "checkpoint",
        }
    }

    /// The format's number, if `line` is the first of such a document.
    fn format(self, line: &str) -> Option<u64> {
        let rest = line.strip_prefix("wazir ")?.strip_prefix(self.name())?;
        rest.strip_prefix(", format ")?.parse().ok()
    }

    /// Fails unless `line` starts such a document, in the format that this version reads.
    pub fn check_start(self, line: &str) -> Result<()> {
        let name = self.name();
        let actual = [Self::Part, Self::Checkpoint].into_iter().find(|d| d.format(line).is_some());
        Err(Error::input(match (self.format(line), actual) {
            (Some(FORMAT), _) => return Ok(()),
            (Some(format), _) if format > FORMAT => format!(
                "this {name} has format {format}, from a later version of wazir; this one reads format {FORMAT}"
            ),
            (None, Some(other)) => format!("this is a {}, not a {name}", other.name()),
            _ => format!("this is not a {name} of wazir: it starts with {}", quoted(line)),
        }))
    }

    pub fn damaged(self, how: impl Display) -> Error {
        Error::input(format!("this {} is damaged: {how}", self.name()))
    }

    pub fn is_last(line: &str) -> bool {
        line.trim_start().starts_with("checksum:")
    }
}

pub(in crate::count) struct Writer(String);

impl Writer {
    pub fn new(document: Document) -> Self {
        Self(format!("wazir {}, format {FORMAT}\n", document.name()))
    }

    pub fn line(&mut self, key: &str, value: impl Display) {
        let _infallible = writeln!(self.0, "{key}: {value}");
    }

    pub fn optional(&mut self, key: &str, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.line(key, value));
    }

    /// The text, without a last line feed.
    pub fn finish(self) -> String {
        format!("{}checksum: {:016x}", self.0, digest(self.0.as_bytes()))
    }
}

/// The lines of a document whose checksum holds.
pub(in crate::count) struct Reader<'a> {
    document: Document,
    /// With their numbers, the last first.
    lines: Vec<(&'a str, usize)>,
}

impl<'a> Reader<'a> {
    /// The lines of `text` that count, with their numbers.
    pub fn lines(text: &'a str) -> impl Iterator<Item = (&'a str, usize)> {
        let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        trimmed.zip(1..).filter(|(line, _)| !line.is_empty())
    }

    /// Takes one document from `lines`.
    pub fn new(
        document: Document,
        lines: &mut impl Iterator<Item = (&'a str, usize)>,
    ) -> Result<Self> {
        let first = lines.next().map_or("", |(line, _)| line);
        document.check_start(first)?;
        let (mut text, mut body) = (format!("{first}\n"), Vec::new());
        for (line, number) in lines.take_while(|(line, _)| document.format(line).is_none()) {
            if Document::is_last(line) {
                if line != format!("checksum: {:016x}", digest(text.as_bytes())) {
                    return Err(document.damaged("its checksum does not match"));
                }
                body.reverse();
                return Ok(Self { document, lines: body });
            }
            text.extend([line, "\n"]);
            body.push((line, number));
        }
        Err(document.damaged("it ends before its checksum"))
    }

    pub fn has(&self, key: &str) -> bool {
        self.value(key).is_some()
    }

    fn value(&self, key: &str) -> Option<&'a str> {
        self.lines.last()?.0.strip_prefix(key)?.strip_prefix(": ")
    }

    /// The next line, which must have this key, and a value that `read` accepts.
    pub fn with<T>(&mut self, key: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        let value = self.value(key).and_then(read).ok_or_else(|| self.unexpected())?;
        self.lines.pop();
        Ok(value)
    }

    pub fn parsed<T: FromStr>(&mut self, key: &str) -> Result<T> {
        self.with(key, |value| value.parse().ok())
    }

    pub fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.has(key).then(|| self.with(key, read)).transpose()
    }

    pub fn finish(self) -> Result<()> {
        if self.lines.is_empty() { Ok(()) } else { Err(self.unexpected()) }
    }

    /// The checksum holds, so the line is as it was written.
    fn unexpected(&self) -> Error {
        let Some((line, number)) = self.lines.last() else {
            return self.document.damaged("it lacks some lines");
        };
        let (name, line) = (self.document.name(), quoted(line));
        Error::input(format!(
            "can't read {line} on line {number}; this {name} may be from a later version of wazir"
        ))
    }
}
