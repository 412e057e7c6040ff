//! Lines and words of a certificate.

use std::io::{BufRead, Read};
use std::str::{FromStr, SplitAsciiWhitespace};

use crate::error::{Error, ErrorKind, Result, ensure, wrong};
use crate::limits::Meter;

pub(crate) struct Reader<'a> {
    input: &'a mut dyn BufRead,
    pub meter: &'a Meter<'a>,
    text: Vec<u8>,
    bytes: u64,
    held_back: bool,
    /// The number of the line last read.
    line: u64,
}

impl<'a> Reader<'a> {
    /// Hands the certificate to `read`, which must stop before the `end` line. An error gets the
    /// number of the line last read.
    pub fn read_all<T>(
        input: &'a mut dyn BufRead,
        meter: &'a Meter<'a>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut reader = Self { input, meter, text: vec![], bytes: 0, held_back: false, line: 0 };
        let result = read(&mut reader).and_then(|verdict| {
            reader.require("end")?.finish()?;
            ensure!(reader.next()?.is_none(), "nothing may follow the `end` line");
            Ok(verdict)
        });
        result.map_err(|error| Error { line: reader.line, ..error })
    }

    /// The next line that is neither blank nor a `%` comment; `None` at the end of the file.
    pub fn next(&mut self) -> Result<Option<Words<'_>>> {
        while !std::mem::take(&mut self.held_back) {
            self.line += 1;
            if !self.read_line()? {
                return Ok(None);
            }
            self.held_back = self.text.trim_ascii().first().is_some_and(|&first| first != b'%');
        }
        let text = std::str::from_utf8(&self.text).map_err(|_| wrong!("this line is not text"))?;
        Ok(Some(Words(text.split_ascii_whitespace())))
    }

    pub fn expect(&mut self) -> Result<Words<'_>> {
        self.next()?.ok_or_else(|| wrong!("the file is cut short: it stops before its `end` line"))
    }

    /// The rest of the next line, if that starts with `keyword`.
    pub fn accept(&mut self, keyword: &str) -> Result<Option<Words<'_>>> {
        let found = self.expect()?.accept(keyword);
        self.held_back = true;
        if found { self.require(keyword).map(Some) } else { Ok(None) }
    }

    /// The rest of the next line, which must start with `keyword`.
    pub fn require(&mut self, keyword: &str) -> Result<Words<'_>> {
        let mut words = self.expect()?;
        words.require(keyword)?;
        Ok(words)
    }

    fn read_line(&mut self) -> Result<bool> {
        let limits = self.meter.limits;
        let left = limits.file_bytes - self.bytes;
        let longest = left.min(limits.memory / 16);
        self.text.clear();
        let read =
            (&mut self.input).take(longest.saturating_add(1)).read_until(b'\n', &mut self.text);
        let read =
            read.map_err(|error| Error::new(ErrorKind::Unreadable, error.to_string()))? as u64;
        if read > longest {
            let cause = match longest == left {
                true => format!("a certificate may have {} bytes at most", limits.file_bytes),
                false => "this line is too long for the memory limit".into(),
            };
            return Err(Error::limit(cause));
        }
        self.bytes += read;
        if self.line == 1 && self.text.starts_with(b"\xEF\xBB\xBF") {
            self.text.drain(..3);
        }
        self.meter.spend(read)?;
        Ok(read > 0)
    }
}

#[derive(Clone)]
pub(crate) struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.0.next()
    }
}

impl<'a> Words<'a> {
    pub fn word(&mut self) -> Result<&'a str> {
        self.next().ok_or_else(|| wrong!("this line is cut short"))
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// Reads the next word if it is `keyword`.
    pub fn accept(&mut self, keyword: &str) -> bool {
        self.peek() == Some(keyword) && self.next().is_some()
    }

    pub fn require(&mut self, keyword: &str) -> Result<()> {
        let word = self.word()?;
        ensure!(word == keyword, "expected `{keyword}`, but found {}", shown(word));
        Ok(())
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T> {
        number(self.word()?)
    }

    /// The number after `keyword`.
    pub fn labelled<T: FromStr>(&mut self, keyword: &str) -> Result<T> {
        self.require(keyword)?;
        self.number()
    }

    pub fn finish(mut self) -> Result<()> {
        self.next()
            .map_or(Ok(()), |word| Err(wrong!("{} does not belong on this line", shown(word))))
    }
}

pub(crate) fn number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| wrong!("{} is not a number that fits here", shown(word)))
}

/// Two numbers with a comma between them.
pub(crate) fn pair<T: FromStr>(word: &str) -> Result<(T, T)> {
    let comma = word.bytes().position(|byte| byte == b',');
    let comma = comma.ok_or_else(|| wrong!("{} is not two numbers and a comma", shown(word)))?;
    Ok((number(&word[..comma])?, number(&word[comma + 1..])?))
}

/// A word of the file, made safe and short for a message.
pub(crate) fn shown(word: &str) -> String {
    format!("`{}`", word.chars().take(30).collect::<String>().escape_debug())
}
