//! How an army is written: `2K,2Q,2B,N` or `3 camel, 2 nightrider`.

use std::str::FromStr;

use num_bigint::BigUint;

use super::parse_number;
use crate::error::quoted;
use crate::problem::Army;
use crate::{Error, Piece, Result};

impl FromStr for Army {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut depth = 0i64;
        let entries = text.split(|c| {
            depth += i64::from(c == '(') - i64::from(c == ')');
            c == ',' && depth <= 0
        });
        let entries = entries.zip(1..).map(|(entry, position)| {
            read_entry(entry.trim())
                .map_err(|error| error.at(format_args!("army {}, entry {position}", quoted(text))))
        });
        Self::new(entries.collect::<Result<Vec<_>>>()?)
    }
}

fn read_entry(entry: &str) -> Result<(Piece, BigUint)> {
    let piece = entry.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &entry[..entry.len() - piece.len()];
    let number = if digits.is_empty() { 1u32.into() } else { parse_number(digits)? };
    let piece = piece.trim_start();
    if piece.is_empty() {
        return Err(Error::input("it names no piece; an army looks like 2K,2Q,2B,N"));
    }
    let parsed = piece.parse().or_else(|error| {
        let singulars = ["s", "es"].into_iter().filter_map(|ending| piece.strip_suffix(ending));
        let mut names = singulars.filter(|name| name.len() > 3 && !name.contains('('));
        names
            .find_map(|name| name.parse::<Piece>().ok().filter(|p| p.name().is_some()))
            .ok_or(error)
    });
    Ok((parsed?, number))
}
