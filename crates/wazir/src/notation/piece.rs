//! A piece from its name or notation, and back.

use std::fmt;
use std::str::FromStr;

use super::catalogue::{NO_TYPOS, Named, REFUSED};
use super::{betza, catalogue};
use crate::error::quoted;
use crate::problem::Lattice;
use crate::{Error, ErrorKind, Move, Piece, Result};

impl FromStr for Piece {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(named) = by_name(text) {
            return Ok(named.piece.clone());
        }
        let key = key(text);
        if let Some((name, why)) = REFUSED.iter().find(|(name, _)| self::key(name) == key) {
            return Err(Error::input(format!("the {name} is refused: {why}")));
        }
        betza::parse(text).map_err(|error| {
            let is_word = key.len() > 2
                && text.chars().skip(1).all(|c| c.is_lowercase() || " -_".contains(c));
            let shown = quoted(text);
            let upper = text.to_uppercase();
            // `hawk` and `crab` are words, though their capitals are all atoms.
            let may_be_atoms =
                !text.contains(char::is_uppercase) && (key.len() < 4 || !key.contains('a'));
            match nearest(&key) {
                _ if error.kind() != ErrorKind::Input => error.at(format_args!("piece {shown}")),
                Some(name) => Error::input(format!("unknown piece {shown}; did you mean {name}?")),
                None if may_be_atoms && betza::parse(&upper).is_ok() => {
                    Error::input(format!("unknown piece {shown}; did you mean {}?", quoted(&upper)))
                }
                None if is_word => {
                    Error::input(format!("unknown piece {shown}; `wazir piece` lists the names"))
                }
                None => error.at(format_args!("piece {shown}")),
            }
        })
    }
}

/// A remark on how `text` was read as a piece, where other programs read it differently.
pub fn piece_note(text: &str) -> Option<&'static str> {
    match by_name(text) {
        None if text.contains(['L', 'J']) => {
            Some("L is read as the camel (1,3) and J as the zebra (2,3); XBoard swaps them")
        }
        None if betza::has_initial_capture(text) => {
            Some("first moves (i) drop out, since Fairy-Stockfish lets none of them capture")
        }
        _ => None,
    }
}

/// A name without its spaces, hyphens and letter case.
fn key(name: &str) -> String {
    name.chars()
        .filter(|c| !c.is_whitespace() && !"-_".contains(*c))
        .collect::<String>()
        .to_lowercase()
}

fn names(named: &Named) -> impl Iterator<Item = &'static str> {
    std::iter::once(named.name).chain(named.aliases.iter().copied())
}

fn by_name(text: &str) -> Option<&'static Named> {
    let wanted = key(text);
    catalogue().iter().find(|named| names(named).any(|name| key(name) == wanted))
}

/// The name of which `typed` is a typo, unless it is as near to that of another piece.
fn nearest(typed: &str) -> Option<&'static str> {
    if !(3..40).contains(&typed.len()) || NO_TYPOS.contains(&typed) {
        return None;
    }
    let known =
        catalogue().iter().flat_map(|named| names(named).map(|name| (name, Some(named.name))));
    let all = known.chain(REFUSED.iter().map(|&(name, _)| (name, None)));
    // Between equally near names, one that starts as typed is the likelier.
    let distance = |name: &str| {
        (strsim::damerau_levenshtein(typed, &key(name)), !typed.starts_with(&name[..1]))
    };
    let mut near = Vec::from_iter(all.map(|(name, piece)| (distance(name), name, piece)));
    near.sort_by_key(|&(distance, ..)| distance);
    let (least, name, piece) = near[0];
    let is_alone = near.iter().all(|other| other.0 > least || other.2 == piece);
    (least.0 <= 1 + usize::from(typed.len() > 6) && piece.is_some() && is_alone).then_some(name)
}

impl Piece {
    /// Its name in the catalogue, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.named().map(|named| named.name)
    }

    fn named(&self) -> Option<&'static Named> {
        let flat = Self::of(self.written().moves().into());
        let named = catalogue().iter().find(|named| named.piece == flat)?;
        named.piece.among(self.lattice()).is_ok_and(|piece| piece == *self).then_some(named)
    }

    /// How a sentence speaks of `count` such pieces: "wazir", "knights", "WN pieces".
    pub fn noun(&self, plural: bool) -> String {
        let name = match self.lattice() {
            Lattice::Graph => "piece".into(),
            _ => self.name().map_or_else(|| format!("{self} piece"), String::from),
        };
        match plural {
            false => name,
            true if name.ends_with(['s', 'z']) => name + "es",
            true => name + "s",
        }
    }
}

/// Betza notation that parses back to the same piece.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(named) = self.named() {
            return f.write_str(named.notation);
        }
        let family = |m: &Move| {
            let (a, b) = (m.down.abs(), m.right.abs());
            (a.max(b), a.min(b), m.steps)
        };
        let written = self.written();
        let mut moves = written.moves().to_vec();
        moves.sort_by_key(family);
        for group in moves.chunk_by(|m, n| family(m) == family(n)) {
            let (long, short, steps) = family(&group[0]);
            let atom = atom_text(short, long, steps);
            if group.len() == Move::all_ways(short, long, steps).len() {
                f.write_str(&atom)?;
            } else {
                group.iter().try_for_each(|m| write!(f, "{}{atom}", prefix(m)))?;
            }
        }
        written.long_vectors().try_for_each(|atom| {
            let lengths = Vec::from_iter(atom.lengths.iter().map(i32::to_string)).join(",");
            match atom.steps {
                Some(1) => write!(f, "({lengths})"),
                Some(cap) => write!(f, "({lengths}){cap}"),
                None => write!(f, "({lengths})({lengths})"),
            }
        })
    }
}

fn atom_text(short: i32, long: i32, steps: Option<u32>) -> String {
    const LETTERS: [&[&str]; 4] = [&[""], &["W", "F"], &["D", "N", "A"], &["H", "C", "Z", "G"]];
    let letter = LETTERS.get(long as usize).map(|row| row[short as usize]);
    let atom = letter.map_or_else(|| format!("({short},{long})"), String::from);
    match steps {
        Some(1) => atom,
        Some(cap) => format!("{atom}{cap}"),
        None if long == 1 => ["R", "B"][short as usize].into(),
        None => atom.repeat(2),
    }
}

/// The prefix that picks this one move of its atom.
fn prefix(m: &Move) -> String {
    let vertical = ["f", "", "b"][(m.down.signum() + 1) as usize];
    let sideways = ["l", "", "r"][(m.right.signum() + 1) as usize];
    if m.down.abs() > m.right.abs() { [sideways, vertical] } else { [vertical, sideways] }.concat()
}
