//! A mix of pieces.

use num_bigint::BigUint;

use super::{Lattice, Piece};
use crate::{Error, Result};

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
#[derive(Clone, Debug)]
pub struct Army {
    kinds: Vec<(Piece, BigUint)>,
    /// The same, with pieces apart that differ only in a box, as a king and `WF` do.
    entries: Vec<(Piece, BigUint)>,
}

impl PartialEq for Army {
    fn eq(&self, other: &Self) -> bool {
        self.kinds == other.kinds
    }
}

impl Eq for Army {}

fn add(
    kinds: &mut Vec<(Piece, BigUint)>,
    entry: (Piece, BigUint),
    same: fn(&Piece, &Piece) -> bool,
) {
    match kinds.iter_mut().find(|(known, _)| same(known, &entry.0)) {
        Some((_, total)) => *total += entry.1,
        None => kinds.push(entry),
    }
}

impl Army {
    /// An army of up to 24 kinds. Those of which there are no pieces drop out.
    pub fn new(entries: impl IntoIterator<Item = (Piece, BigUint)>) -> Result<Self> {
        let mut army = Self { kinds: Vec::new(), entries: Vec::new() };
        for entry in entries.into_iter().filter(|(_, number)| number != &BigUint::ZERO) {
            add(&mut army.kinds, entry.clone(), Piece::eq);
            add(&mut army.entries, entry, Piece::is_identical);
            if army.kinds.len() > MOST_KINDS {
                return Err(Error::limit(format!("an army may have {MOST_KINDS} kinds at most")));
            }
        }
        Ok(army)
    }

    /// As [`Piece::laid`], for each of its pieces.
    pub(crate) fn laid(self, lattice: Lattice) -> Self {
        let entries =
            self.entries.iter().map(|(piece, n)| (piece.clone().laid(lattice), n.clone()));
        Self::new(entries).unwrap_or(self)
    }

    /// Each kind with its number, in the order of first mention.
    pub fn kinds(&self) -> impl ExactSizeIterator<Item = (&Piece, &BigUint)> {
        self.kinds.iter().map(|(piece, number)| (piece, number))
    }

    pub(crate) fn size(&self) -> BigUint {
        self.kinds.iter().map(|(_, number)| number).sum()
    }
}
