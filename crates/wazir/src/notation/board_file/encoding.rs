//! From the bytes of a text file to its text.

use std::borrow::Cow;

use crate::{Error, Result};

/// The text of a file in UTF-8 or UTF-16, without its byte order mark. Lone carriage returns
/// become line feeds. Fails on binary data.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes))?,
    };
    let is_binary = |b: u8| b < b' ' && !matches!(b, b'\t' | b'\n' | b'\r' | 0x0C);
    // The fold has no early exit, so that it is vectorised.
    if text.bytes().fold(false, |found, b| found | is_binary(b)) {
        let at = text.bytes().position(is_binary).unwrap_or(0);
        return Err(not_text(&text.as_bytes()[..at], "this is binary data, not text"));
    }
    if text.contains('\r') && text.split('\r').skip(1).any(|after| !after.starts_with('\n')) {
        return Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into());
    }
    Ok(text)
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>> {
    std::str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
        let cause = "this is binary data, or text in another encoding than UTF-8 or UTF-16";
        not_text(&bytes[..error.valid_up_to()], cause)
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>> {
    let (pairs, odd) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect();
    match text {
        Ok(text) if odd.is_empty() => Ok(Cow::Owned(text)),
        _ => Err(not_text(&[], "this is binary data, or damaged UTF-16")),
    }
}

fn not_text(before: &[u8], cause: &str) -> Error {
    let line = 1 + before.iter().filter(|&&b| b == b'\n').count();
    Error::input(format!("line {line}: {cause}"))
}
