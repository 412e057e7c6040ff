//! A mix of pieces, and how it is written: `2K,2Q,2B,N` or `3 camel, 2 nightrider`.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::error::quoted;
use crate::notation::parse_number;
use crate::{Error, Piece, Result};

const MOST_KINDS: usize = 24;

/// So many pieces of each kind. Pieces with equal moves are one kind, whatever they are called.
///
/// ```
/// use wazir::count::{Army, Query};
/// use wazir::{Board, Budget};
///
/// let army: Army = "K, rook, WF".parse()?;
/// assert_eq!(army.kinds().len(), 2);
/// let count = Query::army(Board::new(3, 3), army).count(&Budget::default())?;
/// assert_eq!(count.to_string(), "4");
/// # Ok::<(), wazir::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army {
    kinds: Vec<(Piece, BigUint)>,
}

impl Army {
    /// An army of up to 24 kinds. Those of which there are no pieces drop out.
    pub fn new(entries: impl IntoIterator<Item = (Piece, BigUint)>) -> Result<Self> {
        let mut kinds: Vec<(Piece, BigUint)> = Vec::new();
        for (piece, number) in entries.into_iter().filter(|(_, number)| number != &BigUint::ZERO) {
            match kinds.iter_mut().find(|(known, _)| *known == piece) {
                Some((_, total)) => *total += number,
                None => kinds.push((piece, number)),
            }
            if kinds.len() > MOST_KINDS {
                return Err(Error::limit(format!("an army may have {MOST_KINDS} kinds at most")));
            }
        }
        Ok(Self { kinds })
    }

    /// Each kind with its number, in the order of first mention.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&Piece, &BigUint)> {
        self.kinds.iter().map(|(piece, number)| (piece, number))
    }

    pub(crate) fn size(&self) -> BigUint {
        self.kinds.iter().map(|(_, number)| number).sum()
    }
}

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
