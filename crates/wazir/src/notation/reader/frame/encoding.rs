//! From the bytes of a text file to its text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Error, Result};

/// The text of a file in UTF-8 or UTF-16, without its byte order mark. Lone carriage returns
/// become line feeds. Fails on binary data.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let unmarked: &Encoding = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = unmarked.decode(bytes);
    if is_malformed {
        let cause = "this is binary data, or text in another encoding than UTF-8 or UTF-16";
        return Err(not_text(&text, text.find(char::REPLACEMENT_CHARACTER), cause));
    }
    let is_binary = |b: u8| b < b' ' && !matches!(b, b'\t' | b'\n' | b'\r' | 0x0C);
    // The fold has no early exit, so that it is vectorised.
    if text.bytes().fold(false, |found, b| found | is_binary(b)) {
        let at = text.bytes().position(is_binary);
        return Err(not_text(&text, at, "this is binary data, not text"));
    }
    if text.contains('\r') && text.split('\r').skip(1).any(|after| !after.starts_with('\n')) {
        return Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into());
    }
    Ok(text)
}

fn not_text(text: &str, at: Option<usize>, cause: &str) -> Error {
    let line = 1 + text[..at.unwrap_or(0)].matches('\n').count();
    Error::input(format!("line {line}: {cause}"))
}
